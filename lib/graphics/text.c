/* Measuring and drawing text. */
#include "base/memory.h"
#include "base/status.h"
#include "graphics/graphics.h"
#include "graphics/layout.h"

#include <stdarg.h>
#include <stdio.h>

static const dio_text_style PLAIN = {DIO_ANCHOR_TOP_LEFT, 0, false, {0, 0, 0, 0}};

static bool is_valid(dio_app *app, const char *caller, const char *text,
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

dio_vec2 dio_text_measure(dio_app *app, const char *text, const dio_text_style *style)
{
    const dio_graphics *graphics = dio_graphics_of(app, __func__);
    if (!graphics || !is_valid(app, __func__, text, style))
        return dio_xy(0, 0);
    const dio_text_grid *grid = &graphics->canvas.text;
    const dio_text_block block = measure(text, line_limit(grid, style ? style : &PLAIN));
    return dio_xy((float)((double)block.width * grid->width / grid->columns),
                  (float)((double)block.height * grid->height / grid->rows));
}

/* `glyph` has the line's colours and first cell. */
static void put_line(const dio_graphics *graphics, dio_line line, dio_text_glyph glyph)
{
    for (const char *text = line.start; text < line.end; glyph.column += glyph.width) {
        text = dio_layout_glyph(text, &glyph);
        if (glyph.width > 0)
            dio_text_grid_put(&graphics->target->text, &glyph, graphics->clip);
    }
}

static void draw(dio_app *app, const char *text, dio_vec2 at, dio_color color,
                 const dio_text_style *style)
{
    const dio_graphics *graphics = app->graphics;
    if (!*text || !dio_vec2_finite(at) || (color.a == 0 && style->background.a == 0))
        return;
    dio_text_grid *grid = &graphics->target->text;
    const int32_t limit = line_limit(grid, style);
    dio_text_block block = measure(text, limit);
    block.x = dio_round(at.x) + graphics->origin_x;
    block.y = dio_round(at.y) + graphics->origin_y;
    block.anchor = style->anchor;
    if (!dio_text_grid_begin(app, grid, block, strlen(text)))
        return;
    dio_text_glyph glyph = {.bold = style->bold, .color = color, .background = style->background};
    for (; text && glyph.row < block.height; glyph.row++) {
        const dio_line line = dio_layout_line(text, limit);
        glyph.column = (block.width - line.width) * ((int32_t)style->anchor % 3) / 2;
        put_line(graphics, line, glyph);
        text = line.next;
    }
}

void dio_draw_text(dio_app *app, const char *text, dio_vec2 at, dio_color color,
                   const dio_text_style *style)
{
    if (dio_graphics_for_drawing(app, __func__) && is_valid(app, __func__, text, style))
        draw(app, text, at, color, style ? style : &PLAIN);
}

void dio_draw_textf(dio_app *app, dio_vec2 at, dio_color color, const dio_text_style *style,
                    const char *format, ...)
{
    dio_graphics *graphics = dio_graphics_for_drawing(app, __func__);
    if (!graphics || !is_valid(app, __func__, format, style))
        return;
    /* Enough from the start that a growing score does not allocate in mid-game. */
    for (size_t needed = 256;;) {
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
            draw(app, graphics->formatted, at, color, style ? style : &PLAIN);
            return;
        }
    }
}
