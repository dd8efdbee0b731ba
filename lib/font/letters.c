/* Drawing text on the canvas in the font. */
#include "font/font.h"
#include "graphics/graphics.h"
#include "graphics/layout.h"
#include "graphics/view.h"

#include <diorama/graphics.h>

static float scale_of(const dio_letters_style *style)
{
    return style && style->scale > 1 ? (float)style->scale : 1;
}

dio_vec2 dio_letters_measure(const char *text, const dio_letters_style *style)
{
    int32_t widest = 0, lines = 0;
    for (const char *next = text && text[0] ? text : NULL; next; lines++) {
        const dio_line line = dio_layout_line(next, INT32_MAX);
        widest = dio_max(widest, line.width);
        next = line.next;
    }
    const float scale = scale_of(style);
    return dio_xy((float)widest * DIO_FONT_WIDTH * scale, (float)lines * DIO_FONT_HEIGHT * scale);
}

static void draw_bitmap(dio_app *app, const dio_font_bitmap *bitmap, dio_vec2 at, float scale,
                        dio_color color)
{
    for (int32_t y = 0; y < DIO_FONT_HEIGHT; y++)
        for (int32_t x = 0; x < DIO_FONT_WIDTH; x++)
            if (bitmap->rows[y] >> x & 1)
                dio_draw_rect(
                    app, (dio_rect){at.x + (float)x * scale, at.y + (float)y * scale, scale, scale},
                    color);
}

static void draw_line(dio_app *app, const dio_line *line, dio_vec2 at, float scale, dio_color color)
{
    const dio_rect visible = dio_graphics_visible(app);
    const float advance = DIO_FONT_WIDTH * scale;
    if (at.y > visible.y + visible.height || at.y + DIO_FONT_HEIGHT * scale < visible.y)
        return;
    for (const char *next = line->start; next < line->end;) {
        dio_text_glyph glyph = {0};
        next = dio_layout_glyph(next, &glyph);
        if (glyph.width > 0 && at.x + advance > visible.x && at.x < visible.x + visible.width) {
            const dio_font_bitmap bitmap = dio_font_character(glyph.text);
            draw_bitmap(app, &bitmap, at, scale, color);
        }
        at.x += advance * (float)glyph.width;
    }
}

/* The anchors run in three rows of three, so each axis moves by none, half or all of the size. */
static void draw_block(dio_app *app, const char *text, dio_vec2 at, dio_color color,
                       const dio_letters_style *style)
{
    const float scale = scale_of(style);
    const uint32_t across = (uint32_t)style->anchor % 3, down = (uint32_t)style->anchor / 3 % 3;
    float top = floorf(at.y + 0.5f - dio_letters_measure(text, style).y * (float)down / 2);
    for (const char *next = text; next;) {
        const dio_line line = dio_layout_line(next, INT32_MAX);
        const float width = (float)line.width * DIO_FONT_WIDTH * scale;
        draw_line(app, &line, dio_xy(floorf(at.x + 0.5f - width * (float)across / 2), top), scale,
                  color);
        top += DIO_FONT_HEIGHT * scale;
        next = line.next;
    }
}

void dio_draw_letters(dio_app *app, const char *text, dio_vec2 at, dio_color color,
                      const dio_letters_style *style)
{
    if (!dio_graphics_for_drawing(app, __func__) || !text)
        return;
    const dio_letters_style chosen = style ? *style : (dio_letters_style){0};
    const float scale = scale_of(style);
    if (chosen.shadow.a > 0)
        draw_block(app, text, dio_xy(at.x + scale, at.y + scale), chosen.shadow, &chosen);
    draw_block(app, text, at, color, &chosen);
}
