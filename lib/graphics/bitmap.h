/* Drawing a bitmap: moved, cut, mirrored, scaled, turned and tinted. */
#ifndef DIO_GRAPHICS_BITMAP_H
#define DIO_GRAPHICS_BITMAP_H

#include "graphics/graphics.h"

#include <diorama/texture.h>

typedef struct dio_bitmap {
    const dio_color *pixels; /* premultiplied */
    int32_t width, height;
    bool opaque;
} dio_bitmap;

void dio_bitmap_draw(const dio_graphics *graphics, const dio_bitmap *bitmap, dio_vec2 at);
void dio_bitmap_draw_styled(const dio_graphics *graphics, const dio_bitmap *bitmap, dio_vec2 at,
                            const dio_texture_style *style);

#endif
