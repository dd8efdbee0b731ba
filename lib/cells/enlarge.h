/* Turns a frame's pixels into the runs of an image that covers whole cells of a terminal. */
#ifndef DIO_CELLS_ENLARGE_H
#define DIO_CELLS_ENLARGE_H

#include "cells/runs.h"

#include <diorama/color.h>

/* The cover of a cell in which the picture shows. Any other is a colour, or DIO_RUN_HOLE. */
#define DIO_UNCOVERED (DIO_RUN_HOLE - 1)

/* Where the picture lies in the image, across or down. The rest of the image is black. */
typedef struct dio_enlarge_axis {
    int32_t cells, cell_size; /* the image's extent */
    int32_t offset, length;   /* the picture's, which may reach beyond the image downward */
    int32_t pixels;           /* of the source; at most `length` */
} dio_enlarge_axis;

typedef struct dio_enlargement {
    dio_enlarge_axis across, down;
    const dio_color *pixels;
    const uint32_t *covers; /* one for each cell */
    /* Memory for dio_enlarge_limits(): `across` edges, `strips` strips and their product of runs.
     */
    uint16_t *edges;
    dio_strip *strips;
    dio_run *runs;
} dio_enlargement;

dio_runs_limits dio_enlarge_limits(const dio_enlargement *enlargement);
/* The image lies in the enlargement's memory. */
dio_runs dio_enlarge(const dio_enlargement *enlargement);

/* Which of `count` pixels, spread over the picture's length, is at a place inside it. */
static inline int32_t dio_enlarge_pixel_at(const dio_enlarge_axis *axis, int32_t place,
                                           int32_t count)
{
    return (int32_t)((int64_t)(place - axis->offset) * count / axis->length);
}

#endif
