/* The terminal device: taking it over, and giving it back as it was. */
#ifndef DIO_TUI_TERMINAL_TTY_H
#define DIO_TUI_TERMINAL_TTY_H

#include "replay/support/clock.h"
#include "replay/support/display.h"
#include "tui/terminal/terminfo.h"

#include <stdatomic.h>
#include <termios.h>

typedef dio_display_size dio_tty_size;

typedef struct dio_tty {
    int descriptor; /* never blocks while the terminal is taken */
    const dio_terminfo *terminfo;
    struct termios original;
    int original_flags;
    dio_time taken_at;
    atomic_bool taken;
    atomic_bool keyboard_pushed;
    atomic_bool answers;         /* it has answered a request */
    _Atomic dio_protocol images; /* the last by which one was sent since it was taken */
} dio_tty;

/* Opens the terminal that standard output is. */
bool dio_tty_open(dio_tty *tty, dio_problem *problem);
void dio_tty_close(dio_tty *tty);
dio_tty_size dio_tty_measure(const dio_tty *tty);

/* Whether it is this process's job that has the terminal. */
typedef enum dio_job { DIO_JOB_UNCONTROLLED, DIO_JOB_FOREGROUND, DIO_JOB_BACKGROUND } dio_job;
dio_job dio_tty_job(const dio_tty *tty);

/* What ends an image that may have been cut short, and removes it if blanking the screen will not.
 */
const char *dio_tty_image_ending(dio_protocol protocol);

/* Sets the line discipline, again if need be. The caller then sends terminfo's `enter`. */
void dio_tty_take(dio_tty *tty, const dio_terminfo *terminfo);
/* Restores everything, and swallows the reports that are still on their way. It is safe from any
 * thread and in a signal handler, and does nothing a second time. */
void dio_tty_restore(dio_tty *tty);

#endif
