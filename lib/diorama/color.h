/* Colours: sRGB bytes with straight alpha, where 255 is opaque. */
#ifndef DIORAMA_COLOR_H
#define DIORAMA_COLOR_H

#include <diorama/core.h>

typedef struct dio_color {
    uint8_t r, g, b, a;
} dio_color;

/* An opaque colour as an initializer, for static tables. */
/* clang-format off */
#define DIO_RGB(r, g, b) {r, g, b, 255}
/* clang-format on */

/* Makes a colour. */
static inline dio_color dio_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a)
{
    const dio_color color = {r, g, b, a};
    return color;
}

/* Makes an opaque colour. */
static inline dio_color dio_rgb(uint8_t r, uint8_t g, uint8_t b)
{
    return dio_rgba(r, g, b, 255);
}

#endif
