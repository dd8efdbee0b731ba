#include "graphics/layout.h"

#include "base/number.h"

#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xfffd, DOTTED_CIRCLE = 0x25cc };

typedef enum role {
    ROLE_BASE,      /* takes a cell or two */
    ROLE_MARK,      /* joins the character before it */
    ROLE_INVISIBLE, /* left out: terminals disagree on what these do to their neighbours' width */
    ROLE_UNSAFE     /* replaced */
} role;

static bool sets_direction(int32_t code)
{
    return code == 0x061c || code == 0x200e || code == 0x200f ||
           (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

static role role_of(int32_t code)
{
    if ((code >= 0xfe00 && code <= 0xfe0f) || (code >= 0xe0100 && code <= 0xe01ef))
        return ROLE_INVISIBLE; /* variation selectors */
    if ((code >= 0x1160 && code <= 0x11ff) || (code >= 0xd7b0 && code <= 0xd7fb))
        return ROLE_MARK; /* the vowels and final consonants of decomposed Hangul */
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_ME:
        return ROLE_MARK;
    case UTF8PROC_CATEGORY_CF:
        return sets_direction(code) ? ROLE_UNSAFE : ROLE_INVISIBLE;
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return ROLE_UNSAFE;
    default:
        return ROLE_BASE;
    }
}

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

static const char *read_marks(const char *text, dio_text_glyph *glyph)
{
    while ((uint8_t)*text >= 0x80) {
        int32_t code = 0;
        const char *after = decode(text, &code);
        const role kind = role_of(code);
        if (kind == ROLE_MARK)
            append(glyph, code);
        else if (kind != ROLE_INVISIBLE)
            break;
        text = after;
    }
    return text;
}

const char *dio_layout_glyph(const char *text, dio_text_glyph *glyph)
{
    memset(glyph->text, 0, sizeof glyph->text);
    glyph->width = 1;
    if ((uint8_t)*text >= ' ' && (uint8_t)*text <= '~') {
        glyph->text[0] = *text;
        return read_marks(text + 1, glyph);
    }
    int32_t code = 0;
    const char *after = decode(text, &code);
    switch (role_of(code)) {
    case ROLE_BASE:
        append(glyph, code);
        glyph->width = utf8proc_charwidth(code) == 2 ? 2 : 1;
        break;
    case ROLE_MARK:
        append(glyph, DOTTED_CIRCLE);
        append(glyph, code);
        break;
    case ROLE_UNSAFE:
        append(glyph, REPLACEMENT);
        break;
    case ROLE_INVISIBLE:
        glyph->width = 0;
        return after;
    }
    return read_marks(after, glyph);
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
