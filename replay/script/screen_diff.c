#include "replay/script/screen_diff.h"

#include "replay/support/heap.h"

#include <diorama/text.h>

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { SIDES = 2, MOST_COLUMNS = 1000, MOST_ROWS = 1000, MARGINS = 8, LEAST_COLUMNS = 16 };

/* A character with its marks; the right half of a wide one is empty. */
typedef struct cell {
    const char *bytes;
    size_t length;
} cell;

typedef struct row_pair {
    const char *next[SIDES]; /* the rows to come */
    cell cells[SIDES][MOST_COLUMNS + 1];
    size_t columns; /* of the longer row */
    size_t taken;   /* rows, with this one */
    const dio_screen_marks *marks;
} row_pair;

size_t dio_screen_diff_width(void)
{
#ifdef TIOCGWINSZ
    struct winsize size;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0)
        return size.ws_col;
#endif
    return 0;
}

static size_t split_row(const char **next, cell *cells)
{
    const char *end = *next + strcspn(*next, "\n");
    size_t count = 0;
    cell *last = NULL;
    for (const char *at = *next; at < end && count < MOST_COLUMNS;) {
        uint32_t code = 0;
        const size_t size = dio_utf8_read(at, (size_t)(end - at), &code);
        const int32_t width = dio_character_width(code);
        if (size == 0)
            break;
        if (width == 0 && last) {
            last->length += size;
        } else {
            last = &cells[count++];
            *last = (cell){at, size};
        }
        if (width == 2)
            cells[count++] = (cell){at, 0};
        at += size;
    }
    for (size_t column = count; column <= MOST_COLUMNS; column++)
        cells[column] = (cell){" ", 1};
    *next = end + (*end == '\n');
    return count < MOST_COLUMNS ? count : MOST_COLUMNS;
}

static bool next_rows(row_pair *rows)
{
    if (!*rows->next[0] && !*rows->next[1])
        return false;
    const size_t one = split_row(&rows->next[0], rows->cells[0]);
    const size_t other = split_row(&rows->next[1], rows->cells[1]);
    rows->taken++;
    rows->columns = one > other ? one : other;
    return true;
}

static bool differs(const row_pair *rows, size_t column)
{
    const dio_screen_marks *marks = rows->marks;
    if (marks)
        return rows->taken <= marks->rows && column < marks->columns &&
               marks->cells[(rows->taken - 1) * marks->columns + column];
    const cell *one = &rows->cells[0][column];
    const cell *other = &rows->cells[1][column];
    return one->length != other->length || memcmp(one->bytes, other->bytes, one->length) != 0;
}

static void add_cells(dio_buffer *text, const cell *cells, size_t first, size_t end)
{
    for (size_t column = first; column < end; column++) {
        const bool halved =
            (column == first && cells[column].length == 0) ||
            (column + 1 == end && cells[column].length > 0 && cells[end].length == 0);
        dio_buffer_add(text, halved ? " " : cells[column].bytes, halved ? 1 : cells[column].length);
    }
}

static void add_rows(dio_buffer *text, const row_pair *rows, size_t first, size_t end)
{
    bool marked = false;
    for (size_t column = 0; column < rows->columns; column++)
        marked |= differs(rows, column);
    dio_buffer_add_char(text, marked ? '!' : ' ');
    for (size_t side = 0; side < SIDES; side++) {
        dio_buffer_add_text(text, " |");
        add_cells(text, rows->cells[side], first, end);
        dio_buffer_add_char(text, '|');
    }
    size_t kept = text->length;
    dio_buffer_add_text(text, "\n");
    for (size_t side = 0; marked && side < SIDES; side++) {
        dio_buffer_add_text(text, "   ");
        for (size_t column = first; column < end; column++) {
            dio_buffer_add_char(text, differs(rows, column) ? '^' : ' ');
            kept = differs(rows, column) ? text->length : kept;
        }
    }
    dio_buffer_cut(text, kept);
    dio_buffer_add_char(text, '\n');
}

bool dio_screen_diff_compare(const char *expected, const char *found, const dio_screen_marks *marks,
                             size_t width, dio_buffer *text)
{
    row_pair *rows = dio_heap_new(1, sizeof *rows);
    rows->marks = marks;
    size_t columns = 0;
    size_t leftmost = MOST_COLUMNS;
    rows->next[0] = expected;
    rows->next[1] = found;
    for (size_t row = 0; row < MOST_ROWS && next_rows(rows); row++) {
        columns = rows->columns > columns ? rows->columns : columns;
        for (size_t column = 0; column < rows->columns && column < leftmost; column++)
            leftmost = differs(rows, column) ? column : leftmost;
    }
    const bool differ = leftmost < MOST_COLUMNS;
    const size_t room =
        width >= MARGINS + SIDES * LEAST_COLUMNS ? (width - MARGINS) / SIDES : columns;
    const size_t shown = room < columns ? room : columns;
    size_t first = differ && leftmost > shown / 4 ? leftmost - shown / 4 : 0;
    first = first + shown > columns ? columns - shown : first;

    dio_buffer_printf(text, "   %-*s   found", (int)shown, "expected");
    if (shown < columns)
        dio_buffer_printf(text, " (columns %zu to %zu)", first + 1, first + shown);
    dio_buffer_add_char(text, '\n');
    rows->taken = 0;
    rows->next[0] = expected;
    rows->next[1] = found;
    for (size_t row = 0; row < MOST_ROWS && next_rows(rows); row++)
        add_rows(text, rows, first, first + shown);
    free(rows);
    return differ;
}
