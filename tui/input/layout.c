#include "tui/input/layout.h"

#include "replay/text/stroke.h"

#include <string.h>
#include <utf8proc.h>

/* Small letters, and the keys of a US keyboard that are in their places. */
static const struct alphabet {
    const char *letters, *keys;
} alphabets[] = {
    {"ёйцукенгшщзхъ", "`qwertyuiop[]"}, /* Russian */
    {"фывапролджэ", "asdfghjkl;'"},
    {"ячсмитьбю", "zxcvbnm,."},
    {"іїєґў", "s]'\\o"},        /* what Ukrainian and Belarusian add */
    {"ςερτυθιοπ", "wertyuiop"}, /* Greek */
    {"ασδφγηξκλ", "asdfghjkl"},
    {"ζχψωβνμ", "zxcvbnm"},
    {"άέήίόύώϊϋΐΰ", "aehioyviyiy"}, /* after a dead key */
};

/* Alphabets that run from the right go by code point, since editors would reorder their letters. A
 * space stands for a letter that has no key of its own. */
static const struct block {
    int32_t first;
    const char *keys;
} blocks[] = {
    {0x5d0, "tcdsvuzjyhlfkonibxg;p.mera,"},                /* Hebrew */
    {0x621, "x  c zhfmje[po]`v.sawq'/uy      tr;glki,nd"}, /* Arabic */
};

static dio_key key_of_letter(int32_t letter)
{
    for (size_t i = 0; i < sizeof alphabets / sizeof *alphabets; i++) {
        const utf8proc_uint8_t *next = (const utf8proc_uint8_t *)alphabets[i].letters;
        for (const char *key = alphabets[i].keys; *key; key++) {
            utf8proc_int32_t known = 0;
            next += utf8proc_iterate(next, -1, &known);
            if (known == letter)
                return (dio_key)*key;
        }
    }
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        const size_t index = (size_t)(letter - blocks[i].first);
        if (index < strlen(blocks[i].keys) && blocks[i].keys[index] != ' ')
            return (dio_key)blocks[i].keys[index];
    }
    return DIO_KEY_NONE;
}

dio_layout_place dio_layout_find(int32_t code)
{
    if (code < 0x80) {
        const dio_signal stroke = dio_stroke_typing((uint32_t)code);
        return (dio_layout_place){stroke.key, stroke.modifiers != 0};
    }
    const int32_t small = utf8proc_tolower(code);
    return (dio_layout_place){key_of_letter(small), small != code};
}
