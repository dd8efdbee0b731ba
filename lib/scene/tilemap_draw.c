/* Drawing the visible part of a tile map. */
#include "base/number.h"
#include "graphics/graphics.h"
#include "graphics/view.h"
#include "scene/tilemap.h"

#include <diorama/graphics.h>

static void draw_tile(dio_app *app, const dio_tilemap *map, size_t index, dio_vec2 at, int64_t time)
{
    const dio_vec2 cell = {map->grid.tile_size[DIO_X], map->grid.tile_size[DIO_Y]};
    const dio_tile_look *look = &map->tileset.looks[map->grid.tiles[index]];
    const dio_tile_look *shown = dio_tileset_animate(&map->tileset, look, time);
    if (shown->color.a > 0)
        dio_draw_rect(app, dio_xywh(at.x, at.y, cell.x, cell.y), shown->color);
    else
        dio_tile_draw(app, shown,
                      &(dio_tile_placement){.at = at,
                                            .box = dio_tile_box(look, cell),
                                            .flip = map->flips ? map->flips[index] : 0,
                                            .tint = map->tint,
                                            .opacity = map->opacity});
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
    const dio_vec2 before = map->tileset.before, after = map->tileset.after;
    const dio_tile_span columns = dio_tile_grid_span(&grid, DIO_X, view.x + 0.5 - after.x,
                                                     view.x + view.width - 0.5 + before.x);
    const dio_tile_span rows = dio_tile_grid_span(&grid, DIO_Y, view.y + 0.5 - after.y,
                                                  view.y + view.height - 0.5 + before.y);
    const int64_t time = dio_tile_time(dio_object_scene(map));
    for (int32_t down = 0; down <= rows.last - rows.first; down++) {
        const int32_t row = map->rows_upward ? rows.last - down : rows.first + down;
        const float y = dio_tile_grid_edge(&grid, DIO_Y, row);
        for (int32_t across = 0; across <= columns.last - columns.first; across++) {
            const int32_t column =
                map->columns_leftward ? columns.last - across : columns.first + across;
            const size_t index = (size_t)row * (size_t)grid.count[DIO_X] + (size_t)column;
            if (grid.tiles[index] != 0 && grid.tiles[index] < map->tileset.count)
                draw_tile(app, map, index, dio_xy(dio_tile_grid_edge(&grid, DIO_X, column), y),
                          time);
        }
    }
}
