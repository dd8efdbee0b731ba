/* The tables behind unicode.h. unicode.py writes unicode_ranges.c. */
#ifndef DIO_GRAPHICS_UNICODE_RANGES_H
#define DIO_GRAPHICS_UNICODE_RANGES_H

#include <stddef.h>
#include <stdint.h>

/* An entry is a range's first code point, shifted left by 8, with a value in the low byte. Entries
 * are sorted, the first starts at 0, and each lasts until the next. */
typedef struct dio_unicode_ranges {
    const uint32_t *entries;
    size_t count;
} dio_unicode_ranges;

/* Set in an ASCII base that grows by one with each code point of its range. */
enum { DIO_UNICODE_ASCENDING = 0x80 };

extern const dio_unicode_ranges dio_unicode_classes;
extern const dio_unicode_ranges dio_unicode_ascii_bases;

#endif
