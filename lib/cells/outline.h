/* The mode ascii-outline: quiet ground, lines along its edges, and bright figures on it. */
#ifndef DIO_CELLS_OUTLINE_H
#define DIO_CELLS_OUTLINE_H

#include "cells/grid.h"

/* Fills a row of the picture, counted from its top, from the converter's contrast. */
void dio_outline_draw_row(const dio_cells *cells, int32_t row, dio_cell *line);
/* The paper of ground of some colour, before it is matched to the depth. */
dio_cell_color dio_outline_paper(dio_depth depth, dio_cell_color ground);

#endif
