/* The test game on a pty, as the job of a little shell, with libvterm as its terminal. */
#ifndef TESTS_TUI_PTY_H
#define TESTS_TUI_PTY_H

#include "tests/harness/test.h"

#include <sys/types.h>
#include <termios.h>
#include <vterm.h>

#define PTY_GAME TEST_BUILD "/tests/tui/game"
#define PTY_END_KEY "\033[F"

/* Zero means the default. */
typedef struct pty_setup {
    const char *program;   /* PTY_GAME */
    const char *term;      /* xterm-256color */
    const char *variables; /* NAME=VALUE, divided by spaces */
    const char *arguments; /* likewise */
    int width, height;     /* 80 by 24 */
    int kitty_flags;       /* those of the kitty keyboard protocol that it has */
    bool mute_terminal;    /* it answers no request */
    bool output_only;      /* standard input and standard error are closed */
    bool wrapped;          /* the job is a script that waits for the game */
    bool sound;            /* leave out --mute */
} pty_setup;

/* Five terminals drawn through curses, one in 24-bit colour, and one with the kitty protocol. */
enum { PTY_KINDS = 7, PTY_TRUE_COLOR = 5, PTY_KITTY = 6 };
pty_setup pty_kind(int kind, const char *arguments);

typedef struct pty {
    pty_setup setup;
    int master, slave;
    int statuses, orders; /* pipes from and to the shell */
    pid_t shell, game;
    int status; /* as from waitpid(), once has_status */
    bool has_status;
    struct termios original;

    VTerm *vterm;
    VTermScreen *screen;
    char text[1 << 16];
    char *bytes; /* all that the terminal has read, ended by NUL */
    size_t size, scanned;
    bool modes[2100]; /* DEC private modes */
    int keyboard_depth, keyboard_flags;
    int requests;      /* for status */
    bool hold_answers; /* to those requests */
    int held_answers;
    size_t read_limit; /* bytes in 10 ms; 0 for no limit */
    bool stalled;      /* nothing is read */
} pty;

/* The one terminal, in which any earlier game is ended first. */
pty *pty_start(pty_setup setup);
/* The same, and waits until the game has drawn and has read the terminal's answers. */
pty *pty_play(pty_setup setup);
void pty_close(pty *self);

/* Lets the terminal work for up to 10 ms. */
void pty_pump(pty *self);
void pty_type(pty *self, const char *bytes);
void pty_resize(pty *self, int width, int height);
void pty_release_answers(pty *self);
void pty_hang_up(pty *self);
/* As the shell's fg and bg. */
void pty_resume(pty *self);
void pty_resume_behind(pty *self);

/* The screen as lines. */
const char *pty_text(pty *self);
bool pty_shows(pty *self, const char *text);
VTermScreenCell pty_cell(pty *self, int column, int row);
/* Waits until the game stops or ends, and returns the status. */
int pty_wait(pty *self);
/* These wait too. Some systems' WIFSTOPPED() and the like take the address of their argument. */
bool pty_stops(pty *self);
bool pty_dies_by(pty *self, int signal_number);
/* What differs from how the shell left the terminal, or "". */
const char *pty_damage(pty *self);
/* Ends the game with Ctrl-C, checks that all is well, and closes the terminal. */
void pty_finish(pty *self);

double pty_seconds(void);

/* Runs the terminal until the condition holds; if it never does, the test ends. */
#define PTY_UNTIL(self, condition) \
    for (const double start = pty_seconds(); !(condition); pty_pump(self)) \
    (pty_seconds() < start + ((self)->has_status ? 5 : 20) \
         ? (void)0 \
         : pty_give_up(self, #condition, __FILE__, __LINE__))
#define PTY_SEE(self, text) PTY_UNTIL(self, pty_shows(self, text))

_Noreturn void pty_give_up(pty *self, const char *condition, const char *file, int line);

#endif
