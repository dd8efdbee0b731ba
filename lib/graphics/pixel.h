/* Arithmetic on one pixel. Everything that is drawn, or drawn on, has premultiplied alpha. */
#ifndef DIO_GRAPHICS_PIXEL_H
#define DIO_GRAPHICS_PIXEL_H

#include <diorama/color.h>

#include <string.h>

_Static_assert(sizeof(dio_color) == sizeof(uint32_t), "a pixel is moved about as one word");

/* Every other byte of a pixel's word: room to multiply two channels at once. */
#define DIO_PIXEL_LANES UINT32_C(0x00ff00ff)

/* In the machine's byte order, so only for what treats the four channels alike. */
static inline uint32_t dio_pixel_word(dio_color pixel)
{
    uint32_t word = 0;
    memcpy(&word, &pixel, sizeof word);
    return word;
}

static inline dio_color dio_pixel_of_word(uint32_t word)
{
    dio_color pixel;
    memcpy(&pixel, &word, sizeof pixel);
    return pixel;
}

/* a * b / 255, to the nearest. */
static inline uint8_t dio_channel_scale(uint32_t a, uint32_t b)
{
    return (uint8_t)(((a * b + 128) * 257) >> 16);
}

/* Divides both lanes by 255, to the nearest. */
static inline uint32_t dio_lanes_divide(uint32_t lanes)
{
    lanes += UINT32_C(0x00800080);
    return ((lanes + ((lanes >> 8) & DIO_PIXEL_LANES)) >> 8) & DIO_PIXEL_LANES;
}

static inline dio_color dio_pixel_multiply(dio_color a, dio_color b)
{
    return dio_rgba(dio_channel_scale(a.r, b.r), dio_channel_scale(a.g, b.g),
                    dio_channel_scale(a.b, b.b), dio_channel_scale(a.a, b.a));
}

static inline dio_color dio_pixel_premultiply(dio_color straight)
{
    return dio_pixel_multiply(straight, dio_rgb(straight.a, straight.a, straight.a));
}

/* No channel of `above` exceeds its alpha, so no sum carries into the next channel. */
static inline dio_color dio_pixel_over(dio_color above, dio_color below)
{
    const uint32_t word = dio_pixel_word(below);
    const uint32_t rest = 255U - above.a;
    const uint32_t even = dio_lanes_divide((word & DIO_PIXEL_LANES) * rest);
    const uint32_t odd = dio_lanes_divide(((word >> 8) & DIO_PIXEL_LANES) * rest);
    return dio_pixel_of_word(dio_pixel_word(above) + (even | odd << 8));
}

#endif
