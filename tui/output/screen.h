/* The grid of cells that stands for the terminal's screen, and the two ways of sending it. */
#ifndef DIO_TUI_OUTPUT_SCREEN_H
#define DIO_TUI_OUTPUT_SCREEN_H

#include "replay/options/options.h"
#include "tui/output/painter.h"
#include "tui/terminal/terminfo.h"
#include "tui/terminal/tty.h"

typedef struct dio_screen {
    const dio_options *options;
    dio_terminfo *terminfo;
    dio_cells_desc desc;
    dio_cells *cells;
    dio_painter *painter; /* NULL where curses lacks the colours, and the grid is sent directly */
    bool wipe;            /* before the next picture */
} dio_screen;

/* It has no grid until it is fitted. */
void dio_screen_open(dio_screen *screen, const dio_options *options, dio_terminfo *terminfo);
void dio_screen_close(dio_screen *screen);
/* Makes a grid for the terminal's size, all of which the next picture sends. False without memory,
 * as is the next. */
bool dio_screen_fit(dio_screen *screen, dio_tty_size size);
/* Changes to the next glyph mode that the locale allows. */
bool dio_screen_next_glyphs(dio_screen *screen, dio_tty_size size);
/* Adds the bytes that make the terminal show the grid; none if it does already. */
void dio_screen_send(dio_screen *screen, dio_buffer *output);

#endif
