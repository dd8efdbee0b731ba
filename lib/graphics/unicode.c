#include "graphics/unicode.h"

#include "base/memory.h"
#include "graphics/unicode_ranges.h"

#include <diorama/text.h>

enum { LAST_CODE = 0x10ffff, FIRST_TONE = 0x1f3fb, LAST_TONE = 0x1f3ff };

/* Unicode's Emoji_Modifier_Base. */
static const struct {
    uint32_t first, last;
} tone_bases[] = {
    {0x261d, 0x261d},   {0x26f9, 0x26f9},   {0x270a, 0x270d},   {0x1f385, 0x1f385},
    {0x1f3c2, 0x1f3c4}, {0x1f3c7, 0x1f3c7}, {0x1f3ca, 0x1f3cc}, {0x1f442, 0x1f443},
    {0x1f446, 0x1f450}, {0x1f466, 0x1f478}, {0x1f47c, 0x1f47c}, {0x1f481, 0x1f483},
    {0x1f485, 0x1f487}, {0x1f48f, 0x1f48f}, {0x1f491, 0x1f491}, {0x1f4aa, 0x1f4aa},
    {0x1f574, 0x1f575}, {0x1f57a, 0x1f57a}, {0x1f590, 0x1f590}, {0x1f595, 0x1f596},
    {0x1f645, 0x1f647}, {0x1f64b, 0x1f64f}, {0x1f6a3, 0x1f6a3}, {0x1f6b4, 0x1f6b6},
    {0x1f6c0, 0x1f6c0}, {0x1f6cc, 0x1f6cc}, {0x1f90c, 0x1f90c}, {0x1f90f, 0x1f90f},
    {0x1f918, 0x1f91f}, {0x1f926, 0x1f926}, {0x1f930, 0x1f939}, {0x1f93c, 0x1f93e},
    {0x1f977, 0x1f977}, {0x1f9b5, 0x1f9b6}, {0x1f9b8, 0x1f9b9}, {0x1f9bb, 0x1f9bb},
    {0x1f9cd, 0x1f9cf}, {0x1f9d1, 0x1f9dd}, {0x1fac3, 0x1fac5}, {0x1faf0, 0x1faf8},
};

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

bool dio_unicode_is_tone_of(uint32_t code, uint32_t emoji)
{
    if (code < FIRST_TONE || code > LAST_TONE)
        return false;
    for (size_t i = 0; i < DIO_COUNT(tone_bases); i++)
        if (emoji >= tone_bases[i].first && emoji <= tone_bases[i].last)
            return true;
    return false;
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
