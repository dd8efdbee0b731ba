/*
 * How far each pixel stands out, as part of a figure and as an edge. Contrast is the largest
 * difference in one channel.
 *
 * A sprite fits inside a ring around any of its pixels, while ground, shores and textures cross it.
 * So a pixel belongs to a figure unless its colour reaches the ring, or is found on it in two
 * directions. One is not enough, as that may be another sprite. A pixel is on an edge if it lies
 * beside a brighter area. Neither depends on where cells fall, so neither changes with scrolling.
 */
#ifndef DIO_CELLS_CONTRAST_H
#define DIO_CELLS_CONTRAST_H

#include "cells/sampler.h"

/* Up to this, a contrast counts as none, and is not measured exactly. */
#define DIO_CONTRAST_FAINT 18

typedef enum dio_contrast_plane {
    DIO_PLANE_RED,
    DIO_PLANE_GREEN,
    DIO_PLANE_BLUE,
    DIO_PLANE_LUMA,
    DIO_PLANE_OUTSIDE, /* 255 in the border around the picture, and 0 in it */
    DIO_PLANE_FIGURE,
    DIO_PLANE_EDGE,
    DIO_PLANES
} dio_contrast_plane;

/* One block of memory. A pixel is at y * stride + x in each plane. */
typedef struct dio_contrast {
    int32_t width, height, radius;
    ptrdiff_t stride;
    uint8_t *planes[DIO_PLANES];
} dio_contrast;

/* NULL without memory. Free it with the allocator. */
dio_contrast *dio_contrast_new(int32_t width, int32_t height, const dio_allocator *allocator);
/* Fills the planes from a sampler whose samples are of that size. */
void dio_contrast_measure(dio_contrast *contrast, dio_sampler *sampler, const dio_color *pixels);

#endif
