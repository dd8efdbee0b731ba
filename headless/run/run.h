/* One headless run, from start to end. */
#ifndef DIO_HEADLESS_RUN_RUN_H
#define DIO_HEADLESS_RUN_RUN_H

#include "replay/session/session.h"

/* A crash, a hang or a call of exit() is reported before the process ends. */
dio_outcome dio_run(const dio_session_config *config);

/* The two halves of that, for a caller that steps a session itself. One is watched at a time. */
void dio_run_watch(dio_session *session, dio_progress *progress, int64_t timeout);
/*
 * Watches with a report of the caller's own, which may be called in a signal handler; `what` is
 * NULL for an end that is not the game's fault. While progress->frames is negative, no frame is
 * due.
 */
void dio_run_watch_with(void (*report)(const char *what), dio_progress *progress, int64_t timeout);
void dio_run_unwatch(void);

#endif
