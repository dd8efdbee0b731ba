/* The texture manager: PNG, JPEG, BMP and Aseprite images, counted by reference, and drawing them.
 */
#ifndef DIORAMA_TEXTURE_H
#define DIORAMA_TEXTURE_H

#include <diorama/color.h>
#include <diorama/maths.h>

DIO_BEGIN_DECLS

/* A loaded texture. The zero handle is none: drawing or unloading it does nothing. */
typedef struct dio_texture {
    uint64_t id;
} dio_texture;

typedef enum dio_filter { DIO_FILTER_NEAREST = 0, DIO_FILTER_LINEAR = 1 } dio_filter;

/* How a texture is drawn. Start from DIO_TEXTURE_DEFAULTS, since zero is a real scale, tint and
 * opacity. */
typedef struct dio_texture_style {
    dio_rect source; /* the part to draw, in texture pixels; all zero for the whole */
    dio_vec2 scale;
    dio_vec2
        pivot; /* the point, in source pixels, that lands on the position and is turned about */
    float angle;
    bool flip_x, flip_y; /* mirror the picture within its own rectangle */
    dio_color tint;      /* multiplies every pixel */
    float opacity;
    dio_filter filter;
    dio_color flash; /* laid over the picture, within its outline, by its alpha */
} dio_texture_style;

/* clang-format off */
#define DIO_TEXTURE_DEFAULTS \
    {{0, 0, 0, 0}, {1, 1}, {0, 0}, 0, false, false, {255, 255, 255, 255}, 1, DIO_FILTER_NEAREST, \
     {0, 0, 0, 0}}
/* clang-format on */

/* Starts the texture manager. The graphics manager must be started first. */
DIO_API dio_status dio_texture_initialize(dio_app *app);
/* Stops the texture manager, and frees every texture. */
DIO_API dio_status dio_texture_shutdown(dio_app *app);
/* Loads an image file as a texture, or adds a reference if it is loaded already. */
DIO_API dio_status dio_texture_load(dio_app *app, const char *name, dio_texture *texture);
/* Decodes a file's bytes into a new texture; the name is for messages and traces. */
DIO_API dio_status dio_texture_load_memory(dio_app *app, const char *name, const void *bytes,
                                           size_t size, dio_texture *texture);
/* Copies rows of pixels, top first, into a new texture. */
DIO_API dio_status dio_texture_load_pixels(dio_app *app, const char *name, const dio_color *pixels,
                                           int32_t width, int32_t height, dio_texture *texture);
/* Drops a reference to a texture, and frees it after the last. */
DIO_API void dio_texture_unload(dio_app *app, dio_texture texture);
/* A texture's size in pixels. */
DIO_API dio_vec2 dio_texture_size(dio_app *app, dio_texture texture);
/* A texture's pixels as they were loaded, top row first. They last as long as the texture. */
DIO_API const dio_color *dio_texture_pixels(dio_app *app, dio_texture texture);
/* Draws a whole texture, with its top left corner at a position. */
DIO_API void dio_draw_texture(dio_app *app, dio_texture texture, dio_vec2 at);
/* Draws a texture cut, scaled, turned, mirrored or tinted as a style says. */
DIO_API void dio_draw_texture_styled(dio_app *app, dio_texture texture, dio_vec2 at,
                                     const dio_texture_style *style);

DIO_END_DECLS

#endif
