/* Where blocks of text go in a grid that need not be the frame's own. */
#ifndef DIO_CELLS_PLACEMENT_H
#define DIO_CELLS_PLACEMENT_H

#include "cells/grid.h"

/* The most blocks that are kept apart from one another: the work grows with the square. */
#define DIO_PLACEMENT_BATCH 128

typedef struct dio_placement {
    int64_t column, row; /* of a block's top left cell */
} dio_placement;

/* Places `count` of the frame's blocks, at most a batch, starting from `first`. */
void dio_placement_find(const dio_cells_desc *desc, dio_cells_area picture, const dio_frame *frame,
                        size_t first, size_t count, dio_placement *places);
/* Whether a picture with fewer cells than the text grid would run blocks into one another, or tear
 * apart those that belong together. */
bool dio_placement_garbles(const dio_cells_desc *desc, dio_cells_area picture,
                           const dio_frame *frame);

#endif
