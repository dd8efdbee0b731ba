/* The AVX2 kernels, eight pixels at a time. What is too narrow goes to the scalar ones.
 *
 * A row that is no multiple of eight ends with a vector that overlaps the one before. It is
 * worked out before the rest is written, so that no pixel is blended twice. */
#include "graphics/kernel.h"

#if DIO_HAVE_AVX2

#include <immintrin.h>

#define INLINE DIO_AVX2 static inline __attribute__((always_inline))

enum { GROUP = 8, HALF_GROUP = 4 };

/* Eight pixels in 16-bit lanes: red and blue in one vector, green and alpha in the other. */
typedef struct channels {
    __m256i even, odd;
} channels;

INLINE __m256i load(const dio_color *pixels)
{
    return _mm256_loadu_si256((const __m256i_u *)pixels);
}

INLINE void store(dio_color *pixels, __m256i group)
{
    _mm256_storeu_si256((__m256i_u *)pixels, group);
}

INLINE __m256i repeat(dio_color color)
{
    return _mm256_set1_epi32((int32_t)dio_pixel_word(color));
}

INLINE channels split(__m256i group)
{
    return (channels){_mm256_and_si256(group, _mm256_set1_epi16(255)), _mm256_srli_epi16(group, 8)};
}

INLINE __m256i join(__m256i even, __m256i odd)
{
    return _mm256_or_si256(even, _mm256_slli_epi16(odd, 8));
}

INLINE __m256i divide(__m256i lanes)
{
    return _mm256_mulhi_epu16(_mm256_add_epi16(lanes, _mm256_set1_epi16(128)),
                              _mm256_set1_epi16(257));
}

INLINE __m256i scale(__m256i group, channels factors)
{
    const channels parts = split(group);
    return join(divide(_mm256_mullo_epi16(parts.even, factors.even)),
                divide(_mm256_mullo_epi16(parts.odd, factors.odd)));
}

/* Copies one byte of each pixel into both of its 16-bit lanes. */
INLINE __m256i spread_top_byte(__m256i group)
{
    const __m128i order = _mm_setr_epi8(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1);
    return _mm256_shuffle_epi8(group, _mm256_broadcastsi128_si256(order));
}

INLINE __m256i over(__m256i above, __m256i below)
{
    const __m256i rest = _mm256_xor_si256(spread_top_byte(above), _mm256_set1_epi16(255));
    return _mm256_add_epi8(above, scale(below, (channels){rest, rest}));
}

DIO_AVX2 static void fill(const dio_blit_target *target, dio_color color)
{
    const dio_blit_target to = *target;
    const __m256i group = repeat(color);
    for (int32_t y = 0; y < to.height; y++) {
        dio_color *row = to.pixels + y * to.stride;
        if (to.width < GROUP) {
            for (int32_t x = 0; x < to.width; x++)
                row[x] = color;
            continue;
        }
        /* A store that straddles two cache lines costs double, so the middle ones are aligned. */
        store(row, group);
        int32_t x = GROUP - (int32_t)((uintptr_t)row / sizeof color % GROUP);
        for (; x + 2 * GROUP <= to.width; x += 2 * GROUP) {
            store(row + x, group);
            store(row + x + GROUP, group);
        }
        if (x + GROUP < to.width)
            store(row + x, group);
        store(row + to.width - GROUP, group);
    }
}

DIO_AVX2 static void blend_fill(const dio_blit_target *target, dio_color color)
{
    if (target->width < GROUP) {
        dio_kernels_scalar()->blend_fill(target, color);
        return;
    }
    const dio_blit_target to = *target;
    const __m256i above = repeat(color);
    const int32_t last = to.width - GROUP;
    for (int32_t y = 0; y < to.height; y++) {
        dio_color *row = to.pixels + y * to.stride;
        const __m256i end = over(above, load(row + last));
        for (int32_t x = 0; x < last; x += GROUP)
            store(row + x, over(above, load(row + x)));
        store(row + last, end);
    }
}

/* Each caller passes a constant, and so gets a loop with no tests in it. */
typedef enum blit_mode { COPIED, BLENDED, TINTED } blit_mode;

INLINE __m256i reverse(__m256i group)
{
    return _mm256_permutevar8x32_epi32(group, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
}

INLINE __m256i blit_group(const dio_color *row, const dio_color *above, int32_t x, channels tint,
                          blit_mode how, bool mirrored)
{
    const __m256i group = mirrored ? reverse(load(above - x - (GROUP - 1))) : load(above + x);
    if (how == COPIED)
        return group;
    return over(how == TINTED ? scale(group, tint) : group, load(row + x));
}

INLINE void blit_rows(dio_blit_target to, dio_blit_source from, blit_mode how, bool mirrored)
{
    const channels tint = split(repeat(from.tint));
    const int32_t last = to.width - GROUP;
    for (int32_t y = 0; y < to.height; y++) {
        dio_color *row = to.pixels + y * to.stride;
        const dio_color *above = from.pixels + y * from.stride;
        const __m256i end = blit_group(row, above, last, tint, how, mirrored);
        for (int32_t x = 0; x < last; x += GROUP)
            store(row + x, blit_group(row, above, x, tint, how, mirrored));
        store(row + last, end);
    }
}

INLINE void blit_facing(const dio_blit_target *target, const dio_blit_source *source, bool mirrored)
{
    if (dio_blit_tinted(source))
        blit_rows(*target, *source, TINTED, mirrored);
    else if (source->opaque)
        blit_rows(*target, *source, COPIED, mirrored);
    else
        blit_rows(*target, *source, BLENDED, mirrored);
}

/* A row of four to seven pixels, as its first four and its last four. */
INLINE __m256i load_ends(const dio_color *row, int32_t width)
{
    return _mm256_set_m128i(_mm_loadu_si128((const __m128i_u *)(row + width - HALF_GROUP)),
                            _mm_loadu_si128((const __m128i_u *)row));
}

DIO_AVX2 static void blit_narrow(dio_blit_target to, dio_blit_source from)
{
    const channels tint = split(repeat(from.tint));
    for (int32_t y = 0; y < to.height; y++) {
        dio_color *row = to.pixels + y * to.stride;
        const dio_color *above = from.pixels + y * from.stride;
        __m256i group = from.mirrored ? reverse(load_ends(above - (to.width - 1), to.width))
                                      : load_ends(above, to.width);
        group = over(scale(group, tint), load_ends(row, to.width));
        _mm_storeu_si128((__m128i_u *)row, _mm256_castsi256_si128(group));
        _mm_storeu_si128((__m128i_u *)(row + to.width - HALF_GROUP),
                         _mm256_extracti128_si256(group, 1));
    }
}

/* A sprite's rows are far apart, and too short for the hardware prefetcher, so they are prefetched
 * here. */
INLINE void prefetch_rows(dio_blit_target to)
{
    enum { SPRITE_SIDE = 32 };
    if (to.width > SPRITE_SIDE || to.height > SPRITE_SIDE)
        return;
    for (int32_t y = 0; y < to.height; y++) {
        __builtin_prefetch(to.pixels + y * to.stride, 1);
        __builtin_prefetch(to.pixels + y * to.stride + to.width - 1, 1);
    }
}

DIO_AVX2 static void blit(const dio_blit_target *target, const dio_blit_source *source)
{
    prefetch_rows(*target);
    if (target->width < HALF_GROUP)
        dio_kernels_scalar()->blit(target, source);
    else if (target->width < GROUP)
        blit_narrow(*target, *source);
    else if (source->mirrored)
        blit_facing(target, source, true);
    else
        blit_facing(target, source, false);
}

INLINE channels weigh(__m256i a, __m256i a_weight, __m256i b, __m256i b_weight)
{
    const channels from = split(a);
    const channels to = split(b);
    return (channels){_mm256_add_epi16(_mm256_mullo_epi16(from.even, a_weight),
                                       _mm256_mullo_epi16(to.even, b_weight)),
                      _mm256_add_epi16(_mm256_mullo_epi16(from.odd, a_weight),
                                       _mm256_mullo_epi16(to.odd, b_weight))};
}

DIO_AVX2 static void mix(dio_color *row, const dio_color *a, const dio_color *b, int32_t count,
                         uint8_t amount)
{
    const __m256i share = _mm256_set1_epi16(amount);
    const __m256i rest = _mm256_set1_epi16((int16_t)(255 - amount));
    int32_t x = 0;
    for (; x + GROUP <= count; x += GROUP) {
        const channels sum = weigh(load(a + x), rest, load(b + x), share);
        store(row + x, join(divide(sum.even), divide(sum.odd)));
    }
    dio_kernels_scalar()->mix(row + x, a + x, b + x, count - x, amount);
}

/* One coordinate at eight steps of a scan. */
typedef struct coordinates {
    __m256i whole, fraction;
} coordinates;

/* The steps are split between the two vectors in the order that the shuffles undo. */
INLINE coordinates walk_group(int64_t start, int64_t step)
{
    const __m256i first = _mm256_add_epi64(_mm256_set1_epi64x(start),
                                           _mm256_setr_epi64x(0, step, 4 * step, 5 * step));
    const __m256 a = _mm256_castsi256_ps(first);
    const __m256 b = _mm256_castsi256_ps(_mm256_add_epi64(first, _mm256_set1_epi64x(2 * step)));
    return (coordinates){_mm256_castps_si256(_mm256_shuffle_ps(a, b, _MM_SHUFFLE(3, 1, 3, 1))),
                         _mm256_castps_si256(_mm256_shuffle_ps(a, b, _MM_SHUFFLE(2, 0, 2, 0)))};
}

INLINE __m256i gather(const dio_color *pixels, __m256i line, __m256i column)
{
    return _mm256_i32gather_epi32((const int *)(const void *)pixels, _mm256_add_epi32(line, column),
                                  sizeof *pixels);
}

DIO_AVX2 static void sample_nearest(dio_color *row, const dio_scan *scan, int32_t count)
{
    if (count < GROUP) {
        dio_kernels_scalar()->sample_nearest(row, scan, count);
        return;
    }
    const dio_scan at = *scan;
    const __m256i stride = _mm256_set1_epi32(at.stride);
    for (int32_t next = 0; next < count; next += GROUP) {
        const int32_t x = dio_min(next, count - GROUP);
        const __m256i column = walk_group(at.u + x * at.du, at.du).whole;
        const __m256i line = walk_group(at.v + x * at.dv, at.dv).whole;
        store(row + x, gather(at.pixels, _mm256_mullo_epi32(line, stride), column));
    }
}

typedef struct neighbours {
    __m256i low, high, share;
} neighbours;

INLINE neighbours find_neighbours(int64_t start, int64_t step, int32_t size)
{
    const coordinates ahead = walk_group(start + DIO_TEXEL / 2, step);
    const __m256i before = _mm256_sub_epi32(ahead.whole, _mm256_set1_epi32(1));
    return (neighbours){_mm256_max_epi32(before, _mm256_setzero_si256()),
                        _mm256_min_epi32(ahead.whole, _mm256_set1_epi32(size - 1)),
                        spread_top_byte(ahead.fraction)};
}

INLINE __m256i between(__m256i a, __m256i b, __m256i share)
{
    const __m256i half = _mm256_set1_epi16(128);
    const channels sum = weigh(a, _mm256_sub_epi16(_mm256_set1_epi16(256), share), b, share);
    return join(_mm256_srli_epi16(_mm256_add_epi16(sum.even, half), 8),
                _mm256_srli_epi16(_mm256_add_epi16(sum.odd, half), 8));
}

INLINE __m256i along(const dio_color *pixels, __m256i line, neighbours across)
{
    return between(gather(pixels, line, across.low), gather(pixels, line, across.high),
                   across.share);
}

DIO_AVX2 static void sample_linear(dio_color *row, const dio_scan *scan, int32_t count)
{
    if (count < GROUP) {
        dio_kernels_scalar()->sample_linear(row, scan, count);
        return;
    }
    const dio_scan at = *scan;
    const __m256i stride = _mm256_set1_epi32(at.stride);
    for (int32_t next = 0; next < count; next += GROUP) {
        const int32_t x = dio_min(next, count - GROUP);
        const neighbours across = find_neighbours(at.u + x * at.du, at.du, at.width);
        const neighbours down = find_neighbours(at.v + x * at.dv, at.dv, at.height);
        const __m256i upper = along(at.pixels, _mm256_mullo_epi32(down.low, stride), across);
        const __m256i lower = along(at.pixels, _mm256_mullo_epi32(down.high, stride), across);
        store(row + x, between(upper, lower, down.share));
    }
}

const dio_kernels *dio_kernels_avx2(void)
{
    static const dio_kernels kernels = {fill, blend_fill, blit, mix, sample_nearest, sample_linear};
    return &kernels;
}

#endif
