#include "cells/sampler.h"

#include "base/vector.h"

#include <string.h>

#if DIO_HAVE_AVX2
#include <immintrin.h>
#endif

/* A sample's weights add up to these powers of two. Sums lose one bit between, to fit int16_t. */
#define DOWN_BITS 8
#define ACROSS_BITS 14
#define RESULT_BITS (DOWN_BITS - 1 + ACROSS_BITS)

static size_t round_up(size_t count, size_t step)
{
    return (count + step - 1) / step * step;
}

static dio_sampler_axis measure_axis(int64_t pixels, int64_t samples, bool point)
{
    int64_t most = 1;
    for (int64_t i = 0; i < samples && !point; i++) {
        const int64_t touched = ((i + 1) * pixels - 1) / samples - i * pixels / samples + 1;
        most = touched > most ? touched : most;
    }
    return (dio_sampler_axis){.pairs = (size_t)(most + 1) / 2,
                              .stride = round_up((size_t)samples, DIO_SAMPLER_STEP)};
}

/* Weights are differences of a rounded running total, so flat colour comes through exactly. */
static void weigh_axis(dio_sampler_axis *axis, int64_t pixels, int64_t samples, bool point,
                       int bits)
{
    for (int64_t i = 0; i < samples; i++) {
        const int64_t first = point ? (2 * i + 1) * pixels / (2 * samples) : i * pixels / samples;
        axis->first[i] = (int32_t)first;
        int64_t given = 0;
        for (size_t tap = 0; tap < 2 * axis->pairs; tap++) {
            const int64_t reach = (first + (int64_t)tap + 1) * samples - i * pixels;
            const int64_t covered = point || reach > pixels ? pixels : reach;
            const int64_t total = ((covered << bits) + pixels / 2) / pixels;
            axis->weights[tap / 2 * axis->stride + (size_t)i][tap % 2] = (int16_t)(total - given);
            given = total;
        }
    }
}

static size_t axis_size(const dio_sampler_axis *axis)
{
    return axis->stride * (sizeof *axis->first + axis->pairs * sizeof *axis->weights);
}

static char *place_axis(dio_sampler_axis *axis, char *memory)
{
    axis->first = (int32_t *)memory;
    axis->weights = (int16_t(*)[2])(axis->first + axis->stride);
    return memory + axis_size(axis);
}

bool dio_sampler_make(dio_sampler *sampler, const dio_sampler_desc *desc,
                      const dio_allocator *allocator)
{
    *sampler = (dio_sampler){
        .desc = *desc,
        .across = measure_axis(desc->pixels_across, desc->samples_across, desc->point),
        .down = measure_axis(desc->pixels_down, desc->samples_down, desc->point),
    };
    const size_t row_size = sampler->across.stride * sizeof(dio_color);
    /* The last samples read, with no weight, past the last pixel. */
    const size_t sum_count = 4 * ((size_t)desc->pixels_across + 2 * sampler->across.pairs);
    const size_t size = axis_size(&sampler->across) + axis_size(&sampler->down) +
                        DIO_SAMPLER_ROWS * row_size + sum_count * sizeof *sampler->sums;
    sampler->memory = allocator->resize(allocator->user, NULL, size);
    if (!sampler->memory)
        return false;
    char *next = memset(sampler->memory, 0, size);
    next = place_axis(&sampler->down, place_axis(&sampler->across, next));
    for (size_t i = 0; i < DIO_SAMPLER_ROWS; i++, next += row_size)
        sampler->rows[i] = (dio_color *)next;
    sampler->sums = (uint16_t *)next;
    weigh_axis(&sampler->across, desc->pixels_across, desc->samples_across, desc->point,
               ACROSS_BITS);
    weigh_axis(&sampler->down, desc->pixels_down, desc->samples_down, desc->point, DOWN_BITS);
    return true;
}

void dio_sampler_free(dio_sampler *sampler, const dio_allocator *allocator)
{
    if (sampler->memory)
        allocator->resize(allocator->user, sampler->memory, 0);
    sampler->memory = NULL;
}

/* Two rows of pixels, on their way into the sums. */
typedef struct row_pair {
    const uint8_t *upper, *lower;
    int16_t upper_weight, lower_weight;
    uint16_t keep; /* all ones to add to the sums, and zero to replace them */
} row_pair;

static void add_rows(uint16_t *sums, row_pair pair, size_t from, size_t count)
{
    for (size_t i = from; i < count; i++)
        sums[i] = (uint16_t)((sums[i] & pair.keep) + pair.upper[i] * pair.upper_weight +
                             pair.lower[i] * pair.lower_weight);
}

static void scale_across(const dio_sampler *sampler, dio_color *row)
{
    const dio_sampler_axis *axis = &sampler->across;
    for (size_t i = 0; i < (size_t)sampler->desc.samples_across; i++) {
        const uint16_t *sums = sampler->sums + 4 * (size_t)axis->first[i];
        int32_t r = 1 << (RESULT_BITS - 1), g = r, b = r;
        for (size_t pair = 0; pair < axis->pairs; pair++, sums += 8) {
            const int16_t *weights = axis->weights[pair * axis->stride + i];
            r += (sums[0] >> 1) * weights[0] + (sums[4] >> 1) * weights[1];
            g += (sums[1] >> 1) * weights[0] + (sums[5] >> 1) * weights[1];
            b += (sums[2] >> 1) * weights[0] + (sums[6] >> 1) * weights[1];
        }
        row[i] = dio_rgb((uint8_t)(r >> RESULT_BITS), (uint8_t)(g >> RESULT_BITS),
                         (uint8_t)(b >> RESULT_BITS));
    }
}

#if DIO_HAVE_AVX2
DIO_AVX2 static inline __m256i weigh_bytes(const uint8_t *bytes, __m256i weight)
{
    return _mm256_mullo_epi16(_mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)bytes)),
                              weight);
}

/* Returns how many it did. */
DIO_AVX2 static size_t add_rows_avx2(uint16_t *sums, row_pair pair, size_t count)
{
    const __m256i upper_weight = _mm256_set1_epi16(pair.upper_weight);
    const __m256i lower_weight = _mm256_set1_epi16(pair.lower_weight);
    const __m256i keep = _mm256_set1_epi16((int16_t)pair.keep);
    size_t i = 0;
    for (; i + 16 <= count; i += 16) {
        __m256i *place = (__m256i *)(sums + i);
        const __m256i added = _mm256_add_epi16(weigh_bytes(pair.upper + i, upper_weight),
                                               weigh_bytes(pair.lower + i, lower_weight));
        const __m256i kept = _mm256_and_si256(_mm256_loadu_si256(place), keep);
        _mm256_storeu_si256(place, _mm256_add_epi16(kept, added));
    }
    return i;
}

/* Adds a pair of pixels to each of two samples, which lie four apart. */
DIO_AVX2 static inline __m256i add_pairs(__m256i total, const uint16_t *sums, const int32_t *first,
                                         __m256i weights)
{
    const __m256i by_channel = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
    const __m256i pairs = _mm256_loadu2_m128i((const __m128i *)(sums + 4 * (size_t)first[4]),
                                              (const __m128i *)(sums + 4 * (size_t)first[0]));
    const __m256i channels = _mm256_shuffle_epi8(_mm256_srli_epi16(pairs, 1), by_channel);
    return _mm256_add_epi32(total, _mm256_madd_epi16(channels, weights));
}

DIO_AVX2 static inline __m256i narrow(__m256i left, __m256i right)
{
    return _mm256_packs_epi32(_mm256_srli_epi32(left, RESULT_BITS),
                              _mm256_srli_epi32(right, RESULT_BITS));
}

DIO_AVX2 static void scale_across_avx2(const dio_sampler *sampler, dio_color *row)
{
    const dio_sampler_axis axis = sampler->across;
    const size_t count = (size_t)sampler->desc.samples_across;
    for (size_t i = 0; i < count; i += 8) {
        const uint16_t *sums = sampler->sums;
        const int32_t *first = axis.first + i;
        __m256i a = _mm256_set1_epi32(1 << (RESULT_BITS - 1)), b = a, c = a, d = a;
        for (size_t pair = 0; pair < axis.pairs; pair++, sums += 8) {
            const __m256i weights =
                _mm256_loadu_si256((const __m256i *)(axis.weights + pair * axis.stride + i));
            a = add_pairs(a, sums, first, _mm256_shuffle_epi32(weights, 0x00));
            b = add_pairs(b, sums, first + 1, _mm256_shuffle_epi32(weights, 0x55));
            c = add_pairs(c, sums, first + 2, _mm256_shuffle_epi32(weights, 0xaa));
            d = add_pairs(d, sums, first + 3, _mm256_shuffle_epi32(weights, 0xff));
        }
        _mm256_storeu_si256((__m256i *)(row + i), _mm256_packus_epi16(narrow(a, b), narrow(c, d)));
    }
}
#endif

static void scale_down(dio_sampler *sampler, const dio_color *pixels, size_t sample)
{
    const dio_sampler_axis *axis = &sampler->down;
    const size_t row_size = (size_t)sampler->desc.pixels_across * sizeof *pixels;
    uint16_t keep = 0;
    for (size_t i = 0; i < axis->pairs; i++) {
        const int16_t *weights = axis->weights[i * axis->stride + sample];
        /* A row with no weight may lie beyond the last. */
        if (weights[0] == 0 && weights[1] == 0)
            continue;
        const uint8_t *upper =
            (const uint8_t *)pixels + ((size_t)axis->first[sample] + 2 * i) * row_size;
        const row_pair pair = {upper, weights[1] ? upper + row_size : upper, weights[0], weights[1],
                               keep};
        size_t done = 0;
#if DIO_HAVE_AVX2
        if (sampler->desc.vector)
            done = add_rows_avx2(sampler->sums, pair, row_size);
#endif
        add_rows(sampler->sums, pair, done, row_size);
        keep = UINT16_MAX;
    }
}

static bool is_one_row_of_pixels(const dio_sampler *sampler, size_t sample)
{
    return sampler->down.weights[sample][0] == 1 << DOWN_BITS;
}

static void read_row(dio_sampler *sampler, const dio_color *pixels, size_t sample, dio_color *row)
{
    const size_t width = (size_t)sampler->desc.pixels_across;
    if (is_one_row_of_pixels(sampler, sample) && width == (size_t)sampler->desc.samples_across) {
        memcpy(row, pixels + (size_t)sampler->down.first[sample] * width, width * sizeof *row);
        return;
    }
    scale_down(sampler, pixels, sample);
#if DIO_HAVE_AVX2
    if (sampler->desc.vector) {
        scale_across_avx2(sampler, row);
        return;
    }
#endif
    scale_across(sampler, row);
}

void dio_sampler_read(dio_sampler *sampler, const dio_color *pixels, int32_t first, int32_t count)
{
    for (size_t i = 0; i < (size_t)count; i++) {
        const size_t sample = (size_t)first + i;
        const bool repeats = i > 0 && is_one_row_of_pixels(sampler, sample) &&
                             is_one_row_of_pixels(sampler, sample - 1) &&
                             sampler->down.first[sample] == sampler->down.first[sample - 1];
        if (repeats)
            memcpy(sampler->rows[i], sampler->rows[i - 1],
                   (size_t)sampler->desc.samples_across * sizeof(dio_color));
        else
            read_row(sampler, pixels, sample, sampler->rows[i]);
    }
}
