/* Running several scripts, with a result for each. */
#ifndef DIO_HEADLESS_SUITE_H
#define DIO_HEADLESS_SUITE_H

#include "replay/options/options.h"

/* Runs each of the options' scripts in a process of its own, and lists the results. */
dio_exit dio_suite_run(const dio_options *options);

#endif
