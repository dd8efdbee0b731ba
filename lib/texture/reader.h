/* What the readers of the formats share. */
#ifndef DIO_TEXTURE_READER_H
#define DIO_TEXTURE_READER_H

#include "base/status.h"
#include "texture/image.h"

typedef struct dio_image_reader {
    dio_app *app;
    const char *name;
    const char *format; /* "PNG" */
    const uint8_t *bytes;
    size_t size;
    bool head_only;        /* more of the file follows these bytes */
    int32_t orientation;   /* as in EXIF, 1 to 8; a reader sets it if the file says */
    dio_image image;       /* the result */
    dio_timeline timeline; /* with the result, if the format has frames */
} dio_image_reader;

/* With head_only, each goes no further than the size of the image. */
dio_status dio_png_read(dio_image_reader *reader);
dio_status dio_jpeg_read(dio_image_reader *reader);
dio_status dio_bmp_read(dio_image_reader *reader);
dio_status dio_aseprite_read(dio_image_reader *reader);

static inline dio_status dio_image_reader_damaged(const dio_image_reader *reader, const char *fault)
{
    return DIO_ERROR(reader->app, DIO_ERR_FORMAT, "%s: a damaged %s: %s", reader->name,
                     reader->format, fault);
}

static inline dio_status dio_image_reader_truncated(const dio_image_reader *reader,
                                                    const char *place)
{
    return DIO_ERROR(reader->app, DIO_ERR_FORMAT, "%s: a truncated %s: it ends %s", reader->name,
                     reader->format, place);
}

/* For a valid file of a rare kind, such as "an arithmetic-coded JPEG". */
static inline dio_status dio_image_reader_unsupported(const dio_image_reader *reader,
                                                      const char *kind)
{
    return DIO_ERROR(reader->app, DIO_ERR_FORMAT,
                     "%s: %s, which is not supported; save it as an ordinary %s", reader->name,
                     kind, reader->format);
}

/* An unsigned number of 1 to 4 bytes, most significant first. */
static inline uint32_t dio_big_endian(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static inline uint32_t dio_little_endian(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

#endif
