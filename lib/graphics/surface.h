/* Something to draw on: the canvas or an offscreen one. All drawing is a fill or a blit. */
#ifndef DIO_GRAPHICS_SURFACE_H
#define DIO_GRAPHICS_SURFACE_H

#include "graphics/kernel.h"
#include "graphics/text_grid.h"

typedef struct dio_surface {
    const dio_kernels *kernels;
    dio_color *pixels; /* NULL in a surface that has not been created */
    int32_t width, height;
    dio_text_grid text;
} dio_surface;

/* Its pixels are not set. A failure leaves *surface alone. */
bool dio_surface_create(dio_app *app, dio_surface *surface, dio_surface_size size);
void dio_surface_release(dio_app *app, dio_surface *surface);
/* Replaces every pixel, and removes the text. */
void dio_surface_clear(dio_surface *surface, dio_color color);

/* Each takes premultiplied colour, and an area that is inside the surface and not empty. */
void dio_surface_fill(dio_surface *surface, dio_area area, dio_color color);
void dio_surface_blit(dio_surface *surface, dio_area area, const dio_blit_source *blit);

/* Adds a glyph to the newest block, if it is inside a clip of cells. Where the grid is exact, its
 * paper is painted on the pixels too, so that it lies under whatever is drawn there later. */
void dio_surface_put(dio_surface *surface, const dio_text_glyph *glyph, dio_area clip);

/* Paints the paper of a glyph, which has just been added to an exact grid, on its cells' pixels. */
static inline void dio_surface_paint(dio_surface *surface, const dio_text_glyph *glyph,
                                     dio_area cells)
{
    if (!dio_glyph_is_painted(glyph))
        return;
    const uint32_t paper = dio_pixel_word(dio_glyph_paper(glyph));
    const uint64_t pair = (uint64_t)paper << 32 | paper;
    const dio_area area = dio_text_grid_pixels(&surface->text, cells);
    const ptrdiff_t stride = surface->width, width = area.right - area.left;
    dio_color *line = surface->pixels + area.top * stride + area.left;
    for (int32_t y = area.top; y < area.bottom; y++, line += stride) {
        for (ptrdiff_t x = 0; x + 1 < width; x += 2)
            memcpy(line + x, &pair, sizeof pair);
        if (width % 2)
            memcpy(line + width - 1, &paper, sizeof paper);
    }
}

static inline dio_area dio_surface_area(const dio_surface *surface)
{
    return (dio_area){0, 0, surface->width, surface->height};
}

#endif
