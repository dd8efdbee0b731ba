/* The ways to run a game headless from start to end. */
#ifndef DIO_HEADLESS_RUN_PLAN_H
#define DIO_HEADLESS_RUN_PLAN_H

#include "headless/session.h"

/* Runs it to the end, and reports a crash or a hang before the process ends. */
dio_outcome dio_plan_run(const dio_plan *plan);

/* Runs the plan and then repeats its input in other ways, to see whether the game notices. */
dio_outcome dio_verify(const dio_plan *plan);
/* Runs each of the options' scripts in a process of its own, and lists the results. */
dio_exit dio_suite_run(const dio_options *options);
/* Runs one script, or none, with "%s" in the options' file names standing for its stem. */
dio_outcome dio_script_run(const dio_options *options, const char *script, dio_progress *progress);

#endif
