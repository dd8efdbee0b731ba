/* The grid as bytes: whole lines, or the difference from what a terminal shows. */
#include "cells/grid.h"

#include <string.h>

/* No colour has these bits: with all three channels full, the index is 0, 15 or 231. */
#define UNKNOWN UINT32_MAX

#define PUT(out, literal) ((char *)memcpy(out, literal, sizeof(literal) - 1) + sizeof(literal) - 1)

/* The first digit of a colour's SGR code. */
typedef enum layer { INK = '3', PAPER = '4' } layer;

/* What the terminal will draw with. */
typedef struct pen {
    uint32_t ink, paper;
    bool bold;
} pen;

static const pen fresh_pen = {UNKNOWN, UNKNOWN, false};

/* Every parameter is written with a semicolon after it; the final letter replaces the last. */
static inline char *put_byte(const dio_cells *cells, char *out, uint8_t value)
{
    memcpy(out, cells->decimals[value], sizeof cells->decimals[value]);
    return out + 2 + (value > 9) + (value > 99);
}

static char *put_number(const dio_cells *cells, char *out, int32_t value)
{
    if (value <= UINT8_MAX)
        return put_byte(cells, out, (uint8_t)value);
    out = put_byte(cells, out, (uint8_t)(value / 10));
    out[-1] = (char)('0' + value % 10);
    return PUT(out, ";");
}

static char *put_indexed(const dio_cells *cells, char *out, layer which, uint8_t index)
{
    if (cells->desc.depth == DIO_DEPTH_256) {
        *out++ = (char)which;
        return put_byte(cells, PUT(out, "8;5;"), index);
    }
    const int base = (which == INK ? 30 : 40) + (index < 8 ? 0 : 60);
    return put_byte(cells, out, (uint8_t)(base + index % 8));
}

static inline char *put_color(const dio_cells *cells, char *out, layer which, dio_cell_color color)
{
    if (cells->desc.depth != DIO_DEPTH_TRUE)
        return put_indexed(cells, out, which, color.index);
    *out++ = (char)which;
    out = put_byte(cells, PUT(out, "8;2;"), color.r);
    return put_byte(cells, put_byte(cells, out, color.g), color.b);
}

static inline char *put_pen(const dio_cells *cells, char *out, pen *now, const dio_cell *cell,
                            bool colored)
{
    const bool blank = cell->code == ' ' && !cell->marked;
    const bool ink = colored && !blank && dio_color_bits(cell->ink) != now->ink;
    const bool paper = colored && dio_color_bits(cell->paper) != now->paper;
    const bool weight = !blank && cell->bold != now->bold;
    if (!ink && !paper && !weight)
        return out;
    out = PUT(out, "\033[");
    if (weight) {
        /* The VT100 has no code that ends bold alone. */
        out = put_byte(cells, out, cell->bold ? 1 : colored ? 22 : 0);
        now->bold = cell->bold;
    }
    if (ink) {
        out = put_color(cells, out, INK, cell->ink);
        now->ink = dio_color_bits(cell->ink);
    }
    if (paper) {
        out = put_color(cells, out, PAPER, cell->paper);
        now->paper = dio_color_bits(cell->paper);
    }
    out[-1] = 'm';
    return out;
}

static inline char *put_text(const dio_cells *cells, char *out, const dio_cell *cell)
{
    const uint32_t code = cell->code;
    if (code < 0x80) {
        *out++ = (char)code;
    } else {
        if (code < 0x800) {
            *out++ = (char)(0xc0 | code >> 6);
        } else {
            if (code < 0x10000) {
                *out++ = (char)(0xe0 | code >> 12);
            } else {
                *out++ = (char)(0xf0 | code >> 18);
                *out++ = (char)(0x80 | (code >> 12 & 0x3f));
            }
            *out++ = (char)(0x80 | (code >> 6 & 0x3f));
        }
        *out++ = (char)(0x80 | (code & 0x3f));
    }
    if (cell->marked)
        for (const char *mark = cells->marks[cell - cells->grid].text; *mark; mark++)
            *out++ = *mark;
    return out;
}

static const char *finish(dio_cells *cells, char *out, size_t *size)
{
    *out = '\0';
    if (size)
        *size = (size_t)(out - cells->output);
    return cells->output;
}

static const char *nothing(size_t *size)
{
    if (size)
        *size = 0;
    return "";
}

static char *print_line(const dio_cells *cells, char *out, const dio_cell *line, int32_t width)
{
    const bool colored = cells->desc.depth != DIO_DEPTH_NONE;
    if (!colored && line[width - 1].width == 2)
        width--;
    while (!colored && width > 0 && line[width - 1].code == ' ' && !line[width - 1].marked)
        width--;
    pen now = fresh_pen;
    for (int32_t i = 0; i < width; i++) {
        const dio_cell *cell = &line[i];
        const bool cut = (cell->width == 0 && i == 0) || i + cell->width > width;
        if (cell->width == 0 && !cut)
            continue;
        const dio_cell blank = dio_cells_blank(cells, cell->paper);
        if (colored)
            out = put_pen(cells, out, &now, cut ? &blank : cell, true);
        out = put_text(cells, out, cut ? &blank : cell);
    }
    return colored ? PUT(out, "\033[0m\n") : PUT(out, "\n");
}

static int32_t clamp_index(int64_t value, int32_t limit)
{
    return value < 0 ? 0 : value > limit ? limit : (int32_t)value;
}

const char *dio_cells_print(dio_cells *cells, const dio_cells_area *area, size_t *size)
{
    if (!cells)
        return nothing(size);
    const int32_t width = cells->desc.width, height = cells->desc.height;
    const dio_cells_area asked = area ? *area : (dio_cells_area){0, 0, width, height};
    const int32_t left = clamp_index(asked.column, width);
    const int32_t right = clamp_index((int64_t)asked.column + asked.width, width);
    const int32_t bottom = clamp_index((int64_t)asked.row + asked.height, height);
    char *out = cells->output;
    for (int32_t row = clamp_index(asked.row, height); row < bottom && left < right; row++)
        out = print_line(cells, out, cells->grid + dio_cells_index(cells, left, row), right - left);
    return finish(cells, out, size);
}

static inline bool is_shown(const dio_cells *cells, size_t index)
{
    const dio_cell *cell = &cells->grid[index];
    return memcmp(cell, &cells->shown[index], sizeof *cell) == 0 &&
           (!cell->marked || strcmp(cells->marks[index].text, cells->shown_marks[index].text) == 0);
}

/* `cursor` is the column that the cursor is known to be in, on this row, or negative. */
static char *put_move(const dio_cells *cells, char *out, int32_t cursor, int32_t column,
                      int32_t row)
{
    out = PUT(out, "\033[");
    if (cursor < 0)
        out = put_number(cells, put_number(cells, out, row + 1), column + 1);
    else
        out = put_number(cells, out, column - cursor);
    out[-1] = cursor < 0 ? 'H' : 'C';
    return out;
}

static char *present_row(dio_cells *cells, char *out, pen *carried, int32_t row)
{
    const int32_t width = cells->desc.width;
    const size_t start = dio_cells_index(cells, 0, row);
    const bool colored = cells->desc.depth != DIO_DEPTH_NONE;
    const bool everything = !cells->shown_valid;
    const dio_cell *line = cells->grid + start;
    pen now = *carried;
    int32_t cursor = -1;
    for (int32_t column = 0; column < width; column++) {
        const size_t index = start + (size_t)column;
        if (!everything && is_shown(cells, index))
            continue;
        const dio_cell *cell = &line[column];
        cells->shown[index] = *cell;
        if (cell->width == 0)
            continue;
        if (cell->marked)
            cells->shown_marks[index] = cells->marks[index];
        if (column != cursor)
            out = put_move(cells, out, cursor, column, row);
        out = put_text(cells, put_pen(cells, out, &now, cell, colored), cell);
        /* Terminals disagree on the width of some text, and one mistake must not shift a row. */
        cursor = cell->text && (cell->code >= 0x80 || cell->marked) ? -1 : column + 1;
    }
    *carried = now;
    return out;
}

const char *dio_cells_present(dio_cells *cells, size_t *size)
{
    if (!cells)
        return nothing(size);
    char *out = cells->output;
    if (cells->desc.synchronized)
        out = PUT(out, "\033[?2026h");
    if (!cells->shown_valid)
        out = PUT(out, "\033[0m");
    const char *start = out;
    pen now = fresh_pen;
    for (int32_t row = 0; row < cells->desc.height; row++)
        out = present_row(cells, out, &now, row);
    cells->shown_valid = true;
    if (out == start)
        return nothing(size);
    out = PUT(out, "\033[0m");
    if (cells->desc.synchronized)
        out = PUT(out, "\033[?2026l");
    return finish(cells, out, size);
}

void dio_cells_invalidate(dio_cells *cells)
{
    if (cells)
        cells->shown_valid = false;
}
