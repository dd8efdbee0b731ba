/* The loops over pixels: a scalar set, and an AVX2 set that gives the same bits. */
#ifndef DIO_GRAPHICS_KERNEL_H
#define DIO_GRAPHICS_KERNEL_H

#include "base/vector.h"
#include "graphics/area.h"
#include "graphics/pixel.h"

/* Pixels to write. Strides count pixels. */
typedef struct dio_blit_target {
    dio_color *pixels;
    ptrdiff_t stride;
    int32_t width, height;
} dio_blit_target;

/* The source of a blit. */
typedef struct dio_blit_source {
    const dio_color *pixels; /* the one for the target's top left corner */
    ptrdiff_t stride;        /* negative to run upward */
    dio_color tint;          /* premultiplied */
    bool mirrored;           /* rows run leftward */
    bool opaque;             /* every pixel is, before the tint */
} dio_blit_source;

/* Texture coordinates are fixed point, with this many bits of fraction. */
enum { DIO_TEXEL_BITS = 32 };
#define DIO_TEXEL (INT64_C(1) << DIO_TEXEL_BITS)

/* A straight line of samples through a texture, every step of which is inside width by height. */
typedef struct dio_scan {
    const dio_color *pixels;
    int32_t stride, width, height;
    int64_t u, v, du, dv;
} dio_scan;

typedef struct dio_kernels {
    /* Replaces the pixels. */
    void (*fill)(const dio_blit_target *target, dio_color color);
    /* Blends a translucent colour over them. */
    void (*blend_fill)(const dio_blit_target *target, dio_color color);
    void (*blit)(const dio_blit_target *target, const dio_blit_source *blit);
    /* From a at amount 0 to b at 255. */
    void (*mix)(dio_color *row, const dio_color *a, const dio_color *b, int32_t count,
                uint8_t amount);
    void (*sample_nearest)(dio_color *row, const dio_scan *scan, int32_t count);
    void (*sample_linear)(dio_color *row, const dio_scan *scan, int32_t count);
} dio_kernels;

const dio_kernels *dio_kernels_scalar(void);
#if DIO_HAVE_AVX2
const dio_kernels *dio_kernels_avx2(void);
#endif

static inline bool dio_blit_tinted(const dio_blit_source *blit)
{
    return dio_pixel_word(blit->tint) != UINT32_MAX;
}

#endif
