/* A frame's pixels, as cells. */
#ifndef DIO_CELLS_PICTURE_H
#define DIO_CELLS_PICTURE_H

#include "cells/grid.h"

/* Changes a descriptor's mode to the one in which characters are drawn, and leaves it a protocol
 * only if the picture is to be an image. A cell's size must be as it was given. */
void dio_picture_choose_mode(dio_cells_desc *desc);
/* Fills block_codes for the converter's mode. */
void dio_picture_list_codes(dio_cells *cells);
/* Where a frame goes that is scaled to the grid. */
dio_cells_area dio_picture_area(const dio_cells_desc *desc, const dio_frame *frame);
/* Gets ready for frames of this size in an area. False without memory, with nothing changed. */
bool dio_picture_resize(dio_cells *cells, const dio_frame *frame, dio_cells_area area);
void dio_picture_free(dio_cells *cells);
/* Call it for each frame, of the size that is ready, before drawing any of it. */
void dio_picture_begin(dio_cells *cells, const dio_frame *frame);
/* Fills the picture's area. */
void dio_picture_draw(dio_cells *cells, const dio_frame *frame);
/* Fills one row of that area, counted from its top. */
void dio_picture_draw_row(dio_cells *cells, const dio_frame *frame, int32_t row);
/* The paper that the mode has where the picture is of an even colour. */
dio_cell_color dio_picture_paper(const dio_cells_desc *desc, dio_cell_color color);

#endif
