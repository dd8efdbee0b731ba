/*
 * The image data is one deflate block with the fixed Huffman codes (RFC 1951). A run is one pixel
 * and a match that repeats it. A repeated row takes the Up filter, and is then a run of zeros.
 */
#include "cells/run_png.h"

#include <string.h>
#include <zlib.h>

enum { PALETTE_SIZE = 256, SHORTEST_MATCH = 3, LONGEST_MATCH = 258, ADLER_BASE = 65521 };
enum { FILTER_NONE = 0, FILTER_UP = 2, TYPE_RGB = 2, TYPE_PALETTE = 3 };

/* Bits in the order sent, from the lowest. */
typedef struct code {
    uint16_t bits, length;
} code;

typedef struct code_table {
    code literals[UINT8_MAX + 1], lengths[LONGEST_MATCH + 1];
} code_table;

typedef struct stream {
    const code_table *codes;
    uint8_t *out;
    uint64_t bits;
    uint32_t bit_count;
    uint64_t sum, sum_of_sums; /* Adler-32, reduced after each row */
} stream;

/* Huffman codes go out from their highest bit. */
static code huffman(uint32_t symbol)
{
    const uint16_t length = symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8;
    uint32_t bits = symbol < 144   ? symbol + 0x30
                    : symbol < 256 ? symbol - 144 + 0x190
                    : symbol < 280 ? symbol - 256
                                   : symbol - 280 + 0xc0;
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
    bits = (bits & 0x00ff) << 8 | bits >> 8;
    return (code){(uint16_t)(bits >> (16 - length)), length};
}

static void list_codes(code_table *codes)
{
    for (uint32_t value = 0, extra = 0; value <= UINT8_MAX; value++) {
        codes->literals[value] = huffman(value);
        extra += value >> extra == 8;
        const code symbol = huffman(257 + 4 * extra + (value >> extra));
        codes->lengths[SHORTEST_MATCH + value] =
            (code){(uint16_t)(symbol.bits | (value & ((1u << extra) - 1)) << symbol.length),
                   (uint16_t)(symbol.length + extra)};
    }
    codes->lengths[LONGEST_MATCH] = huffman(285);
}

static inline void put_bits(stream *self, uint32_t bits, uint32_t count)
{
    self->bits |= (uint64_t)bits << self->bit_count;
    self->bit_count += count;
    if (self->bit_count < 32)
        return;
    const uint8_t bytes[4] = {(uint8_t)self->bits, (uint8_t)(self->bits >> 8),
                              (uint8_t)(self->bits >> 16), (uint8_t)(self->bits >> 24)};
    memcpy(self->out, bytes, sizeof bytes);
    self->out += sizeof bytes;
    self->bits >>= 32;
    self->bit_count -= 32;
}

static inline void put_literal(stream *self, uint8_t value)
{
    put_bits(self, self->codes->literals[value].bits, self->codes->literals[value].length);
}

/* Repeats the last pixel, of 1 byte or 3, for at least SHORTEST_MATCH bytes. */
static inline void put_matches(stream *self, uint32_t length, uint32_t pixel_size)
{
    const uint32_t distance = pixel_size == 1 ? 0 : 8;
    while (length > 0) {
        uint32_t part = length;
        if (length > LONGEST_MATCH)
            part =
                length - LONGEST_MATCH < SHORTEST_MATCH ? length - SHORTEST_MATCH : LONGEST_MATCH;
        const code symbol = self->codes->lengths[part];
        put_bits(self, symbol.bits | distance << symbol.length, symbol.length + 5u);
        length -= part;
    }
}

static inline void put_bytes(stream *self, uint8_t value, uint32_t count)
{
    self->sum_of_sums += count * self->sum + (uint64_t)count * (count + 1) / 2 * value;
    self->sum += (uint64_t)count * value;
    if (count > SHORTEST_MATCH) {
        put_literal(self, value);
        put_matches(self, count - 1, 1);
        return;
    }
    while (count-- > 0)
        put_literal(self, value);
}

static inline void put_triples(stream *self, uint32_t color, uint32_t count)
{
    const uint8_t red = (uint8_t)color, green = (uint8_t)(color >> 8),
                  blue = (uint8_t)(color >> 16);
    const uint64_t total = (uint64_t)red + green + blue;
    self->sum_of_sums +=
        count * (3 * self->sum - green - 2 * (uint64_t)blue) + 3 * total * count * (count + 1) / 2;
    self->sum += total * count;
    put_literal(self, red);
    put_literal(self, green);
    put_literal(self, blue);
    put_matches(self, 3 * (count - 1), 3);
}

static inline void end_row(stream *self)
{
    self->sum %= ADLER_BASE;
    self->sum_of_sums %= ADLER_BASE;
}

static inline void put_strip(stream *self, const dio_strip *strip, uint32_t width, bool paletted)
{
    put_bytes(self, FILTER_NONE, 1);
    uint32_t start = 0;
    for (const dio_run *run = strip->runs; start < width; start = run++->end) {
        if (paletted)
            put_bytes(self, (uint8_t)run->index, run->end - start);
        else
            put_triples(self, run->color, run->end - start);
    }
    end_row(self);
    for (int32_t row = 1; row < strip->height; row++) {
        put_bytes(self, FILTER_UP, 1);
        put_bytes(self, 0, paletted ? width : 3 * width);
        end_row(self);
    }
}

static uint8_t *put_word(uint8_t *out, uint32_t value)
{
    for (int32_t shift = 24; shift >= 0; shift -= 8)
        *out++ = (uint8_t)(value >> shift);
    return out;
}

static uint8_t *put_image_data(uint8_t *out, const dio_runs *image, bool paletted)
{
    code_table codes;
    list_codes(&codes);
    stream self = {.codes = &codes, .sum = 1};
    self.out = out;
    put_bits(&self, 0x0178, 16); /* zlib's header */
    put_bits(&self, 3, 3);       /* the last block, with fixed codes */
    for (int32_t i = 0; i < image->strip_count; i++)
        put_strip(&self, &image->strips[i], (uint32_t)image->width, paletted);
    put_bits(&self, 0, 7); /* the end of the block */
    for (uint32_t bit = 0; bit < self.bit_count; bit += 8)
        *self.out++ = (uint8_t)(self.bits >> bit);
    return put_word(self.out, (uint32_t)(self.sum_of_sums << 16 | self.sum));
}

/* Frames the data that lies from 8 bytes into a chunk up to `end`. Returns the chunk's end. */
static uint8_t *close_chunk(uint8_t *chunk, const char type[static 4], uint8_t *end)
{
    const size_t length = (size_t)(end - chunk) - 8;
    memcpy(put_word(chunk, (uint32_t)length), type, 4);
    return put_word(end, (uint32_t)crc32(0, chunk + 4, (uInt)length + 4));
}

uint64_t dio_run_png_bound(const dio_runs_limits *limits)
{
    /* A run has at most three literals and two matches, besides one match in each 258 bytes. */
    const uint64_t row = 3 * (3 * limits->width / LONGEST_MATCH) + 16;
    return 8 * limits->across * limits->strips + row * limits->height + 3 * (uint64_t)PALETTE_SIZE +
           128;
}

size_t dio_run_png_write(uint8_t *file, const dio_runs *image, dio_color_table *table)
{
    static const uint8_t signature[8] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    const bool paletted = dio_color_table_list(table, image, PALETTE_SIZE);
    const uint8_t format[5] = {8, paletted ? TYPE_PALETTE : TYPE_RGB};
    memcpy(file, signature, sizeof signature);
    uint8_t *chunk = file + sizeof signature;
    uint8_t *out = put_word(put_word(chunk + 8, (uint32_t)image->width), (uint32_t)image->height);
    memcpy(out, format, sizeof format);
    chunk = close_chunk(chunk, "IHDR", out + sizeof format);
    if (paletted) {
        out = chunk + 8;
        for (int32_t i = 0; i < 3 * table->palette_count; i++)
            *out++ = (uint8_t)(table->palette[i / 3] >> i % 3 * 8);
        chunk = close_chunk(chunk, "PLTE", out);
    }
    chunk = close_chunk(chunk, "IDAT", put_image_data(chunk + 8, image, paletted));
    return (size_t)(close_chunk(chunk, "IEND", chunk + 8) - file);
}
