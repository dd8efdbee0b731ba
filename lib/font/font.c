/* A character's picture, from a shape that the font has and the accents on it. */
#include "font/font.h"

#include "base/memory.h"
#include "graphics/layout.h"

#include <utf8proc.h>

/* Latin up to here is old enough for every utf8proc to decompose it alike. */
enum { LAST_COMPOSED = 0x17f, DOTLESS_I = 0x131, MISSING = 0xfffd };

static const struct accent {
    uint16_t code;
    uint8_t rows[2];
    bool below;
} ACCENTS[] = {
    {0x300, {0x02, 0x04}, false}, /* grave */
    {0x301, {0x08, 0x04}, false}, /* acute */
    {0x302, {0x04, 0x0a}, false}, /* circumflex */
    {0x303, {0x16, 0x09}, false}, /* tilde */
    {0x304, {0x00, 0x0e}, false}, /* macron */
    {0x306, {0x11, 0x0e}, false}, /* breve */
    {0x307, {0x00, 0x04}, false}, /* dot */
    {0x308, {0x00, 0x0a}, false}, /* diaeresis */
    {0x30a, {0x0e, 0x0a}, false}, /* ring */
    {0x30b, {0x14, 0x0a}, false}, /* double acute */
    {0x30c, {0x0a, 0x04}, false}, /* caron */
    {0x327, {0x04, 0x06}, true},  /* cedilla */
    {0x328, {0x08, 0x18}, true},  /* ogonek */
};

static uint32_t look_alike(uint32_t code)
{
    static const uint16_t pairs[][2] = {
        {0xa0, ' '},    {0xad, '-'},      {0x110, 0xd0},    {0x2013, '-'},    {0x2014, '-'},
        {0x2018, '\''}, {0x2019, '\''},   {0x201c, '"'},    {0x201d, '"'},    {0x2212, '-'},
        {0x2219, 0xb7}, {0x25ba, 0x25b6}, {0x25c4, 0x25c0}, {0x25c6, 0x2666}, {0x2764, 0x2665},
    };
    for (size_t i = 0; i < DIO_COUNT(pairs); i++)
        if (pairs[i][0] == code)
            return pairs[i][1];
    return code;
}

static const struct accent *find_accent(int32_t code)
{
    for (size_t i = 0; i < DIO_COUNT(ACCENTS); i++)
        if (ACCENTS[i].code == code)
            return &ACCENTS[i];
    return NULL;
}

static void add_accent(const struct accent *accent, dio_font_bitmap *bitmap)
{
    const bool tall = bitmap->rows[DIO_FONT_CAPITAL_TOP] != 0;
    const size_t top = accent->below ? DIO_FONT_BELOW_LINE
                                     : (tall ? DIO_FONT_CAPITAL_TOP : DIO_FONT_SMALL_TOP) - 3U;
    bitmap->rows[top] |= accent->rows[0];
    bitmap->rows[top + 1] |= accent->rows[1];
}

dio_font_bitmap dio_font_character(const char *text)
{
    dio_font_bitmap bitmap = {0};
    dio_text_glyph glyph = {0};
    if (!text || (uint8_t)text[0] <= ' ')
        return bitmap;
    dio_layout_glyph(text, &glyph);
    utf8proc_int32_t parts[2] = {0};
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)glyph.text;
    const utf8proc_ssize_t size = utf8proc_iterate(bytes, -1, &parts[0]);
    if (size > 0)
        utf8proc_iterate(bytes + size, -1, &parts[1]);
    if (parts[0] >= 0xc0 && parts[0] <= LAST_COMPOSED)
        utf8proc_decompose_char(parts[0], parts, 2, UTF8PROC_DECOMPOSE, NULL);
    const struct accent *accent = find_accent(parts[1]);
    const uint32_t code =
        parts[0] == 'i' && accent && !accent->below ? DOTLESS_I : look_alike((uint32_t)parts[0]);
    if (code > ' ' && !dio_font_cell_shape(code, &bitmap) && !dio_font_letter(code, &bitmap))
        dio_font_letter(MISSING, &bitmap);
    if (accent)
        add_accent(accent, &bitmap);
    return bitmap;
}
