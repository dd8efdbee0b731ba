/* The middle of a scaled frame, cell for cell, for a grid too small to hold its text otherwise. */
#ifndef DIO_CELLS_CROP_H
#define DIO_CELLS_CROP_H

#include "cells/placement.h"

typedef struct dio_crop {
    dio_frame frame; /* has only the pixels that are shown, but all the text */
    int32_t x, y;    /* where those pixels start in the whole frame */
    dio_cells_area picture;
    dio_placement shift; /* from the text grid to the converter's */
} dio_crop;

/* The pixels are the converter's, and last until the next call. False if memory is short. */
bool dio_crop_make(dio_cells *cells, const dio_frame *frame, dio_crop *crop);

#endif
