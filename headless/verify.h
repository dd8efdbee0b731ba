/* --verify: whether a game gives the same run for the same input. */
#ifndef DIO_HEADLESS_VERIFY_H
#define DIO_HEADLESS_VERIFY_H

#include "replay/session/config.h"

/* Makes the run, and then repeats its input in other ways. */
dio_outcome dio_verify(const dio_session_config *config, const dio_options *options);
/* If this process is one of those repeats, makes it and exits. */
void dio_verify_serve(const dio_options *options);

#endif
