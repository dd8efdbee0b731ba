/* A tile map's private state. */
#ifndef DIO_SCENE_TILEMAP_H
#define DIO_SCENE_TILEMAP_H

#include "collision/tiles.h"
#include "scene/tileset.h"

#include <diorama/object.h>

enum {
    DIO_LARGEST_TILE = 16384,
    DIO_LONGEST_MAP_SIDE = 1 << 24, /* in pixels: floats count exactly that far */
    DIO_TILE_FLIPS = DIO_TILE_FLIP_X | DIO_TILE_FLIP_Y | DIO_TILE_FLIP_DIAGONAL
};

struct dio_tilemap {
    dio_app *app;
    dio_tile_grid grid;
    uint8_t *flips; /* as the grid's tiles; NULL until one is flipped */
    dio_tileset tileset;
    bool borrows_tileset; /* from an imported map, which outlasts this */
    dio_texture texture;  /* of a map made in code */
    bool owns_texture;
    int32_t texture_tiles;
    dio_color tint;
    float opacity;
    bool rows_upward, columns_leftward; /* the order of drawing, where tiles overlap */
    uint64_t checksum; /* stands for the tiles in the state hash, and is cheap to keep up */
};

/* Fills in a zeroed map from a descriptor. On failure, it holds no memory. */
dio_status dio_tilemap_build(dio_app *app, const char *caller, const dio_tilemap_desc *desc,
                             dio_tilemap *map);
/* Frees what a map holds, and leaves it with no tiles. */
void dio_tilemap_release(dio_tilemap *map);
/* Whether a container has a tile map of that name. */
bool dio_tilemap_name_taken(const dio_container *container, const char *name);
/* Moves a built map into a new object of a scene, or on failure releases it. */
dio_tilemap *dio_tilemap_adopt(dio_scene *scene, dio_tilemap *built, const char *name);
/* Sets a tile that is within the map, unless there is nothing to draw it with. */
dio_status dio_tilemap_put(dio_tilemap *map, const char *caller, int32_t column, int32_t row,
                           dio_tile tile, uint32_t flip);

#endif
