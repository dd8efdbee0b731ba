/* The terminal device: taking it over, and giving it back as it was. */
#ifndef DIO_TUI_TERMINAL_TTY_H
#define DIO_TUI_TERMINAL_TTY_H

#include "replay/support/clock.h"
#include "replay/support/problem.h"
#include "tui/terminal/terminfo.h"

#include <stdatomic.h>
#include <termios.h>

typedef struct dio_tty_size {
    int32_t width, height;           /* in cells; 0 if unknown */
    int32_t cell_width, cell_height; /* in pixels; 0 if unknown */
} dio_tty_size;

typedef struct dio_tty {
    int descriptor; /* never blocks while the terminal is taken */
    const dio_terminfo *terminfo;
    struct termios original;
    int original_flags;
    dio_time taken_at;
    atomic_bool taken;
    atomic_bool keyboard_pushed;
    atomic_bool answers; /* it has answered a request */
} dio_tty;

/* Opens the terminal that standard output is. */
bool dio_tty_open(dio_tty *tty, dio_problem *problem);
void dio_tty_close(dio_tty *tty);
dio_tty_size dio_tty_measure(const dio_tty *tty);

/* Whether it is this process's job that has the terminal. */
typedef enum dio_job { DIO_JOB_UNCONTROLLED, DIO_JOB_FOREGROUND, DIO_JOB_BACKGROUND } dio_job;
dio_job dio_tty_job(const dio_tty *tty);

/* Sets the line discipline, again if need be. The caller then sends terminfo's `enter`. */
void dio_tty_take(dio_tty *tty, const dio_terminfo *terminfo);
/* Restores everything, and swallows the reports that are still on their way. It is safe from any
 * thread and in a signal handler, and does nothing a second time. */
void dio_tty_restore(dio_tty *tty);

#endif
