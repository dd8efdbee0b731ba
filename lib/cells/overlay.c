#include "cells/overlay.h"

#include "base/memory.h"
#include "base/number.h"
#include "cells/legibility.h"
#include "graphics/layout.h"
#include "graphics/unicode.h"

#include <string.h>
#include <utf8proc.h>

/* Points on each side of a cell at which the picture behind text is read. */
#define PROBES 4

static const struct {
    int32_t first, last;
    char stand_in;
} look_alikes[] = {
    {0x00ab, 0x00ab, '<'}, {0x00b0, 0x00b0, 'o'},  {0x00b7, 0x00b7, '.'}, {0x00bb, 0x00bb, '>'},
    {0x00d7, 0x00d7, 'x'}, {0x00d8, 0x00d8, 'O'},  {0x00df, 0x00df, 's'}, {0x00f8, 0x00f8, 'o'},
    {0x2010, 0x2015, '-'}, {0x2018, 0x201b, '\''}, {0x201c, 0x201f, '"'}, {0x2022, 0x2022, '*'},
    {0x2190, 0x2190, '<'}, {0x2191, 0x2191, '^'},  {0x2192, 0x2192, '>'}, {0x2193, 0x2193, 'v'},
    {0x2212, 0x2212, '-'}, {0x2500, 0x2501, '-'},  {0x2502, 0x2503, '|'}, {0x2550, 0x2550, '='},
    {0x2551, 0x2551, '|'}, {0x2504, 0x257f, '+'},  {0x2591, 0x2591, '.'}, {0x2592, 0x2592, ':'},
    {0x2580, 0x25a0, '#'}, {0x25b2, 0x25b5, '^'},  {0x25b6, 0x25bb, '>'}, {0x25bc, 0x25bf, 'v'},
    {0x25c0, 0x25c5, '<'}, {0x25cb, 0x25cf, 'o'},  {0x2605, 0x2606, '*'}, {0x2660, 0x2667, '*'},
    {0x2713, 0x2714, 'v'}, {0x2715, 0x2718, 'x'},  {0x2764, 0x2764, '*'},
};

/* A letter without its accents, something of like shape, or a question mark. */
static uint32_t nearest_ascii(int32_t code)
{
    for (size_t i = 0; i < DIO_COUNT(look_alikes); i++)
        if (code >= look_alikes[i].first && code <= look_alikes[i].last)
            return (uint32_t)look_alikes[i].stand_in;
    const uint32_t base = dio_unicode_ascii_base((uint32_t)code);
    return base ? base : '?';
}

static void erase(const dio_cells *cells, dio_cell *cell)
{
    const bool text = cell->text;
    *cell = dio_cells_blank(cells, cell->paper);
    cell->text = text;
}

/* Whatever overwrites half of a wide character erases the other half. */
static void put_cell(dio_cells *cells, size_t index, dio_cell cell)
{
    dio_cell *place = &cells->grid[index];
    if (place->width != 1)
        erase(cells, place->width == 0 ? place - 1 : place + 1);
    *place = cell;
}

void dio_overlay_put(dio_cells *cells, size_t index, const dio_text_glyph *glyph, dio_cell cell)
{
    int32_t code = 0;
    const char *marks = glyph->text + utf8proc_iterate((const uint8_t *)glyph->text, -1, &code);
    cell.code = (uint32_t)code;
    if (cells->desc.ascii_only && code > '~')
        cell.code = nearest_ascii(code);
    cell.marked = *marks && !cells->desc.ascii_only;
    if (cell.marked)
        memcpy(cells->marks[index].text, marks, strlen(marks) + 1);
    put_cell(cells, index, cell);
    if (glyph->width == 2) {
        cell.code = ' ';
        cell.marked = false;
        put_cell(cells, index + 1, cell);
        if (!cells->desc.ascii_only) {
            cells->grid[index].width = 2;
            cells->grid[index + 1].width = 0;
            cells->grid[index + 1].code = 0;
        }
    }
}

static void put_glyph(dio_cells *cells, size_t index, const dio_text_glyph *glyph,
                      dio_cell_color behind)
{
    dio_cell cell = dio_overlay_cell(glyph);
    dio_legibility_color(cells, &cell, glyph, behind);
    dio_overlay_put(cells, index, glyph, cell);
}

dio_text_glyph dio_overlay_read(const dio_text_glyph *given)
{
    char text[sizeof given->text + 1] = {0};
    memcpy(text, given->text, sizeof given->text);
    dio_text_glyph glyph = *given;
    glyph.width = 0;
    if (text[0])
        dio_layout_glyph(text, &glyph);
    return glyph;
}

static bool fits(const dio_cells *cells, int64_t column, int64_t row, const dio_text_glyph *glyph)
{
    return glyph->width > 0 && dio_cells_contain(cells, column, row) &&
           dio_cells_contain(cells, column + glyph->width - 1, row) && !dio_legibility_gone(glyph);
}

dio_cell_color dio_overlay_behind(const dio_cells *cells, const dio_frame *frame, int64_t column,
                                  int64_t row)
{
    const dio_cells_area picture = cells->picture;
    column -= picture.column;
    row -= picture.row;
    if (column < 0 || column >= picture.width || row < 0 || row >= picture.height)
        return (dio_cell_color){0};
    int64_t across[PROBES];
    for (int64_t i = 0; i < PROBES; i++)
        across[i] = (2 * (column * PROBES + i) + 1) * frame->width / picture.width / 2 / PROBES;
    int32_t red = 0, green = 0, blue = 0;
    for (int64_t i = 0; i < PROBES; i++) {
        const int64_t y =
            (2 * (row * PROBES + i) + 1) * frame->height / picture.height / 2 / PROBES;
        for (int64_t j = 0; j < PROBES; j++) {
            const dio_color pixel = frame->pixels[y * frame->width + across[j]];
            red += pixel.r;
            green += pixel.g;
            blue += pixel.b;
        }
    }
    const int32_t count = PROBES * PROBES;
    return (dio_cell_color){(uint8_t)(red / count), (uint8_t)(green / count),
                            (uint8_t)(blue / count), 0};
}

/* Where the picture is characters too, a space beside text sets it apart. */
static void clear_beside(dio_cells *cells, int64_t column, int64_t row)
{
    if (!dio_cells_contain(cells, column, row))
        return;
    dio_cell *cell = &cells->grid[dio_cells_index(cells, (int32_t)column, (int32_t)row)];
    if (!cell->text && cell->code <= '~')
        erase(cells, cell);
}

static void draw_block(dio_cells *cells, const dio_frame *frame, const dio_text_block *block,
                       dio_placement place)
{
    for (size_t i = 0; i < block->glyph_count; i++) {
        const dio_text_glyph glyph = dio_overlay_read(&block->glyphs[i]);
        const int64_t column = place.column + glyph.column, row = place.row + glyph.row;
        if (!fits(cells, column, row, &glyph))
            continue;
        put_glyph(cells, dio_cells_index(cells, (int32_t)column, (int32_t)row), &glyph,
                  dio_overlay_behind(cells, frame, column, row));
        if (glyph.background.a == 0) {
            clear_beside(cells, column - 1, row);
            clear_beside(cells, column + glyph.width, row);
        }
    }
}

void dio_overlay_cursor(dio_cells *cells, const dio_frame *frame, dio_placement shift)
{
    const int64_t column = frame->cursor.column + shift.column, row = frame->cursor.row + shift.row;
    if (frame->cursor.visible && dio_cells_contain(cells, column, row))
        cells->cursor = (dio_text_cursor){(int32_t)column, (int32_t)row, true};
}

/* The cursor goes with a block that it is in, or that ends just before it. */
static bool has_cursor(const dio_text_block *block, dio_text_cursor cursor)
{
    const int64_t across = (int64_t)cursor.column - block->column;
    const int64_t down = (int64_t)cursor.row - block->row;
    return across >= 0 && across <= block->width && down >= 0 && down < block->height;
}

/* How far the picture's scale moves a cell of the text grid, on one axis. */
static int64_t scaled_shift(int64_t cell, int32_t cells, int32_t start, int32_t length)
{
    return start + cell * length / dio_max(cells, 1) - cell;
}

void dio_overlay_draw(dio_cells *cells, const dio_frame *frame)
{
    const dio_cells_area picture = cells->picture;
    dio_placement cursor_shift = {
        scaled_shift(frame->cursor.column, frame->text_columns, picture.column, picture.width),
        scaled_shift(frame->cursor.row, frame->text_rows, picture.row, picture.height)};
    for (size_t first = 0; first < frame->block_count; first += DIO_PLACEMENT_BATCH) {
        const size_t left = frame->block_count - first;
        const size_t count = left < DIO_PLACEMENT_BATCH ? left : DIO_PLACEMENT_BATCH;
        dio_placement places[DIO_PLACEMENT_BATCH];
        dio_placement_find(&cells->room, picture, frame, first, count, places);
        for (size_t i = 0; i < count; i++) {
            const dio_text_block *block = &frame->blocks[first + i];
            draw_block(cells, frame, block, places[i]);
            if (has_cursor(block, frame->cursor))
                cursor_shift =
                    (dio_placement){places[i].column - block->column, places[i].row - block->row};
        }
    }
    dio_overlay_cursor(cells, frame, cursor_shift);
}

void dio_overlay_draw_moved(dio_cells *cells, const dio_frame *frame, dio_placement shift)
{
    for (size_t i = 0; i < frame->block_count; i++) {
        const dio_text_block *block = &frame->blocks[i];
        draw_block(cells, frame, block,
                   (dio_placement){block->column + shift.column, block->row + shift.row});
    }
    dio_overlay_cursor(cells, frame, shift);
}

int32_t dio_cells_write(dio_cells *cells, int32_t column, int32_t row, const char *text,
                        dio_color color, dio_color background, bool bold)
{
    if (!cells || !text)
        return 0;
    dio_text_glyph glyph = {.bold = bold, .color = color, .background = background};
    int32_t width = 0;
    for (; *text && width < DIO_FAR; width += glyph.width) {
        text = dio_layout_glyph(text, &glyph);
        if (!fits(cells, (int64_t)column + width, row, &glyph))
            continue;
        const size_t index = dio_cells_index(cells, column + width, row);
        dio_cell_color behind = cells->grid[index].paper;
        behind.index = 0;
        put_glyph(cells, index, &glyph, behind);
    }
    return width;
}
