/* Telling a file's format by its first bytes. */
#ifndef DIO_ASSET_SIGNATURE_H
#define DIO_ASSET_SIGNATURE_H

#include "asset/cache.h"

/* The formats that some loader reads. */
typedef enum dio_format {
    DIO_FORMAT_OTHER,
    DIO_FORMAT_PNG,
    DIO_FORMAT_JPEG,
    DIO_FORMAT_BMP,
    DIO_FORMAT_ASEPRITE,
    DIO_FORMAT_WAV,
    DIO_FORMAT_MP3,
    DIO_FORMAT_OGG,
    DIO_FORMAT_FLAC
} dio_format;

typedef struct dio_signature {
    dio_format format;
    uint8_t offset, size;
    const char *bytes;
    const char *description; /* for messages: "a GIF" */
} dio_signature;

/* NULL if the format is unknown. A file that ends inside an image's signature is that image. */
const dio_signature *dio_signature_of(const dio_asset_bytes *file);

#endif
