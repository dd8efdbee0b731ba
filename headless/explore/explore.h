/* --explore: random play in child processes, until a run fails and is shrunk to a script. */
#ifndef DIO_HEADLESS_EXPLORE_EXPLORE_H
#define DIO_HEADLESS_EXPLORE_EXPLORE_H

#include "replay/options/options.h"

dio_exit dio_explore(const dio_options *options);

#endif
