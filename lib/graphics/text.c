/* Measuring and drawing text. */
#include "base/memory.h"
#include "base/status.h"
#include "graphics/graphics.h"
#include "graphics/layout.h"

#include <stdarg.h>
#include <stdio.h>

static const dio_text_style PLAIN = {.anchor = DIO_ANCHOR_TOP_LEFT};

/* Enough from the start that a growing score does not allocate in mid-game. */
enum { FIRST_FORMATTED = 256 };

static bool is_valid(dio_app *app, const char *caller, const void *text,
                     const dio_text_style *style)
{
    if (!text)
        return DIO_MISUSE_IN(app, caller, false, "the text is NULL");
    if (style && (uint32_t)style->anchor > DIO_ANCHOR_BOTTOM_RIGHT)
        return DIO_MISUSE_IN(app, caller, false, "%d is not an anchor", (int)style->anchor);
    return true;
}

/* The widest line in cells. The slack lets a measured width, rounded to a float, hold its text. */
static int32_t line_limit(const dio_text_grid *grid, const dio_text_style *style)
{
    if (!(style->wrap > 0))
        return DIO_FAR;
    return dio_max(dio_floor_double((double)style->wrap * grid->columns / grid->width + 0.001), 1);
}

/* Only the width and height are set. */
static dio_text_block measure(const char *text, int32_t limit)
{
    dio_text_block block = {0};
    for (const char *rest = *text ? text : NULL; rest && block.height < DIO_FAR; block.height++) {
        const dio_line line = dio_layout_line(rest, limit);
        block.width = dio_max(block.width, line.width);
        rest = line.next;
    }
    return block;
}

static dio_vec2 size_of(const dio_graphics *graphics, const char *text, const dio_text_style *style)
{
    const dio_text_grid *grid = &graphics->canvas.text;
    const dio_text_block block = measure(text, line_limit(grid, style ? style : &PLAIN));
    return dio_text_grid_xy(grid, block.width, block.height);
}

dio_vec2 dio_text_measure(dio_app *app, const char *text, const dio_text_style *style)
{
    const dio_graphics *graphics = dio_graphics_of(app, __func__);
    if (!graphics || !is_valid(app, __func__, text, style))
        return dio_xy(0, 0);
    return size_of(graphics, text, style);
}

/* Gives each character of a text the look of the span that it starts in. */
typedef struct pen {
    const dio_text_span *next; /* the span that starts at `change` */
    const char *change;        /* NULL if the look never changes */
    dio_color color;
    const dio_text_style *style;
    dio_text_glyph glyph;
} pen;

static void set_look(pen *self, const dio_text_span *span)
{
    const dio_text_style *style = self->style;
    dio_text_glyph *glyph = &self->glyph;
    glyph->color = dio_pixel_word(span->color) ? span->color : self->color;
    glyph->background = dio_pixel_word(span->background) ? span->background : style->background;
    glyph->bold = span->bold || style->bold;
    glyph->underline = span->underline || style->underline;
    glyph->reverse = span->reverse || style->reverse;
}

static void put_line(const dio_graphics *graphics, dio_line line, pen *with)
{
    dio_text_glyph *glyph = &with->glyph;
    for (const char *text = line.start; text < line.end; glyph->column += glyph->width) {
        for (; with->change && text >= with->change; with->next++) {
            set_look(with, with->next);
            with->change += strlen(with->next->text);
        }
        text = dio_layout_glyph(text, glyph);
        if (glyph->width > 0 && (glyph->color.a > 0 || glyph->background.a > 0))
            dio_surface_put(graphics->target, glyph, graphics->cell_clip);
    }
}

/* The text is that of the spans, one after another, unless they are NULL. */
static void draw(dio_app *app, const char *text, const dio_text_span *spans, dio_vec2 at,
                 dio_color color, const dio_text_style *style)
{
    const dio_graphics *graphics = app->graphics;
    style = style ? style : &PLAIN;
    if (!*text || !dio_vec2_finite(at) || (!spans && color.a == 0 && style->background.a == 0))
        return;
    dio_text_grid *grid = &graphics->target->text;
    const int32_t limit = line_limit(grid, style);
    dio_text_block block = measure(text, limit);
    block.x = dio_round(at.x) + graphics->origin_x;
    block.y = dio_round(at.y) + graphics->origin_y;
    block.anchor = style->anchor;
    dio_text_grid_anchor(grid, &block);
    if (!dio_text_grid_begin(app, grid, block, strlen(text)))
        return;
    pen with = {.next = spans, .change = spans ? text : NULL, .color = color, .style = style};
    set_look(&with, &(dio_text_span){0});
    for (; text && with.glyph.row < block.height; with.glyph.row++) {
        const dio_line line = dio_layout_line(text, limit);
        with.glyph.column = (block.width - line.width) * ((int32_t)style->anchor % 3) / 2;
        put_line(graphics, line, &with);
        text = line.next;
    }
}

void dio_draw_text(dio_app *app, const char *text, dio_vec2 at, dio_color color,
                   const dio_text_style *style)
{
    if (dio_graphics_for_drawing(app, __func__) && is_valid(app, __func__, text, style))
        draw(app, text, NULL, at, color, style);
}

/* The spans' texts as one, which lasts until the next formatting; NULL if memory is short. */
static const char *join(dio_app *app, const dio_text_span *spans)
{
    dio_graphics *graphics = app->graphics;
    size_t needed = 1;
    for (const dio_text_span *span = spans; span->text; span++)
        needed += strlen(span->text);
    needed = needed < FIRST_FORMATTED ? FIRST_FORMATTED : needed;
    if (!DIO_RESERVE(app, graphics->formatted, graphics->formatted_capacity, needed))
        return NULL;
    char *end = graphics->formatted;
    *end = '\0';
    for (const dio_text_span *span = spans; span->text; span++)
        end = stpcpy(end, span->text);
    return graphics->formatted;
}

void dio_draw_spans(dio_app *app, const dio_text_span *spans, dio_vec2 at, dio_color color,
                    const dio_text_style *style)
{
    if (!dio_graphics_for_drawing(app, __func__) || !is_valid(app, __func__, spans, style))
        return;
    const char *text = join(app, spans);
    if (text)
        draw(app, text, spans, at, color, style);
}

dio_vec2 dio_spans_measure(dio_app *app, const dio_text_span *spans, const dio_text_style *style)
{
    const dio_graphics *graphics = dio_graphics_of(app, __func__);
    const char *text = graphics && is_valid(app, __func__, spans, style) ? join(app, spans) : NULL;
    return text ? size_of(graphics, text, style) : dio_xy(0, 0);
}

void dio_draw_textf(dio_app *app, dio_vec2 at, dio_color color, const dio_text_style *style,
                    const char *format, ...)
{
    dio_graphics *graphics = dio_graphics_for_drawing(app, __func__);
    if (!graphics || !is_valid(app, __func__, format, style))
        return;
    for (size_t needed = FIRST_FORMATTED;;) {
        if (!DIO_RESERVE(app, graphics->formatted, graphics->formatted_capacity, needed))
            return;
        va_list arguments;
        va_start(arguments, format);
        const int length =
            vsnprintf(graphics->formatted, graphics->formatted_capacity, format, arguments);
        va_end(arguments);
        if (length < 0) {
            dio_misuse_log(app, __func__, "the arguments cannot be formatted as \"%s\"", format);
            return;
        }
        needed = (size_t)length + 1;
        if (needed <= graphics->formatted_capacity) {
            draw(app, graphics->formatted, NULL, at, color, style);
            return;
        }
    }
}
