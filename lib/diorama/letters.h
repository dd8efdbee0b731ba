/* Letters: text drawn in pixels from the built-in font, for titles and scores that are large. */
#ifndef DIORAMA_LETTERS_H
#define DIORAMA_LETTERS_H

#include <diorama/text.h>

DIO_BEGIN_DECLS

#define DIO_FONT_WIDTH 6 /* of a character's cell, in the font's pixels; a capital is 5 by 7 */
#define DIO_FONT_HEIGHT 12

/* How letters are drawn. Zero means the default, and so does a NULL style. */
typedef struct dio_letters_style {
    dio_anchor anchor;
    int32_t scale;    /* canvas pixels for each of the font's: 1 */
    dio_color shadow; /* one font pixel down and to the right; none */
} dio_letters_style;

/* One character of the built-in font. */
typedef struct dio_font_bitmap {
    uint8_t rows[DIO_FONT_HEIGHT]; /* from the top; the lowest bit is the leftmost pixel */
    bool fills_cell;               /* a line or block, which must touch its neighbours */
} dio_font_bitmap;

/* Draws UTF-8 text as pixels. */
DIO_API void dio_draw_letters(dio_app *app, const char *text, dio_vec2 at, dio_color color,
                              const dio_letters_style *style);
/* The size that letters would have, in canvas pixels. */
DIO_API dio_vec2 dio_letters_measure(const char *text, const dio_letters_style *style);
/* The font's picture of the first character of UTF-8 text, with its accents; or an empty box. */
DIO_API dio_font_bitmap dio_font_character(const char *text);

DIO_END_DECLS

#endif
