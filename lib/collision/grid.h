/*
 * The broad phase: square grids whose cells double in size from level to level, hashed into one
 * table. An entry is in just one cell, that of its top left corner in the first level whose cells
 * are as large as it is. So moving takes constant time, and neither sizes nor distances matter.
 *
 * The entries of a cell that have the same filter form a group, and a bucket lists only the first
 * of each. So a search passes over a whole pile of colliders that it cannot meet in one step.
 */
#ifndef DIO_COLLISION_GRID_H
#define DIO_COLLISION_GRID_H

#include "collision/shape.h"

enum { DIO_GRID_LEVELS = 32 };

/* Two colliders can meet if each one's mask has a layer of the other. */
typedef struct dio_grid_filter {
    uint32_t layers, mask;
} dio_grid_filter;

/* Each link is a slot plus 1, or 0. */
typedef struct dio_grid_entry {
    dio_bounds bounds;
    int32_t column, row;
    uint32_t next_group; /* in the bucket, if this is the first of its own */
    int16_t level;
    bool present;
    bool accompanied; /* there is one after it in its group */
} dio_grid_entry;

/* The rest of an entry. Most searches read none of it, so it is kept out of their cache lines. */
typedef struct dio_grid_member {
    dio_grid_filter filter;
    uint32_t before, after; /* in its group */
} dio_grid_member;

/* Zeroed, it is empty. */
typedef struct dio_grid {
    dio_grid_entry *entries; /* by slot */
    dio_grid_member *members;
    size_t count, capacity, member_capacity;
    uint32_t *buckets;
    size_t bucket_count; /* a power of two */
    uint32_t levels;     /* a bit for each that has entries */
    uint32_t level_counts[DIO_GRID_LEVELS];
} dio_grid;

typedef void dio_grid_fn(void *user, uint32_t slot);

/* Makes room for the slots below `count`. */
bool dio_grid_reserve(dio_app *app, dio_grid *grid, size_t count);
void dio_grid_release(dio_app *app, dio_grid *grid);
/* Adds a slot, or moves it. */
void dio_grid_place(dio_grid *grid, uint32_t slot, const dio_bounds *bounds,
                    dio_grid_filter filter);
/* Removes a slot, if it is there. */
void dio_grid_remove(dio_grid *grid, uint32_t slot);
/* Visits, once each, the slots from a level up whose bounds overlap or touch an area. It may pass
 * over those that are in no layer. */
void dio_grid_visit(const dio_grid *grid, const dio_bounds *area, int32_t first_level,
                    dio_grid_fn *visit, void *user);
/* Visits those that overlap or touch a slot. It may pass over those whose filters rule it out. */
void dio_grid_visit_near(const dio_grid *grid, uint32_t slot, int32_t first_level,
                         dio_grid_fn *visit, void *user);
/* Whether the bounds of two slots overlap or touch. */
bool dio_grid_touching(const dio_grid *grid, uint32_t one, uint32_t two);

#endif
