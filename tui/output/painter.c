#include "tui/output/painter.h"

#include "replay/support/buffer.h"
#include "replay/support/heap.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { PALETTE = 256 };

struct dio_painter {
    bool colored;
    /* Pairs are defined as they are first needed, and kept: redefining one recolours the screen.
     * Pair 0 is white on black, so a terminal with n colours and n * n pairs never runs out. */
    uint16_t pairs[PALETTE][PALETTE];
    int32_t pair_count;
    bool out_of_pairs;
    dio_cell *painted; /* spares curses the rows that have not changed */
    size_t painted_count;
    cchar_t row[DIO_CELLS_MAX_WIDTH];
};

dio_painter *dio_painter_new(dio_depth depth)
{
    dio_painter *painter = dio_heap_new(1, sizeof *painter);
    painter->colored = depth != DIO_DEPTH_NONE && start_color() == OK;
    painter->pair_count = 1;
    if (painter->colored)
        assume_default_colors(COLOR_WHITE, COLOR_BLACK);
    return painter;
}

void dio_painter_free(dio_painter *painter)
{
    if (painter)
        free(painter->painted);
    free(painter);
}

bool dio_painter_reset(dio_painter *painter, int32_t width, int32_t height)
{
    free(painter->painted);
    painter->painted_count = (size_t)width * (size_t)height;
    painter->painted = dio_heap_new(painter->painted_count, sizeof *painter->painted);
    curs_set(0);
    return resize_term(height, width) == OK && erase() == OK && clearok(curscr, TRUE) == OK;
}

static int pair_of(dio_painter *painter, uint8_t ink, uint8_t paper)
{
    if (!painter->colored || (ink == COLOR_WHITE && paper == COLOR_BLACK))
        return 0;
    uint16_t *pair = &painter->pairs[ink][paper];
    if (*pair == 0) {
        if (painter->pair_count < COLOR_PAIRS &&
            init_extended_pair(painter->pair_count, ink, paper) == OK)
            *pair = (uint16_t)painter->pair_count++;
        else
            painter->out_of_pairs = true;
    }
    return *pair;
}

static void add_marks(wchar_t text[static CCHARW_MAX + 1], const char *marks)
{
    size_t count = 1, size = 0;
    for (uint32_t code = 0;
         count < CCHARW_MAX && *marks && (size = dio_utf8_read(marks, strlen(marks), &code));
         marks += size)
        if (wcwidth((wchar_t)code) == 0)
            text[count++] = (wchar_t)code;
}

static void paint_row(dio_painter *painter, const dio_cells *cells, int32_t row, int32_t width)
{
    const dio_cell *line = dio_cells_row(cells, row);
    int count = 0;
    for (int32_t column = 0; column < width; column++) {
        const dio_cell *cell = &line[column];
        if (cell->width == 0)
            continue;
        /* A space has no ink; one pair for all spaces on a colour saves pairs and bytes. */
        const bool blank = cell->code == ' ' && !cell->marked && !cell->underline && !cell->reverse;
        int pair = pair_of(painter, blank ? COLOR_WHITE : cell->ink.index, cell->paper.index);
        wchar_t text[CCHARW_MAX + 1] = {(wchar_t)cell->code};
        /* curses would shift the rest of the row if the C library disagreed about a width. */
        const bool known = cell->code < 0x80 || wcwidth(text[0]) == cell->width;
        if (!known)
            text[0] = L'?';
        else if (cell->marked)
            add_marks(text, dio_cells_marks(cells, column, row));
        const attr_t attributes = (cell->bold ? A_BOLD : A_NORMAL) |
                                  (cell->underline ? A_UNDERLINE : A_NORMAL) |
                                  (cell->reverse ? A_REVERSE : A_NORMAL);
        for (int copies = known ? 1 : cell->width; copies > 0; copies--)
            setcchar(&painter->row[count++], text, attributes, 0, &pair);
    }
    mvadd_wchnstr(row, 0, painter->row, count);
}

static bool has_marks(const dio_cell *line, int32_t width)
{
    for (int32_t column = 0; column < width; column++)
        if (line[column].marked)
            return true;
    return false;
}

static void paint_rows(dio_painter *painter, const dio_cells *cells, int32_t width, int32_t height)
{
    const size_t size = (size_t)width * sizeof(dio_cell);
    for (int32_t row = 0; row < height; row++) {
        const dio_cell *line = dio_cells_row(cells, row);
        dio_cell *painted = painter->painted + (size_t)row * (size_t)width;
        if (memcmp(line, painted, size) != 0 || has_marks(line, width)) {
            paint_row(painter, cells, row, width);
            memcpy(painted, line, size);
        }
    }
}

static void place_cursor(const dio_cells *cells)
{
    int32_t column = 0, row = 0;
    const bool visible = dio_cells_cursor(cells, &column, &row);
    leaveok(stdscr, !visible);
    curs_set(visible);
    if (visible)
        move(row, column);
}

void dio_painter_paint(dio_painter *painter, const dio_cells *cells, int32_t width, int32_t height)
{
    painter->out_of_pairs = false;
    paint_rows(painter, cells, width, height);
    if (painter->out_of_pairs) {
        /* Start again with just the pairs of this picture. */
        memset(painter->pairs, 0, sizeof painter->pairs);
        memset(painter->painted, 0, painter->painted_count * sizeof *painter->painted);
        painter->pair_count = 1;
        clearok(curscr, TRUE);
        paint_rows(painter, cells, width, height);
    }
    place_cursor(cells);
    refresh();
}
