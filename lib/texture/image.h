/* Decoding an image file, whose format is told by its content. */
#ifndef DIO_TEXTURE_IMAGE_H
#define DIO_TEXTURE_IMAGE_H

#include "asset/cache.h"
#include "texture/timeline.h"

#include <diorama/color.h>

typedef struct dio_image {
    dio_color *pixels; /* straight alpha, top row first; the app's memory */
    int32_t width, height;
} dio_image;

/* Refuses what the first bytes of a file already show to be foreign or too large. */
dio_status dio_image_check_head(dio_app *app, const dio_asset_bytes *head);
/* The image, upright, and its frames if it has any. A failure leaves both alone. */
dio_status dio_image_decode(dio_app *app, const dio_asset_bytes *file, dio_image *image,
                            dio_timeline *timeline);
/* Refuses an image beyond the limits. */
dio_status dio_image_check_size(dio_app *app, const char *name, int64_t width, int64_t height);

#endif
