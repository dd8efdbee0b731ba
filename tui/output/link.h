/* The bytes on their way to the terminal, and whether it is ready for another picture.
 *
 * The kernel, ssh and the terminal would each buffer pictures without a word. So each picture ends
 * with a status request, and the next waits for the answer. Where none comes, a throttle stands in.
 */
#ifndef DIO_TUI_OUTPUT_LINK_H
#define DIO_TUI_OUTPUT_LINK_H

#include "replay/support/buffer.h"
#include "tui/output/throttle.h"

enum { DIO_LINK_REQUESTS = 32 };

/* Starts zeroed. */
typedef struct dio_link {
    dio_buffer output; /* add to its end */
    size_t written;

    dio_time requests[DIO_LINK_REQUESTS]; /* when those still unanswered were made, oldest first */
    size_t request_count;
    dio_time asked_at; /* the last request or reminder */
    bool answers;
    dio_time quickest, latest; /* round trips */
    dio_throttle throttle;
} dio_link;

void dio_link_free(dio_link *link);
/* Drops what is unwritten or unanswered. */
void dio_link_reset(dio_link *link);
/* Writes what the descriptor takes at once. False if the terminal is gone. */
bool dio_link_flush(dio_link *link, int descriptor, dio_time now);
bool dio_link_has_output(const dio_link *link);

/* Adds a status request. */
void dio_link_request(dio_link *link, dio_time now);
/* The same after a picture, unless the terminal seems not to answer. */
void dio_link_end_picture(dio_link *link, dio_time now);
void dio_link_answered(dio_link *link, dio_time now);
bool dio_link_ready(const dio_link *link, dio_time now);

#endif
