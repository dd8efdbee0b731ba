/* PNG: the chunks and their checksums are checked here, and stb_image decompresses. */
#include "base/memory.h"
#include "texture/exif.h"
#include "texture/stb.h"

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_FRAME = 12, /* a chunk's length, type and checksum */
    HEADER_SIZE = 13,
    HEADER_END = SIGNATURE_SIZE + CHUNK_FRAME + HEADER_SIZE,
    PALETTE_SIZE = 3 * 256,
    MOST_DEFLATE_RATIO = 1032
};

typedef enum color_type { GREY = 0, RGB = 2, INDEXED = 3, GREY_ALPHA = 4, RGBA = 6 } color_type;

typedef struct chunk {
    const uint8_t *data; /* the type is the four bytes before */
    size_t size;
} chunk;

typedef struct png {
    dio_image_reader *reader;
    uint64_t pixel_count, raw_size;
    color_type type;
    chunk palette, transparency;
    size_t compressed_size;
    uint32_t crc_table[4][256];
} png;

static bool is(chunk part, const char *type)
{
    return memcmp(part.data - 4, type, 4) == 0;
}

static chunk chunk_at(const dio_image_reader *reader, size_t at)
{
    return (chunk){reader->bytes + at + 8, dio_big_endian(reader->bytes + at, 4)};
}

/* Table k gives the remainder of a byte that k zero bytes follow, so a step takes four bytes. */
static void make_crc_table(uint32_t table[static 4][256])
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int32_t bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? UINT32_C(0xedb88320) : 0);
        table[0][byte] = crc;
    }
    for (size_t k = 1; k < 4; k++)
        for (size_t byte = 0; byte < 256; byte++)
            table[k][byte] = table[k - 1][byte] >> 8 ^ table[0][table[k - 1][byte] & 255];
}

static bool checksum_matches(const png *file, chunk part)
{
    const uint8_t *at = part.data - 4;
    const uint8_t *const end = part.data + part.size;
    uint32_t crc = UINT32_MAX;
    for (; end - at >= 4; at += 4) {
        crc ^= dio_little_endian(at, 4);
        crc = file->crc_table[3][crc & 255] ^ file->crc_table[2][crc >> 8 & 255] ^
              file->crc_table[1][crc >> 16 & 255] ^ file->crc_table[0][crc >> 24];
    }
    for (; at < end; at++)
        crc = crc >> 8 ^ file->crc_table[0][(crc ^ *at) & 255];
    return ~crc == dio_big_endian(end, 4);
}

/* 0 for a pair that PNG does not have. */
static uint32_t bits_a_pixel(uint32_t type, uint32_t depth)
{
    const bool packed = depth == 1 || depth == 2 || depth == 4;
    const bool whole = depth == 8 || depth == 16;
    switch (type) {
    case GREY:
        return packed || whole ? depth : 0;
    case INDEXED:
        return packed || depth == 8 ? depth : 0;
    case GREY_ALPHA:
        return whole ? 2 * depth : 0;
    case RGB:
        return whole ? 3 * depth : 0;
    case RGBA:
        return whole ? 4 * depth : 0;
    default:
        return 0;
    }
}

static dio_status read_header(png *file)
{
    const dio_image_reader *reader = file->reader;
    if (reader->size < HEADER_END)
        return dio_image_reader_truncated(reader, "in its header");
    if (memcmp(reader->bytes + 4, "\r\n\x1a\n", 4) != 0)
        return dio_image_reader_damaged(reader,
                                        "its signature is altered, as by copying it as text");
    const chunk header = chunk_at(reader, SIGNATURE_SIZE);
    if (is(header, "CgBI"))
        return dio_image_reader_unsupported(reader, "a PNG in Apple's CgBI form");
    if (!is(header, "IHDR") || header.size != HEADER_SIZE)
        return dio_image_reader_damaged(reader, "it does not start with a header");
    const uint32_t width = dio_big_endian(header.data, 4);
    const uint32_t height = dio_big_endian(header.data + 4, 4);
    const uint32_t bits = bits_a_pixel(header.data[9], header.data[8]);
    if (width == 0 || height == 0)
        return dio_image_reader_damaged(reader, "its width or height is 0");
    if (bits == 0 || header.data[10] != 0 || header.data[11] != 0 || header.data[12] > 1)
        return dio_image_reader_damaged(reader, "its header names no valid pixel format");
    file->type = (color_type)header.data[9];
    file->pixel_count = (uint64_t)width * height;
    file->raw_size = (((uint64_t)width * bits + 7) / 8 + 1) * height;
    return dio_image_check_size(reader->app, reader->name, width, height);
}

static dio_status note_chunk(png *file, chunk part)
{
    const bool critical = (part.data[-4] & 0x20) == 0;
    if ((critical || is(part, "tRNS")) && !checksum_matches(file, part))
        return dio_image_reader_damaged(file->reader, "a checksum is wrong");
    if (is(part, "IDAT"))
        file->compressed_size += part.size;
    else if (is(part, "PLTE"))
        file->palette = part;
    else if (is(part, "tRNS"))
        file->transparency = part;
    else if (is(part, "eXIf"))
        file->reader->orientation = dio_exif_orientation(part.data, part.size);
    else if (critical && !is(part, "IHDR"))
        return dio_image_reader_damaged(file->reader, "it has a critical chunk of an unknown type");
    return DIO_OK;
}

static dio_status read_chunks(png *file)
{
    const dio_image_reader *reader = file->reader;
    make_crc_table(file->crc_table);
    for (size_t at = SIGNATURE_SIZE;;) {
        const size_t left = reader->size - at;
        if (left < CHUNK_FRAME || chunk_at(reader, at).size > left - CHUNK_FRAME)
            return dio_image_reader_truncated(reader, "before its last chunk");
        const chunk part = chunk_at(reader, at);
        if (is(part, "IEND"))
            break;
        const dio_status status = note_chunk(file, part);
        if (status != DIO_OK)
            return status;
        at += CHUNK_FRAME + part.size;
    }
    const size_t palette_size = file->palette.size;
    if (file->type == INDEXED &&
        (palette_size == 0 || palette_size > PALETTE_SIZE || palette_size % 3 != 0))
        return dio_image_reader_damaged(reader, "it has no valid palette");
    if (file->compressed_size <= file->raw_size / MOST_DEFLATE_RATIO)
        return dio_image_reader_damaged(reader, "it has too little data for an image of its size");
    return DIO_OK;
}

static void begin_chunk(dio_plain *plain, const char *type, size_t size)
{
    const uint8_t length[] = {(uint8_t)(size >> 24), (uint8_t)(size >> 16), (uint8_t)(size >> 8),
                              (uint8_t)size};
    dio_plain_add(plain, length, sizeof length);
    dio_plain_add(plain, type, 4);
}

/* The room is zeroed, and stb_image reads no checksum. */
static void add_chunk(dio_plain *plain, const char *type, chunk part, size_t size)
{
    begin_chunk(plain, type, size);
    memcpy(plain->bytes + plain->size, part.data, part.size < size ? part.size : size);
    plain->size += size + 4;
}

/* The palette is filled up with black, since stb_image does not check indices. Transparency that
 * does not suit the colour type is left out, as libpng leaves it. */
static void write_plain(const png *file, dio_plain *plain)
{
    const dio_image_reader *reader = file->reader;
    const chunk key = file->transparency;
    dio_plain_add(plain, reader->bytes, HEADER_END);
    if (file->type == INDEXED)
        add_chunk(plain, "PLTE", file->palette, PALETTE_SIZE);
    if ((file->type == INDEXED && key.size > 0) || (file->type == GREY && key.size == 2) ||
        (file->type == RGB && key.size == 6))
        add_chunk(plain, "tRNS", key, key.size < 256 ? key.size : 256);
    begin_chunk(plain, "IDAT", file->compressed_size);
    for (size_t at = HEADER_END; !is(chunk_at(reader, at), "IEND");) {
        const chunk part = chunk_at(reader, at);
        if (is(part, "IDAT"))
            dio_plain_add(plain, part.data, part.size);
        at += CHUNK_FRAME + part.size;
    }
    plain->size += 4;
    begin_chunk(plain, "IEND", 0);
    plain->size += 4;
}

dio_status dio_png_read(dio_image_reader *reader)
{
    png file = {.reader = reader};
    dio_status status = read_header(&file);
    if (status != DIO_OK || reader->head_only)
        return status;
    status = read_chunks(&file);
    if (status != DIO_OK)
        return status;
    const size_t room = HEADER_END + 4 * CHUNK_FRAME + PALETTE_SIZE + 256 + file.compressed_size;
    dio_plain plain = {dio_memory_new(reader->app, room, 1), 0};
    if (!plain.bytes)
        return DIO_ERR_MEMORY;
    write_plain(&file, &plain);
    /* stb_image doubles its buffer for as long as a stream goes on inflating. */
    const uint64_t most_bytes = 4 * file.raw_size + 8 * file.pixel_count + room + (1 << 20);
    status = dio_stb_decode(reader, plain, most_bytes);
    dio_memory_free(reader->app, plain.bytes);
    return status;
}
