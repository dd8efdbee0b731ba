/* What one headless run is to do, beyond its options, and the session that does it. */
#ifndef DIO_HEADLESS_RUN_PLAN_H
#define DIO_HEADLESS_RUN_PLAN_H

#include "headless/journal.h"
#include "headless/script/script.h"
#include "headless/session.h"

#include <stdatomic.h>
#include <stdio.h>

/* Shared with a parent process, which reads it when the run has died. */
typedef struct dio_progress {
    _Atomic int64_t frames; /* begun */
    bool finished;
    dio_outcome outcome;
} dio_progress;

/* All but the options may be zero. */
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

/* Runs it to the end, and reports a crash or a hang before the process ends. */
dio_outcome dio_plan_run(const dio_plan *plan);

/* dio_session_open() is the first two of these, and dio_session_close() the next two. */
dio_session *dio_session_new(const dio_plan *plan);
bool dio_session_start(dio_session *session);
dio_outcome dio_session_end(dio_session *session);
void dio_session_free(dio_session *session);
/* Prints where the run is and what has become of it, then rescues it. Signal-safe. */
void dio_session_mourn(dio_session *session, const char *what);

/* Runs the plan and then repeats its input in other ways, to see whether the game notices. */
dio_outcome dio_verify(const dio_plan *plan);
/* Runs each of the options' scripts in a process of its own, and lists the results. */
dio_exit dio_suite_run(const dio_options *options);
/* Runs one script, or none, with "%s" in the options' file names standing for its stem. */
dio_outcome dio_script_run(const dio_options *options, const char *script, dio_progress *progress);

#endif
