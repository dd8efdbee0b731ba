/* What sprites and importers need of textures, beyond what games have. */
#ifndef DIO_TEXTURE_TEXTURE_H
#define DIO_TEXTURE_TEXTURE_H

#include "asset/cache.h"
#include "texture/timeline.h"

#include <diorama/texture.h>

/* The variant of a request in which every pixel of one colour is transparent. */
static inline uint32_t dio_texture_variant_without(dio_color color)
{
    return UINT32_C(1) << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

dio_status dio_texture_load_request(dio_app *app, const char *caller,
                                    const dio_asset_request *request, dio_texture *texture);
/* The frames that a loaded texture's file describes, or NULL if it is a still image. */
const dio_timeline *dio_texture_timeline(dio_app *app, dio_texture texture);

#endif
