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

/* Whether every cell of the picture can also be drawn with its ink and paper exchanged. */
static inline bool dio_picture_has_complements(const dio_cells_desc *desc)
{
    return desc->glyphs >= DIO_GLYPHS_HALF && desc->glyphs <= DIO_GLYPHS_SEXTANT &&
           desc->depth != DIO_DEPTH_NONE;
}

/* The block that is inked just where a space, a quadrant or a sextant is not. */
uint32_t dio_picture_complement(uint32_t code);

#endif
