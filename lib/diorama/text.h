/* Text: real characters anchored on the canvas, laid out on the app's text grid. */
#ifndef DIORAMA_TEXT_H
#define DIORAMA_TEXT_H

#include <diorama/color.h>
#include <diorama/maths.h>

DIO_BEGIN_DECLS

/* The point of a block that lies at the given position. Its lines align to the same side. */
typedef enum dio_anchor {
    DIO_ANCHOR_TOP_LEFT = 0,
    DIO_ANCHOR_TOP = 1,
    DIO_ANCHOR_TOP_RIGHT = 2,
    DIO_ANCHOR_LEFT = 3,
    DIO_ANCHOR_CENTER = 4,
    DIO_ANCHOR_RIGHT = 5,
    DIO_ANCHOR_BOTTOM_LEFT = 6,
    DIO_ANCHOR_BOTTOM = 7,
    DIO_ANCHOR_BOTTOM_RIGHT = 8
} dio_anchor;

/* How text is drawn. Zero means the default, and so does a NULL style. */
typedef struct dio_text_style {
    dio_anchor anchor;
    float wrap; /* the widest line, in canvas pixels; 0 breaks only at newlines */
    bool bold;
    dio_color background; /* none */
    bool underline;
    bool reverse; /* the colour and the background change places */
} dio_text_style;

/* A piece of text with a look of its own, in a block of several. A list of these ends with {0}. */
typedef struct dio_text_span {
    const char *text;              /* UTF-8, with no markup */
    dio_color color, background;   /* all zero for the block's */
    bool bold, underline, reverse; /* besides the block's */
} dio_text_span;

/* Draws UTF-8 text. */
DIO_API void dio_draw_text(dio_app *app, const char *text, dio_vec2 at, dio_color color,
                           const dio_text_style *style);
/* Draws UTF-8 text that is formatted as by printf(). */
DIO_API void dio_draw_textf(dio_app *app, dio_vec2 at, dio_color color, const dio_text_style *style,
                            const char *format, ...) DIO_PRINTF(5, 6);
/* The size that text would have, in canvas pixels. */
DIO_API dio_vec2 dio_text_measure(dio_app *app, const char *text, const dio_text_style *style);
/* Draws pieces of text of several colours as one block, which wraps and aligns as a whole. */
DIO_API void dio_draw_spans(dio_app *app, const dio_text_span *spans, dio_vec2 at, dio_color color,
                            const dio_text_style *style);
/* The size that a block of spans would have, in canvas pixels. */
DIO_API dio_vec2 dio_spans_measure(dio_app *app, const dio_text_span *spans,
                                   const dio_text_style *style);
/* The cells that a code point takes: 1, 2 if it is wide, or 0 if it is combining or invisible. */
DIO_API int32_t dio_character_width(uint32_t code);

DIO_END_DECLS

#endif
