/* What covers the text on a surface.
 *
 * Whatever is drawn over text is drawn a second time, on the cover: a plane of pixels that is first
 * made transparent under each new glyph. Resolving then reads from the cover how much of each glyph
 * is hidden or tinted, however many pieces the covering came in. Text that no pixels are drawn
 * after costs nothing here. */
#ifndef DIO_GRAPHICS_TEXT_COVER_H
#define DIO_GRAPHICS_TEXT_COVER_H

#include "graphics/text_grid.h"

/* For a grid that has its sizes. What a failure leaves is for dio_text_cover_release(). */
bool dio_text_cover_create(dio_app *app, dio_text_grid *grid);
void dio_text_cover_release(dio_app *app, dio_text_grid *grid);
/* Forgets all glyphs, and what covered them. */
void dio_text_cover_clear(dio_text_grid *grid);

/* Makes the cover transparent under the glyphs added since the last call. */
void dio_text_cover_catch_up(dio_text_grid *grid);
/* Lists the cells under an area of pixels, so that resolving need visit no others. */
void dio_text_cover_touch(dio_text_grid *grid, dio_area area);

/* Comes before drawing on an area. Returns the part of it to be drawn on the cover too. */
static inline dio_area dio_text_cover_prepare(dio_text_grid *grid, dio_area area)
{
    if (grid->covered < grid->list.glyph_count)
        dio_text_cover_catch_up(grid);
    area = dio_area_intersect(area, grid->bounds);
    if (grid->touched && !dio_area_empty(area))
        dio_text_cover_touch(grid, area);
    return area;
}

/* Hides or tints each glyph by what was drawn over it, and clears the cover. */
void dio_text_cover_resolve(dio_text_grid *grid);
/* Resolves at least the glyph in one cell, if it has one. */
void dio_text_cover_resolve_cell(dio_text_grid *grid, int32_t column, int32_t row);

#endif
