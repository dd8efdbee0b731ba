/* A tile map's private state. */
#ifndef DIO_SCENE_TILEMAP_H
#define DIO_SCENE_TILEMAP_H

#include "collision/tiles.h"

#include <diorama/tilemap.h>

struct dio_tilemap {
    dio_app *app;
    dio_tile_grid grid;
    dio_color *colors; /* by tile, as many as the grid has solidities */
    dio_texture texture;
    bool owns_texture;
    int32_t tileset_columns; /* of the texture */
    int32_t tileset_count;
    uint64_t checksum; /* stands for the tiles in the state hash, and is cheap to keep up */
};

/* Fills in a zeroed map from a descriptor. On failure, it holds no memory. */
dio_status dio_tilemap_build(dio_app *app, const char *caller, const dio_tilemap_desc *desc,
                             dio_tilemap *map);
/* Frees what a map holds, and leaves it with no tiles. */
void dio_tilemap_release(dio_tilemap *map);
/* Sets a tile that is within the map, unless there is nothing to draw it with. */
dio_status dio_tilemap_put(dio_tilemap *map, const char *caller, int32_t column, int32_t row,
                           dio_tile tile);

static inline dio_color dio_tilemap_color(const dio_tilemap *map, dio_tile tile)
{
    return tile < map->grid.solidity_count ? map->colors[tile] : (dio_color){0, 0, 0, 0};
}

#endif
