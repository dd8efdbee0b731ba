/* Signals, exit() and hangs: however the process ends, the terminal comes back first.
 * Signal handlers belong to the process, so there is one guard. */
#ifndef DIO_TUI_GUARD_H
#define DIO_TUI_GUARD_H

#include "replay/session/session.h"
#include "tui/input/parser.h"
#include "tui/viewer/shared.h"

/* What has happened outside the loop, for it to act on. */
typedef enum dio_notice {
    DIO_NOTICE_QUIT = 1,
    DIO_NOTICE_SUSPEND = 2,
    DIO_NOTICE_RESIZE = 4,
    DIO_NOTICE_DISTURBED = 8 /* the terminal's modes must be set again */
} dio_notice;

/* Before curses opens, which would otherwise install handlers of its own. A worker gives what it
 * shares, and after a crash leaves what has been printed for the last worker to show. */
void dio_guard_start(dio_tty *tty, dio_spool *spool, dio_shared *shared);
/* The session whose recording and messages to save, or NULL. */
void dio_guard_session(dio_session *session);
/* Puts the old handlers back. If SIGTERM or SIGHUP has come, the process then dies by it. */
void dio_guard_stop(void);

/* The notices since the last call, as a set of bits. */
uint32_t dio_guard_notices(void);
/* Says whether the game's own code is running, which may never return. */
void dio_guard_watch(bool in_game);
/* Feeds a parser what the terminal sent while the game seemed to hang. */
void dio_guard_catch_up(dio_parser *parser);
/* For Ctrl-C, Ctrl-Z and Ctrl-\, raises the signal and returns true. The rest of the job gets the
 * signal once the terminal is restored. */
bool dio_guard_handle_key(const dio_token *token);
/* Stops the process as Ctrl-Z does, and returns once it goes on. */
void dio_guard_suspend(void);
/* Stays stopped while the job is in the background. False if the game should end instead. */
bool dio_guard_await_foreground(void);

#endif
