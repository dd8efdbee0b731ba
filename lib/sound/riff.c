#include "sound/riff.h"

#include <string.h>

enum {
    FILE_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    SMALLEST_FORMAT = 16,
    PLAIN_FORMAT = 18, /* with the size of what follows */
    EXTENSIBLE_FORMAT = 40,
    LARGEST_EXTRA = DIO_RIFF_HEADER_MAX - FILE_HEADER_SIZE - 2 * CHUNK_HEADER_SIZE - PLAIN_FORMAT,
    ENCODING_INTEGER = 0x01,
    ENCODING_MS_ADPCM = 0x02,
    ENCODING_IMA_ADPCM = 0x11,
    ENCODING_GSM = 0x31,
    ENCODING_MP2 = 0x50,
    ENCODING_MP3 = 0x55,
    ENCODING_EXTENSIBLE = 0xfffe
};

/* A program that writes to a pipe cannot know the size, and claims about 2 or 4 GiB. */
static bool is_placeholder(uint64_t size)
{
    return (size >= 0x7ff00000 && size <= 0x80000000) || (size >= 0xfff00000 && size <= UINT32_MAX);
}

static uint32_t number(const dio_riff *riff, const uint8_t *at, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | at[riff->big_endian ? i : size - 1 - i];
    return value;
}

static bool is_named(const uint8_t *at, const char *name)
{
    return memcmp(at, name, 4) == 0;
}

static bool could_be_chunk(const uint8_t *bytes, size_t size, uint64_t at)
{
    if (at + CHUNK_HEADER_SIZE > size)
        return false;
    for (size_t i = 0; i < 4; i++)
        if (bytes[at + i] < ' ' || bytes[at + i] > '~')
            return false;
    return true;
}

static void read_format(dio_riff *riff, const uint8_t *body, size_t size)
{
    size_t extra = size < PLAIN_FORMAT ? size : PLAIN_FORMAT;
    riff->has_format = true;
    riff->encoding = number(riff, body, 2);
    riff->channels = number(riff, body + 2, 2);
    riff->rate = number(riff, body + 4, 4);
    riff->block = number(riff, body + 12, 2);
    riff->bits = number(riff, body + 14, 2);
    if (riff->encoding == ENCODING_EXTENSIBLE && size >= EXTENSIBLE_FORMAT) {
        riff->speakers = number(riff, body + 20, 4);
        /* In a big-endian file, programs disagree about which half of the word holds it. */
        riff->encoding = number(riff, body + 24, 2) | number(riff, body + 26, 2);
        extra = EXTENSIBLE_FORMAT;
    }
    riff->extra = body + extra;
    riff->extra_size = size - extra < LARGEST_EXTRA ? (size - extra) & ~(size_t)1 : LARGEST_EXTRA;
    riff->mpeg = riff->encoding == ENCODING_MP3 || riff->encoding == ENCODING_MP2;
    riff->packed = riff->encoding == ENCODING_MS_ADPCM || riff->encoding == ENCODING_IMA_ADPCM ||
                   riff->encoding == ENCODING_GSM;
    riff->spare_byte =
        riff->encoding == ENCODING_INTEGER && riff->bits == 24 && riff->block == 4 * riff->channels;
}

static void find_data(dio_riff *riff, const uint8_t *bytes, size_t size, size_t whole_size,
                      size_t body, uint64_t stated)
{
    const size_t rest = whole_size - body;
    /* A recorder that was killed leaves a size of 0 before its samples. */
    const bool chunk_follows =
        could_be_chunk(bytes, size, body) && number(riff, bytes + body + 4, 4) <= rest;
    const bool unknown = is_placeholder(stated) || (stated == 0 && !chunk_follows);
    riff->has_data = true;
    riff->data_offset = body;
    riff->data_size = stated > rest || (unknown && stated == 0) ? rest : (size_t)stated;
    riff->truncated = stated > rest && !unknown;
}

/* An ADPCM block starts with whole samples, and then has two a byte; IMA's come in eights. */
static size_t samples_in_part_of_block(const dio_riff *riff, size_t size)
{
    const size_t share = size / riff->channels;
    if (riff->encoding == ENCODING_IMA_ADPCM && share >= 4)
        return 1 + (share - 4) / 4 * 8;
    return riff->encoding == ENCODING_MS_ADPCM && share >= 7 ? 2 + (share - 7) * 2 : 0;
}

static void measure(dio_riff *riff)
{
    const uint32_t plain_block = riff->channels * ((riff->bits + 7) / 8);
    const uint32_t block = riff->block > plain_block ? riff->block : plain_block;
    riff->padded_size = riff->data_size;
    if (block == 0 || riff->channels == 0 || riff->mpeg)
        return;
    riff->least_length = (int64_t)(riff->data_size / block);
    if (!riff->packed || riff->extra_size < 2)
        return;
    const size_t part = riff->data_size % block;
    riff->least_length *= number(riff, riff->extra, 2);
    riff->least_length += (int64_t)samples_in_part_of_block(riff, part);
    riff->padded_size += part ? block - part : 0;
}

bool dio_riff_scan(const uint8_t *bytes, size_t size, size_t whole_size, dio_riff *riff)
{
    if (size < FILE_HEADER_SIZE || !is_named(bytes + 8, "WAVE") ||
        !(is_named(bytes, "RIFF") || is_named(bytes, "RIFX") || is_named(bytes, "RF64") ||
          is_named(bytes, "BW64")))
        return false;
    *riff = (dio_riff){.big_endian = is_named(bytes, "RIFX")};
    uint64_t large_size = UINT32_MAX;
    uint64_t at = FILE_HEADER_SIZE;
    while (at + CHUNK_HEADER_SIZE <= size && !(riff->has_format && riff->has_data)) {
        const uint8_t *chunk = bytes + at;
        const size_t body = (size_t)at + CHUNK_HEADER_SIZE;
        const uint32_t stated = number(riff, chunk + 4, 4);
        const bool whole = stated <= size - body;
        if (is_named(chunk, "ds64") && whole && stated >= 16)
            large_size = (uint64_t)number(riff, bytes + body + 12, 4) << 32 |
                         number(riff, bytes + body + 8, 4);
        else if (is_named(chunk, "fmt ") && whole && stated >= SMALLEST_FORMAT)
            read_format(riff, bytes + body, stated);
        else if (is_named(chunk, "data"))
            find_data(riff, bytes, size, whole_size, body,
                      stated == UINT32_MAX ? large_size : stated);
        at = (uint64_t)body + stated;
        /* A chunk of odd size is padded, except by the programs that forget. */
        if (stated % 2 == 1 && !could_be_chunk(bytes, size, at))
            at++;
    }
    if (riff->has_format && riff->has_data)
        measure(riff);
    return true;
}

static uint8_t *put_number(const dio_riff *riff, uint8_t *at, size_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        at[riff->big_endian ? size - 1 - i : i] = (uint8_t)(value >> 8 * i);
    return at + size;
}

static uint8_t *put_name(uint8_t *at, const char *name)
{
    memcpy(at, name, 4); /* NOLINT(bugprone-not-null-terminated-result): a name has no NUL */
    return at + 4;
}

/* libsndfile knows more encodings in a plain fmt chunk than in an extensible one. */
size_t dio_riff_write_header(const dio_riff *riff, uint8_t *header)
{
    const size_t format_size = PLAIN_FORMAT + riff->extra_size;
    const size_t size = FILE_HEADER_SIZE + CHUNK_HEADER_SIZE * (size_t)2 + format_size;
    uint8_t *at = put_name(header, riff->big_endian ? "RIFX" : "RIFF");
    at = put_number(riff, at, size - CHUNK_HEADER_SIZE + riff->padded_size, 4);
    at = put_number(riff, put_name(put_name(at, "WAVE"), "fmt "), format_size, 4);
    at = put_number(riff, at, riff->encoding, 2);
    at = put_number(riff, at, riff->channels, 2);
    at = put_number(riff, at, riff->rate, 4);
    at = put_number(riff, at, 0, 4); /* bytes a second, which no decoder needs */
    at = put_number(riff, at, riff->block, 2);
    at = put_number(riff, at, riff->spare_byte ? 32 : riff->bits, 2);
    at = put_number(riff, at, riff->extra_size, 2);
    memcpy(at, riff->extra, riff->extra_size);
    put_number(riff, put_name(at + riff->extra_size, "data"), riff->padded_size, 4);
    return size;
}

void dio_riff_align_samples(const dio_riff *riff, uint8_t *data)
{
    const size_t end = riff->spare_byte ? riff->data_size / 4 * 4 : 0;
    bool lowest_is_used = false;
    for (size_t at = 0; at < end; at += 4) {
        const uint32_t sample = number(riff, data + at, 4);
        if (sample >> 24 != 0 && sample >> 24 != 0xff)
            return;
        lowest_is_used |= (sample & 0xff) != 0;
    }
    for (size_t at = 0; at < end && lowest_is_used; at += 4)
        put_number(riff, data + at, number(riff, data + at, 4) << 8, 4);
}
