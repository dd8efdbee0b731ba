/* The grid of cells that stands for the terminal's screen, and the ways of sending it. */
#ifndef DIO_TUI_OUTPUT_SCREEN_H
#define DIO_TUI_OUTPUT_SCREEN_H

#include "replay/options/options.h"
#include "replay/support/probe.h"
#include "tui/output/painter.h"
#include "tui/terminal/terminfo.h"
#include "tui/terminal/tty.h"

typedef struct dio_screen {
    const dio_options *options;
    dio_terminfo *terminfo;
    dio_depth depth; /* that of characters; with images, `desc` may have a better one */
    dio_cells_desc desc;
    dio_cells *cells;
    dio_painter *painter; /* NULL where curses is not to draw at that depth */
    const struct dio_screen_way *way, *last_way; /* of the next picture, and of the last or NULL */
    bool wipe;                                   /* before the next picture */
    bool cursor_shown;

    dio_probe probe;
    dio_time probed_at;
    dio_time taken_at; /* as the tty had it when the screen was last fitted */
    bool pixel_mouse;  /* it has been asked for */
} dio_screen;

/* It has no grid until it is fitted. */
void dio_screen_open(dio_screen *screen, const dio_options *options, dio_terminfo *terminfo);
void dio_screen_close(dio_screen *screen);
/* Makes a grid for the terminal's size, all of which the next picture sends. False without memory,
 * as is the next. */
bool dio_screen_fit(dio_screen *screen, dio_tty_size size);
/* Changes to the next glyph mode that the locale allows. */
bool dio_screen_next_glyphs(dio_screen *screen, dio_tty_size size);
/* The glyph mode's name, and for `pixels` how they are shown. */
const char *dio_screen_glyphs_name(const dio_screen *screen);

/* Adds any questions and settings that the glyph mode needs. Returns false if the next picture had
 * better wait a moment for the replies. */
bool dio_screen_prepare(dio_screen *screen, dio_buffer *output, dio_time now);
/* Forgets those replies and settings, when the terminal has been taken anew. If another process has
 * left images of some protocol on it, adds what undoes them. */
void dio_screen_forget_terminal(dio_screen *screen, dio_protocol left_over, dio_buffer *output);
/* Takes a reply as dio_probe_take() does. True if the screen must now be fitted again. */
bool dio_screen_take_reply(dio_screen *screen, const char *reply, dio_buffer *output);
/* Adds the bytes that make the terminal show the grid; none if it does already. */
void dio_screen_send(dio_screen *screen, dio_buffer *output);

#endif
