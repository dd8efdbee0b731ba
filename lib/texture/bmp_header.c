/* The headers of a BMP: those of OS/2, of 12 and of 16 to 64 bytes, and Windows's five. */
#include "texture/bmp.h"

enum {
    FILE_HEADER = 14,
    CORE_HEADER = 12,
    INFO_HEADER = 40,
    ALPHA_HEADER = 56,
    OS2_HEADER = 64,
    V4_HEADER = 108,
    V5_HEADER = 124
};

typedef enum compression {
    PLAIN = 0,
    RLE8 = 1,
    RLE4 = 2,
    BIT_FIELDS = 3, /* for OS/2, Huffman coding */
    JPEG = 4,       /* for OS/2, runs of 24 bits */
    PNG = 5,
    ALPHA_BIT_FIELDS = 6
} compression;

typedef struct header {
    const dio_image_reader *reader;
    uint32_t size;
    uint32_t method; /* a compression, once it has been checked */
    size_t end;      /* where the palette starts */
} header;

/* A field that a short header lacks is 0. */
static uint32_t field(const header *info, size_t offset, size_t size)
{
    if (offset + size > info->size)
        return 0;
    return dio_little_endian(info->reader->bytes + FILE_HEADER + offset, size);
}

static int64_t signed_field(const header *info, size_t offset)
{
    const int64_t value = field(info, offset, 4);
    return value > INT32_MAX ? value - (INT64_C(1) << 32) : value;
}

static dio_status read_size(const header *info, dio_bmp *bmp)
{
    const dio_image_reader *reader = info->reader;
    const bool core = info->size == CORE_HEADER;
    const int64_t width = core ? field(info, 4, 2) : signed_field(info, 4);
    int64_t height = core ? field(info, 6, 2) : signed_field(info, 8);
    if (width <= 0 || height == 0)
        return dio_image_reader_damaged(reader, "its width or height is invalid");
    bmp->top_down = height < 0;
    height = height < 0 ? -height : height;
    const dio_status status = dio_image_check_size(reader->app, reader->name, width, height);
    if (status == DIO_OK) {
        bmp->width = (int32_t)width;
        bmp->height = (int32_t)height;
    }
    return status;
}

static dio_status read_format(const header *info, dio_bmp *bmp)
{
    const dio_image_reader *reader = info->reader;
    const uint32_t bits = field(info, info->size == CORE_HEADER ? 10 : 14, 2);
    const uint32_t method = info->method;
    const bool fields = method == BIT_FIELDS || method == ALPHA_BIT_FIELDS;
    bmp->bits = bits;
    bmp->run_length = (method == RLE8 && bits == 8) || (method == RLE4 && bits == 4) ||
                      (method == JPEG && bits == 24 && info->size == OS2_HEADER);
    if (bmp->run_length || (fields && (bits == 16 || bits == 24 || bits == 32)))
        return DIO_OK;
    if (method == JPEG || method == PNG)
        return dio_image_reader_unsupported(reader, "a BMP that wraps a JPEG or PNG");
    if (method == BIT_FIELDS && bits == 1)
        return dio_image_reader_unsupported(reader, "a Huffman-coded BMP");
    if (method != PLAIN)
        return dio_image_reader_damaged(reader,
                                        "its compression is unknown, or wrong for its depth");
    if (bits == 64)
        return dio_image_reader_unsupported(reader, "a BMP of 64 bits a pixel");
    if (bits != 1 && bits != 2 && bits != 4 && bits != 8 && bits != 16 && bits != 24 && bits != 32)
        return dio_image_reader_damaged(reader, "its depth is invalid");
    return DIO_OK;
}

/* The masks are at one place in the file, whether the header is long enough to hold them or not. */
static dio_status read_masks(header *info, dio_bmp *bmp)
{
    if (info->method != BIT_FIELDS && info->method != ALPHA_BIT_FIELDS) {
        const uint32_t bits = bmp->bits == 16 ? 5 : 8;
        for (uint32_t i = 0; i < 3; i++)
            bmp->masks[i] = ((UINT32_C(1) << bits) - 1) << (2 - i) * bits;
        bmp->ambiguous_alpha = bmp->bits == 32;
        bmp->masks[3] = bmp->ambiguous_alpha ? UINT32_C(0xff000000) : 0;
        return DIO_OK;
    }
    const size_t count = info->method == ALPHA_BIT_FIELDS || info->size >= ALPHA_HEADER ? 4 : 3;
    const size_t first = FILE_HEADER + INFO_HEADER;
    if (info->end < first + 4 * count)
        info->end = first + 4 * count;
    if (info->end > info->reader->size)
        return dio_image_reader_truncated(info->reader, "in its header");
    for (size_t i = 0; i < count; i++)
        bmp->masks[i] = dio_little_endian(info->reader->bytes + first + 4 * i, 4);
    if ((bmp->masks[0] | bmp->masks[1] | bmp->masks[2]) == 0)
        return dio_image_reader_damaged(info->reader, "its colour masks are empty");
    return DIO_OK;
}

/* It ends at its stated length or where the pixels start; an index beyond that is black. */
static dio_status read_palette(const header *info, dio_bmp *bmp)
{
    const dio_image_reader *reader = info->reader;
    const size_t entry_size = info->size == CORE_HEADER ? 3 : 4;
    const size_t stated = field(info, 32, 4);
    size_t count = bmp->bits <= 8 ? (size_t)1 << bmp->bits : 0;
    if (stated != 0 && stated < count)
        count = stated;
    if (bmp->offset == 0)
        bmp->offset = info->end + count * entry_size;
    if (bmp->offset < info->end)
        return dio_image_reader_damaged(reader, "its pixels start inside its header");
    if (count > (bmp->offset - info->end) / entry_size)
        count = (bmp->offset - info->end) / entry_size;
    if (count == 0 && bmp->bits <= 8)
        return dio_image_reader_damaged(reader, "it has no palette");
    if (count * entry_size > reader->size - info->end)
        return dio_image_reader_truncated(reader, "in its palette");
    for (size_t i = 0; i < 256; i++)
        bmp->palette[i] = dio_rgb(0, 0, 0);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry = reader->bytes + info->end + i * entry_size;
        bmp->palette[i] = dio_rgb(entry[2], entry[1], entry[0]);
    }
    return DIO_OK;
}

dio_status dio_bmp_read_header(const dio_image_reader *reader, dio_bmp *bmp)
{
    if (reader->size < FILE_HEADER + 4)
        return dio_image_reader_truncated(reader, "in its header");
    header info = {.reader = reader, .size = dio_little_endian(reader->bytes + FILE_HEADER, 4)};
    if (info.size != CORE_HEADER && (info.size < 16 || info.size > OS2_HEADER) &&
        info.size != V4_HEADER && info.size != V5_HEADER)
        return dio_image_reader_damaged(reader, "its header is of no known version");
    info.end = FILE_HEADER + info.size;
    if (info.end > reader->size)
        return dio_image_reader_truncated(reader, "in its header");
    info.method = field(&info, 16, 4);
    *bmp = (dio_bmp){.offset = dio_little_endian(reader->bytes + 10, 4)};
    dio_status status = read_size(&info, bmp);
    if (status == DIO_OK)
        status = read_format(&info, bmp);
    if (status == DIO_OK)
        status = read_masks(&info, bmp);
    return status == DIO_OK ? read_palette(&info, bmp) : status;
}
