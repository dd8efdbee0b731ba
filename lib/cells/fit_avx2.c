/* The operations of fit_lanes.h on sixteen cells at a time. fit_scalar.c says what each means. */
#include "cells/fit.h"

#if DIO_HAVE_AVX2
#include <immintrin.h>

#define LANE_COUNT 16
#define LANES_FUNCTION DIO_AVX2 __attribute__((always_inline)) static inline

typedef __m256i lanes;

#define all(value) _mm256_set1_epi16((int16_t)(value))
#define add _mm256_add_epi16
#define subtract _mm256_sub_epi16
#define multiply _mm256_mullo_epi16
#define scale _mm256_mulhrs_epi16
#define absolute _mm256_abs_epi16
#define least _mm256_min_epi16
#define most _mm256_max_epi16
#define above _mm256_cmpgt_epi16
#define both _mm256_and_si256
#define choose(condition, yes, no) _mm256_blendv_epi8(no, yes, condition)
#define any(condition) (_mm256_movemask_epi8(condition) != 0)
#define store(place, value) _mm256_storeu_si256((__m256i *)(place), value)

LANES_FUNCTION lanes look_up(const int16_t *table, int length, lanes index)
{
    lanes bytes = add(multiply(index, all(0x0202)), all(0x0100));
    lanes found = all(0);
    for (int i = 0; i < length; i += 8) {
        const lanes part = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)&table[i]));
        /* Bytes outside 0 to 15 gain their top bit, for which the shuffle gives zero. */
        const lanes within = _mm256_adds_epu8(bytes, all(0x7070));
        found = _mm256_or_si256(found, _mm256_shuffle_epi8(part, within));
        bytes = _mm256_sub_epi8(bytes, all(0x1010));
    }
    return found;
}

/* Shuffles stay within a half, so each half is loaded with the samples of its own eight cells. */
LANES_FUNCTION lanes load_halves(const dio_color *low, const dio_color *high, __m128i order)
{
    return _mm256_shuffle_epi8(_mm256_loadu2_m128i((const __m128i *)high, (const __m128i *)low),
                               _mm256_broadcastsi128_si256(order));
}

LANES_FUNCTION void load_singles(const dio_color *samples, lanes channels[3])
{
    const __m128i order = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    const lanes a = load_halves(samples, samples + 8, order);
    const lanes b = load_halves(samples + 4, samples + 12, order);
    const lanes red_green = _mm256_unpacklo_epi32(a, b);
    channels[0] = _mm256_unpacklo_epi8(red_green, all(0));
    channels[1] = _mm256_unpackhi_epi8(red_green, all(0));
    channels[2] = _mm256_unpacklo_epi8(_mm256_unpackhi_epi32(a, b), all(0));
}

LANES_FUNCTION void load_pairs(const dio_color *samples, lanes left[3], lanes right[3])
{
    const __m128i order = _mm_setr_epi8(0, 8, 4, 12, 1, 9, 5, 13, 2, 10, 6, 14, 3, 11, 7, 15);
    const lanes a = load_halves(samples, samples + 16, order);
    const lanes b = load_halves(samples + 4, samples + 20, order);
    const lanes c = load_halves(samples + 8, samples + 24, order);
    const lanes d = load_halves(samples + 12, samples + 28, order);
    const lanes ab = _mm256_unpacklo_epi16(a, b), cd = _mm256_unpacklo_epi16(c, d);
    const lanes bytes[3] = {
        _mm256_unpacklo_epi32(ab, cd),
        _mm256_unpackhi_epi32(ab, cd),
        _mm256_unpacklo_epi32(_mm256_unpackhi_epi16(a, b), _mm256_unpackhi_epi16(c, d)),
    };
    for (int channel = 0; channel < 3; channel++) {
        left[channel] = _mm256_unpacklo_epi8(bytes[channel], all(0));
        right[channel] = _mm256_unpackhi_epi8(bytes[channel], all(0));
    }
}

LANES_FUNCTION void store_colors(dio_cell_color *place, const lanes channels[3])
{
    const lanes red_green = _mm256_or_si256(channels[0], _mm256_slli_epi16(channels[1], 8));
    _mm256_storeu2_m128i((__m128i *)(place + 8), (__m128i *)place,
                         _mm256_unpacklo_epi16(red_green, channels[2]));
    _mm256_storeu2_m128i((__m128i *)(place + 12), (__m128i *)(place + 4),
                         _mm256_unpackhi_epi16(red_green, channels[2]));
}

#include "cells/fit_lanes.h"

DIO_AVX2 void dio_fit_avx2(dio_fit *fit, dio_glyphs glyphs, dio_color *const *rows, int32_t first,
                           int32_t count)
{
    fit_run(fit, glyphs, rows, first, count);
}
#endif
