/* Text over the picture: a frame's blocks, and a frontend's own lines. */
#ifndef DIO_CELLS_OVERLAY_H
#define DIO_CELLS_OVERLAY_H

#include "cells/placement.h"

/* Writes a frame's text over its picture, which has been drawn. */
void dio_overlay_draw(dio_cells *cells, const dio_frame *frame);
/* The same, with every block moved alike from its place on the text grid. */
void dio_overlay_draw_moved(dio_cells *cells, const dio_frame *frame, dio_placement shift);
/* Takes the frame's cursor, moved from its place on the text grid. */
void dio_overlay_cursor(dio_cells *cells, const dio_frame *frame, dio_placement shift);

/* A frame can be made by any program, so its glyphs are read as any other text. The width is 0 if
 * there is nothing to show. */
dio_text_glyph dio_overlay_read(const dio_text_glyph *given);
/* The mean colour of the picture in a cell; black outside it. */
dio_cell_color dio_overlay_behind(const dio_cells *cells, const dio_frame *frame, int64_t column,
                                  int64_t row);
/* Writes a glyph that has been read, and whose cells are all on the grid, with a cell's look. */
void dio_overlay_put(dio_cells *cells, size_t index, const dio_text_glyph *glyph, dio_cell cell);

/* A cell of text with a glyph's attributes, and as yet no character or colours. */
static inline dio_cell dio_overlay_cell(const dio_text_glyph *glyph)
{
    return (dio_cell){.width = 1,
                      .bold = glyph->bold,
                      .text = true,
                      .underline = glyph->underline,
                      .reverse = glyph->reverse};
}

#endif
