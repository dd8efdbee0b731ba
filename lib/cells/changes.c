/*
 * Most of a picture's bytes are colours, and a move of the cursor is a third as long as one. So its
 * cells go a paper at a time, and on each paper an ink at a time. They are gathered over a band of
 * a few rows, so that a terminal which shows them as they come still draws from the top.
 *
 * Exchanging a block's ink and paper saves bytes too, but many fonts then show a hairline of paper.
 */
#include "cells/changes.h"

#include "base/number.h"
#include "cells/pen.h"

#include <stdlib.h>

enum { BAND_ROWS = 8, BAND_CELLS = 2048, GROUP_BITS = 10 };
/* In place of the next cell of a list. The first of a band can follow no other. */
enum { LAST = 0, SENT = -1 };

_Static_assert(BAND_CELLS >= DIO_CELLS_MAX_WIDTH, "a band holds a row");

typedef struct place {
    int16_t column, row;
} place;

/* The cells that wait to be sent by colour, in reading order. */
typedef struct band {
    place places[BAND_CELLS];
    uint64_t colors[BAND_CELLS]; /* the ink above the paper */
    int32_t count;
} band;

/* Lists of a band's cells that have like colours. */
typedef struct groups {
    int16_t next[BAND_CELLS];
} groups;

/* The terminal's state. */
typedef struct writer {
    char *out;
    dio_pen pen;
    place cursor; /* in a negative row if it is not known */
} writer;

static inline bool is_shown(const dio_cells *cells, const dio_cell *cell, size_t index)
{
    return memcmp(cell, &cells->shown[index], sizeof *cell) == 0 &&
           (!cell->marked || strcmp(cells->marks[index].text, cells->shown_marks[index].text) == 0);
}

/* Terminals disagree on the width of other text, and one mistake must not shift a row. */
static inline bool has_agreed_width(const dio_cell *cell)
{
    return !cell->text || (!cell->marked && ((cell->code < 0x180 && cell->code != 0xad) ||
                                             (cell->code >= 0x2500 && cell->code < 0x25a0)));
}

static inline void put_cell(const dio_cells *cells, writer *self, const dio_cell *grid, place at)
{
    const size_t index = dio_cells_index(cells, at.column, at.row);
    const dio_cell *cell = &grid[index];
    const int32_t step = at.column - self->cursor.column;
    char *out = self->out;
    if (at.row != self->cursor.row)
        out = dio_put_position(out, at.column, at.row);
    else if (step != 0)
        out = dio_put_counted(out, abs(step), step > 0 ? 'C' : 'D');
    self->out = dio_put_text(cells, dio_put_pen(cells, out, &self->pen, cell), cell, index);
    /* After the last column the cursor waits to wrap, and terminals differ on where it is. */
    const bool known = has_agreed_width(cell) && at.column + 1 < cells->desc.width;
    self->cursor = (place){(int16_t)(at.column + 1), (int16_t)(known ? at.row : -1)};
}

/* Links the cells whose colours agree in the bits of `mask`. A clash of hashes splits a list. */
static void link_groups(groups *self, const band *waiting, uint64_t mask)
{
    int16_t firsts[1 << GROUP_BITS] = {0};
    for (int32_t i = waiting->count; i-- > 0;) {
        const uint64_t colors = waiting->colors[i] & mask;
        int16_t *first = &firsts[colors * UINT64_C(0x9e3779b97f4a7c15) >> (64 - GROUP_BITS)];
        self->next[i] = (int16_t)((waiting->colors[*first] & mask) == colors ? *first : LAST);
        *first = (int16_t)i;
    }
}

static void put_band(const dio_cells *cells, writer *carried, const dio_cell *grid,
                     const band *waiting)
{
    groups papers, inks;
    link_groups(&papers, waiting, UINT32_MAX);
    link_groups(&inks, waiting, UINT64_MAX);
    writer self = *carried;
    for (int32_t start = 0; start < waiting->count; start++) {
        if (inks.next[start] == SENT)
            continue;
        int32_t first = start;
        do {
            for (int32_t i = first; inks.next[i] != SENT;) {
                const int32_t following = inks.next[i];
                put_cell(cells, &self, grid, waiting->places[i]);
                inks.next[i] = SENT;
                i = following == LAST ? i : following;
            }
            first = papers.next[first];
        } while (first != LAST);
    }
    *carried = self;
}

/* Text goes at once, in order, as does any cell whose colours are short. The rest wait. */
static void scan_row(dio_cells *cells, writer *carried, const dio_cell *grid, int32_t row,
                     band *waiting)
{
    const int32_t width = cells->desc.width;
    const size_t start = dio_cells_index(cells, 0, row);
    const bool long_colors = cells->desc.depth <= DIO_DEPTH_256;
    writer self = *carried;
    int32_t count = waiting->count;
    int32_t damaged_to = cells->shown_valid ? 0 : width;
    for (int32_t column = 0; column < width; column++) {
        const size_t index = start + (size_t)column;
        const dio_cell *cell = &grid[index];
        if (column >= damaged_to && is_shown(cells, cell, index))
            continue;
        cells->shown[index] = *cell;
        if (cell->marked) {
            cells->shown_marks[index] = cells->marks[index];
            /* Some terminals give a skin tone two cells of its own. */
            if (cell->width == 2 && damaged_to < column + 4)
                damaged_to = column + 4;
        }
        const place at = {(int16_t)column, (int16_t)row};
        if (long_colors && !cell->text) {
            waiting->places[count] = at;
            waiting->colors[count++] =
                (uint64_t)dio_color_bits(cell->ink) << 32 | dio_color_bits(cell->paper);
        } else if (cell->width > 0) {
            put_cell(cells, &self, grid, at);
        }
    }
    waiting->count = count;
    *carried = self;
}

char *dio_put_changes(dio_cells *cells, const dio_cell *grid, char *out)
{
    if (!cells->shown_valid)
        out = DIO_PUT(out, "\033[0m");
    writer self = {.out = out, .pen = DIO_PEN_RESET, .cursor.row = -1};
    const int32_t height = cells->desc.height;
    const int32_t rows = dio_min(BAND_ROWS, BAND_CELLS / cells->desc.width);
    band waiting;
    for (int32_t top = 0; top < height; top += rows) {
        waiting.count = 0;
        for (int32_t row = top; row < dio_min(top + rows, height); row++)
            scan_row(cells, &self, grid, row, &waiting);
        if (waiting.count > 0)
            put_band(cells, &self, grid, &waiting);
    }
    cells->shown_valid = true;
    return self.out == out ? out : DIO_PUT(self.out, "\033[0m");
}
