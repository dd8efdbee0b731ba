/* The loops over pixels: a scalar set, and an AVX2 set that gives the same bits. */
#ifndef DIO_GRAPHICS_KERNEL_H
#define DIO_GRAPHICS_KERNEL_H

#include "base/vector.h"
#include "graphics/area.h"
#include "graphics/pixel.h"

/* Pixels to write. Strides count pixels. */
typedef struct dio_patch {
    dio_color *pixels;
    ptrdiff_t stride;
    int32_t width, height;
} dio_patch;

/* Pixels to lay over a patch. */
typedef struct dio_stamp {
    const dio_color *pixels; /* the one for the patch's top left corner */
    ptrdiff_t stride;        /* negative to run upward */
    dio_color tint;          /* premultiplied */
    bool mirrored;           /* rows run leftward */
    bool opaque;             /* every pixel is, before the tint */
} dio_stamp;

/* Texture coordinates are fixed point, with this many bits of fraction. */
enum { DIO_TEXEL_BITS = 32 };
#define DIO_TEXEL (INT64_C(1) << DIO_TEXEL_BITS)

/* A straight walk through a texture, every step of which is inside width by height. */
typedef struct dio_walk {
    const dio_color *pixels;
    int32_t stride, width, height;
    int64_t u, v, du, dv;
} dio_walk;

typedef struct dio_kernels {
    /* Replaces the pixels. */
    void (*fill)(const dio_patch *patch, dio_color color);
    /* Lays a translucent colour over them. */
    void (*wash)(const dio_patch *patch, dio_color color);
    void (*stamp)(const dio_patch *patch, const dio_stamp *stamp);
    /* From a at amount 0 to b at 255. */
    void (*mix)(dio_color *row, const dio_color *a, const dio_color *b, int32_t count,
                uint8_t amount);
    void (*sample_nearest)(dio_color *row, const dio_walk *walk, int32_t count);
    void (*sample_linear)(dio_color *row, const dio_walk *walk, int32_t count);
} dio_kernels;

const dio_kernels *dio_kernels_scalar(void);
#if DIO_HAVE_AVX2
const dio_kernels *dio_kernels_avx2(void);
#endif

static inline bool dio_stamp_tinted(const dio_stamp *stamp)
{
    return dio_pixel_word(stamp->tint) != UINT32_MAX;
}

#endif
