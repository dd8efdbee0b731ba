/* The fewest bytes, within reason, that turn the cells on a terminal into those of a grid. */
#ifndef DIO_CELLS_CHANGES_H
#define DIO_CELLS_CHANGES_H

#include "cells/grid.h"

/* Writes the cells of `grid` that are not shown, and notes that they are. It leaves the attributes
 * reset, if it writes anything. Returns the place after them. */
char *dio_put_changes(dio_cells *cells, const dio_cell *grid, char *out);

#endif
