/* The grid as bytes: whole lines, or the difference from what a terminal shows. */
#include "cells/changes.h"
#include "cells/inline_image.h"
#include "cells/pen.h"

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
        out = dio_put_text(cells, out, cut ? &blank : cell, start + (size_t)i);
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
    out = dio_put_counted(DIO_PUT(out, "\0337"), rows_up, 'A');
    out = column > 0 ? dio_put_counted(out, column, 'C') : out;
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

static char *present_with_image(dio_cells *cells, char *out)
{
    dio_inline_image *image = cells->image;
    const dio_cell *grid = dio_inline_image_separate(
        cells, (dio_cells_area){0, 0, cells->desc.width, cells->desc.height});
    const dio_cells_area area = image->extent;
    image->stale |= !cells->shown_valid;
    out = dio_put_changes(cells, grid, out);
    if (!image->stale)
        return out;
    out = dio_inline_image_encode(cells, dio_put_position(out, area.column, area.row),
                                  ++image->number);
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
    return dio_put_changes(cells, grid, out);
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
    return dio_put_changes(cells, cells->grid, out);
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
        out = DIO_PUT(dio_put_position(out, cells->cursor.column, cells->cursor.row), "\033[?25h");
    return finish(start, cells->desc.synchronized ? DIO_PUT(out, "\033[?2026l") : out, size);
}

void dio_cells_invalidate(dio_cells *cells)
{
    if (cells)
        cells->shown_valid = false;
}
