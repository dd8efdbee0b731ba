/* Text over the picture: a frame's blocks, and a frontend's own lines. */
#ifndef DIO_CELLS_OVERLAY_H
#define DIO_CELLS_OVERLAY_H

#include "cells/grid.h"

/* Writes a frame's text over its picture, which has been drawn. */
void dio_overlay_draw(dio_cells *cells, const dio_frame *frame);

#endif
