/* The images in a terminal's output, read by zlib and libsixel and none of the encoders' code. */
#ifndef TESTS_PIXELS_DECODE_H
#define TESTS_PIXELS_DECODE_H

#include "tests/harness/test.h"

#include <diorama/cells.h>

#define DECODED_HOLE 0xff000000u

typedef struct decoded {
    int width, height;
    uint32_t *pixels; /* 0xRRGGBB; a hole is told apart only in a sixel of under 256 colours */
    int column, row;  /* of the CUP just before it, or -1 */
    int colors;       /* in its palette; 0 if it has none */
    char keys[96];    /* of kitty's first chunk */
    const char *start, *end;
} decoded;

/* Whether this build can decode the protocol. */
bool can_decode(dio_protocol protocol);
/* Where the first image that has come whole starts, or NULL. */
const char *find_image(const char *bytes, dio_protocol protocol);
/* That image, which lasts until the next call. A malformed or missing one ends the test. */
const decoded *decode_image(const char *bytes, dio_protocol protocol);
/* The largest difference in one channel. */
int color_error(uint32_t a, uint32_t b);

#endif
