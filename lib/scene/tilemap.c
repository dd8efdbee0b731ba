/* A tile map as an object of its scene. */
#include "scene/tilemap.h"

#include "base/status.h"
#include "scene/resource.h"
#include "scene/scene.h"

#include <diorama/container.h>

#include <inttypes.h>

static void draw(dio_app *app, void *self)
{
    dio_draw_tilemap(app, self);
}

static void destroy(dio_app *app, void *self)
{
    (void)app;
    dio_tilemap_release(self);
}

static const dio_field fields[] = {
    {"x", offsetof(dio_tilemap, grid.origin[DIO_X]), sizeof(float), 0, NULL, DIO_FIELD_FLOAT, 0},
    {"y", offsetof(dio_tilemap, grid.origin[DIO_Y]), sizeof(float), 0, NULL, DIO_FIELD_FLOAT, 0},
    DIO_FIELD(dio_tilemap, checksum, DIO_FIELD_UINT),
    {0},
};

static const dio_type type = {
    .tid = DIO_TID_TILEMAP,
    .name = "tilemap",
    .size = sizeof(dio_tilemap),
    .fields = fields,
    .draw = draw,
    .destroy = destroy,
};

bool dio_tilemap_name_taken(const dio_container *container, const char *name)
{
    return dio_container_resolve_transient(container, &type, name) != NULL;
}

dio_tilemap *dio_tilemap_adopt(dio_scene *scene, dio_tilemap *built, const char *name)
{
    dio_tilemap *map = dio_resource_new(scene, &type, name, built);
    if (!map) {
        dio_tilemap_release(built);
        return NULL;
    }
    map->grid.owner = dio_object_uid(map);
    /* Sweeps pass over a grid in which nothing can be solid. */
    for (size_t tile = 0; tile < map->grid.solidity_count && !map->grid.colliders; tile++)
        if (map->grid.solidities[tile] != DIO_SOLIDITY_NONE)
            dio_tile_grid_attach(&map->grid, dio_scene_colliders(scene));
    return map;
}

dio_tilemap *dio_tilemap_new(dio_scene *scene, const dio_tilemap_desc *desc)
{
    dio_tilemap built = {0};
    if (!scene || dio_tilemap_build(scene->app, __func__, desc, &built) != DIO_OK)
        return NULL;
    if (desc->name && dio_tilemap_name_taken(scene->container, desc->name)) {
        dio_misuse_log(built.app, __func__, "there is already a tile map \"%s\"", desc->name);
        dio_tilemap_release(&built);
        return NULL;
    }
    return dio_tilemap_adopt(scene, &built, desc->name);
}

int32_t dio_tilemap_width(const dio_tilemap *map)
{
    return map ? map->grid.count[DIO_X] : 0;
}

int32_t dio_tilemap_height(const dio_tilemap *map)
{
    return map ? map->grid.count[DIO_Y] : 0;
}

dio_rect dio_tilemap_tile_bounds(const dio_tilemap *map, int32_t column, int32_t row)
{
    if (!map)
        return dio_xywh(0, 0, 0, 0);
    const dio_tile_grid *grid = &map->grid;
    return dio_xywh(dio_tile_grid_edge(grid, DIO_X, column), dio_tile_grid_edge(grid, DIO_Y, row),
                    grid->tile_size[DIO_X], grid->tile_size[DIO_Y]);
}

dio_rect dio_tilemap_bounds(const dio_tilemap *map)
{
    const dio_rect first = dio_tilemap_tile_bounds(map, 0, 0);
    return dio_xywh(first.x, first.y, first.width * (float)dio_tilemap_width(map),
                    first.height * (float)dio_tilemap_height(map));
}

dio_status dio_tilemap_set_position(dio_tilemap *map, dio_vec2 at)
{
    if (!map)
        return DIO_ERR_ARGUMENT;
    if (!dio_vec2_in_world(at))
        return DIO_MISUSE(map->app, DIO_ERR_ARGUMENT, "the position is NaN or beyond 1e9");
    dio_tile_grid_move(&map->grid, at);
    return DIO_OK;
}

static bool is_within(const dio_tilemap *map, int32_t column, int32_t row)
{
    return column >= 0 && column < dio_tilemap_width(map) && row >= 0 &&
           row < dio_tilemap_height(map);
}

dio_tile dio_tilemap_get(const dio_tilemap *map, int32_t column, int32_t row)
{
    return is_within(map, column, row) ? dio_tile_grid_row(&map->grid, row)[column] : 0;
}

static dio_status change(dio_tilemap *map, const char *caller, int32_t column, int32_t row,
                         dio_tile tile, uint32_t flip)
{
    if (!map)
        return DIO_ERR_ARGUMENT;
    if (!is_within(map, column, row))
        return DIO_MISUSE_IN(map->app, caller, DIO_ERR_ARGUMENT,
                             "column %" PRId32 ", row %" PRId32 " is outside the map of %" PRId32
                             " by %" PRId32,
                             column, row, dio_tilemap_width(map), dio_tilemap_height(map));
    return dio_tilemap_put(map, caller, column, row, tile, flip);
}

dio_status dio_tilemap_set(dio_tilemap *map, int32_t column, int32_t row, dio_tile tile)
{
    return change(map, __func__, column, row, tile, 0);
}

uint32_t dio_tilemap_flip(const dio_tilemap *map, int32_t column, int32_t row)
{
    if (!is_within(map, column, row) || !map->flips)
        return 0;
    return map->flips[(size_t)row * (size_t)dio_tilemap_width(map) + (size_t)column];
}

dio_status dio_tilemap_set_flip(dio_tilemap *map, int32_t column, int32_t row, uint32_t flip)
{
    return change(map, __func__, column, row, dio_tilemap_get(map, column, row), flip);
}

dio_tile dio_tilemap_at(const dio_tilemap *map, dio_vec2 point, int32_t *column, int32_t *row)
{
    const int32_t x = map ? dio_tile_grid_index(&map->grid, DIO_X, point.x) : -1;
    const int32_t y = map ? dio_tile_grid_index(&map->grid, DIO_Y, point.y) : -1;
    if (column)
        *column = x;
    if (row)
        *row = y;
    return dio_tilemap_get(map, x, y);
}
