/* Writing input as a short script, with `tap` and `hold` wherever they say just the same. */
#ifndef DIO_HEADLESS_SCRIPT_SCRIBE_H
#define DIO_HEADLESS_SCRIPT_SCRIBE_H

#include "headless/buffer.h"
#include "headless/options.h"

/* Starts zeroed. Each call gives the frame that gets the input, and frames never go back. */
typedef struct dio_scribe {
    dio_buffer text;    /* whole lines, which the owner may take and cut away between frames */
    dio_buffer control; /* whose press is held back, to see what follows; empty if none */
    int64_t held;       /* frames from that press to its release; 0 before the release */
    int64_t frame;      /* of the last input */
    size_t typed_from, typed_to; /* the last `type` line in the text */
} dio_scribe;

void dio_scribe_free(dio_scribe *scribe);
/* Writes the seed, and a comment on each of the game's options that a replay needs too. */
void dio_scribe_begin(dio_scribe *scribe, uint64_t seed, const dio_options *options);
/* The control is as a script names it. */
void dio_scribe_control(dio_scribe *scribe, int64_t frame, const char *control, bool down);
void dio_scribe_type(dio_scribe *scribe, int64_t frame, const char *character);
void dio_scribe_line(dio_scribe *scribe, int64_t frame, const char *line);
/* Waits until `frames` have run. If the text was just cut away, this allocates nothing. */
void dio_scribe_end(dio_scribe *scribe, int64_t frames);

#endif
