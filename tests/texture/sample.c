#include "tests/texture/sample.h"

#include <stdlib.h>
#include <string.h>

void sample_add(sample *file, const void *bytes, size_t size)
{
    REQUIRE(file->size + size <= sizeof file->bytes);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

void sample_add_big(sample *file, uint32_t value, size_t size)
{
    while (size-- > 0)
        sample_add(file, &(uint8_t){value >> 8 * size}, 1);
}

void sample_add_little(sample *file, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        sample_add(file, &(uint8_t){value >> 8 * i}, 1);
}

sample sample_exif(int orientation, bool little_endian)
{
    /* The header, then two entries: the image's width, and its orientation. */
    const uint32_t fields[][2] = {{42, 2},          {8, 4}, {2, 2},     {0x100, 2}, {4, 2},
                                  {1, 4},           {7, 4}, {0x112, 2}, {3, 2},     {1, 4},
                                  {orientation, 2}, {0, 2}, {0, 4}};
    sample exif = {0};
    sample_add(&exif, little_endian ? "II" : "MM", 2);
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++)
        (little_endian ? sample_add_little : sample_add_big)(&exif, fields[i][0], fields[i][1]);
    return exif;
}

void sample_png_chunk(sample *file, const char *type, const void *data, size_t size)
{
    sample_add_big(file, size, 4);
    sample_add(file, type, 4);
    sample_add(file, data, size);
    uint32_t crc = UINT32_MAX;
    for (size_t i = file->size - size - 4; i < file->size; i++) {
        crc ^= file->bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
    }
    sample_add_big(file, ~crc, 4);
}

sample sample_png_begin(uint32_t width, uint32_t height, int depth, int color_type)
{
    sample file = {0}, header = {0};
    sample_add(&file, BYTES("\x89PNG\r\n\x1a\n"));
    sample_add_big(&header, width, 4);
    sample_add_big(&header, height, 4);
    sample_add(&header, (uint8_t[]){depth, color_type, 0, 0, 0}, 5);
    sample_png_chunk(&file, "IHDR", header.bytes, header.size);
    return file;
}

void sample_png_end(sample *file, const void *rows, size_t size)
{
    sample stream = {0};
    sample_add(&stream, BYTES("\x78\x01\x01"));
    sample_add_little(&stream, size, 2);
    sample_add_little(&stream, ~size, 2);
    sample_add(&stream, rows, size);
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < size; i++) {
        low = (low + ((const uint8_t *)rows)[i]) % 65521;
        high = (high + low) % 65521;
    }
    sample_add_big(&stream, high << 16 | low, 4);
    sample_png_chunk(file, "IDAT", stream.bytes, 5);
    sample_png_chunk(file, "IDAT", stream.bytes + 5, stream.size - 5);
    sample_png_chunk(file, "IEND", "", 0);
}

sample sample_png(void)
{
    sample file = sample_png_begin(2, 2, 8, 6);
    sample_png_end(&file, BYTES("\0\xff\0\0\xff\0\xff\0\xff"
                                "\0\0\0\xff\xff\x09\x63\xc7\0"));
    return file;
}

typedef struct bit_writer {
    sample *file;
    uint32_t byte;
    int used;
} bit_writer;

static void add_bits(bit_writer *out, uint32_t value, int count)
{
    while (count-- > 0) {
        out->byte = out->byte << 1 | (value >> count & 1);
        if (++out->used < 8)
            continue;
        sample_add(out->file, (uint8_t[]){out->byte, 0}, out->byte == 0xff ? 2 : 1);
        out->byte = out->used = 0;
    }
}

/* A DC difference's size is coded as itself in four bits; the one AC code, 0, ends a block. */
static void add_blocks(sample *file, const sample_jpeg_desc *desc, int components)
{
    bit_writer out = {.file = file};
    for (int i = 0; i < desc->columns * desc->rows * components; i++) {
        const int change = desc->levels[i] - (i < components ? 128 : desc->levels[i - components]);
        int size = 0;
        while (abs(change) >> size)
            size++;
        add_bits(&out, size, 4);
        add_bits(&out, change < 0 ? change - 1 : change, size);
        add_bits(&out, 0, desc->progressive ? 0 : 1);
    }
    add_bits(&out, 0xff, (8 - out.used) % 8);
}

sample sample_jpeg(const sample_jpeg_desc *desc)
{
    const int components = desc->components ? desc->components : 1;
    sample file = {0};
    sample_add(&file, BYTES("\xff\xd8"));
    sample_add(&file, desc->before.bytes, desc->before.size);
    sample_add(&file, BYTES("\xff\xdb\0\x43\0"));
    for (int i = 0; i < 64; i++)
        sample_add_big(&file, 8, 1);
    sample_add(&file, (uint8_t[]){0xff, desc->progressive ? 0xc2 : 0xc0, 0, 8 + 3 * components, 8},
               5);
    sample_add_big(&file, 8 * desc->rows, 2);
    sample_add_big(&file, 8 * desc->columns, 2);
    sample_add_big(&file, components, 1);
    for (int i = 1; i <= components; i++)
        sample_add(&file, (uint8_t[]){i, 0x11, 0}, 3);
    sample_add(&file, BYTES("\xff\xc4\0\x2e"
                            "\0\0\0\0\x09\0\0\0\0\0\0\0\0\0\0\0\0\0\1\2\3\4\5\6\7\x08"
                            "\x10\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"));
    sample_add(&file, (uint8_t[]){0xff, 0xda, 0, 6 + 2 * components, components}, 5);
    for (int i = 1; i <= components; i++)
        sample_add(&file, (uint8_t[]){i, 0}, 2);
    sample_add(&file, (uint8_t[]){0, desc->progressive ? 0 : 63, 0}, 3);
    add_blocks(&file, desc, components);
    sample_add(&file, BYTES("\xff\xd9"));
    return file;
}

size_t sample_jpeg_find(const sample *file, uint8_t marker)
{
    size_t at = 0;
    while (file->bytes[at] != 0xff || file->bytes[at + 1] != marker)
        REQUIRE(++at < file->size);
    return at;
}

sample sample_bmp(sample_bmp_desc desc, const void *data, size_t size)
{
    static const uint32_t palette[] = {0, 0xffffff, 0xff0000, 0xff00, 0xff};
    const size_t header_size = desc.header_size ? desc.header_size : 40;
    const bool core = header_size == 12;
    sample info = {0};
    sample_add_little(&info, header_size, 4);
    sample_add_little(&info, desc.width, core ? 2 : 4);
    sample_add_little(&info, desc.height, core ? 2 : 4);
    sample_add_little(&info, 1, 2);
    sample_add_little(&info, desc.bits, 2);
    const uint32_t rest[] = {desc.compression, size, 0, 0, desc.colors, 0};
    for (size_t i = 0; i < 10; i++)
        sample_add_little(&info, i < 6 ? rest[i] : desc.masks[i - 6], 4);
    info.size = header_size;
    if (header_size == 40 && desc.masks[0])
        info.size += desc.compression == 6 ? 16 : 12;
    for (size_t i = 0; i < desc.colors && i < 5; i++)
        sample_add_little(&info, palette[i], core ? 3 : 4);
    sample file = {0};
    sample_add(&file, BYTES("BM"));
    sample_add_little(&file, 14 + info.size + size, 4);
    sample_add_little(&file, 0, 4);
    sample_add_little(&file, 14 + info.size, 4);
    sample_add(&file, info.bytes, info.size);
    sample_add(&file, data, size);
    return file;
}

/* From a block of the exact size, so that a sanitizer sees any read beyond it. */
static dio_status load(dio_app *app, const sample *file, dio_texture *texture)
{
    void *exact = malloc(file->size ? file->size : 1);
    REQUIRE(exact);
    memcpy(exact, file->bytes, file->size);
    const dio_status status = dio_texture_load_memory(app, "sample", exact, file->size, texture);
    free(exact);
    return status;
}

const char *sample_letters(dio_app *app, const sample *file)
{
    dio_texture texture = {0};
    if (load(app, file, &texture) != DIO_OK)
        return dio_app_error(app);
    const dio_vec2 size = dio_texture_size(app, texture);
    const char *letters =
        canvas_letters(dio_texture_pixels(app, texture), (int32_t)size.x, (int32_t)size.y);
    dio_texture_unload(app, texture);
    return letters;
}

void sample_check_refused(fixture *f, const sample *file, dio_status status, const char *cause,
                          const char *source, int line)
{
    const size_t bytes = f->peak_bytes = f->bytes;
    const int errors = f->errors;
    dio_texture texture = {77};
    test_check_int(load(f->app, file, &texture), status, "the status", source, line);
    test_check_text(dio_app_error(f->app), "sample: ", false, source, line);
    test_check_text(dio_app_error(f->app), cause, false, source, line);
    test_check(texture.id == 77 && f->bytes == bytes && f->errors == errors + 1, source, line,
               "the failure left something behind, or was not logged once");
    test_check(f->peak_bytes - bytes < 4 << 20, source, line, "it took %zu bytes to refuse",
               f->peak_bytes - bytes);
}
