/*
 * One run of a game, a frame at a time: its app, script, recording, trace, check and exports.
 * Both frontends step a game only through this, so the same play gives the same trace in each.
 */
#ifndef DIO_HEADLESS_SESSION_H
#define DIO_HEADLESS_SESSION_H

#include "headless/options.h"

#include <diorama/frontend.h>

typedef struct dio_session dio_session;

/*
 * Reads the script, opens the files and makes the app; the options must outlast the session.
 * On failure it has complained on standard error, so call it before the screen goes up.
 */
dio_session *dio_session_open(const dio_options *options, dio_exit *status);
/* Post the player's input to it with dio_app_post_event(), unless the session is scripted. */
dio_app *dio_session_app(const dio_session *session);
/* Runs one frame. False, with no frame run, once the game, --frames or a failure ends the run. */
bool dio_session_step(dio_session *session);

/* Whether a replay drives the run. In a terminal that stops at its end, unless --frames is given.
 */
bool dio_session_scripted(const dio_session *session);
/* Drops the rest of the replay and releases what it held, so that the player can go on. */
void dio_session_take_over(dio_session *session);

/*
 * Unless the options are headless, messages are held back until the session is closed. This is
 * the newest line of the log, to show meanwhile, or "".
 */
const char *dio_session_last_message(const dio_session *session);
/* Adds a frontend's own message to the log. */
void dio_session_log(dio_session *session, dio_log_level level, const char *message);
/*
 * For the handler of a fatal signal, once standard error is the user's again: completes the
 * recording, removes unfinished files and prints the messages held back. The session may be NULL.
 */
void dio_session_rescue(dio_session *session);

/*
 * Frees the app and the session, completes the files, prints what --show asks for and the
 * messages, and returns the exit status. Call it once the screen is down.
 */
dio_exit dio_session_close(dio_session *session);
/* The same for a frontend that could not start: it prints nothing and replaces no file. */
void dio_session_abandon(dio_session *session);

#endif
