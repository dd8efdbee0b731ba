#include "graphics/unicode.h"

#include "graphics/unicode_ranges.h"

#include <diorama/text.h>

enum { LAST_CODE = 0x10ffff };

/* The entry whose range holds the code. Numbers past Unicode count as its last, a noncharacter. */
static uint32_t find_entry(const dio_unicode_ranges *ranges, uint32_t code)
{
    const uint32_t key = (code < LAST_CODE ? code : LAST_CODE) << 8 | 0xff;
    const uint32_t *entry = ranges->entries;
    for (size_t count = ranges->count; count > 1; count -= count / 2)
        entry = entry[count / 2] <= key ? entry + count / 2 : entry;
    return *entry;
}

dio_unicode_class dio_unicode_class_of(uint32_t code)
{
    return (dio_unicode_class)(find_entry(&dio_unicode_classes, code) & 0xff);
}

uint32_t dio_unicode_ascii_base(uint32_t code)
{
    const uint32_t entry = find_entry(&dio_unicode_ascii_bases, code);
    const uint32_t base = entry & 0x7f;
    return entry & DIO_UNICODE_ASCENDING ? base + code - (entry >> 8) : base;
}

int32_t dio_character_width(uint32_t code)
{
    const dio_unicode_class kind = dio_unicode_class_of(code);
    if (kind == DIO_UNICODE_MARK || kind == DIO_UNICODE_INVISIBLE)
        return 0;
    return kind == DIO_UNICODE_WIDE ? 2 : 1;
}
