#include "graphics/lettering.h"

#include "base/app.h"
#include "base/memory.h"
#include "graphics/pixel.h"

static const dio_area NOWHERE = {DIO_FAR, DIO_FAR, -DIO_FAR, -DIO_FAR};

bool dio_lettering_create(dio_app *app, dio_lettering *lettering, int32_t width, int32_t height)
{
    dio_lettering made = {.width = width,
                          .height = height,
                          .columns = app->desc.text_columns,
                          .rows = app->desc.text_rows,
                          .bounds = NOWHERE};
    made.cells = dio_memory_new(app, (size_t)made.columns * (size_t)made.rows, sizeof *made.cells);
    if (made.cells)
        made.spans = dio_memory_new(app, (size_t)height, sizeof *made.spans);
    if (made.spans)
        made.veil = dio_memory_resize(app, NULL, (size_t)width * (size_t)height, sizeof *made.veil);
    if (!made.veil) {
        dio_lettering_release(app, &made);
        return false;
    }
    *lettering = made;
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

void dio_lettering_release(dio_app *app, dio_lettering *lettering)
{
    dio_text_list_release(app, &lettering->list);
    dio_memory_free(app, lettering->cells);
    dio_memory_free(app, lettering->spans);
    dio_memory_free(app, lettering->veil);
    *lettering = (dio_lettering){0};
}

static uint32_t *cell_of(const dio_lettering *lettering, const dio_text_block *block,
                         const dio_text_glyph *glyph)
{
    const ptrdiff_t row = block->row + glyph->row;
    return lettering->cells + row * lettering->columns + (block->column + glyph->column);
}

/* At least one pixel, even where the canvas has fewer pixels than the grid has cells. */
static dio_area area_of(const dio_lettering *lettering, const dio_text_block *block,
                        const dio_text_glyph *glyph)
{
    const int32_t column = block->column + glyph->column;
    const int32_t row = block->row + glyph->row;
    const int32_t left = column * lettering->width / lettering->columns;
    const int32_t top = row * lettering->height / lettering->rows;
    const int32_t right = (column + glyph->width) * lettering->width / lettering->columns;
    const int32_t bottom = (row + 1) * lettering->height / lettering->rows;
    return (dio_area){left, top, dio_max(right, left + 1), dio_max(bottom, top + 1)};
}

static void lift_veil(dio_lettering *lettering, dio_area area)
{
    for (ptrdiff_t y = area.top; y < area.bottom; y++)
        memset(lettering->veil + y * lettering->width + area.left, 0,
               (size_t)(area.right - area.left) * sizeof *lettering->veil);
}

void dio_lettering_empty(dio_lettering *lettering)
{
    const dio_text_glyph *glyph = lettering->list.glyphs;
    for (size_t b = 0; b < lettering->list.block_count; b++) {
        const dio_text_block *block = &lettering->list.blocks[b];
        for (size_t g = 0; g < block->glyph_count; g++, glyph++)
            for (uint8_t part = 0; part < glyph->width; part++)
                cell_of(lettering, block, glyph)[part] = 0;
    }
    for (int32_t y = lettering->bounds.top; y < lettering->bounds.bottom; y++)
        lettering->spans[y] = (dio_span){0, 0};
    lettering->list.block_count = 0;
    lettering->list.glyph_count = 0;
    lettering->bounds = NOWHERE;
    lettering->veiled = false;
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

bool dio_lettering_begin(dio_app *app, dio_lettering *lettering, dio_text_block block, size_t most)
{
    dio_text_list *list = &lettering->list;
    if (list->block_count > 0 && list->blocks[list->block_count - 1].glyph_count == 0)
        list->block_count--;
    const size_t cells = (size_t)lettering->columns * (size_t)lettering->rows;
    const size_t needed = list->glyph_count + (most < cells ? most : cells);
    if (needed > UINT32_MAX || !reserve(app, list, list->block_count + 1, needed))
        return false;
    /* Where cells share pixels, lifting the veil for a new glyph would uncover its neighbours. */
    if (lettering->width < lettering->columns || lettering->height < lettering->rows)
        dio_lettering_settle(lettering);
    const int32_t anchor = (int32_t)block.anchor;
    block.column =
        first_cell(block.x, lettering->width, lettering->columns, block.width, anchor % 3);
    block.row = first_cell(block.y, lettering->height, lettering->rows, block.height, anchor / 3);
    block.glyph_count = 0;
    list->blocks[list->block_count++] = block;
    return true;
}

static bool middle_between(int64_t cell, int64_t cells, int64_t pixels, int64_t low, int64_t high)
{
    const int64_t middle = (2 * cell + 1) * pixels;
    return middle >= 2 * low * cells && middle <= 2 * high * cells;
}

bool dio_lettering_within(const dio_lettering *lettering, const dio_text_block *block,
                          const dio_text_glyph *glyph, dio_area area)
{
    const int32_t column = block->column + glyph->column;
    const int32_t last = column + glyph->width - 1;
    return !dio_area_empty(area) &&
           middle_between(block->row + glyph->row, lettering->rows, lettering->height, area.top,
                          area.bottom) &&
           middle_between(column, lettering->columns, lettering->width, area.left, area.right) &&
           middle_between(last, lettering->columns, lettering->width, area.left, area.right);
}

/* Hides the glyph in a cell, if there is one, and frees its other cell if it is wide. */
static void vacate(dio_lettering *lettering, uint32_t *cell)
{
    const uint32_t owner = *cell;
    if (owner == 0)
        return;
    dio_text_glyph *glyph = &lettering->list.glyphs[owner - 1];
    if (glyph->width == 2)
        cell[cell > lettering->cells && cell[-1] == owner ? -1 : 1] = 0;
    *cell = 0;
    glyph->width = 0;
}

static void watch(dio_lettering *lettering, dio_area area)
{
    for (int32_t y = area.top; y < area.bottom; y++) {
        dio_span *span = &lettering->spans[y];
        span->left = span->right == 0 ? area.left : dio_min(span->left, area.left);
        span->right = dio_max(span->right, area.right);
    }
    const dio_area old = lettering->bounds;
    lettering->bounds =
        (dio_area){dio_min(old.left, area.left), dio_min(old.top, area.top),
                   dio_max(old.right, area.right), dio_max(old.bottom, area.bottom)};
}

void dio_lettering_put(dio_lettering *lettering, const dio_text_glyph *glyph, dio_area clip)
{
    dio_text_list *list = &lettering->list;
    dio_text_block *block = &list->blocks[list->block_count - 1];
    if (!dio_lettering_within(lettering, block, glyph, clip))
        return;
    list->glyphs[list->glyph_count++] = *glyph;
    block->glyph_count++;
    uint32_t *cell = cell_of(lettering, block, glyph);
    for (uint8_t part = 0; part < glyph->width; part++) {
        vacate(lettering, cell + part);
        cell[part] = (uint32_t)list->glyph_count;
    }
    const dio_area area = area_of(lettering, block, glyph);
    lift_veil(lettering, area);
    watch(lettering, area);
}

/* The mean of the pixels that are not opaque, or an opaque colour if half of them are. So a spark
 * that crosses a letter neither hides nor stains it. */
static dio_color read_veil(const dio_lettering *lettering, dio_area area)
{
    uint64_t red = 0, green = 0, blue = 0, alpha = 0, clear = 0, opaque = 0;
    for (ptrdiff_t y = area.top; y < area.bottom; y++)
        for (int32_t x = area.left; x < area.right; x++) {
            const dio_color pixel = lettering->veil[y * lettering->width + x];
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

/* The alpha stays: the picture that shows through has been veiled already. */
static dio_color tint(dio_color color, dio_color veil)
{
    if (color.a == 0)
        return color;
    const dio_color mixed = dio_pixel_over(veil, color);
    return dio_rgba(mixed.r, mixed.g, mixed.b, color.a);
}

static void settle_glyph(dio_lettering *lettering, const dio_text_block *block,
                         dio_text_glyph *glyph)
{
    const dio_color veil = read_veil(lettering, area_of(lettering, block, glyph));
    if (veil.a == 255) {
        vacate(lettering, cell_of(lettering, block, glyph));
    } else if (veil.a > 0) {
        glyph->color = tint(glyph->color, veil);
        glyph->background = tint(glyph->background, veil);
    }
}

void dio_lettering_settle(dio_lettering *lettering)
{
    if (!lettering->veiled)
        return;
    dio_text_glyph *glyph = lettering->list.glyphs;
    for (size_t b = 0; b < lettering->list.block_count; b++)
        for (size_t g = 0; g < lettering->list.blocks[b].glyph_count; g++, glyph++)
            if (glyph->width > 0)
                settle_glyph(lettering, &lettering->list.blocks[b], glyph);
    for (int32_t y = lettering->bounds.top; y < lettering->bounds.bottom; y++) {
        const dio_span span = lettering->spans[y];
        lift_veil(lettering, (dio_area){span.left, y, span.right, y + 1});
    }
    lettering->veiled = false;
}

void dio_lettering_publish(dio_app *app, dio_lettering *lettering, dio_text_list *copy)
{
    const dio_text_list *list = &lettering->list;
    dio_lettering_settle(lettering);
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
