#include "tui/gauge.h"

#define MEASURING_TIME (400 * DIO_MILLISECOND)
/* A terminal that makes no room for this long has stalled, which says nothing of its rate. */
#define STALL (250 * DIO_MILLISECOND)
/* Only filling the pty again shows that a link has become faster. */
#define RATE_LIFE (10 * DIO_SECOND)

enum { FULL_PTY = 24 * 1024 }; /* a little more than Linux's holds */

void dio_gauge_wrote(dio_gauge *gauge, int64_t bytes, dio_time now)
{
    gauge->waited += gauge->full ? now - gauge->full_at : 0;
    gauge->full = false;
    gauge->bytes += bytes;
    if (now < gauge->rate_until)
        gauge->clear_at =
            (gauge->clear_at > now ? gauge->clear_at : now) + bytes * DIO_SECOND / gauge->rate;
}

static void adopt_rate(dio_gauge *gauge, dio_time now)
{
    /* An eighth under, so that an error empties the pty rather than fills it. */
    gauge->rate = gauge->bytes * DIO_SECOND / (now - gauge->start) * 7 / 8 + 1;
    gauge->rate_until = now + RATE_LIFE;
    gauge->clear_at = now + FULL_PTY * DIO_SECOND / gauge->rate;
}

void dio_gauge_refused(dio_gauge *gauge, dio_time now)
{
    if (gauge->full)
        return;
    const bool steady = now - gauge->full_at < STALL && now >= gauge->rate_until;
    gauge->full = true;
    gauge->full_at = now;
    if (steady && gauge->start && now - gauge->start < MEASURING_TIME)
        return;
    /* A fast terminal is full too after each large picture, but never for long. */
    if (steady && gauge->start && gauge->waited > (now - gauge->start) / 3)
        adopt_rate(gauge, now);
    gauge->start = steady ? now : 0;
    gauge->waited = gauge->bytes = 0;
}

bool dio_gauge_clear(const dio_gauge *gauge, dio_time now)
{
    return now >= gauge->clear_at || now >= gauge->rate_until;
}
