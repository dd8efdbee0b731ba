/* The way up that a camera recorded. */
#ifndef DIO_TEXTURE_EXIF_H
#define DIO_TEXTURE_EXIF_H

#include "texture/image.h"

/* From EXIF data that starts at its TIFF header: 1 to 8, and 1 if it is absent or damaged. */
int32_t dio_exif_orientation(const uint8_t *bytes, size_t size);
/* Replaces the image with an upright one. Out of memory, it stays as it was. */
bool dio_exif_turn_upright(dio_app *app, dio_image *image, int32_t orientation);

#endif
