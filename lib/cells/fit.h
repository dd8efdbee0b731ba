/* Chooses a shape and colours for each of a run of cells, from their samples. */
#ifndef DIO_CELLS_FIT_H
#define DIO_CELLS_FIT_H

#include "base/vector.h"
#include "cells/sampler.h"

#include <diorama/cells.h>

/* A multiple of every vector's lane count. */
#define DIO_FIT_RUN 64

/* A sample's tone is how far its dio_brightness() is above this. */
#define DIO_FIT_BLACK 40

/*
 * A shape is an index into the mode's codes, and 0 is blank. In the block modes it is a mask of the
 * samples in ink, whose bits run in reading order. Colour indexes are left at 0.
 */
typedef struct dio_fit {
    int16_t shapes[DIO_FIT_RUN];
    dio_cell_color inks[DIO_FIT_RUN], papers[DIO_FIT_RUN];
} dio_fit;

/* Fits `count` cells, at most a run, from cell `first` of the rows. Both give the same bits. */
void dio_fit_scalar(dio_fit *fit, dio_glyphs glyphs, dio_color *const *rows, int32_t first,
                    int32_t count);
#if DIO_HAVE_AVX2
void dio_fit_avx2(dio_fit *fit, dio_glyphs glyphs, dio_color *const *rows, int32_t first,
                  int32_t count);
#endif

#endif
