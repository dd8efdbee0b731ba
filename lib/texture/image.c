#include "texture/image.h"

#include "base/memory.h"
#include "graphics/area.h"
#include "texture/exif.h"
#include "texture/reader.h"

#include <inttypes.h>
#include <string.h>

/* Twice the largest image at 16 bits a channel, uncompressed; and stb_image counts in int. */
enum { MOST_BYTES = 1 << 30 };

typedef struct signature {
    uint8_t offset, size;
    const char *bytes;
    const char *name;
    dio_status (*read)(dio_image_reader *reader); /* NULL for a format that is only named */
} signature;

#define AT(offset, bytes) offset, sizeof(bytes) - 1, bytes

static const signature SIGNATURES[] = {
    {AT(0, "\x89PNG"), "PNG", dio_png_read},
    {AT(0, "\xff\xd8"), "JPEG", dio_jpeg_read},
    {AT(0, "BM"), "BMP", dio_bmp_read},
    {AT(0, "GIF8"), "a GIF", NULL},
    {AT(8, "WEBP"), "a WebP image", NULL},
    {AT(0, "II*\0"), "a TIFF image", NULL},
    {AT(0, "MM\0*"), "a TIFF image", NULL},
    {AT(4, "ftypavi"), "an AVIF image", NULL},
    {AT(4, "ftyphei"), "a HEIC image", NULL},
    {AT(4, "ftypmif1"), "a HEIF image", NULL},
    {AT(4, "ftyp"), "an MP4 file", NULL},
    {AT(0, "\xff\x0a"), "a JPEG XL image", NULL},
    {AT(4, "JXL "), "a JPEG XL image", NULL},
    {AT(4, "jP  "), "a JPEG 2000 image", NULL},
    {AT(0, "\xff\x4f\xff\x51"), "a JPEG 2000 image", NULL},
    {AT(0, "8BPS"), "a Photoshop document", NULL},
    {AT(0, "gimp xcf"), "a GIMP document", NULL},
    {AT(4, "\xe0\xa5"), "an Aseprite document", NULL},
    {AT(0, "qoif"), "a QOI image", NULL},
    {AT(0, "DDS "), "a DDS texture", NULL},
    {AT(0, "\0\0\1\0"), "a Windows icon", NULL},
    {AT(0, "P3\n"), "a Netpbm image", NULL},
    {AT(0, "P5\n"), "a Netpbm image", NULL},
    {AT(0, "P6\n"), "a Netpbm image", NULL},
    {AT(0, "<svg"), "an SVG drawing", NULL},
    {AT(0, "<?xml"), "an SVG drawing or other XML", NULL},
    {AT(0, "<!DOCTYPE"), "a web page", NULL},
    {AT(0, "<!doctype"), "a web page", NULL},
    {AT(0, "<html"), "a web page", NULL},
    {AT(0, "%PDF"), "a PDF document", NULL},
    {AT(8, "WAVE"), "a WAV sound", NULL},
    {AT(0, "ID3"), "an MP3 sound", NULL},
    {AT(0, "\xff\xfb"), "an MP3 sound", NULL},
    {AT(0, "OggS"), "an Ogg sound", NULL},
    {AT(0, "PK\3\4"), "a ZIP archive", NULL},
    {AT(0, "\x1f\x8b"), "a gzip archive", NULL},
    {AT(0, "version https://git-lfs"), "a Git LFS pointer (run `git lfs pull`)", NULL},
};

/* A file that ends within the signature of a format that is read counts as that format. */
static bool matches(const signature *known, const dio_asset_bytes *file)
{
    if (file->size < (size_t)known->offset + known->size)
        return known->read && memcmp(file->bytes, known->bytes, file->size) == 0;
    return memcmp(file->bytes + known->offset, known->bytes, known->size) == 0;
}

static dio_status read_file(dio_app *app, const dio_asset_bytes *file, dio_image_reader *reader)
{
    const signature *known = NULL;
    for (size_t i = 0; i < DIO_COUNT(SIGNATURES) && !known; i++)
        if (matches(&SIGNATURES[i], file))
            known = &SIGNATURES[i];
    if (!known || !known->read)
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: %s; PNG, JPEG and BMP are supported", file->name,
                         known ? known->name : "not an image of a known kind");
    if (file->whole_size > MOST_BYTES)
        return DIO_ERROR(app, DIO_ERR_LIMIT, "%s: too large: an image file may have at most 1 GiB",
                         file->name);
    *reader = (dio_image_reader){.app = app,
                                 .name = file->name,
                                 .format = known->name,
                                 .bytes = file->bytes,
                                 .size = file->size,
                                 .head_only = file->size < file->whole_size,
                                 .orientation = 1};
    return known->read(reader);
}

dio_status dio_image_check_head(dio_app *app, const dio_asset_bytes *head)
{
    dio_image_reader reader;
    return read_file(app, head, &reader);
}

dio_status dio_image_decode(dio_app *app, const dio_asset_bytes *file, dio_image *image)
{
    dio_image_reader reader;
    const dio_status status = read_file(app, file, &reader);
    if (status != DIO_OK)
        return status;
    if (!dio_exif_turn_upright(app, &reader.image, reader.orientation)) {
        dio_memory_free(app, reader.image.pixels);
        return DIO_ERR_MEMORY;
    }
    *image = reader.image;
    return DIO_OK;
}

dio_status dio_image_check_size(dio_app *app, const char *name, int64_t width, int64_t height)
{
    if (width > DIO_MOST_SIDE || height > DIO_MOST_SIDE || width * height > DIO_MOST_PIXELS)
        return DIO_ERROR(app, DIO_ERR_LIMIT,
                         "%s: too large at %" PRId64 "x%" PRId64
                         "; the limit is 16384 pixels a side and 64 million in all",
                         name, width, height);
    return DIO_OK;
}
