#include "sound/riff.h"

#include <string.h>

enum {
    FILE_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    SMALLEST_FORMAT = 16,
    LARGEST_FORMAT = DIO_RIFF_HEADER_MAX - FILE_HEADER_SIZE - 2 * CHUNK_HEADER_SIZE,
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
    riff->format = body;
    riff->format_size = size < LARGEST_FORMAT ? size & ~(size_t)1 : LARGEST_FORMAT;
    riff->encoding = number(riff, body, 2);
    riff->channels = number(riff, body + 2, 2);
    riff->rate = number(riff, body + 4, 4);
    if (riff->encoding == ENCODING_EXTENSIBLE && size >= 40) {
        riff->speakers = number(riff, body + 20, 4);
        riff->encoding = number(riff, body + 24, 4);
    }
    riff->mpeg = riff->encoding == ENCODING_MP3 || riff->encoding == ENCODING_MP2;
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

static int64_t least_length(const dio_riff *riff)
{
    const uint32_t stated_block = number(riff, riff->format + 12, 2);
    const uint32_t plain_block = riff->channels * ((number(riff, riff->format + 14, 2) + 7) / 8);
    const uint32_t block = stated_block > plain_block ? stated_block : plain_block;
    const bool packed = riff->encoding == ENCODING_MS_ADPCM ||
                        riff->encoding == ENCODING_IMA_ADPCM || riff->encoding == ENCODING_GSM;
    if (block == 0 || riff->mpeg)
        return 0;
    const uint32_t samples =
        packed && riff->format_size >= 20 ? number(riff, riff->format + 18, 2) : 1;
    return (int64_t)(riff->data_size / block) * samples;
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
    while (at + CHUNK_HEADER_SIZE <= size && !(riff->format && riff->has_data)) {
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
    if (riff->format && riff->has_data)
        riff->least_length = least_length(riff);
    return true;
}

static uint8_t *put_chunk(const dio_riff *riff, uint8_t *at, const char *name, size_t size)
{
    for (size_t i = 0; i < 4; i++) {
        at[i] = (uint8_t)name[i];
        at[riff->big_endian ? 7 - i : 4 + i] = (uint8_t)(size >> 8 * i);
    }
    return at + CHUNK_HEADER_SIZE;
}

size_t dio_riff_write_header(const dio_riff *riff, uint8_t *header)
{
    static const uint8_t wave[] = {'W', 'A', 'V', 'E'};
    const size_t size = FILE_HEADER_SIZE + CHUNK_HEADER_SIZE * (size_t)2 + riff->format_size;
    uint8_t *at = put_chunk(riff, header, riff->big_endian ? "RIFX" : "RIFF",
                            size - CHUNK_HEADER_SIZE + riff->data_size);
    memcpy(at, wave, sizeof wave);
    at = put_chunk(riff, at + sizeof wave, "fmt ", riff->format_size);
    memcpy(at, riff->format, riff->format_size);
    put_chunk(riff, at + riff->format_size, "data", riff->data_size);
    return size;
}
