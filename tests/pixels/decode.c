#include "config.h"

#include "tests/pixels/decode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#ifdef HAVE_SIXEL
#undef PACKAGE_VERSION /* which sixel.h defines too */
#include <sixel.h>
#endif

static decoded image;

static void make_pixels(int width, int height)
{
    image.width = width;
    image.height = height;
    image.pixels = malloc(sizeof *image.pixels * width * height);
    REQUIRE(image.pixels);
}

static uint32_t word_at(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static uint32_t rgb_at(const uint8_t *bytes)
{
    return bytes[0] << 16 | bytes[1] << 8 | bytes[2];
}

/* uncompress() checks the Adler-32. */
static void read_rows(const uint8_t *data, size_t size, const uint8_t *palette)
{
    const size_t depth = palette ? 1 : 3, stride = 1 + depth * image.width;
    uLongf length = stride * image.height;
    uint8_t *rows = malloc(length);
    REQUIRE(rows && uncompress(rows, &length, data, size) == Z_OK);
    REQUIRE(length == stride * image.height);
    for (int y = 0; y < image.height; y++) {
        uint8_t *row = rows + y * stride;
        REQUIRE(row[0] == 0 || (row[0] == 2 && y > 0));
        for (size_t i = 1; row[0] == 2 && i < stride; i++)
            row[i] += (row - stride)[i];
        for (size_t x = 0; x < (size_t)image.width; x++) {
            REQUIRE(!palette || row[1 + x] < image.colors);
            image.pixels[(size_t)y * image.width + x] =
                rgb_at(palette ? palette + 3 * (size_t)row[1 + x] : row + 1 + 3 * x);
        }
    }
    free(rows);
}

static void read_png(const uint8_t *file, size_t size)
{
    REQUIRE(size > 45 && memcmp(file, "\x89PNG\r\n\x1a\n\0\0\0\15IHDR", 16) == 0);
    REQUIRE(memcmp(file + 24, "\10\2\0\0\0", 5) == 0 || memcmp(file + 24, "\10\3\0\0\0", 5) == 0);
    REQUIRE(memcmp(file + size - 12, "\0\0\0\0IEND", 8) == 0);
    make_pixels((int)word_at(file + 16), (int)word_at(file + 20));
    const uint8_t *palette = NULL;
    for (size_t at = 8, length = 0; at < size; at += length + 12) {
        length = word_at(file + at);
        REQUIRE(at + length + 12 <= size);
        REQUIRE(crc32(0, file + at + 4, length + 4) == word_at(file + at + 8 + length));
        if (memcmp(file + at + 4, "PLTE", 4) == 0) {
            palette = file + at + 8;
            image.colors = (int)length / 3;
        }
        if (memcmp(file + at + 4, "IDAT", 4) == 0) {
            REQUIRE((file[25] == 3) == (palette != NULL) && image.colors <= 256);
            read_rows(file + at + 8, length, palette);
        }
    }
}

static size_t read_base64(const char *text, size_t length, uint8_t *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    REQUIRE(length % 4 == 0 && length > 0 && length <= 4096);
    size_t size = 0;
    for (uint32_t i = 0, bits = 0; i < length && text[i] != '='; i++) {
        REQUIRE(strchr(digits, text[i]));
        bits = bits << 6 | (strchr(digits, text[i]) - digits);
        if (i % 4 > 0)
            bytes[size++] = bits >> (6 - i % 4 * 2);
    }
    return size;
}

static void read_kitty(void)
{
    uint8_t *file = malloc(strlen(image.start));
    size_t size = 0;
    image.end = image.start;
    for (bool more = true; more;) {
        char keys[sizeof image.keys];
        REQUIRE(file && sscanf(image.end, "\033_G%95[^;];", keys) == 1 && strstr(keys, "q=2"));
        if (size == 0)
            memcpy(image.keys, keys, sizeof keys);
        more = strstr(keys, "m=1") != NULL;
        const char *payload = strchr(image.end, ';') + 1;
        const size_t length = strcspn(payload, "\033");
        REQUIRE(payload[length] && payload[length + 1] == '\\');
        size += read_base64(payload, length, file + size);
        image.end = payload + length + 2;
    }
    read_png(file, size);
    free(file);
}

static void read_sixel(void)
{
#ifdef HAVE_SIXEL
    unsigned char *indexes = NULL, *palette = NULL;
    int width = 0, height = 0;
    image.end = strstr(image.start, "\033\\") + 2;
    REQUIRE(sixel_decode_raw((unsigned char *)image.start, (int)(image.end - image.start), &indexes,
                             &width, &height, &palette, &image.colors, NULL) == SIXEL_OK);
    make_pixels(width, height);
    for (int i = 0; i < width * height; i++)
        image.pixels[i] =
            indexes[i] < image.colors ? rgb_at(palette + 3 * (size_t)indexes[i]) : DECODED_HOLE;
    free(indexes);
    free(palette);
#endif
}

bool can_decode(dio_protocol protocol)
{
#ifdef HAVE_SIXEL
    return protocol != DIO_PROTOCOL_NONE;
#else
    return protocol == DIO_PROTOCOL_KITTY;
#endif
}

const char *find_image(const char *bytes, dio_protocol protocol)
{
    const bool kitty = protocol == DIO_PROTOCOL_KITTY;
    const char *start = strstr(bytes, kitty ? "\033_Ga=T" : "\033P");
    const char *last = start && kitty ? strstr(start, "m=0;") : start;
    return last && strstr(last, "\033\\") ? start : NULL;
}

const decoded *decode_image(const char *bytes, dio_protocol protocol)
{
    free(image.pixels);
    image = (decoded){.start = find_image(bytes, protocol)};
    REQUIRE(image.start);
    const char *move = image.start - (image.start > bytes);
    while (move > bytes && *move != '\033')
        move--;
    char *end = (char *)move;
    const long row = strtol(move + 2, &end, 10), column = strtol(end + 1, &end, 10);
    image.row = *end == 'H' ? (int)row - 1 : -1;
    image.column = *end == 'H' ? (int)column - 1 : -1;
    (protocol == DIO_PROTOCOL_KITTY ? read_kitty : read_sixel)();
    return &image;
}

int color_error(uint32_t a, uint32_t b)
{
    int worst = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const int error = abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
        worst = error > worst ? error : worst;
    }
    return worst;
}
