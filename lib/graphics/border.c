/* Box borders. A cell's lines are a set of arms, so that borders which meet can be joined. */
#include "base/status.h"
#include "graphics/cell.h"
#include "graphics/text_cover.h"

#include <utf8proc.h>

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, ARM_SETS = 16 };

/* By kind of border and set of arms. A line that ends in a cell crosses all of it. */
static const uint16_t CODES[][ARM_SETS + 1] = {
    u"┼│││─┘┐┤─└┌├─┴┬┼", u"┼│││─╯╮┤─╰╭├─┴┬┼", u"╋┃┃┃━┛┓┫━┗┏┣━┻┳╋",
    u"╬║║║═╝╗╣═╚╔╠═╩╦╬", u"+|||-+++-+++-+++",
};

/* The arms of the line of that kind which a cell shows, or 0. */
static uint32_t arms_in(dio_text_grid *grid, dio_spot spot, dio_border border)
{
    dio_text_cover_resolve_cell(grid, spot.column, spot.row);
    const dio_text_glyph *glyph = dio_text_grid_at(grid, spot.column, spot.row);
    int32_t code = 0;
    if (glyph)
        utf8proc_iterate((const uint8_t *)glyph->text, -1, &code);
    /* Single and rounded borders differ only in their corners, and join each other. */
    const bool thin = border == DIO_BORDER_SINGLE || border == DIO_BORDER_ROUNDED;
    const uint16_t *other = CODES[thin ? DIO_BORDER_SINGLE + DIO_BORDER_ROUNDED - border : border];
    uint32_t arms = ARM_SETS - 1;
    while (arms > 0 && CODES[border][arms] != code && other[arms] != code)
        arms--;
    return arms;
}

static uint32_t arms_of(dio_area box, dio_spot spot)
{
    uint32_t arms = 0;
    if (spot.column == box.left || spot.column == box.right - 1)
        arms |= (spot.row > box.top ? UP : 0) | (spot.row < box.bottom - 1 ? DOWN : 0);
    if (spot.row == box.top || spot.row == box.bottom - 1)
        arms |= (spot.column > box.left ? LEFT : 0) | (spot.column < box.right - 1 ? RIGHT : 0);
    return arms;
}

void dio_draw_cell_border(dio_app *app, int32_t column, int32_t row, int32_t width, int32_t height,
                          dio_border border, const dio_cell_style *style)
{
    const dio_graphics *graphics = dio_cell_graphics(app, __func__, style);
    if (!graphics)
        return;
    if ((uint32_t)border > DIO_BORDER_ASCII) {
        dio_misuse_log(app, __func__, "%d is not a kind of border", (int)border);
        return;
    }
    const dio_area box = dio_cell_area(graphics, column, row, width, height);
    const dio_area shown = dio_area_intersect(box, graphics->cell_clip);
    const dio_text_block *block = dio_cell_begin(app, graphics->target, shown);
    if (!block)
        return;
    for (dio_spot spot = {0, shown.top}; spot.row < shown.bottom; spot.row++) {
        const bool across = spot.row == box.top || spot.row == box.bottom - 1;
        const int32_t step = across || width == 1 ? 1 : box.right - 1 - box.left;
        for (spot.column = across ? shown.left : box.left; spot.column < shown.right;
             spot.column += step) {
            if (spot.column < shown.left)
                continue;
            const uint32_t arms = arms_in(&graphics->target->text, spot, border);
            dio_cell_put(graphics, block, spot, CODES[border][arms | arms_of(box, spot)], style);
        }
    }
}
