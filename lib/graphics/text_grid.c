#include "graphics/text_grid.h"

#include "base/app.h"
#include "base/memory.h"
#include "graphics/pixel.h"

static const dio_area EMPTY_BOUNDS = {DIO_FAR, DIO_FAR, -DIO_FAR, -DIO_FAR};

bool dio_text_grid_create(dio_app *app, dio_text_grid *grid, int32_t width, int32_t height)
{
    dio_text_grid made = {.width = width,
                          .height = height,
                          .columns = app->desc.text_columns,
                          .rows = app->desc.text_rows,
                          .bounds = EMPTY_BOUNDS};
    made.cells = dio_memory_new(app, (size_t)made.columns * (size_t)made.rows, sizeof *made.cells);
    if (made.cells)
        made.spans = dio_memory_new(app, (size_t)height, sizeof *made.spans);
    if (made.spans)
        made.cover =
            dio_memory_resize(app, NULL, (size_t)width * (size_t)height, sizeof *made.cover);
    if (!made.cover) {
        dio_text_grid_release(app, &made);
        return false;
    }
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
    dio_memory_free(app, grid->cells);
    dio_memory_free(app, grid->spans);
    dio_memory_free(app, grid->cover);
    *grid = (dio_text_grid){0};
}

static uint32_t *cell_of(const dio_text_grid *grid, const dio_text_block *block,
                         const dio_text_glyph *glyph)
{
    const ptrdiff_t row = block->row + glyph->row;
    return grid->cells + row * grid->columns + (block->column + glyph->column);
}

/* At least one pixel, even where the canvas has fewer pixels than the grid has cells. */
static dio_area area_of(const dio_text_grid *grid, const dio_text_block *block,
                        const dio_text_glyph *glyph)
{
    const int32_t column = block->column + glyph->column;
    const int32_t row = block->row + glyph->row;
    const int32_t left = column * grid->width / grid->columns;
    const int32_t top = row * grid->height / grid->rows;
    const int32_t right = (column + glyph->width) * grid->width / grid->columns;
    const int32_t bottom = (row + 1) * grid->height / grid->rows;
    return (dio_area){left, top, dio_max(right, left + 1), dio_max(bottom, top + 1)};
}

static void clear_cover(dio_text_grid *grid, dio_area area)
{
    for (ptrdiff_t y = area.top; y < area.bottom; y++)
        memset(grid->cover + y * grid->width + area.left, 0,
               (size_t)(area.right - area.left) * sizeof *grid->cover);
}

void dio_text_grid_clear(dio_text_grid *grid)
{
    const dio_text_glyph *glyph = grid->list.glyphs;
    for (size_t b = 0; b < grid->list.block_count; b++) {
        const dio_text_block *block = &grid->list.blocks[b];
        for (size_t g = 0; g < block->glyph_count; g++, glyph++)
            for (uint8_t part = 0; part < glyph->width; part++)
                cell_of(grid, block, glyph)[part] = 0;
    }
    for (int32_t y = grid->bounds.top; y < grid->bounds.bottom; y++)
        grid->spans[y] = (dio_span){0, 0};
    grid->list.block_count = 0;
    grid->list.glyph_count = 0;
    grid->bounds = EMPTY_BOUNDS;
    grid->cover_dirty = false;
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

bool dio_text_grid_begin(dio_app *app, dio_text_grid *grid, dio_text_block block, size_t most)
{
    dio_text_list *list = &grid->list;
    if (list->block_count > 0 && list->blocks[list->block_count - 1].glyph_count == 0)
        list->block_count--;
    const size_t cells = (size_t)grid->columns * (size_t)grid->rows;
    const size_t needed = list->glyph_count + (most < cells ? most : cells);
    if (needed > UINT32_MAX || !reserve(app, list, list->block_count + 1, needed))
        return false;
    /* Where cells share pixels, clearing the cover for a new glyph would uncover its neighbours. */
    if (grid->width < grid->columns || grid->height < grid->rows)
        dio_text_grid_resolve(grid);
    const int32_t anchor = (int32_t)block.anchor;
    block.column = first_cell(block.x, grid->width, grid->columns, block.width, anchor % 3);
    block.row = first_cell(block.y, grid->height, grid->rows, block.height, anchor / 3);
    block.glyph_count = 0;
    list->blocks[list->block_count++] = block;
    return true;
}

static bool middle_between(int64_t cell, int64_t cells, int64_t pixels, int64_t low, int64_t high)
{
    const int64_t middle = (2 * cell + 1) * pixels;
    return middle >= 2 * low * cells && middle <= 2 * high * cells;
}

bool dio_text_grid_within(const dio_text_grid *grid, const dio_text_block *block,
                          const dio_text_glyph *glyph, dio_area area)
{
    const int32_t column = block->column + glyph->column;
    const int32_t last = column + glyph->width - 1;
    return !dio_area_empty(area) &&
           middle_between(block->row + glyph->row, grid->rows, grid->height, area.top,
                          area.bottom) &&
           middle_between(column, grid->columns, grid->width, area.left, area.right) &&
           middle_between(last, grid->columns, grid->width, area.left, area.right);
}

/* Hides the glyph in a cell, if there is one, and frees its other cell if it is wide. */
static void clear_cell(dio_text_grid *grid, uint32_t *cell)
{
    const uint32_t owner = *cell;
    if (owner == 0)
        return;
    dio_text_glyph *glyph = &grid->list.glyphs[owner - 1];
    if (glyph->width == 2)
        cell[cell > grid->cells && cell[-1] == owner ? -1 : 1] = 0;
    *cell = 0;
    glyph->width = 0;
}

static void extend_spans(dio_text_grid *grid, dio_area area)
{
    for (int32_t y = area.top; y < area.bottom; y++) {
        dio_span *span = &grid->spans[y];
        span->left = span->right == 0 ? area.left : dio_min(span->left, area.left);
        span->right = dio_max(span->right, area.right);
    }
    const dio_area old = grid->bounds;
    grid->bounds = (dio_area){dio_min(old.left, area.left), dio_min(old.top, area.top),
                              dio_max(old.right, area.right), dio_max(old.bottom, area.bottom)};
}

void dio_text_grid_put(dio_text_grid *grid, const dio_text_glyph *glyph, dio_area clip)
{
    dio_text_list *list = &grid->list;
    dio_text_block *block = &list->blocks[list->block_count - 1];
    if (!dio_text_grid_within(grid, block, glyph, clip))
        return;
    list->glyphs[list->glyph_count++] = *glyph;
    block->glyph_count++;
    uint32_t *cell = cell_of(grid, block, glyph);
    for (uint8_t part = 0; part < glyph->width; part++) {
        clear_cell(grid, cell + part);
        cell[part] = (uint32_t)list->glyph_count;
    }
    const dio_area area = area_of(grid, block, glyph);
    clear_cover(grid, area);
    extend_spans(grid, area);
}

/* The mean of the pixels that are not opaque, or an opaque colour if half of them are. So a small
 * particle that crosses a letter neither hides nor tints it. */
static dio_color read_cover(const dio_text_grid *grid, dio_area area)
{
    uint64_t red = 0, green = 0, blue = 0, alpha = 0, clear = 0, opaque = 0;
    for (ptrdiff_t y = area.top; y < area.bottom; y++)
        for (int32_t x = area.left; x < area.right; x++) {
            const dio_color pixel = grid->cover[y * grid->width + x];
            if (pixel.a == 255) {
                opaque++;
                continue;
            }
            red += pixel.r;
            green += pixel.g;
            blue += pixel.b;
            alpha += pixel.a;
            clear++;
        }
    if (clear == 0 || opaque >= clear)
        return dio_rgb(0, 0, 0);
    if (alpha == 0)
        return dio_rgba(0, 0, 0, 0);
    return dio_rgba((uint8_t)(red / clear), (uint8_t)(green / clear), (uint8_t)(blue / clear),
                    (uint8_t)(alpha / clear));
}

/* The alpha stays: the picture that shows through has been tinted already. */
static dio_color tint(dio_color color, dio_color cover)
{
    if (color.a == 0)
        return color;
    const dio_color mixed = dio_pixel_over(cover, color);
    return dio_rgba(mixed.r, mixed.g, mixed.b, color.a);
}

static void resolve_glyph(dio_text_grid *grid, const dio_text_block *block, dio_text_glyph *glyph)
{
    const dio_color cover = read_cover(grid, area_of(grid, block, glyph));
    if (cover.a == 255) {
        clear_cell(grid, cell_of(grid, block, glyph));
    } else if (cover.a > 0) {
        glyph->color = tint(glyph->color, cover);
        glyph->background = tint(glyph->background, cover);
    }
}

void dio_text_grid_resolve(dio_text_grid *grid)
{
    if (!grid->cover_dirty)
        return;
    dio_text_glyph *glyph = grid->list.glyphs;
    for (size_t b = 0; b < grid->list.block_count; b++)
        for (size_t g = 0; g < grid->list.blocks[b].glyph_count; g++, glyph++)
            if (glyph->width > 0)
                resolve_glyph(grid, &grid->list.blocks[b], glyph);
    for (int32_t y = grid->bounds.top; y < grid->bounds.bottom; y++) {
        const dio_span span = grid->spans[y];
        clear_cover(grid, (dio_area){span.left, y, span.right, y + 1});
    }
    grid->cover_dirty = false;
}

void dio_text_grid_copy_visible(dio_app *app, dio_text_grid *grid, dio_text_list *copy)
{
    const dio_text_list *list = &grid->list;
    dio_text_grid_resolve(grid);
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
