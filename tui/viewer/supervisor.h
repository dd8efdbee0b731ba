/* The process that the shell waits for under --view and --watch. It runs none of the game's hooks,
 * so it outlives any crash and any build. */
#ifndef DIO_TUI_VIEWER_SUPERVISOR_H
#define DIO_TUI_VIEWER_SUPERVISOR_H

#include "tui/viewer/shared.h"

/*
 * Returns in a worker, or with NULL if none can be started. The supervisor itself ends as its last
 * worker does. The arguments are for starting a new build.
 */
dio_shared *dio_supervise(const dio_options *options, int argc, char **argv, dio_problem *problem);

#endif
