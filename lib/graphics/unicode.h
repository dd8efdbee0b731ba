/* Properties of characters, fixed at Unicode 15.0 so that traces hold on every system. */
#ifndef DIO_GRAPHICS_UNICODE_H
#define DIO_GRAPHICS_UNICODE_H

#include <stdbool.h>
#include <stdint.h>

/* The values are those in unicode_ranges.c. */
typedef enum dio_unicode_class {
    DIO_UNICODE_NARROW = 0,    /* takes one cell */
    DIO_UNICODE_WIDE = 1,      /* takes two */
    DIO_UNICODE_MARK = 2,      /* joins the character before it */
    DIO_UNICODE_INVISIBLE = 3, /* left out: terminals disagree on its neighbours' width */
    DIO_UNICODE_UNSAFE = 4     /* replaced by U+FFFD; so is any number that is no character */
} dio_unicode_class;

dio_unicode_class dio_unicode_class_of(uint32_t code);
/* Whether a code point is one of the five skin tones, and this emoji can take it. */
bool dio_unicode_is_tone_of(uint32_t code, uint32_t emoji);
/* The printable ASCII character that starts the compatibility decomposition, or 0. */
uint32_t dio_unicode_ascii_base(uint32_t code);

/* A quick test for the commonest narrow characters: Latin, boxes, blocks and shapes. */
static inline bool dio_unicode_is_common(uint32_t code)
{
    return code - 0x20 <= 0x7e - 0x20 || code - 0x2500 <= 0x25fc - 0x2500 ||
           (code - 0xa0 <= 0x2ff - 0xa0 && code != 0xad);
}

#endif
