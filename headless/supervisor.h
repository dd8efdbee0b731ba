/* Noticing that a game has ended its process with _exit(), which runs no handler. */
#ifndef DIO_HEADLESS_SUPERVISOR_H
#define DIO_HEADLESS_SUPERVISOR_H

#include "replay/session/config.h"

#define DIO_ENDED_ABRUPTLY "the game ended its process, as by _exit(), in place of dio_app_quit()"

/*
 * The program goes on in a child process. This one waits and ends as the child does, but with a
 * failure if that is before dio_supervisor_finish(). Returns the progress to give to the run, or
 * NULL where a child would lose something, such as threads or a debugger, and so none is made.
 */
dio_progress *dio_supervisor_start(const char *program);
/* The progress may be NULL. */
void dio_supervisor_finish(dio_progress *progress);

#endif
