/* Writing a row of the viewer's text from left to right, and the viewer's colours. */
#ifndef DIO_TUI_VIEWER_PEN_H
#define DIO_TUI_VIEWER_PEN_H

#include <diorama/cells.h>

typedef enum dio_ink {
    DIO_INK_PLAIN,
    DIO_INK_FAINT,
    DIO_INK_STRONG,
    DIO_INK_ACCENT,
    DIO_INK_CHANGE,
    DIO_INK_ALARM,
    DIO_INK_DARK
} dio_ink;

typedef enum dio_paper {
    DIO_PAPER_PANEL,
    DIO_PAPER_CHOSEN,
    DIO_PAPER_FAILURE,
    DIO_PAPER_WARNING,
    DIO_PAPER_PAUSED,
    DIO_PAPER_PLAYING,
    DIO_PAPER_LIVE
} dio_paper;

typedef struct dio_pen {
    dio_cells *cells;
    int32_t column, row;
    int32_t end; /* the first column that is not its own */
    dio_paper paper;
} dio_pen;

/* Blanks one row of an area, counted from its top, and starts one cell in from its left. */
dio_pen dio_pen_begin(dio_cells *cells, dio_cells_area area, int32_t row, dio_paper paper);
/* Writes as much as fits, with an ellipsis if that is not all. */
void dio_pen_write(dio_pen *pen, dio_ink ink, const char *format, ...) DIO_PRINTF(3, 4);
/* Writes against the right end, and moves that end to before it. */
void dio_pen_write_right(dio_pen *pen, dio_ink ink, const char *text);
/* In cells. */
int32_t dio_pen_measure(dio_cells *cells, const char *text);

#endif
