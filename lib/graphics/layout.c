#include "graphics/layout.h"

#include "base/number.h"
#include "graphics/unicode.h"

#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xfffd, DOTTED_CIRCLE = 0x25cc };

/* A byte that starts no valid sequence is one replacement character. */
static const char *decode(const char *text, int32_t *code)
{
    const utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), code);
    if (length > 0)
        return text + length;
    *code = REPLACEMENT;
    return text + 1;
}

/* Marks beyond the glyph's room are dropped. */
static void append(dio_text_glyph *glyph, int32_t code)
{
    uint8_t bytes[4];
    const size_t length = (size_t)utf8proc_encode_char(code, bytes);
    const size_t used = strlen(glyph->text);
    if (used + length < sizeof glyph->text)
        memcpy(glyph->text + used, bytes, length);
}

/* `base` is the character that they follow. A skin tone joins it as a mark does, and widens it. */
static const char *read_marks(const char *text, int32_t base, dio_text_glyph *glyph)
{
    while ((uint8_t)*text >= 0x80) {
        int32_t code = 0;
        const char *after = decode(text, &code);
        const dio_unicode_class kind = dio_unicode_class_of((uint32_t)code);
        const bool tone = dio_unicode_is_tone_of((uint32_t)code, (uint32_t)base);
        if (kind == DIO_UNICODE_MARK || tone) {
            append(glyph, code);
            glyph->width = tone ? 2 : glyph->width;
            base = 0;
        } else if (kind != DIO_UNICODE_INVISIBLE) {
            break;
        }
        text = after;
    }
    return text;
}

void dio_layout_code(uint32_t code, dio_text_glyph *glyph)
{
    memset(glyph->text, 0, sizeof glyph->text);
    glyph->width = 1;
    switch (dio_unicode_is_common(code) ? DIO_UNICODE_NARROW : dio_unicode_class_of(code)) {
    case DIO_UNICODE_NARROW:
        utf8proc_encode_char((int32_t)code, (uint8_t *)glyph->text);
        break;
    case DIO_UNICODE_WIDE:
        append(glyph, (int32_t)code);
        glyph->width = 2;
        break;
    case DIO_UNICODE_MARK:
        append(glyph, DOTTED_CIRCLE);
        append(glyph, (int32_t)code);
        break;
    case DIO_UNICODE_UNSAFE:
        append(glyph, REPLACEMENT);
        break;
    case DIO_UNICODE_INVISIBLE:
        glyph->width = 0;
        break;
    }
}

const char *dio_layout_glyph(const char *text, dio_text_glyph *glyph)
{
    if ((uint8_t)*text >= ' ' && (uint8_t)*text <= '~') {
        memset(glyph->text, 0, sizeof glyph->text);
        glyph->width = 1;
        glyph->text[0] = *text;
        return read_marks(text + 1, 0, glyph);
    }
    int32_t code = 0;
    const char *after = decode(text, &code);
    dio_layout_code((uint32_t)code, glyph);
    return glyph->width > 0 ? read_marks(after, code, glyph) : after;
}

static size_t newline_length(const char *text)
{
    if (text[0] == '\r' && text[1] == '\n')
        return 2;
    return text[0] == '\n';
}

/* The spaces at a break vanish, and so does a newline that they run into. */
static dio_line wrap(dio_line line)
{
    line.next = line.end + strspn(line.end, " ");
    line.next = *line.next ? line.next + newline_length(line.next) : NULL;
    return line;
}

dio_line dio_layout_line(const char *text, int32_t limit)
{
    dio_line line = {.start = text, .end = text};
    dio_line fitting = line; /* up to the last place where the line may break */
    bool after_space = true, may_break = false;
    while (*line.end && newline_length(line.end) == 0) {
        dio_text_glyph glyph;
        const char *after = dio_layout_glyph(line.end, &glyph);
        const bool space = glyph.text[0] == ' ';
        /* Scripts of wide characters have no spaces, and break anywhere. */
        if (!after_space && (space || may_break || glyph.width == 2))
            fitting = line;
        if (line.width > 0 && glyph.width > 0 && line.width + glyph.width > limit)
            return wrap(fitting.width > 0 ? fitting : line);
        may_break = glyph.width == 2 || (glyph.text[0] == '-' && !after_space);
        after_space = space;
        line.width += glyph.width;
        line.end = after;
    }
    line.next = *line.end ? line.end + newline_length(line.end) : NULL;
    return line;
}
