/* Where a picture goes in a grid. */
#ifndef DIO_CELLS_LETTERBOX_H
#define DIO_CELLS_LETTERBOX_H

#include <diorama/cells.h>

/* A centred area, never empty, with the proportions of that many pixels. */
dio_cells_area dio_letterbox(const dio_cells_desc *desc, int32_t width, int32_t height);
/* A centred area with a cell for each of the frame's text grid, or as many of them as fit. */
dio_cells_area dio_letterbox_exact(const dio_cells_desc *desc, const dio_frame *frame);

#endif
