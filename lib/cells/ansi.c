/* The grid as bytes: whole lines, or the difference from what a terminal shows. */
#include "cells/inline_image.h"
#include "cells/pen.h"
#include "cells/picture.h"

#define FULL_BLOCK 0x2588
/* A row of more blanks than this is cheaper as spaces, even with a change of paper. */
#define MOST_FULL_BLOCKS 6

static inline char *put_text(const dio_cells *cells, char *out, const dio_cell *cell, size_t index)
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
        for (const char *mark = cells->marks[index].text; *mark; mark++)
            *out++ = *mark;
    return out;
}

/* A sequence with one count, such as a move of the cursor. */
static inline char *put_counted(char *out, int32_t count, char final)
{
    out = DIO_PUT(out, "\033[");
    if (count != 1)
        out = dio_put_decimal(out, (uint32_t)count);
    *out = final;
    return out + 1;
}

static char *put_position(char *out, int32_t column, int32_t row)
{
    out = DIO_PUT(dio_put_decimal(DIO_PUT(out, "\033["), (uint32_t)row + 1), ";");
    return DIO_PUT(dio_put_decimal(out, (uint32_t)column + 1), "H");
}

static const char *finish(const char *start, char *out, size_t *size)
{
    *out = '\0';
    if (size)
        *size = (size_t)(out - start);
    return start;
}

static const char *nothing(size_t *size)
{
    if (size)
        *size = 0;
    return "";
}

static char *print_line(const dio_cells *cells, char *out, const dio_cell *grid, size_t start,
                        int32_t width)
{
    const dio_cell *line = grid + start;
    const bool colored = cells->desc.depth != DIO_DEPTH_NONE;
    if (!colored && line[width - 1].width == 2)
        width--;
    while (!colored && width > 0 && line[width - 1].code == ' ' && !line[width - 1].marked)
        width--;
    dio_pen pen = DIO_PEN_RESET;
    for (int32_t i = 0; i < width; i++) {
        const dio_cell *cell = &line[i];
        const bool cut = (cell->width == 0 && i == 0) || i + cell->width > width;
        if (cell->width == 0 && !cut)
            continue;
        const dio_cell blank = dio_cells_blank(cells, cell->paper);
        if (colored)
            out = dio_put_pen(cells, out, &pen, cut ? &blank : cell);
        out = put_text(cells, out, cut ? &blank : cell, start + (size_t)i);
    }
    return colored ? DIO_PUT(out, "\033[0m\n") : DIO_PUT(out, "\n");
}

static int32_t clamp_index(int64_t value, int32_t limit)
{
    return value < 0 ? 0 : value > limit ? limit : (int32_t)value;
}

static bool holds(dio_cells_area outer, dio_cells_area inner)
{
    return outer.column <= inner.column &&
           inner.column + inner.width <= outer.column + outer.width && outer.row <= inner.row &&
           inner.row + inner.height <= outer.row + outer.height;
}

/* Goes back over the lines that have been printed, which have made room for it. */
static char *print_image(const dio_cells *cells, char *out, int32_t column, int32_t rows_up)
{
    out = put_counted(DIO_PUT(out, "\0337"), rows_up, 'A');
    out = column > 0 ? put_counted(out, column, 'C') : out;
    return DIO_PUT(dio_inline_image_encode(cells, out, 0), "\0338");
}

const char *dio_cells_print(dio_cells *cells, const dio_cells_area *area, size_t *size)
{
    if (!cells)
        return nothing(size);
    const int32_t width = cells->desc.width, height = cells->desc.height;
    const dio_cells_area asked = area ? *area : (dio_cells_area){0, 0, width, height};
    const int32_t left = clamp_index(asked.column, width), top = clamp_index(asked.row, height);
    const int32_t right = clamp_index((int64_t)asked.column + asked.width, width);
    const int32_t bottom = clamp_index((int64_t)asked.row + asked.height, height);
    const dio_cells_area printed = {left, top, right - left, bottom - top};
    const dio_inline_image *image = dio_inline_image_of(cells);
    if (image && !holds(printed, image->area))
        image = NULL;
    const dio_cell *grid = image ? dio_inline_image_separate(cells, printed) : cells->grid;
    char *const start = image ? image->output : cells->output;
    char *out = start;
    for (int32_t row = top; row < bottom && left < right; row++)
        out = print_line(cells, out, grid, dio_cells_index(cells, left, row), right - left);
    if (image)
        out = print_image(cells, out, image->extent.column - left, bottom - image->extent.row);
    return finish(start, out, size);
}

static inline bool is_shown(const dio_cells *cells, const dio_cell *cell, size_t index)
{
    return memcmp(cell, &cells->shown[index], sizeof *cell) == 0 &&
           (!cell->marked || strcmp(cells->marks[index].text, cells->shown_marks[index].text) == 0);
}

static inline bool has_color(const dio_cell *cell, uint32_t color)
{
    return dio_color_bits(cell->paper) == color ||
           (cell->code != ' ' && dio_color_bits(cell->ink) == color);
}

/*
 * A block looks the same as its complement with ink and paper exchanged, and so does a blank as a
 * full block. This tells whether that needs less of the pen changed, here or in the next cell.
 * `after` cells follow this one in its row.
 */
static inline bool complement_is_cheaper(const dio_cell *cell, int32_t after, const dio_pen *pen)
{
    const uint32_t ink = dio_color_bits(cell->ink), paper = dio_color_bits(cell->paper);
    const dio_cell *next = after > 0 ? cell + 1 : cell;
    if (cell->code != ' ') {
        const int32_t kept = (ink == pen->ink) + (paper == pen->paper);
        const int32_t kept_exchanged = (paper == pen->ink) + (ink == pen->paper);
        return kept_exchanged > kept ||
               (kept_exchanged == kept && next->code == ' ' && has_color(next, ink));
    }
    if (paper == pen->paper)
        return false;
    int32_t length = 1;
    while (length <= after && length <= MOST_FULL_BLOCKS && cell[length].code == ' ' &&
           has_color(&cell[length], paper))
        length++;
    if (length > MOST_FULL_BLOCKS)
        return false;
    return paper == pen->ink || (length <= after && has_color(&cell[length], pen->paper));
}

static inline dio_cell complement(const dio_cell *cell, const dio_pen *pen)
{
    dio_cell other = {.code = dio_picture_complement(cell->code),
                      .ink = cell->paper,
                      .paper = cell->ink,
                      .width = 1};
    if (other.code == FULL_BLOCK && pen->paper != DIO_PEN_UNKNOWN)
        other.paper = dio_color_from_bits(pen->paper);
    return other;
}

/* Terminals disagree on the width of other text, and one mistake must not shift a row. */
static inline bool has_agreed_width(const dio_cell *cell)
{
    return !cell->text || (!cell->marked && ((cell->code < 0x180 && cell->code != 0xad) ||
                                             (cell->code >= 0x2500 && cell->code < 0x25a0)));
}

static char *present_row(dio_cells *cells, const dio_cell *grid, char *out, dio_pen *carried,
                         int32_t row)
{
    const int32_t width = cells->desc.width;
    const size_t start = dio_cells_index(cells, 0, row);
    const bool blocks = dio_picture_has_complements(&cells->desc);
    dio_pen pen = *carried;
    int32_t cursor = -1; /* its column, if it is known to be on this row */
    int32_t damaged_to = cells->shown_valid ? 0 : width;
    for (int32_t column = 0; column < width; column++) {
        const size_t index = start + (size_t)column;
        const dio_cell *cell = &grid[index];
        if (column >= damaged_to && is_shown(cells, cell, index))
            continue;
        cells->shown[index] = *cell;
        if (cell->width == 0)
            continue;
        if (cell->marked) {
            cells->shown_marks[index] = cells->marks[index];
            /* Some terminals give a skin tone two cells of its own. */
            if (cell->width == 2 && damaged_to < column + 4)
                damaged_to = column + 4;
        }
        if (column != cursor)
            out = cursor < 0 ? put_position(out, column, row)
                             : put_counted(out, column - cursor, 'C');
        cursor = has_agreed_width(cell) ? column + 1 : -1;
        dio_cell other;
        if (blocks && !cell->text && complement_is_cheaper(cell, width - 1 - column, &pen)) {
            other = complement(cell, &pen);
            cell = &other;
        }
        out = put_text(cells, dio_put_pen(cells, out, &pen, cell), cell, index);
    }
    *carried = pen;
    return out;
}

/* Leaves the attributes reset, if it sends anything. */
static char *present_grid(dio_cells *cells, const dio_cell *grid, char *out)
{
    if (!cells->shown_valid)
        out = DIO_PUT(out, "\033[0m");
    const char *start = out;
    dio_pen pen = DIO_PEN_RESET;
    for (int32_t row = 0; row < cells->desc.height; row++)
        out = present_row(cells, grid, out, &pen, row);
    cells->shown_valid = true;
    return out == start ? out : DIO_PUT(out, "\033[0m");
}

static char *present_with_image(dio_cells *cells, char *out)
{
    dio_inline_image *image = cells->image;
    const dio_cell *grid = dio_inline_image_separate(
        cells, (dio_cells_area){0, 0, cells->desc.width, cells->desc.height});
    const dio_cells_area area = image->extent;
    image->stale |= !cells->shown_valid;
    out = present_grid(cells, grid, out);
    if (!image->stale)
        return out;
    out = dio_inline_image_encode(cells, put_position(out, area.column, area.row), ++image->number);
    image->stale = false;
    image->on_screen = true;
    if (image->encoder->under_text)
        return out;
    /* Not every terminal keeps what is in an image's holes. */
    for (int32_t row = area.row; row < area.row + area.height; row++)
        for (int32_t column = area.column; column < area.column + area.width; column++) {
            dio_cell *shown = &cells->shown[dio_cells_index(cells, column, row)];
            shown->code = shown->text ? UINT32_MAX : shown->code;
        }
    return present_grid(cells, grid, out);
}

static char *present_without_image(dio_cells *cells, char *out)
{
    dio_inline_image *last = cells->image;
    if (last && last->on_screen) {
        last->on_screen = false;
        if (last->encoder->erase)
            out = last->encoder->erase(out, last->number);
        else
            cells->shown_valid = false;
    }
    return present_grid(cells, cells->grid, out);
}

static bool same_cursor(dio_text_cursor a, dio_text_cursor b)
{
    return a.visible == b.visible && (!a.visible || (a.column == b.column && a.row == b.row));
}

const char *dio_cells_present(dio_cells *cells, size_t *size)
{
    if (!cells)
        return nothing(size);
    char *const start = cells->image ? cells->image->output : cells->output;
    char *out = cells->desc.synchronized ? DIO_PUT(start, "\033[?2026h") : start;
    if (cells->shown_cursor.visible)
        out = DIO_PUT(out, "\033[?25l");
    const char *body = out;
    out = dio_inline_image_of(cells) ? present_with_image(cells, out)
                                     : present_without_image(cells, out);
    if (out == body && same_cursor(cells->cursor, cells->shown_cursor))
        return nothing(size);
    cells->shown_cursor = cells->cursor;
    if (cells->cursor.visible)
        out = DIO_PUT(put_position(out, cells->cursor.column, cells->cursor.row), "\033[?25h");
    return finish(start, cells->desc.synchronized ? DIO_PUT(out, "\033[?2026l") : out, size);
}

void dio_cells_invalidate(dio_cells *cells)
{
    if (cells)
        cells->shown_valid = false;
}
