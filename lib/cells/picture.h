/* A frame's pixels, as cells. */
#ifndef DIO_CELLS_PICTURE_H
#define DIO_CELLS_PICTURE_H

#include "cells/grid.h"

/* Fills block_codes for the converter's mode. */
void dio_picture_list_codes(dio_cells *cells);
/* The samples that the mode needs to show a frame in an area. */
dio_sampler_desc dio_picture_sampling(const dio_cells *cells, const dio_frame *frame,
                                      dio_cells_area area);
/* Fills the picture's area. The sampler must be the one for this size of frame. */
void dio_picture_draw(dio_cells *cells, const dio_frame *frame);
/* Fills one row of that area, counted from its top. */
void dio_picture_draw_row(dio_cells *cells, const dio_frame *frame, int32_t row);

#endif
