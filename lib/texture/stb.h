/* stb_image, which does the decompressing of PNG and JPEG.
 *
 * It trusts its input too far, and refuses some harmless oddities. So it never sees a game's file:
 * each reader checks the structure, and writes out a plain copy that has only what is needed. */
#ifndef DIO_TEXTURE_STB_H
#define DIO_TEXTURE_STB_H

#include "texture/reader.h"

#include <string.h>

/* A copy being written, into room that is known to be enough. */
typedef struct dio_plain {
    uint8_t *bytes;
    size_t size;
} dio_plain;

static inline void dio_plain_add(dio_plain *plain, const void *bytes, size_t size)
{
    memcpy(plain->bytes + plain->size, bytes, size);
    plain->size += size;
}

/* Sets the reader's image. A file that asks for a block above `most_bytes` is damaged. */
dio_status dio_stb_decode(dio_image_reader *reader, dio_plain plain, uint64_t most_bytes);

#endif
