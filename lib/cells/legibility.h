/* The colours of a character of text, such that it can be read whatever is behind it. */
#ifndef DIO_CELLS_LEGIBILITY_H
#define DIO_CELLS_LEGIBILITY_H

#include "cells/grid.h"

/* Whether a glyph has faded so far that the picture should show instead. */
bool dio_legibility_gone(const dio_text_glyph *glyph);
/* Sets a cell's ink and paper, at the converter's depth. */
void dio_legibility_color(dio_cells *cells, dio_cell *cell, const dio_text_glyph *glyph,
                          dio_cell_color behind);

#endif
