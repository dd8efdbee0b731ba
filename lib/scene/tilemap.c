/* A tile map as an object of its scene. */
#include "scene/tilemap.h"

#include "base/number.h"
#include "base/status.h"
#include "graphics/graphics.h"
#include "graphics/view.h"
#include "object/container.h"
#include "object/hooks.h"
#include "object/store.h"

#include <diorama/graphics.h>
#include <diorama/scene.h>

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

/* Moves a built map into a new object of the container. On failure it stays the caller's. */
static dio_tilemap *adopt(dio_container *container, const dio_tilemap *built, const char *name)
{
    dio_app *app = container->app;
    dio_tilemap *map =
        dio_class_register_builtin(app, &type) == DIO_OK ? dio_object_new(app, &type) : NULL;
    if (!map)
        return NULL;
    map->app = app;
    if ((name ? dio_container_push_transient(container, &type, name, map)
              : dio_container_push(container, map)) != DIO_OK) {
        dio_object_free(app, map);
        return NULL;
    }
    *map = *built;
    /* It holds memory already, so it must be destroyed even if its scene never starts. */
    dio_store_lock(app);
    dio_hooks_initialize(dio_record_of(map), container);
    dio_store_unlock(app);
    return map;
}

dio_tilemap *dio_tilemap_new(dio_scene *scene, const dio_tilemap_desc *desc)
{
    dio_container *container = scene ? dio_scene_container(scene) : NULL;
    dio_colliders *colliders = container ? dio_scene_colliders(scene) : NULL;
    dio_tilemap built = {0};
    if (!colliders || dio_tilemap_build(container->app, __func__, desc, &built) != DIO_OK)
        return NULL;
    dio_tilemap *map = NULL;
    if (desc->name && dio_container_resolve_transient(container, &type, desc->name))
        dio_misuse_log(built.app, __func__, "there is already a tile map \"%s\"", desc->name);
    else
        map = adopt(container, &built, desc->name);
    if (!map) {
        dio_tilemap_release(&built);
        return NULL;
    }
    map->grid.owner = dio_object_uid(map);
    dio_tile_grid_attach(&map->grid, colliders);
    return map;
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
    map->grid.origin[DIO_X] = at.x;
    map->grid.origin[DIO_Y] = at.y;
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

dio_status dio_tilemap_set(dio_tilemap *map, int32_t column, int32_t row, dio_tile tile)
{
    if (!map)
        return DIO_ERR_ARGUMENT;
    if (!is_within(map, column, row))
        return DIO_MISUSE(map->app, DIO_ERR_ARGUMENT,
                          "column %" PRId32 ", row %" PRId32 " is outside the map of %" PRId32
                          " by %" PRId32,
                          column, row, dio_tilemap_width(map), dio_tilemap_height(map));
    return dio_tilemap_put(map, __func__, column, row, tile);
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

static void draw_tile(dio_app *app, const dio_tilemap *map, dio_tile tile, dio_vec2 at)
{
    const float width = map->grid.tile_size[DIO_X], height = map->grid.tile_size[DIO_Y];
    const dio_color color = dio_tilemap_color(map, tile);
    if (color.a > 0) {
        dio_draw_rect(app, dio_xywh(at.x, at.y, width, height), color);
    } else if (map->texture.id) {
        const int32_t column = (tile - 1) % map->tileset_columns,
                      row = (tile - 1) / map->tileset_columns;
        dio_texture_style style = DIO_TEXTURE_DEFAULTS;
        style.source = dio_xywh((float)column * width, (float)row * height, width, height);
        dio_draw_texture_styled(app, map->texture, at, &style);
    }
}

void dio_draw_tilemap(dio_app *app, const dio_tilemap *map)
{
    /* Misuse, such as a stale texture, is reported here once, and not for each tile. */
    if (!map || !dio_graphics_for_drawing(app, __func__) ||
        (map->texture.id && dio_texture_size(app, map->texture).x == 0))
        return;
    /* Rounded once, so that no two tiles round apart and leave a gap. */
    dio_tile_grid grid = map->grid;
    for (size_t axis = 0; axis < 2; axis++)
        grid.origin[axis] = (float)dio_round(grid.origin[axis]);
    const dio_rect view = dio_graphics_visible(app);
    const dio_tile_span columns =
        dio_tile_grid_span(&grid, DIO_X, view.x + 0.5, view.x + view.width - 0.5);
    const dio_tile_span rows =
        dio_tile_grid_span(&grid, DIO_Y, view.y + 0.5, view.y + view.height - 0.5);
    for (int32_t row = rows.first; row <= rows.last; row++) {
        const dio_tile *tiles = dio_tile_grid_row(&grid, row);
        const float y = dio_tile_grid_edge(&grid, DIO_Y, row);
        for (int32_t column = columns.first; column <= columns.last; column++)
            if (tiles[column])
                draw_tile(app, map, tiles[column],
                          dio_xy(dio_tile_grid_edge(&grid, DIO_X, column), y));
    }
}
