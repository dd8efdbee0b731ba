#include "graphics/cell.h"

#include "base/status.h"
#include "graphics/layout.h"
#include "graphics/unicode.h"

#include <utf8proc.h>

dio_graphics *dio_cell_graphics(dio_app *app, const char *caller, const dio_cell_style *style)
{
    dio_graphics *graphics = dio_graphics_for_drawing(app, caller);
    if (graphics && !style)
        dio_misuse_log(app, caller, "the style is NULL");
    return graphics && style && (style->ink.a > 0 || style->paper.a > 0) ? graphics : NULL;
}

static int32_t limit(int64_t cell)
{
    return cell < -DIO_FAR ? -DIO_FAR : cell > DIO_FAR ? DIO_FAR : (int32_t)cell;
}

dio_area dio_cell_area(const dio_graphics *graphics, int32_t column, int32_t row, int32_t width,
                       int32_t height)
{
    const int64_t left = (int64_t)column + graphics->cell_origin.column;
    const int64_t top = (int64_t)row + graphics->cell_origin.row;
    return (dio_area){limit(left), limit(top), limit(left + width), limit(top + height)};
}

/* An exact grid has no use for anchors, so its cells share one block. On a scaled one, each call's
 * cells keep their place on the picture. */
static bool begin_block(dio_app *app, dio_text_grid *grid, dio_area cells, size_t count)
{
    if (grid->exact)
        cells = (dio_area){0, 0, grid->columns, grid->rows};
    const dio_vec2 corner = dio_text_grid_xy(grid, cells.left, cells.top);
    const dio_text_block block = {.x = dio_round(corner.x),
                                  .y = dio_round(corner.y),
                                  .column = cells.left,
                                  .row = cells.top,
                                  .width = cells.right - cells.left,
                                  .height = cells.bottom - cells.top};
    if (!dio_text_grid_begin(app, grid, block, count))
        return false;
    grid->keeps_paper = true;
    grid->whole_block = grid->exact;
    return true;
}

static inline bool newest_block_takes(const dio_text_grid *grid, size_t count)
{
    return grid->whole_block && count <= grid->list.glyph_capacity - grid->list.glyph_count &&
           grid->touched_count == 0;
}

const dio_text_block *dio_cell_begin(dio_app *app, dio_surface *surface, dio_area cells)
{
    dio_text_grid *grid = &surface->text;
    if (dio_area_empty(cells))
        return NULL;
    const size_t count = (size_t)(cells.right - cells.left) * (size_t)(cells.bottom - cells.top);
    if (!newest_block_takes(grid, count) && !begin_block(app, grid, cells, count))
        return NULL;
    return &grid->list.blocks[grid->list.block_count - 1];
}

static inline void set_look(dio_text_glyph *glyph, const dio_cell_style *style)
{
    glyph->color = style->ink;
    glyph->background = style->paper;
    glyph->bold = style->bold;
    glyph->underline = style->underline;
    glyph->reverse = style->reverse;
}

/* A cell always has a character: a space stands for 0, and for what is invisible. */
static dio_text_glyph make_glyph(uint32_t code, const dio_cell_style *style)
{
    dio_text_glyph glyph = {0};
    set_look(&glyph, style);
    dio_layout_code(code, &glyph);
    if (code == 0 || glyph.width == 0)
        dio_layout_code(' ', &glyph);
    return glyph;
}

void dio_cell_put(const dio_graphics *graphics, const dio_text_block *block, dio_spot spot,
                  uint32_t code, const dio_cell_style *style)
{
    dio_text_glyph glyph = make_glyph(code, style);
    glyph.column = spot.column - block->column;
    glyph.row = spot.row - block->row;
    dio_surface_put(graphics->target, &glyph, graphics->cell_clip);
}

static void draw_any(dio_app *app, const dio_graphics *graphics, int32_t column, int32_t row,
                     uint32_t code, const dio_cell_style *style)
{
    dio_text_glyph glyph = make_glyph(code, style);
    const dio_area wanted = dio_cell_area(graphics, column, row, glyph.width, 1);
    const dio_area cells = dio_area_intersect(wanted, graphics->cell_clip);
    const dio_text_block *block = dio_cell_begin(app, graphics->target, cells);
    if (!block)
        return;
    glyph.column = wanted.left - block->column;
    glyph.row = wanted.top - block->row;
    dio_surface_put(graphics->target, &glyph, cells);
}

/* The usual case in an exact grid, written in place: a common character in a free cell. */
static inline void draw_one(dio_app *app, const dio_graphics *graphics, int32_t column, int32_t row,
                            uint32_t code, const dio_cell_style *style)
{
    dio_text_grid *grid = &graphics->target->text;
    const int64_t across = (int64_t)column + graphics->cell_origin.column;
    const int64_t down = (int64_t)row + graphics->cell_origin.row;
    if (!dio_area_holds(graphics->cell_clip, across, down) || !newest_block_takes(grid, 1) ||
        !dio_unicode_is_common(code) || *dio_text_grid_cell(grid, (int32_t)across, (int32_t)down)) {
        draw_any(app, graphics, column, row, code, style);
        return;
    }
    column = (int32_t)across;
    row = (int32_t)down;
    dio_text_list *list = &grid->list;
    dio_text_glyph *glyph = &list->glyphs[list->glyph_count++];
    list->blocks[list->block_count - 1].glyph_count++;
    *dio_text_grid_cell(grid, column, row) = (uint32_t)list->glyph_count;
    set_look(glyph, style);
    glyph->column = column;
    glyph->row = row;
    glyph->width = 1;
    memset(glyph->text, 0, sizeof glyph->text);
    if (code <= '~')
        glyph->text[0] = (char)code;
    else
        utf8proc_encode_char((int32_t)code, (uint8_t *)glyph->text);
    dio_surface_paint(graphics->target, glyph, (dio_area){column, row, column + 1, row + 1});
}

void dio_draw_cell(dio_app *app, int32_t column, int32_t row, uint32_t code, dio_color ink,
                   dio_color paper)
{
    const dio_graphics *graphics = dio_graphics_for_drawing(app, __func__);
    if (graphics && (ink.a > 0 || paper.a > 0))
        draw_one(app, graphics, column, row, code, &(dio_cell_style){.ink = ink, .paper = paper});
}

void dio_draw_cell_styled(dio_app *app, int32_t column, int32_t row, uint32_t code,
                          const dio_cell_style *style)
{
    const dio_graphics *graphics = dio_cell_graphics(app, __func__, style);
    if (graphics)
        draw_one(app, graphics, column, row, code, style);
}

void dio_cell_fill(dio_app *app, dio_area cells, uint32_t code, const dio_cell_style *style)
{
    const dio_graphics *graphics = app->graphics;
    const dio_area shown = dio_area_intersect(cells, graphics->cell_clip);
    const dio_text_block *block = dio_cell_begin(app, graphics->target, shown);
    if (!block)
        return;
    dio_text_glyph glyph = make_glyph(code, style);
    /* Wide characters are counted from the rectangle's own edge, so that they scroll with it. */
    const int32_t first = shown.left - (shown.left - cells.left) % glyph.width;
    for (int32_t row = shown.top; row < shown.bottom; row++)
        for (int32_t column = first; column < shown.right; column += glyph.width) {
            glyph.column = column - block->column;
            glyph.row = row - block->row;
            dio_surface_put(graphics->target, &glyph, shown);
        }
}

void dio_draw_cell_fill(dio_app *app, int32_t column, int32_t row, int32_t width, int32_t height,
                        uint32_t code, const dio_cell_style *style)
{
    const dio_graphics *graphics = dio_cell_graphics(app, __func__, style);
    if (graphics)
        dio_cell_fill(app, dio_cell_area(graphics, column, row, width, height), code, style);
}

void dio_draw_cursor(dio_app *app, int32_t column, int32_t row)
{
    const dio_graphics *graphics = dio_graphics_for_drawing(app, __func__);
    if (!graphics)
        return;
    const dio_area cell = dio_cell_area(graphics, column, row, 1, 1);
    if (!dio_area_holds(graphics->cell_clip, cell.left, cell.top))
        return;
    dio_text_grid *grid = &graphics->target->text;
    grid->cursor = (dio_text_cursor){cell.left, cell.top, true};
    grid->cursor_final = false;
}
