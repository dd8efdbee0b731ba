/* A frame's picture as real pixels among the cells, for a terminal that can show an image. */
#ifndef DIO_CELLS_INLINE_IMAGE_H
#define DIO_CELLS_INLINE_IMAGE_H

#include "cells/encoder.h"
#include "cells/enlarge.h"
#include "cells/grid.h"

/* One block of memory, with its arrays after it. */
typedef struct dio_inline_image {
    const dio_encoder *encoder;
    dio_cells_area area;         /* the picture's cells; empty if no image can show it */
    dio_enlargement enlargement; /* onto that area */
    dio_cells_area extent;       /* what is sent: that area, or more */
    bool has_text;
    dio_sampler shrinker; /* without memory unless the frame has more pixels than the image */
    dio_color *pixels;
    uint32_t *covers;
    dio_cell *text; /* the grid as it is sent beside the image */
    void *scratch;
    char *output; /* in place of the grid's own, which is too small */

    bool stale;      /* the terminal lacks these pixels or covers */
    bool on_screen;  /* it has an image, this or an earlier one */
    uint64_t number; /* of the last that was presented */
    dio_color_table table;
} dio_inline_image;

/* The cells in which a scaled frame would be shown; empty if there is no room for an image. */
dio_cells_area dio_inline_image_fit(const dio_cells_desc *desc, int32_t width, int32_t height);
/* Replaces the converter's image with one for this size of frame in an area. False without memory,
 * and then nothing has changed. */
bool dio_inline_image_resize(dio_cells *cells, const dio_frame *frame, dio_cells_area picture);
void dio_inline_image_free(dio_cells *cells);
/* Keeps a copy of the frame's pixels. */
void dio_inline_image_draw(dio_inline_image *image, const dio_frame *frame);

/* The image of the last frame, or NULL if that is drawn in characters or there is none. */
static inline dio_inline_image *dio_inline_image_of(const dio_cells *cells)
{
    return cells->image && cells->image->area.width > 0 && cells->frame_width > 0 ? cells->image
                                                                                  : NULL;
}

/* Shares the grid's text between the image and the cells, and returns those cells. Sets the
 * extent, within `bounds`, which must hold the image's area. */
const dio_cell *dio_inline_image_separate(dio_cells *cells, dio_cells_area bounds);
/* Writes the image as it has been separated, with a number as in dio_encoding. */
char *dio_inline_image_encode(const dio_cells *cells, char *out, uint64_t number);

#endif
