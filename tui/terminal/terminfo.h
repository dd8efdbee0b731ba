/* curses, and what it knows of the terminal. It writes to a spool, never to the terminal itself:
 * it would wait there on a slow link, and the game with it. */
#ifndef DIO_TUI_TERMINAL_TERMINFO_H
#define DIO_TUI_TERMINAL_TERMINFO_H

#include "replay/support/buffer.h"
#include "replay/support/problem.h"

#include <diorama/cells.h>
#include <diorama/keys.h>

#include <stdio.h>

enum { DIO_KEY_STRINGS = 24 };

/* A key's escape sequence, from terminfo. A list of these ends with {0}. */
typedef struct dio_key_string {
    const char *bytes;
    dio_key key;
} dio_key_string;

typedef struct dio_terminfo {
    struct screen *curses;
    FILE *spool;
    dio_problem warning;   /* for when the terminal has been given back, or empty */
    int32_t width, height; /* for a terminal that does not know its size */
    int32_t colors;
    dio_depth depth; /* the best that terminfo and the environment promise */
    bool utf8;
    bool ansi; /* it takes ECMA-48 sequences, and ignores those that it does not know */
    dio_key_string keys[DIO_KEY_STRINGS + 1];
    dio_buffer enter, leave; /* take the screen, and give it back */
    dio_buffer wipe;         /* blanks it */
} dio_terminfo;

/* Close it after a failure too. */
bool dio_terminfo_open(dio_terminfo *terminfo, dio_problem *problem);
void dio_terminfo_close(dio_terminfo *terminfo);
/* Moves what curses has written to the end of a buffer, or with NULL drops it. */
void dio_terminfo_collect(dio_terminfo *terminfo, dio_buffer *output);

#endif
