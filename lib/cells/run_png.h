/* An image of runs as a PNG file. A general compressor would spend its time finding the runs. */
#ifndef DIO_CELLS_RUN_PNG_H
#define DIO_CELLS_RUN_PNG_H

#include "cells/color_table.h"

/* The most bytes that dio_run_png_write() can need. */
uint64_t dio_run_png_bound(const dio_runs_limits *limits);
/* Writes the image exactly, with a palette if it has at most 256 colours. Returns the size. */
size_t dio_run_png_write(uint8_t *file, const dio_runs *image, dio_color_table *table);

#endif
