#include "texture/image.h"

#include "asset/signature.h"
#include "base/memory.h"
#include "graphics/area.h"
#include "texture/exif.h"
#include "texture/reader.h"

#include <inttypes.h>

/* Twice the largest image at 16 bits a channel, uncompressed; and stb_image counts in int. */
enum { MOST_BYTES = 1 << 30 };

typedef struct image_format {
    dio_format format;
    const char *name;
    dio_status (*read)(dio_image_reader *reader);
} image_format;

static const image_format FORMATS[] = {
    {DIO_FORMAT_PNG, "PNG", dio_png_read},
    {DIO_FORMAT_JPEG, "JPEG", dio_jpeg_read},
    {DIO_FORMAT_BMP, "BMP", dio_bmp_read},
    {DIO_FORMAT_ASEPRITE, "Aseprite document", dio_aseprite_read},
};

static dio_status read_file(dio_app *app, const dio_asset_bytes *file, dio_image_reader *reader)
{
    const dio_signature *signature = dio_signature_of(file);
    const image_format *known = NULL;
    for (size_t i = 0; signature && i < DIO_COUNT(FORMATS); i++)
        if (FORMATS[i].format == signature->format)
            known = &FORMATS[i];
    if (!known)
        return DIO_ERROR(app, DIO_ERR_FORMAT, "%s: %s; PNG, JPEG, BMP and Aseprite are supported",
                         file->name,
                         signature ? signature->description : "not an image of a known kind");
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

dio_status dio_image_decode(dio_app *app, const dio_asset_bytes *file, dio_image *image,
                            dio_timeline *timeline)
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
    *timeline = reader.timeline;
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
