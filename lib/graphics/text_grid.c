#include "graphics/text_grid.h"

#include "base/app.h"
#include "base/memory.h"
#include "graphics/pixel.h"
#include "graphics/text_cover.h"

bool dio_text_grid_create(dio_app *app, dio_text_grid *grid, dio_surface_size size)
{
    dio_text_grid made = {.width = size.width,
                          .height = size.height,
                          .columns = size.columns,
                          .rows = size.rows,
                          .exact = app->desc.grid != DIO_GRID_SCALED};
    made.keeps_paper = made.exact;
    made.cells = dio_memory_new(app, (size_t)made.columns * (size_t)made.rows, sizeof *made.cells);
    if (made.cells)
        made.lefts =
            dio_memory_new(app, (size_t)made.columns + (size_t)made.rows + 2, sizeof *made.lefts);
    if (!made.lefts || !dio_text_cover_create(app, &made)) {
        dio_text_grid_release(app, &made);
        return false;
    }
    made.tops = made.lefts + made.columns + 1;
    for (int32_t column = 0; column <= made.columns; column++)
        made.lefts[column] = column * made.width / made.columns;
    for (int32_t row = 0; row <= made.rows; row++)
        made.tops[row] = row * made.height / made.rows;
    *grid = made;
    return true;
}

/* Generous from the start, so that a score that gains a digit does not allocate in mid-game. */
static bool reserve(dio_app *app, dio_text_list *list, size_t blocks, size_t glyphs)
{
    enum { FIRST_BLOCKS = 32, FIRST_GLYPHS = 512 };
    blocks = blocks < FIRST_BLOCKS ? FIRST_BLOCKS : blocks;
    glyphs = glyphs < FIRST_GLYPHS ? FIRST_GLYPHS : glyphs;
    return DIO_RESERVE(app, list->blocks, list->block_capacity, blocks) &&
           DIO_RESERVE(app, list->glyphs, list->glyph_capacity, glyphs);
}

void dio_text_list_release(dio_app *app, dio_text_list *list)
{
    dio_memory_free(app, list->blocks);
    dio_memory_free(app, list->glyphs);
    *list = (dio_text_list){0};
}

void dio_text_grid_release(dio_app *app, dio_text_grid *grid)
{
    dio_text_list_release(app, &grid->list);
    dio_text_cover_release(app, grid);
    dio_memory_free(app, grid->cells);
    dio_memory_free(app, grid->lefts);
    *grid = (dio_text_grid){0};
}

static void free_cells(dio_text_grid *grid)
{
    const size_t count = (size_t)grid->columns * (size_t)grid->rows;
    if (grid->list.glyph_count > count / 16) {
        memset(grid->cells, 0, count * sizeof *grid->cells);
        return;
    }
    const dio_text_glyph *glyph = grid->list.glyphs;
    for (size_t b = 0; b < grid->list.block_count; b++) {
        const dio_text_block *block = &grid->list.blocks[b];
        for (size_t g = 0; g < block->glyph_count; g++, glyph++)
            for (int32_t part = 0; part < glyph->width; part++)
                *dio_text_grid_cell(grid, block->column + glyph->column + part,
                                    block->row + glyph->row) = 0;
    }
}

void dio_text_grid_clear(dio_text_grid *grid)
{
    free_cells(grid);
    dio_text_cover_clear(grid);
    grid->list.block_count = 0;
    grid->list.glyph_count = 0;
    grid->keeps_paper = grid->exact;
    grid->whole_block = false;
    grid->cursor = (dio_text_cursor){0};
}

/* The first of `size` cells that put their start, middle or end (`halves` 0, 1 or 2) nearest to a
 * position. A tie goes up or left. */
static int32_t first_cell(int32_t position, int32_t pixels, int32_t cells, int32_t size,
                          int32_t halves)
{
    const int64_t doubled = 2 * (int64_t)position * cells - (int64_t)size * halves * pixels;
    const int64_t first = dio_floor_divide(doubled + pixels - 1, 2 * (int64_t)pixels);
    if (first < -DIO_FAR)
        return -DIO_FAR;
    return first > DIO_FAR ? DIO_FAR : (int32_t)first;
}

dio_spot dio_text_grid_nearest(const dio_text_grid *grid, int32_t x, int32_t y)
{
    return (dio_spot){first_cell(x, grid->width, grid->columns, 0, 0),
                      first_cell(y, grid->height, grid->rows, 0, 0)};
}

dio_vec2 dio_text_grid_xy(const dio_text_grid *grid, int32_t column, int32_t row)
{
    return dio_xy((float)((double)column * grid->width / grid->columns),
                  (float)((double)row * grid->height / grid->rows));
}

void dio_text_grid_anchor(const dio_text_grid *grid, dio_text_block *block)
{
    const int32_t anchor = (int32_t)block->anchor;
    block->column = first_cell(block->x, grid->width, grid->columns, block->width, anchor % 3);
    block->row = first_cell(block->y, grid->height, grid->rows, block->height, anchor / 3);
}

/* The cells whose middle is at or before a position. */
static int32_t cells_up_to(int32_t position, int32_t pixels, int32_t cells)
{
    return (2 * position * cells + pixels) / (2 * pixels);
}

dio_area dio_text_grid_cells(const dio_text_grid *grid, dio_area area)
{
    if (dio_area_empty(area))
        return (dio_area){0, 0, 0, 0};
    const dio_spot first = dio_text_grid_nearest(grid, area.left, area.top);
    return (dio_area){first.column, first.row, cells_up_to(area.right, grid->width, grid->columns),
                      cells_up_to(area.bottom, grid->height, grid->rows)};
}

bool dio_text_grid_begin(dio_app *app, dio_text_grid *grid, dio_text_block block, size_t most)
{
    dio_text_list *list = &grid->list;
    grid->whole_block = false;
    if (list->block_count > 0 && list->blocks[list->block_count - 1].glyph_count == 0)
        list->block_count--;
    const size_t cells = (size_t)grid->columns * (size_t)grid->rows;
    const size_t needed = list->glyph_count + (most < cells ? most : cells);
    if (needed > UINT32_MAX || !reserve(app, list, list->block_count + 1, needed))
        return false;
    /* Where cells share pixels, clearing the cover for a new glyph would uncover its neighbours. */
    if (grid->touched)
        dio_text_cover_resolve(grid);
    block.glyph_count = 0;
    list->blocks[list->block_count++] = block;
    return true;
}

void dio_text_grid_hide(dio_text_grid *grid, int32_t column, int32_t row)
{
    const dio_area extent = dio_text_grid_extent(grid, column, row);
    dio_text_grid_at(grid, column, row)->width = 0;
    *dio_text_grid_cell(grid, extent.left, row) = 0;
    *dio_text_grid_cell(grid, extent.right - 1, row) = 0;
}

/* What is left of a wide glyph that has lost one of its cells: a space in its colours. */
static void keep_half(dio_text_glyph *glyph, bool right)
{
    memset(glyph->text, 0, sizeof glyph->text);
    glyph->text[0] = ' ';
    glyph->column += right;
    glyph->width = 1;
}

static dio_color paper_over(dio_color above, dio_color below)
{
    if (above.a == 0)
        return below;
    const dio_color sum =
        dio_pixel_over(dio_pixel_premultiply(above), dio_pixel_premultiply(below));
    return dio_rgba((uint8_t)(sum.r * 255 / sum.a), (uint8_t)(sum.g * 255 / sum.a),
                    (uint8_t)(sum.b * 255 / sum.a), sum.a);
}

/* Frees a cell that has a glyph, and returns the paper that the next is to lie on. */
static dio_color vacate(dio_text_grid *grid, int32_t column, int32_t row)
{
    static const dio_color none = {0, 0, 0, 0};
    if (!grid->keeps_paper) {
        dio_text_grid_hide(grid, column, row);
        return none;
    }
    dio_text_cover_resolve_cell(grid, column, row);
    dio_text_glyph *old = dio_text_grid_at(grid, column, row);
    if (!old)
        return none;
    if (old->width == 2)
        keep_half(old, dio_text_grid_extent(grid, column, row).left == column);
    else
        old->width = 0;
    *dio_text_grid_cell(grid, column, row) = 0;
    return dio_glyph_paper(old);
}

dio_area dio_text_grid_put(dio_text_grid *grid, const dio_text_glyph *glyph, dio_area clip)
{
    dio_text_list *list = &grid->list;
    dio_text_block *block = &list->blocks[list->block_count - 1];
    const int32_t column = block->column + glyph->column, row = block->row + glyph->row;
    const dio_area taken =
        dio_area_intersect((dio_area){column, row, column + glyph->width, row + 1}, clip);
    const bool halved = taken.right - taken.left < glyph->width;
    if (dio_area_empty(taken) || (halved && !grid->keeps_paper))
        return (dio_area){0, 0, 0, 0};
    dio_text_glyph *added = &list->glyphs[list->glyph_count++];
    block->glyph_count++;
    *added = *glyph;
    if (halved)
        keep_half(added, taken.left > column);
    for (int32_t at = taken.left; at < taken.right; at++) {
        uint32_t *cell = dio_text_grid_cell(grid, at, row);
        if (*cell) {
            const dio_color below = vacate(grid, at, row);
            if (at == taken.left && below.a > 0 && added->background.a < 255)
                added->background = paper_over(added->background, below);
        }
        *cell = (uint32_t)list->glyph_count;
    }
    return taken;
}

void dio_text_grid_end_scene(dio_text_grid *grid)
{
    if (!grid->cursor.visible || grid->cursor_final)
        return;
    dio_text_cover_resolve_cell(grid, grid->cursor.column, grid->cursor.row);
    grid->cursor_owner = *dio_text_grid_cell(grid, grid->cursor.column, grid->cursor.row);
    grid->cursor_final = true;
}

dio_text_cursor dio_text_grid_cursor(const dio_text_grid *grid)
{
    const dio_text_cursor cursor = grid->cursor;
    const bool hidden = grid->cursor_final &&
                        *dio_text_grid_cell(grid, cursor.column, cursor.row) != grid->cursor_owner;
    return hidden ? (dio_text_cursor){0} : cursor;
}

void dio_text_grid_copy_visible(dio_app *app, const dio_text_grid *grid, dio_text_list *copy)
{
    const dio_text_list *list = &grid->list;
    copy->block_count = 0;
    copy->glyph_count = 0;
    if (list->glyph_count == 0 || !reserve(app, copy, list->block_count, list->glyph_count))
        return;
    const dio_text_glyph *glyph = list->glyphs;
    for (size_t b = 0; b < list->block_count; b++) {
        dio_text_block block = list->blocks[b];
        const size_t first = copy->glyph_count;
        for (size_t g = 0; g < block.glyph_count; g++, glyph++)
            if (glyph->width > 0)
                copy->glyphs[copy->glyph_count++] = *glyph;
        block.glyph_count = copy->glyph_count - first;
        if (block.glyph_count > 0) {
            block.glyphs = copy->glyphs + first;
            copy->blocks[copy->block_count++] = block;
        }
    }
}
