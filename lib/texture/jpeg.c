/* JPEG: the segments and tables are checked here, and stb_image decompresses. */
#include "base/memory.h"
#include "texture/exif.h"
#include "texture/jpeg_scan.h"

typedef enum marker {
    SOF_BASELINE = 0xc0,
    SOF_PROGRESSIVE = 0xc2,
    SOF_LOSSLESS = 0xc3,
    HUFFMAN_TABLES = 0xc4,
    SOF_ARITHMETIC = 0xc9,
    SOF_LAST = 0xcf,
    RESTART_FIRST = 0xd0,
    RESTART_LAST = 0xd7,
    START_OF_IMAGE = 0xd8,
    END_OF_IMAGE = 0xd9,
    START_OF_SCAN = 0xda,
    QUANTIZATION_TABLES = 0xdb,
    NUMBER_OF_LINES = 0xdc,
    RESTART_INTERVAL = 0xdd,
    HIERARCHY = 0xde,
    APP_JFIF = 0xe0,
    APP_EXIF = 0xe1,
    APP_ADOBE = 0xee,
    SOF_JPEG_LS = 0xf7
} marker;

/* Each scan may be a pass over the whole image, for a few bytes of file. Encoders write ten. */
enum { MOST_SCANS = 500, MOST_COMPONENTS = DIO_JPEG_COMPONENTS };

/* Says that four components are CMYK, which stb_image would otherwise take for YCbCr. */
static const uint8_t ADOBE_CMYK[] = {0xff, APP_ADOBE, 0,   14, 'A', 'd', 'o', 'b',
                                     'e',  0,         100, 0,  0,   0,   0,   0};

typedef struct segment {
    uint8_t kind;
    const uint8_t *data; /* the marker and length are the four bytes before */
    size_t size;
    size_t coded_size; /* what follows a scan's header */
} segment;

typedef struct jpeg {
    dio_image_reader *reader;
    size_t at;
    segment frame;
    uint32_t width, height, components;
    uint32_t tables;  /* a bit for each Huffman table that is defined: DC 0 to 3, then AC */
    uint32_t scanned; /* a bit for each component that a scan has given its DC values */
    uint32_t scans;
    size_t coded_size;
    bool adobe, exif;
} jpeg;

/* The position of the next marker's 0xff, past coded data, restarts and padding; or the size. */
static size_t find_marker(const dio_image_reader *reader, size_t at)
{
    while (at + 1 < reader->size) {
        const uint8_t *found = memchr(reader->bytes + at, 0xff, reader->size - 1 - at);
        if (!found)
            break;
        at = (size_t)(found - reader->bytes);
        const uint8_t kind = found[1];
        if (kind >= SOF_BASELINE && kind != 0xff && (kind < RESTART_FIRST || kind > START_OF_IMAGE))
            return at;
        at++;
    }
    return reader->size;
}

/* False at the end of the bytes. */
static bool next_segment(jpeg *file, segment *part)
{
    const dio_image_reader *reader = file->reader;
    const size_t at = find_marker(reader, file->at);
    if (at == reader->size)
        return false;
    *part = (segment){.kind = reader->bytes[at + 1]};
    if (part->kind == END_OF_IMAGE)
        return true;
    if (reader->size - at < 4)
        return false;
    const size_t length = dio_big_endian(reader->bytes + at + 2, 2);
    part->data = reader->bytes + at + 4;
    part->size = length < 2 ? 0 : length - 2;
    if (part->size > reader->size - at - 4)
        return false;
    file->at = at + 4 + part->size;
    if (part->kind == START_OF_SCAN)
        part->coded_size = find_marker(reader, file->at) - file->at;
    file->at += part->coded_size;
    return true;
}

/* stb_image scales a component up only by a whole number, and reads out of bounds otherwise. */
static bool sampling_valid(const jpeg *file, uint32_t shift)
{
    uint32_t factors[MOST_COMPONENTS] = {0}, most = 0;
    for (size_t i = 0; i < file->components; i++) {
        factors[i] = (uint32_t)file->frame.data[7 + 3 * i] >> shift & 15;
        most = factors[i] > most ? factors[i] : most;
    }
    for (size_t i = 0; i < file->components; i++)
        if (factors[i] == 0 || factors[i] > 4 || most % factors[i] != 0)
            return false;
    return true;
}

static dio_status read_frame(jpeg *file, segment part)
{
    const dio_image_reader *reader = file->reader;
    if (part.kind >= SOF_ARITHMETIC && part.kind <= SOF_LAST)
        return dio_image_reader_unsupported(reader, "an arithmetic-coded JPEG");
    if (part.kind == SOF_LOSSLESS || part.kind == SOF_JPEG_LS)
        return dio_image_reader_unsupported(reader, "a lossless JPEG");
    if (part.kind > SOF_PROGRESSIVE)
        return dio_image_reader_unsupported(reader, "a hierarchical JPEG");
    if (file->frame.data || part.size < 6 || part.size != 6 + 3 * (size_t)part.data[5])
        return dio_image_reader_damaged(reader, "its frame header is invalid");
    file->frame = part;
    file->height = dio_big_endian(part.data + 1, 2);
    file->width = dio_big_endian(part.data + 3, 2);
    file->components = part.data[5];
    if (part.data[0] != 8)
        return dio_image_reader_unsupported(reader,
                                            "a JPEG of 12 bits a sample, or another depth than 8");
    if (file->components != 1 && file->components != 3 && file->components != MOST_COMPONENTS)
        return dio_image_reader_unsupported(reader, "a JPEG that is not grey, colour or CMYK");
    if (!sampling_valid(file, 0) || !sampling_valid(file, 4))
        return dio_image_reader_unsupported(reader,
                                            "a JPEG with fractional or invalid subsampling");
    return dio_image_check_size(reader->app, reader->name, file->width, file->height);
}

/* stb_image overruns its arrays on a table with more codes than its lengths allow. */
static bool read_huffman_tables(jpeg *file, segment part)
{
    enum { COUNTS = 16 };
    for (size_t at = 0; at < part.size;) {
        const uint8_t *table = part.data + at;
        if (part.size - at <= COUNTS || (table[0] & ~0x13) != 0)
            return false;
        size_t codes = 0, used = 0;
        for (size_t length = 1; length <= COUNTS; length++) {
            codes += table[length];
            used += (size_t)table[length] << (COUNTS - length);
        }
        at += 1 + COUNTS + codes;
        if (codes > 256 || used > 1 << COUNTS || at > part.size)
            return false;
        file->tables |= UINT32_C(1) << ((table[0] >> 2 | table[0]) & 7);
    }
    return true;
}

static dio_status read_scan(jpeg *file, segment part)
{
    const dio_image_reader *reader = file->reader;
    if (!file->frame.data || part.size < 6 || part.size != 4 + 2 * (size_t)part.data[0])
        return dio_image_reader_damaged(reader, "a scan's header is invalid");
    if (++file->scans > MOST_SCANS)
        return dio_image_reader_damaged(reader, "it has more than 500 scans");
    const bool progressive = file->frame.kind == SOF_PROGRESSIVE;
    const uint8_t *band = part.data + part.size - 3;
    const bool has_dc = !progressive || (band[0] == 0 && band[2] >> 4 == 0);
    const bool has_ac = !progressive || band[0] != 0;
    for (const uint8_t *entry = part.data + 1; entry < band; entry += 2) {
        if ((has_dc && !(file->tables >> (entry[1] >> 4 & 3) & 1)) ||
            (has_ac && !(file->tables >> (4 + (entry[1] & 3)) & 1)))
            return dio_image_reader_damaged(reader,
                                            "a Huffman table is missing, as in a video's frame");
        for (size_t i = 0; i < file->components; i++)
            if (has_dc && file->frame.data[6 + 3 * i] == entry[0])
                file->scanned |= UINT32_C(1) << i;
    }
    file->coded_size += part.coded_size;
    return DIO_OK;
}

static bool starts_with(segment part, const char *label, size_t size)
{
    return part.size >= size && memcmp(part.data, label, size) == 0;
}

static dio_status read_segment(jpeg *file, segment part)
{
    if (part.kind == HUFFMAN_TABLES)
        return read_huffman_tables(file, part)
                   ? DIO_OK
                   : dio_image_reader_damaged(file->reader, "a Huffman table is invalid");
    if (part.kind <= SOF_LAST || part.kind == HIERARCHY || part.kind == SOF_JPEG_LS)
        return read_frame(file, part);
    if (part.kind == START_OF_SCAN)
        return read_scan(file, part);
    if (part.kind == QUANTIZATION_TABLES) {
        size_t at = 0;
        while (at < part.size)
            at += part.data[at] >> 4 ? 129 : 65;
        if (at != part.size)
            return dio_image_reader_damaged(file->reader, "a quantization table is invalid");
    }
    if (part.kind == NUMBER_OF_LINES && part.size == 2 && file->height == 0)
        file->height = dio_big_endian(part.data, 2);
    if (part.kind == APP_ADOBE && part.size >= 12 && starts_with(part, "Adobe", 5))
        file->adobe = true;
    if (part.kind == APP_EXIF && !file->exif && part.size >= 6 && starts_with(part, "Exif", 5)) {
        file->reader->orientation = dio_exif_orientation(part.data + 6, part.size - 6);
        file->exif = true;
    }
    return DIO_OK;
}

static dio_status check_whole(const jpeg *file)
{
    const dio_image_reader *reader = file->reader;
    if (file->width == 0 || file->height == 0)
        return dio_image_reader_damaged(reader, "it gives no width or height");
    const dio_status status =
        dio_image_check_size(reader->app, reader->name, file->width, file->height);
    if (status != DIO_OK)
        return status;
    /* Every block of 8x8 pixels takes at least one bit. */
    if (file->scanned + 1 != UINT32_C(1) << file->components ||
        file->coded_size < (size_t)file->width * file->height / 64 / 8)
        return dio_image_reader_damaged(reader, "it has too little data for an image of its size");
    return DIO_OK;
}

static dio_status check_segments(jpeg *file)
{
    for (segment part; next_segment(file, &part);) {
        if (part.kind == END_OF_IMAGE)
            return check_whole(file);
        const dio_status status = read_segment(file, part);
        if (status != DIO_OK)
            return status;
    }
    if (file->reader->head_only)
        return DIO_OK;
    return dio_image_reader_truncated(file->reader,
                                      file->scans ? "in its pixels" : "in its header");
}

static bool needed(uint8_t kind)
{
    return kind <= HUFFMAN_TABLES || kind == START_OF_SCAN || kind == QUANTIZATION_TABLES ||
           kind == RESTART_INTERVAL || kind == APP_JFIF || kind == APP_ADOBE;
}

/* Without metadata and stray bytes, and with the height in the frame header, wherever it was. */
static bool write_plain(jpeg *file, dio_plain *plain)
{
    dio_jpeg_scans scans = {.app = file->reader->app,
                            .frame = file->frame.data,
                            .progressive = file->frame.kind == SOF_PROGRESSIVE,
                            .width = file->width,
                            .height = file->height};
    bool sound = true;
    dio_plain_add(plain, file->reader->bytes, 2);
    if (file->components == MOST_COMPONENTS && !file->adobe)
        dio_plain_add(plain, ADOBE_CMYK, sizeof ADOBE_CMYK);
    file->at = 2;
    for (segment part; sound && next_segment(file, &part) && part.kind != END_OF_IMAGE;) {
        if (!needed(part.kind) || part.size == 0)
            continue;
        uint8_t *copy = plain->bytes + plain->size + 4;
        dio_plain_add(plain, part.data - 4, 4 + part.size);
        if (part.data == file->frame.data) {
            copy[1] = (uint8_t)(file->height >> 8);
            copy[2] = (uint8_t)file->height;
        } else if (part.kind == HUFFMAN_TABLES) {
            dio_jpeg_scans_define(&scans, part.data, part.size);
        } else if (part.kind == RESTART_INTERVAL && part.size == 2) {
            scans.restart_interval = dio_big_endian(part.data, 2);
        } else if (part.kind == START_OF_SCAN) {
            sound = dio_jpeg_scans_copy(&scans, part.data, part.data + part.size, part.coded_size,
                                        plain);
        }
    }
    dio_jpeg_scans_release(&scans);
    dio_plain_add(plain, (const uint8_t[]){0xff, END_OF_IMAGE}, 2);
    return sound;
}

dio_status dio_jpeg_read(dio_image_reader *reader)
{
    jpeg file = {.reader = reader, .at = 2};
    dio_status status = check_segments(&file);
    if (status != DIO_OK || reader->head_only)
        return status;
    dio_plain plain = {dio_memory_resize(reader->app, NULL, file.at + sizeof ADOBE_CMYK + 2, 1), 0};
    if (!plain.bytes)
        return DIO_ERR_MEMORY;
    /* What stb_image allocates for a JPEG follows from its size alone. */
    status =
        write_plain(&file, &plain) ? dio_stb_decode(reader, plain, UINT64_MAX) : DIO_ERR_MEMORY;
    dio_memory_free(reader->app, plain.bytes);
    return status;
}
