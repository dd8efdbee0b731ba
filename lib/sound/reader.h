/* Decoding a recording through libsndfile, from its start, at its own rate. */
#ifndef DIO_SOUND_READER_H
#define DIO_SOUND_READER_H

#include "sound/recording.h"

#include <sndfile.h>

/* It must not move while it is open. */
typedef struct dio_reader {
    const dio_recording *recording;
    SNDFILE *decoder;
    int64_t offset;        /* in the recording's bytes */
    int64_t stated_length; /* of a WAV */
} dio_reader;

bool dio_reader_open(dio_reader *reader, const dio_recording *recording);
/* Reads `count` samples of every channel, unclipped. What cannot be decoded is silent. */
void dio_reader_read(dio_reader *reader, float *samples, size_t count);
void dio_reader_close(dio_reader *reader);

#endif
