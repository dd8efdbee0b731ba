/* When a terminal that never answers will have read what was written to it.
 *
 * A pty does not tell what it holds: TIOCOUTQ is always 0. But while it stays full, it takes bytes
 * as fast as the terminal reads them. That rate is measured, and then kept to for a while. */
#ifndef DIO_TUI_OUTPUT_THROTTLE_H
#define DIO_TUI_OUTPUT_THROTTLE_H

#include "replay/support/clock.h"

#include <stdbool.h>

/* Starts zeroed. */
typedef struct dio_throttle {
    bool full;
    dio_time full_at; /* when it last became so */

    dio_time start, waited; /* of the measurement under way; a start of 0 if there is none */
    int64_t bytes;

    int64_t rate; /* bytes a second */
    dio_time rate_until, clear_at;
} dio_throttle;

/* Tell it of each write: what the kernel took, or that it had no room. */
void dio_throttle_wrote(dio_throttle *throttle, int64_t bytes, dio_time now);
void dio_throttle_refused(dio_throttle *throttle, dio_time now);
/* True unless bytes are known to be waiting still. */
bool dio_throttle_clear(const dio_throttle *throttle, dio_time now);

#endif
