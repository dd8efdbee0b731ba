/*
 * One run of a game, a frame at a time: its app, script, recording, trace, check and exports.
 * Both frontends step a game only through this, so the same play gives the same trace in each.
 */
#ifndef DIO_HEADLESS_SESSION_H
#define DIO_HEADLESS_SESSION_H

#include "headless/journal.h"
#include "headless/script/script.h"

#include <diorama/frontend.h>

#include <stdatomic.h>
#include <stdio.h>

/* Shared with a parent process, which reads it when the run has died. */
typedef struct dio_progress {
    _Atomic int64_t frames; /* begun */
    bool finished;
    dio_outcome outcome;
} dio_progress;

/* What a run is to do. All but the options may be zero, and all must outlast the session. */
typedef struct dio_plan {
    const dio_options *options;
    const dio_script *script; /* in place of the options' one */
    FILE *trace;              /* gets the trace, as well as --trace does */
    FILE *check;              /* in place of --check: the trace of an earlier run */
    const char *name;         /* of this run, when it is held to that one */
    bool undrawn;
    dio_buffer *failures; /* gets them, and then the run prints nothing */
    dio_progress *progress;
    void (*inspect)(void *user, dio_app *app); /* after the last frame */
    void *user;
} dio_plan;

typedef struct dio_session dio_session;

/* Does nothing yet, so that a signal handler can know the session before the game's code runs. */
dio_session *dio_session_new(const dio_plan *plan);
/* Reads the script, opens the files and makes the app. Even if it fails, the session must end. */
bool dio_session_start(dio_session *session);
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
 * Unless the options are headless, messages are held back until the session ends. This is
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
/* The same, and then it prints where the run is and what has become of it. */
void dio_session_mourn(dio_session *session, const char *what);

/* Completes the files, frees the app, and prints the messages and what --show asks for. */
dio_outcome dio_session_end(dio_session *session);
void dio_session_free(dio_session *session);

#endif
