#include "collision/tiles.h"

#include "base/number.h"
#include "collision/body.h"

void dio_tile_grid_attach(dio_tile_grid *grid, dio_colliders *colliders)
{
    dio_tile_grid **link = &colliders->tile_grids;
    while (*link)
        link = &(*link)->next;
    *link = grid;
    grid->next = NULL;
    grid->colliders = colliders;
}

void dio_tile_grid_detach(dio_tile_grid *grid)
{
    if (!grid->colliders)
        return;
    dio_tile_grid **link = &grid->colliders->tile_grids;
    while (*link != grid)
        link = &(*link)->next;
    *link = grid->next;
    grid->colliders = NULL;
}

void dio_tile_grid_move(dio_tile_grid *grid, dio_vec2 origin)
{
    if (grid->colliders && origin.y < grid->origin[DIO_Y])
        dio_rise_add(&grid->rise, grid->colliders->epoch, grid->origin[DIO_Y] - origin.y);
    grid->origin[DIO_X] = origin.x;
    grid->origin[DIO_Y] = origin.y;
}

int32_t dio_tile_grid_index(const dio_tile_grid *grid, size_t axis, double coordinate)
{
    const int32_t count = grid->count[axis];
    const double estimate = (coordinate - grid->origin[axis]) / grid->tile_size[axis];
    int32_t index = estimate >= count ? count : estimate >= 0 ? (int32_t)estimate : -1;
    /* The edges are rounded, and they decide. */
    while (index >= 0 && coordinate < dio_tile_grid_edge(grid, axis, index))
        index--;
    while (index < count && coordinate >= dio_tile_grid_edge(grid, axis, index + 1))
        index++;
    return index;
}

dio_tile_span dio_tile_grid_span(const dio_tile_grid *grid, size_t axis, double low, double high)
{
    int32_t first = dio_tile_grid_index(grid, axis, low);
    while (first > 0 && dio_tile_grid_edge(grid, axis, first) >= low)
        first--;
    return (dio_tile_span){dio_max(first, 0),
                           dio_min(dio_tile_grid_index(grid, axis, high), grid->count[axis] - 1)};
}
