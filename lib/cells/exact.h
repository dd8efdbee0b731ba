/* A frame whose text grid is shown cell for cell. */
#ifndef DIO_CELLS_EXACT_H
#define DIO_CELLS_EXACT_H

#include "cells/grid.h"

/* Fills the picture's area, which has the size of the frame's text grid. */
void dio_exact_draw(dio_cells *cells, const dio_frame *frame);
/* The paper of a blank cell of that colour, at the converter's depth. */
dio_cell_color dio_exact_paper(dio_cells *cells, dio_color color);
/* Says, in the middle of a blank grid, what size the frame needs. */
void dio_exact_notice(dio_cells *cells, const dio_frame *frame);

#endif
