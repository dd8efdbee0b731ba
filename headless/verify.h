/* --verify: whether a game gives the same run for the same input. */
#ifndef DIO_HEADLESS_VERIFY_H
#define DIO_HEADLESS_VERIFY_H

#include "replay/session/config.h"

/* Makes the run, and then repeats its input in other ways. If `quiet`, a pass prints nothing. */
dio_outcome dio_verify(const dio_session_config *config, bool quiet);

#endif
