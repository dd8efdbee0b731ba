/* The cost of reaching goals, found backward from them by Dijkstra's algorithm or A*. */
#ifndef DIO_GRID_SEARCH_H
#define DIO_GRID_SEARCH_H

#include "grid/terrain.h"

typedef struct dio_search_node {
    uint32_t search;  /* the rest is from that one */
    int32_t cost;     /* the terrain's answer, so that it is asked once */
    int32_t distance; /* to a goal */
} dio_search_node;

/* Fills the app's nodes. Without a start, every distance is exact. With one, those on all of the
 * cheapest paths from it are, and no other is too low. The rules have their defaults filled in. */
dio_status dio_search_run(dio_app *app, const char *caller, const dio_terrain *rules,
                          const dio_spot *goals, size_t count, const dio_spot *start);

/* A node after a search. One that was not reached is blocked and unreachable. */
static inline dio_search_node dio_search_result(const dio_terrain_memory *memory, size_t index)
{
    const dio_search_node node = memory->nodes[index];
    return node.search == memory->search ? node : (dio_search_node){.distance = DIO_UNREACHABLE};
}

#endif
