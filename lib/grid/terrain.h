/* What sight and paths share: checks of their arguments, and working memory that the app keeps. */
#ifndef DIO_GRID_TERRAIN_H
#define DIO_GRID_TERRAIN_H

#include <diorama/terrain.h>

typedef enum dio_terrain_use { DIO_TERRAIN_SIGHT, DIO_TERRAIN_STEPS } dio_terrain_use;

/* Kept between calls, so that a steady frame allocates nothing. */
typedef struct dio_terrain_memory {
    bool busy; /* a callback is running */
    struct dio_sector *sectors;
    size_t sector_capacity;
    struct dio_search_node *nodes;
    size_t node_capacity;
    uint32_t search; /* counts searches; a node from an earlier one is stale */
    struct dio_frontier_entry *entries;
    size_t entry_capacity;
} dio_terrain_memory;

/* Frees the working memory, if there is any. */
void dio_terrain_stop(dio_app *app);

/* Logs what is wrong with a terrain, or with some spots on it, as misuse. */
dio_status dio_terrain_check(dio_app *app, const char *caller, const dio_terrain *terrain,
                             dio_terrain_use use, const dio_spot *spots, size_t count);
/* The working memory, or NULL if there is no room for it. */
dio_terrain_memory *dio_terrain_memory_of(dio_app *app);

static inline bool dio_terrain_contains(const dio_terrain *terrain, dio_spot spot)
{
    return (uint32_t)spot.column < (uint32_t)terrain->width &&
           (uint32_t)spot.row < (uint32_t)terrain->height;
}

static inline size_t dio_terrain_index(const dio_terrain *terrain, dio_spot spot)
{
    return (size_t)spot.row * (size_t)terrain->width + (size_t)spot.column;
}

static inline size_t dio_terrain_cells(const dio_terrain *terrain)
{
    return (size_t)terrain->height * (size_t)terrain->width;
}

#endif
