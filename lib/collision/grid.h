/*
 * The broad phase: square grids whose cells double in size from level to level, hashed into one
 * table. An entry is in just one cell, that of its top left corner in the first level whose cells
 * are as large as it is. So moving takes constant time, and neither sizes nor distances matter.
 */
#ifndef DIO_COLLISION_GRID_H
#define DIO_COLLISION_GRID_H

#include "collision/shape.h"

enum { DIO_GRID_LEVELS = 32 };

typedef struct dio_grid_entry {
    dio_bounds bounds;
    int32_t column, row;
    uint32_t next; /* in its bucket: a slot plus 1, or 0 */
    int16_t level;
    bool present;
} dio_grid_entry;

/* Zeroed, it is empty. */
typedef struct dio_grid {
    dio_grid_entry *entries; /* by slot */
    size_t count, capacity;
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
void dio_grid_place(dio_grid *grid, uint32_t slot, const dio_bounds *bounds);
/* Removes a slot, if it is there. */
void dio_grid_remove(dio_grid *grid, uint32_t slot);
/* Visits, once each, the slots from a level up whose bounds overlap or touch an area. */
void dio_grid_visit(const dio_grid *grid, const dio_bounds *area, int32_t first_level,
                    dio_grid_fn *visit, void *user);

#endif
