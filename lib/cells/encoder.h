/* The protocols that carry an image to a terminal. */
#ifndef DIO_CELLS_ENCODER_H
#define DIO_CELLS_ENCODER_H

#include "cells/color_table.h"

/* The most bytes that `erase` writes. */
#define DIO_ENCODER_ERASE_BYTES 64

typedef struct dio_encoding {
    const dio_runs *image;
    dio_color_table *table;
    void *scratch;
    int32_t colors; /* the terminal's registers */
    /* 0 for an image that is to stay. Otherwise it replaces the one with the number before. */
    uint64_t number;
    bool has_text; /* in its cells, now */
} dio_encoding;

typedef struct dio_encoder {
    /* Text shows over the image, but its paper does not. Otherwise the later of the two shows. */
    bool under_text;
    bool scrolls; /* if the image reaches the last row */
    /* The most bytes of scratch memory, and of output, that an image can need. */
    uint64_t (*scratch_size)(const dio_runs_limits *limits);
    uint64_t (*output_size)(const dio_runs_limits *limits);
    /* Writes what shows the image at the cursor, and returns the place after it. */
    char *(*encode)(char *out, const dio_encoding *encoding);
    /* Writes what removes a numbered image. NULL if writing over its cells does. */
    char *(*erase)(char *out, uint64_t number);
} dio_encoder;

extern const dio_encoder dio_kitty_encoder, dio_sixel_encoder;

#endif
