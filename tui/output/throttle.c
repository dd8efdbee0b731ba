#include "tui/output/throttle.h"

#define MEASURING_TIME (400 * DIO_MILLISECOND)
/* A terminal that makes no room for this long has stalled, which says nothing of its rate. */
#define STALL (250 * DIO_MILLISECOND)
/* Only filling the pty again shows that a link has become faster. */
#define RATE_LIFE (10 * DIO_SECOND)

enum { FULL_PTY = 24 * 1024 }; /* a little more than Linux's holds */

void dio_throttle_wrote(dio_throttle *throttle, int64_t bytes, dio_time now)
{
    throttle->waited += throttle->full ? now - throttle->full_at : 0;
    throttle->full = false;
    throttle->bytes += bytes;
    if (now < throttle->rate_until)
        throttle->clear_at = (throttle->clear_at > now ? throttle->clear_at : now) +
                             bytes * DIO_SECOND / throttle->rate;
}

static void adopt_rate(dio_throttle *throttle, dio_time now)
{
    /* An eighth under, so that an error empties the pty rather than fills it. */
    throttle->rate = throttle->bytes * DIO_SECOND / (now - throttle->start) * 7 / 8 + 1;
    throttle->rate_until = now + RATE_LIFE;
    throttle->clear_at = now + FULL_PTY * DIO_SECOND / throttle->rate;
}

void dio_throttle_refused(dio_throttle *throttle, dio_time now)
{
    if (throttle->full)
        return;
    const bool steady = now - throttle->full_at < STALL && now >= throttle->rate_until;
    throttle->full = true;
    throttle->full_at = now;
    if (steady && throttle->start && now - throttle->start < MEASURING_TIME)
        return;
    /* A fast terminal is full too after each large picture, but never for long. */
    if (steady && throttle->start && throttle->waited > (now - throttle->start) / 3)
        adopt_rate(throttle, now);
    throttle->start = steady ? now : 0;
    throttle->waited = throttle->bytes = 0;
}

bool dio_throttle_clear(const dio_throttle *throttle, dio_time now)
{
    return now >= throttle->clear_at || now >= throttle->rate_until;
}
