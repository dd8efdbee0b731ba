/* The scalar kernels, which define what the vector ones must give. */
#include "graphics/kernel.h"

static void fill(const dio_blit_target *target, dio_color color)
{
    dio_color *const first = target->pixels;
    const int32_t width = target->width;
    for (int32_t x = 0; x < width; x++)
        first[x] = color;
    for (int32_t y = 1; y < target->height; y++)
        memcpy(first + y * target->stride, first, (size_t)width * sizeof color);
}

static void blend_fill(const dio_blit_target *target, dio_color color)
{
    const dio_blit_target to = *target;
    for (int32_t y = 0; y < to.height; y++) {
        dio_color *row = to.pixels + y * to.stride;
        for (int32_t x = 0; x < to.width; x++)
            row[x] = dio_pixel_over(color, row[x]);
    }
}

static void blit(const dio_blit_target *target, const dio_blit_source *source)
{
    const dio_blit_target to = *target;
    const dio_blit_source from = *source;
    const bool tinted = dio_blit_tinted(&from);
    const ptrdiff_t step = from.mirrored ? -1 : 1;
    for (int32_t y = 0; y < to.height; y++) {
        dio_color *row = to.pixels + y * to.stride;
        const dio_color *above = from.pixels + y * from.stride;
        if (tinted)
            for (int32_t x = 0; x < to.width; x++)
                row[x] = dio_pixel_over(dio_pixel_multiply(above[x * step], from.tint), row[x]);
        else if (from.opaque && !from.mirrored)
            memcpy(row, above, (size_t)to.width * sizeof *row);
        else
            for (int32_t x = 0; x < to.width; x++)
                row[x] = dio_pixel_over(above[x * step], row[x]);
    }
}

/* The sum of both words' lanes, each multiplied by its weight. */
static uint32_t weigh(uint32_t a, uint32_t a_weight, uint32_t b, uint32_t b_weight)
{
    return (a & DIO_PIXEL_LANES) * a_weight + (b & DIO_PIXEL_LANES) * b_weight;
}

static void mix(dio_color *row, const dio_color *a, const dio_color *b, int32_t count,
                uint8_t amount)
{
    const uint32_t rest = 255U - amount;
    for (int32_t x = 0; x < count; x++) {
        const uint32_t from = dio_pixel_word(a[x]);
        const uint32_t to = dio_pixel_word(b[x]);
        const uint32_t even = dio_lanes_divide(weigh(from, rest, to, amount));
        const uint32_t odd = dio_lanes_divide(weigh(from >> 8, rest, to >> 8, amount));
        row[x] = dio_pixel_of_word(even | odd << 8);
    }
}

static void sample_nearest(dio_color *row, const dio_scan *scan, int32_t count)
{
    dio_scan at = *scan;
    for (int32_t x = 0; x < count; x++, at.u += at.du, at.v += at.dv)
        row[x] = at.pixels[(at.v >> DIO_TEXEL_BITS) * at.stride + (at.u >> DIO_TEXEL_BITS)];
}

/* The two texels on either side of a coordinate, and the second one's share out of 256. */
typedef struct neighbours {
    ptrdiff_t low, high;
    uint32_t share;
} neighbours;

/* The edge texel repeats, so that a frame of a sprite sheet takes no colour from the next. */
static neighbours find_neighbours(int64_t coordinate, int32_t size)
{
    const int64_t ahead = coordinate + DIO_TEXEL / 2;
    const int32_t high = (int32_t)(ahead >> DIO_TEXEL_BITS);
    return (neighbours){dio_max(high - 1, 0), dio_min(high, size - 1),
                        (uint32_t)(ahead >> (DIO_TEXEL_BITS - 8)) & 255};
}

static uint32_t between(uint32_t a, uint32_t b, uint32_t share)
{
    const uint32_t half = UINT32_C(0x00800080);
    const uint32_t even = (weigh(a, 256 - share, b, share) + half) >> 8;
    const uint32_t odd = weigh(a >> 8, 256 - share, b >> 8, share) + half;
    return (even & DIO_PIXEL_LANES) | (odd & ~DIO_PIXEL_LANES);
}

static uint32_t along(const dio_color *line, neighbours across)
{
    return between(dio_pixel_word(line[across.low]), dio_pixel_word(line[across.high]),
                   across.share);
}

static void sample_linear(dio_color *row, const dio_scan *scan, int32_t count)
{
    dio_scan at = *scan;
    for (int32_t x = 0; x < count; x++, at.u += at.du, at.v += at.dv) {
        const neighbours across = find_neighbours(at.u, at.width);
        const neighbours down = find_neighbours(at.v, at.height);
        const uint32_t upper = along(at.pixels + down.low * at.stride, across);
        const uint32_t lower = along(at.pixels + down.high * at.stride, across);
        row[x] = dio_pixel_of_word(between(upper, lower, down.share));
    }
}

const dio_kernels *dio_kernels_scalar(void)
{
    static const dio_kernels kernels = {fill, blend_fill, blit, mix, sample_nearest, sample_linear};
    return &kernels;
}
