#include "tui/viewer/pen.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const dio_color inks[] = {
    [DIO_INK_PLAIN] = {208, 208, 208, 255},  [DIO_INK_FAINT] = {138, 138, 138, 255},
    [DIO_INK_STRONG] = {255, 255, 255, 255}, [DIO_INK_ACCENT] = {255, 215, 0, 255},
    [DIO_INK_CHANGE] = {95, 255, 215, 255},  [DIO_INK_ALARM] = {255, 95, 95, 255},
    [DIO_INK_DARK] = {0, 0, 0, 255},
};

static const dio_color papers[] = {
    [DIO_PAPER_PANEL] = {28, 28, 28, 255},   [DIO_PAPER_CHOSEN] = {0, 95, 135, 255},
    [DIO_PAPER_FAILURE] = {135, 0, 0, 255},  [DIO_PAPER_WARNING] = {95, 95, 0, 255},
    [DIO_PAPER_PAUSED] = {255, 215, 0, 255}, [DIO_PAPER_PLAYING] = {95, 215, 95, 255},
    [DIO_PAPER_LIVE] = {255, 95, 95, 255},
};

static int32_t put(const dio_pen *pen, int32_t column, dio_ink ink, const char *text)
{
    return dio_cells_write(pen->cells, column, pen->row, text, inks[ink], papers[pen->paper],
                           ink == DIO_INK_STRONG || ink == DIO_INK_CHANGE);
}

dio_pen dio_pen_begin(dio_cells *cells, dio_cells_area area, int32_t row, dio_paper paper)
{
    const dio_pen pen = {cells, area.column + 1, area.row + row, area.column + area.width - 1,
                         paper};
    for (int32_t column = area.column; column <= pen.end; column++)
        put(&pen, column, DIO_INK_PLAIN, " ");
    return pen;
}

int32_t dio_pen_measure(dio_cells *cells, const char *text)
{
    return put(&(dio_pen){.cells = cells, .row = -1}, 0, DIO_INK_PLAIN, text);
}

/* A character has at least as many bytes as cells, so no cut goes further than it must. */
static void cut(dio_cells *cells, char *text, int32_t width)
{
    for (int32_t excess = 0; text[0] && (excess = dio_pen_measure(cells, text) - width) > 0;) {
        size_t length = strlen(text);
        length -= (size_t)excess < length ? (size_t)excess : length;
        while (length > 0 && ((uint8_t)text[length] & 0xc0) == 0x80)
            length--;
        text[length] = '\0';
    }
}

void dio_pen_write(dio_pen *pen, dio_ink ink, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    const int wanted = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const int32_t room = pen->end - pen->column;
    if (wanted <= 0 || room <= 0)
        return;
    const bool fits = dio_pen_measure(pen->cells, text) <= room;
    if (!fits)
        cut(pen->cells, text, room - 2);
    pen->column += put(pen, pen->column, ink, text);
    if (!fits)
        pen->column += put(pen, pen->column, ink, room > 1 ? ".." : ".");
}

void dio_pen_write_right(dio_pen *pen, dio_ink ink, const char *text)
{
    const int32_t start = pen->end - dio_pen_measure(pen->cells, text);
    dio_pen right = *pen;
    right.column = start > pen->column ? start : pen->column;
    pen->end = right.column - 1;
    dio_pen_write(&right, ink, "%s", text);
}
