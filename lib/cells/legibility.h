/* The colours of a character of text, such that it can be read whatever is behind it. */
#ifndef DIO_CELLS_LEGIBILITY_H
#define DIO_CELLS_LEGIBILITY_H

#include "cells/grid.h"

/* Whether a glyph has faded so far that the picture should show instead. */
bool dio_legibility_gone(const dio_text_glyph *glyph);
/* Sets a cell's ink and paper, at the converter's depth. */
void dio_legibility_color(dio_cells *cells, dio_cell *cell, const dio_text_glyph *glyph,
                          dio_cell_color behind);
/* Whether a glyph's strokes have faded so far that only its paper is left. */
bool dio_legibility_inkless(const dio_text_glyph *glyph);
/* The palette's colour for one that a game chose for a cell. Dark stays dark, whereas the
 * palette's own choice keeps a picture's hues, and would make a dark panel garish. */
dio_cell_color dio_legibility_nearest(dio_palette *palette, dio_cell_color color);
/* Sets a cell's ink and paper as the game chose, unless the depth would make them equal. */
void dio_legibility_exact(dio_cells *cells, dio_cell *cell, const dio_text_glyph *glyph,
                          dio_cell_color behind);

static inline dio_cell_color dio_cell_color_of(dio_color color)
{
    return (dio_cell_color){color.r, color.g, color.b, 0};
}

#endif
