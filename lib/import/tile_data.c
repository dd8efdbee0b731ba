#include "import/tile_data.h"

#include "asset/inflate.h"
#include "base/memory.h"
#include "import/decimal.h"
#include "texture/reader.h"

#include <string.h>

#ifdef HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

typedef enum encoding { CSV, BASE64 } encoding;
typedef enum compression { UNCOMPRESSED, ZLIB, GZIP, ZSTD } compression;

static void *allocate(dio_import *import, size_t count, size_t size)
{
    void *block = dio_import_ok(import) ? dio_memory_resize(import->app, NULL, count, size) : NULL;
    dio_import_note(import, block ? DIO_OK : DIO_ERR_MEMORY);
    return block;
}

/* The block, or NULL once the import has failed, when it is freed. */
static void *if_sound(dio_import *import, void *block)
{
    if (dio_import_ok(import))
        return block;
    dio_memory_free(import->app, block);
    return NULL;
}

static void refuse_count(dio_import *import, const dio_element *piece, const char *how,
                         size_t count)
{
    DIO_DAMAGED(import, piece, "the data has %s than the %zu tiles of its width and height", how,
                count);
}

static void parse_csv(dio_import *import, const dio_element *piece, uint32_t *gids, size_t count)
{
    const char *text = dio_skip_blanks(piece->text);
    size_t done = 0;
    for (; *text && done < count; done++) {
        const char *start = text;
        uint64_t gid = 0;
        for (; dio_is_digit(*text) && gid <= UINT32_MAX; text++)
            gid = gid * 10 + (uint64_t)(*text - '0');
        if (text == start || gid > UINT32_MAX || (*text && *text != ',' && !dio_is_blank(*text))) {
            const size_t length = strcspn(start, ",\r\n");
            DIO_DAMAGED(import, piece, "tile %zu of the data is \"%.*s\", and must be a number",
                        done + 1, length < 20 ? (int)length : 20, start);
            return;
        }
        gids[done] = (uint32_t)gid;
        text = dio_skip_blanks(text);
        text = dio_skip_blanks(text + (*text == ','));
    }
    if (*text || done < count)
        refuse_count(import, piece, *text ? "more" : "fewer", count);
}

static uint32_t *read_csv(dio_import *import, const dio_element *piece, size_t count)
{
    if (strlen(piece->text) < count)
        refuse_count(import, piece, "fewer", count);
    uint32_t *gids = allocate(import, count, sizeof *gids);
    if (gids)
        parse_csv(import, piece, gids, count);
    return if_sound(import, gids);
}

/* 0 to 63, or -1 for a character that is no digit of base64. */
static int32_t base64_digit(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    return dio_is_digit(c) ? c - '0' + 52 : c == '+' ? 62 : c == '/' ? 63 : -1;
}

uint8_t *dio_base64_read(dio_import *import, const dio_element *element, size_t *size)
{
    uint8_t *bytes = allocate(import, strlen(element->text) / 4 + 1, 3);
    uint32_t bits = 0, held = 0;
    size_t used = 0;
    for (const char *text = element->text; bytes && *text; text++) {
        const int32_t digit = base64_digit(*text);
        if (digit < 0 && (*text == '=' || dio_is_blank(*text)))
            continue;
        if (digit < 0) {
            DIO_DAMAGED(import, element, "character %td of the data is not base64",
                        text - dio_skip_blanks(element->text) + 1);
            break;
        }
        bits = (bits & UINT8_MAX) << 6 | (uint32_t)digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[used++] = (uint8_t)(bits >> held);
        }
    }
    *size = used;
    return if_sound(import, bytes);
}

#ifdef HAVE_ZSTD
static dio_inflation unpack_zstd(const uint8_t *packed, size_t size, uint8_t *plain,
                                 size_t plain_size)
{
    const size_t result = ZSTD_decompress(plain, plain_size, packed, size);
    if (!ZSTD_isError(result))
        return result == plain_size ? DIO_INFLATED : DIO_INFLATED_TOO_LITTLE;
    return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? DIO_INFLATED_TOO_MUCH
                                                                    : DIO_INFLATED_DAMAGED;
}
#endif

static dio_inflation unpack(dio_app *app, compression method, const uint8_t *packed, size_t size,
                            uint8_t *plain, size_t plain_size)
{
#ifdef HAVE_ZSTD
    if (method == ZSTD)
        return unpack_zstd(packed, size, plain, plain_size);
#endif
    if (method != UNCOMPRESSED)
        return dio_inflate(app, packed, size, plain, plain_size);
    if (size != plain_size)
        return size < plain_size ? DIO_INFLATED_TOO_LITTLE : DIO_INFLATED_TOO_MUCH;
    memcpy(plain, packed, size);
    return DIO_INFLATED;
}

static uint32_t *read_binary(dio_import *import, const dio_element *piece, compression method,
                             size_t count)
{
    /* A block of zstd holds up to 128 KiB, and takes at least 4 bytes. */
    static const uint64_t most_growth[] = {1, DIO_MOST_INFLATION, DIO_MOST_INFLATION, 32768};
    size_t size = 0;
    uint8_t *packed = dio_base64_read(import, piece, &size);
    if (size * most_growth[method] < count * sizeof(uint32_t))
        refuse_count(import, piece, "fewer", count);
    uint32_t *gids = allocate(import, count, sizeof *gids);
    const dio_inflation result =
        gids ? unpack(import->app, method, packed, size, (uint8_t *)gids, count * sizeof *gids)
             : DIO_INFLATED_NO_MEMORY;
    dio_memory_free(import->app, packed);
    if (result == DIO_INFLATED_NO_MEMORY)
        dio_import_note(import, DIO_ERR_MEMORY);
    else if (result == DIO_INFLATED_DAMAGED)
        DIO_DAMAGED(import, piece, "the compressed data is damaged or cut short");
    else if (result != DIO_INFLATED)
        refuse_count(import, piece, result == DIO_INFLATED_TOO_MUCH ? "more" : "fewer", count);
    for (size_t i = 0; result == DIO_INFLATED && i < count; i++)
        gids[i] = dio_little_endian((const uint8_t *)&gids[i], sizeof *gids);
    return if_sound(import, gids);
}

uint32_t *dio_tile_data_read(dio_import *import, const dio_element *data, const dio_element *piece,
                             size_t count)
{
    static const char *const encodings[] = {"csv", "base64", NULL};
    static const char *const compressions[] = {"none", "zlib", "gzip", "zstd", NULL};
    if ((encoding)dio_element_choice(import, data, "encoding", encodings) == CSV)
        return read_csv(import, piece, count);
    const compression method =
        (compression)dio_element_choice(import, data, "compression", compressions);
#ifndef HAVE_ZSTD
    if (method == ZSTD)
        DIO_DAMAGED(import, data,
                    "this Diorama was built without zstd; in the map's properties, choose another "
                    "tile layer format");
#endif
    return read_binary(import, piece, method, count);
}
