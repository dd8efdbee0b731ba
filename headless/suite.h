/* Running one script, or several with a line of results for each. */
#ifndef DIO_HEADLESS_SUITE_H
#define DIO_HEADLESS_SUITE_H

#include "replay/session/config.h"

/* Runs each of the options' scripts in a process of its own, and lists the results. */
dio_exit dio_suite_run(const dio_options *options);
/* Runs one script, or none, with "%s" in the options' file names standing for its stem. */
dio_outcome dio_script_run(const dio_options *options, const char *script, dio_progress *progress);

#endif
