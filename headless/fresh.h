/* Repeating a run in a fresh process, where the program and its heap lie at other addresses. */
#ifndef DIO_HEADLESS_FRESH_H
#define DIO_HEADLESS_FRESH_H

#include "replay/session/config.h"

/*
 * Starts the program again with the same command line, to hold a run to the configuration's
 * `check`. Of that it uses only `check`, `undrawn` and `failures`. False if no run came of it.
 */
bool dio_fresh_run(const dio_options *options, const dio_session_config *config,
                   dio_outcome *outcome);

typedef dio_outcome dio_fresh_fn(const dio_options *options, dio_session_config config);

/* If this process is such a repeat, makes the run with that function and exits. */
void dio_fresh_serve(const dio_options *options, dio_fresh_fn *run);

#endif
