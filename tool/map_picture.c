/* A canvas is opaque. So each part of the map is drawn on black, which gives its colour times its
 * alpha, and again on white, where the difference gives the alpha. */
#include "tool/map_picture.h"

#include <stdlib.h>

enum { PART_SIDE = 1024, MOST_PIXELS = 256000000, MOST_SIDE = 1 << 20 };

static void draw_paper(dio_app *app, dio_scene *scene)
{
    dio_graphics_clear(app, *(const dio_color *)dio_scene_data(scene));
}

static uint8_t straighten(uint8_t channel, uint32_t alpha)
{
    return channel >= alpha ? UINT8_MAX : (uint8_t)((channel * 255U + alpha / 2) / alpha);
}

static dio_color uncover(dio_color on_black, dio_color on_white)
{
    const uint8_t alpha = (uint8_t)(255 - (on_white.g - on_black.g));
    if (alpha == 0)
        return dio_rgba(0, 0, 0, 0);
    return dio_rgba(straighten(on_black.r, alpha), straighten(on_black.g, alpha),
                    straighten(on_black.b, alpha), alpha);
}

static dio_status draw_part(dio_app *app, dio_color *paper, const dio_map_picture *picture,
                            int32_t left, int32_t top)
{
    for (int32_t pass = 0; pass < 2; pass++) {
        *paper = pass == 0 ? dio_rgb(0, 0, 0) : dio_rgb(255, 255, 255);
        const dio_status status = dio_app_step(app);
        if (status != DIO_OK)
            return status;
        const dio_frame *frame = dio_app_frame(app);
        for (int32_t y = 0; y < frame->height && top + y < picture->height; y++) {
            const dio_color *from = frame->pixels + (ptrdiff_t)y * frame->width;
            dio_color *to = picture->pixels + (ptrdiff_t)(top + y) * picture->width + left;
            for (int32_t x = 0; x < frame->width && left + x < picture->width; x++)
                to[x] = pass == 0 ? from[x] : uncover(to[x], from[x]);
        }
    }
    return DIO_OK;
}

/* The scene is the app's from then on. */
static dio_scene *push(dio_app *app, const dio_scene_desc *desc)
{
    dio_scene *scene = dio_scene_new(app, desc);
    return scene && dio_scene_push(app, scene) == DIO_OK ? scene : NULL;
}

static dio_status allocate(dio_app *app, const char *file, dio_rect extent,
                           dio_map_picture *picture)
{
    if (extent.width > MOST_SIDE || extent.height > MOST_SIDE ||
        (double)extent.width * extent.height > MOST_PIXELS)
        return dio_fail(app,
                        "%s: too large to save at %.0fx%.0f; a map's picture may have 256 million "
                        "pixels, and a million a side",
                        file, extent.width, extent.height);
    picture->width = (int32_t)extent.width;
    picture->height = (int32_t)extent.height;
    picture->pixels = malloc((size_t)picture->width * (size_t)picture->height * sizeof(dio_color));
    if (!picture->pixels)
        return dio_fail(app, "%s: out of memory for its picture", file);
    return dio_graphics_set_size(app, picture->width < PART_SIDE ? picture->width : PART_SIDE,
                                 picture->height < PART_SIDE ? picture->height : PART_SIDE);
}

dio_status dio_map_picture_draw(dio_app *app, const char *file, dio_map_picture *picture)
{
    *picture = (dio_map_picture){0};
    dio_scene *paper =
        push(app, &(dio_scene_desc){.size = sizeof(dio_color), .ondraw = draw_paper});
    dio_scene *scene = paper ? push(app, &(dio_scene_desc){.name = "map"}) : NULL;
    if (!scene)
        return DIO_ERR_MEMORY;
    dio_scene_set_updatable(scene, false);
    const dio_tiled_map *map = NULL;
    dio_status status = dio_tiled_load(
        scene, &(dio_tiled_desc){.file = file, .no_background = true, .no_parallax = true}, &map);
    if (status == DIO_OK)
        status = allocate(app, file, map->extent, picture);
    for (int32_t top = 0; status == DIO_OK && top < picture->height; top += PART_SIDE) {
        for (int32_t left = 0; status == DIO_OK && left < picture->width; left += PART_SIDE) {
            dio_camera_set_position(
                scene, dio_xy(map->extent.x + (float)left, map->extent.y + (float)top));
            status = draw_part(app, dio_scene_data(paper), picture, left, top);
        }
    }
    if (status != DIO_OK)
        free(picture->pixels);
    return status;
}
