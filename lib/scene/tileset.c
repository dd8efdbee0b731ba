#include "scene/tileset.h"

#include "base/memory.h"
#include "scene/scene.h"

#include <math.h>

/* What a look covers of its box, with the diagonal flip, which keeps the bottom left corner. */
static dio_rect cover(const dio_tile_look *look, dio_rect box, bool diagonal, dio_vec2 *scale)
{
    *scale = dio_xy(box.width / look->source.width, box.height / look->source.height);
    dio_vec2 size = {box.width, box.height};
    if (look->keeps_aspect) {
        scale->x = scale->y = fminf(scale->x, scale->y);
        size = dio_xy(look->source.width * scale->x, look->source.height * scale->y);
    }
    const dio_vec2 slack = {(box.width - size.x) / 2, (box.height - size.y) / 2};
    const float x = box.x + look->offset.x * scale->x, y = box.y + look->offset.y * scale->y;
    return diagonal ? dio_xywh(x + slack.y, y + box.height - box.width + slack.x, size.y, size.x)
                    : dio_xywh(x + slack.x, y + slack.y, size.x, size.y);
}

static void reach(dio_tileset *tileset, const dio_tile_look *look, dio_rect box, dio_vec2 cell)
{
    for (int32_t diagonal = 0; diagonal < 2 && look->texture.id; diagonal++) {
        dio_vec2 scale;
        const dio_rect part = cover(look, box, diagonal, &scale);
        tileset->before.x = fmaxf(tileset->before.x, -part.x);
        tileset->before.y = fmaxf(tileset->before.y, -part.y);
        tileset->after.x = fmaxf(tileset->after.x, part.x + part.width - cell.x);
        tileset->after.y = fmaxf(tileset->after.y, part.y + part.height - cell.y);
    }
}

void dio_tileset_measure(dio_tileset *tileset, dio_vec2 cell)
{
    for (size_t i = 0; i < tileset->count; i++) {
        const dio_tile_look *look = &tileset->looks[i];
        reach(tileset, look, dio_tile_box(look, cell), cell);
        for (size_t frame = 0; frame < look->frame_count; frame++)
            reach(tileset, &tileset->looks[look->frames[frame].tile], dio_tile_box(look, cell),
                  cell);
    }
}

void dio_tileset_release(dio_app *app, dio_tileset *tileset)
{
    for (size_t i = 0; i < tileset->count; i++)
        dio_memory_free(app, tileset->looks[i].frames);
    dio_memory_free(app, tileset->looks);
    *tileset = (dio_tileset){0};
}

const dio_tile_look *dio_tileset_animate(const dio_tileset *tileset, const dio_tile_look *look,
                                         int64_t time)
{
    if (look->frame_count == 0)
        return look;
    size_t first = 0, last = look->frame_count - 1;
    time %= look->frames[last].end;
    while (first < last) {
        const size_t middle = (first + last) / 2;
        if (time < look->frames[middle].end)
            last = middle;
        else
            first = middle + 1;
    }
    return &tileset->looks[look->frames[first].tile];
}

int64_t dio_tile_time(const dio_scene *scene)
{
    return scene ? scene->update_count * DIO_TILE_TIME_PER_FRAME : 0;
}

void dio_tile_draw(dio_app *app, const dio_tile_look *look, const dio_tile_placement *placement)
{
    if (look->texture.id == 0)
        return;
    const bool diagonal = placement->flip & DIO_TILE_FLIP_DIAGONAL;
    const bool flip_x = placement->flip & DIO_TILE_FLIP_X,
               flip_y = placement->flip & DIO_TILE_FLIP_Y;
    /* A quarter turn about the top right corner, after a flip, exchanges the axes. */
    dio_texture_style style = {.source = look->source,
                               .angle = placement->angle + (diagonal ? DIO_PI / 2 : 0),
                               .flip_x = diagonal ? flip_y : flip_x,
                               .flip_y = diagonal ? !flip_x : flip_y,
                               .tint = placement->tint,
                               .opacity = placement->opacity};
    const dio_rect part = cover(look, placement->box, diagonal, &style.scale);
    dio_vec2 corner = {diagonal ? part.x + part.width : part.x, part.y};
    if (placement->angle != 0)
        corner = dio_vec2_rotate(corner, placement->angle);
    dio_draw_texture_styled(app, look->texture, dio_vec2_add(placement->at, corner), &style);
}
