/* The headless frontend, which the terminal one also offers under --headless. */
#ifndef DIO_HEADLESS_MAIN_H
#define DIO_HEADLESS_MAIN_H

#include "replay/options/options.h"

/* Does all that options with `headless` set ask for. */
dio_exit dio_headless_run(const dio_options *options);

#endif
