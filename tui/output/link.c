#include "tui/output/link.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* A round trip within this of the quickest has waited behind nothing. */
#define SLACK (10 * DIO_MILLISECOND)
/* An answer that takes longer may have been lost. */
#define REMINDER (2 * DIO_SECOND)
/* A terminal that is silent for longer is taken not to answer: once it has, and at first. */
#define ANSWER_TIMEOUT (20 * DIO_SECOND)
#define FIRST_ANSWER_TIMEOUT (100 * DIO_MILLISECOND)
#define REQUEST "\033[5n"

void dio_link_free(dio_link *link)
{
    dio_buffer_free(&link->output);
}

void dio_link_reset(dio_link *link)
{
    dio_buffer_cut(&link->output, 0);
    link->written = 0;
    link->request_count = 0;
}

bool dio_link_has_output(const dio_link *link)
{
    return link->written < link->output.length;
}

static bool has_given_up(const dio_link *link, dio_time now)
{
    return link->request_count > 0 &&
           now - link->requests[0] > (link->answers ? ANSWER_TIMEOUT : FIRST_ANSWER_TIMEOUT);
}

/* No picture goes before it, so if the answer was only late, the two come together and the second
 * is ignored. */
static void remind(dio_link *link, dio_time now)
{
    if (link->request_count == 0 || has_given_up(link, now) || now - link->asked_at < REMINDER)
        return;
    link->request_count = 1;
    link->asked_at = now;
    dio_buffer_add_text(&link->output, REQUEST);
}

bool dio_link_flush(dio_link *link, int descriptor, dio_time now)
{
    if (!dio_link_has_output(link))
        remind(link, now);
    while (dio_link_has_output(link)) {
        const ssize_t written = write(descriptor, link->output.bytes + link->written,
                                      link->output.length - link->written);
        if (written < 0 && errno != EAGAIN)
            return errno == EINTR;
        if (written <= 0) {
            dio_throttle_refused(&link->throttle, now);
            return true;
        }
        link->written += (size_t)written;
        dio_throttle_wrote(&link->throttle, written, now);
    }
    dio_buffer_cut(&link->output, 0);
    link->written = 0;
    return true;
}

void dio_link_request(dio_link *link, dio_time now)
{
    if (link->request_count == DIO_LINK_REQUESTS)
        return;
    link->requests[link->request_count++] = link->asked_at = now;
    dio_buffer_add_text(&link->output, REQUEST);
}

void dio_link_end_picture(dio_link *link, dio_time now)
{
    if ((link->answers || link->request_count > 0) && !has_given_up(link, now))
        dio_link_request(link, now);
}

void dio_link_answered(dio_link *link, dio_time now)
{
    if (link->request_count == 0)
        return;
    link->latest = now - link->requests[0];
    if (!link->answers || link->latest < link->quickest)
        link->quickest = link->latest;
    link->answers = true;
    memmove(link->requests, link->requests + 1, --link->request_count * sizeof *link->requests);
}

bool dio_link_ready(const dio_link *link, dio_time now)
{
    if (dio_link_has_output(link))
        return false;
    if (link->request_count == 0 || has_given_up(link, now))
        return (link->answers && link->request_count == 0) ||
               dio_throttle_clear(&link->throttle, now);
    /* On a link that is long but not slow, pictures are in flight and none is queued. */
    const dio_time due = link->quickest + SLACK;
    return link->answers && link->quickest > SLACK && link->latest <= due &&
           now - link->requests[0] <= due && link->request_count < DIO_LINK_REQUESTS;
}
