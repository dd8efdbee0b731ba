/* Writing input as a short script, with `tap` and `hold` wherever they say just the same. */
#ifndef DIO_REPLAY_SCRIPT_WRITER_H
#define DIO_REPLAY_SCRIPT_WRITER_H

#include "replay/support/buffer.h"

#include <diorama/app.h>

/* Starts zeroed. Each call gives the frame that gets the input, and frames never go back. */
typedef struct dio_script_writer {
    dio_buffer text;    /* whole lines, which the owner may take and cut away between frames */
    dio_buffer control; /* whose press is held back, to see what follows; empty if none */
    int64_t held;       /* frames from that press to its release; 0 before the release */
    int64_t frame;      /* of the last input */
    size_t typed_from, typed_to; /* the last `type` line in the text */
} dio_script_writer;

void dio_script_writer_free(dio_script_writer *writer);
/* Writes the seed, and each of the game's own options that has a value. */
void dio_script_writer_begin(dio_script_writer *writer, uint64_t seed, const dio_option *own,
                             const char *const *values);
/* The control is as a script names it. */
void dio_script_writer_control(dio_script_writer *writer, int64_t frame, const char *control,
                               bool down);
void dio_script_writer_type(dio_script_writer *writer, int64_t frame, const char *character);
void dio_script_writer_line(dio_script_writer *writer, int64_t frame, const char *line);
/* Waits until `frames` have run. If the text was just cut away, this allocates nothing. */
void dio_script_writer_end(dio_script_writer *writer, int64_t frames);

#endif
