/* Aseprite's blend modes, on pixels with straight alpha, rounded as Aseprite rounds them. */
#ifndef DIO_TEXTURE_BLEND_H
#define DIO_TEXTURE_BLEND_H

#include <diorama/color.h>

/* Those that are supported, with their numbers in a file. */
typedef enum dio_blend_mode {
    DIO_BLEND_NORMAL = 0,
    DIO_BLEND_MULTIPLY = 1,
    DIO_BLEND_SCREEN = 2,
    DIO_BLEND_OVERLAY = 3,
    DIO_BLEND_DARKEN = 4,
    DIO_BLEND_LIGHTEN = 5,
    DIO_BLEND_ADDITION = 16
} dio_blend_mode;

/* NULL if a file's number is a dio_blend_mode; otherwise the name of the mode that it is. */
const char *dio_blend_unsupported(uint32_t number);
dio_color dio_blend(dio_color below, dio_color above, dio_blend_mode mode, uint8_t opacity);

#endif
