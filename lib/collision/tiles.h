/* A grid of tiles, as swept movement meets it. A tile map owns one, and lends it to its scene. */
#ifndef DIO_COLLISION_TILES_H
#define DIO_COLLISION_TILES_H

#include "collision/rise.h"
#include "collision/shape.h"

typedef enum dio_solidity {
    DIO_SOLIDITY_NONE = 0,
    DIO_SOLIDITY_SOLID = 1,
    DIO_SOLIDITY_ONE_WAY = 2
} dio_solidity;

typedef struct dio_tile_grid {
    float origin[2], tile_size[2];
    int32_t count[2];    /* columns and rows */
    uint16_t *tiles;     /* row by row */
    uint8_t *solidities; /* by tile; those past the end have none */
    size_t solidity_count;
    uint32_t layers;
    dio_uid owner;
    dio_rise rise;
    dio_colliders *colliders; /* NULL unless it is attached */
    struct dio_tile_grid *next;
} dio_tile_grid;

/* Columns or rows; there are none if last is below first. */
typedef struct dio_tile_span {
    int32_t first, last;
} dio_tile_span;

void dio_tile_grid_attach(dio_tile_grid *grid, dio_colliders *colliders);
/* Does nothing if it is not attached, as after its map of colliders is freed. */
void dio_tile_grid_detach(dio_tile_grid *grid);
void dio_tile_grid_move(dio_tile_grid *grid, dio_vec2 origin);
/* The column or row that holds a coordinate: from -1, before the grid, to the count, after it. */
int32_t dio_tile_grid_index(const dio_tile_grid *grid, size_t axis, double coordinate);
/* The columns or rows that overlap or touch a stretch. */
dio_tile_span dio_tile_grid_span(const dio_tile_grid *grid, size_t axis, double low, double high);

/* Where a column or row begins. Neighbours share this one number, so there are no seams. */
static inline float dio_tile_grid_edge(const dio_tile_grid *grid, size_t axis, int32_t index)
{
    return (float)(grid->origin[axis] + (double)index * grid->tile_size[axis]);
}

static inline dio_bounds dio_tile_grid_bounds(const dio_tile_grid *grid, int32_t column,
                                              int32_t row)
{
    return (dio_bounds){
        {dio_tile_grid_edge(grid, DIO_X, column), dio_tile_grid_edge(grid, DIO_Y, row)},
        {dio_tile_grid_edge(grid, DIO_X, column + 1), dio_tile_grid_edge(grid, DIO_Y, row + 1)}};
}

static inline uint16_t *dio_tile_grid_row(const dio_tile_grid *grid, int32_t row)
{
    return grid->tiles + (size_t)row * (size_t)grid->count[DIO_X];
}

static inline dio_solidity dio_tile_grid_solidity(const dio_tile_grid *grid, int32_t column,
                                                  int32_t row)
{
    const uint16_t tile = dio_tile_grid_row(grid, row)[column];
    return tile < grid->solidity_count ? (dio_solidity)grid->solidities[tile] : DIO_SOLIDITY_NONE;
}

#endif
