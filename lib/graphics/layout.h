/* UTF-8 to characters that a terminal can safely show, and those to lines. */
#ifndef DIO_GRAPHICS_LAYOUT_H
#define DIO_GRAPHICS_LAYOUT_H

#include <diorama/frame.h>

typedef struct dio_line {
    const char *start, *end; /* without the newline, or the spaces at which it was wrapped */
    const char *next;        /* NULL after the last line */
    int32_t width;           /* in cells */
} dio_line;

/* Sets the glyph's text and width from any number. The width is 0 for something invisible. */
void dio_layout_code(uint32_t code, dio_text_glyph *glyph);
/* Reads a character and its marks into the glyph's text and width, and returns what follows.
 * The text is not at a line's end. The width is 0 for something invisible. */
const char *dio_layout_glyph(const char *text, dio_text_glyph *glyph);
/* The line that starts here, at most `limit` cells wide unless its one character is wider. */
dio_line dio_layout_line(const char *text, int32_t limit);

#endif
