/* Decoding a sound file from its start, at its own rate: by libmpg123, or else by libsndfile. */
#ifndef DIO_SOUND_DECODER_H
#define DIO_SOUND_DECODER_H

#include "sound/sound_file.h"

#include <mpg123.h>
#include <sndfile.h>

/* It must not move while it is open. */
typedef struct dio_decoder {
    const dio_sound_file *file;
    mpg123_handle *mpg123; /* one of these two */
    SNDFILE *sndfile;
    int64_t offset; /* in the file's bytes */
    SF_INFO stated; /* as libsndfile reads it */
} dio_decoder;

/* False if the library cannot decode this file. Closing is then harmless. */
bool dio_decoder_open(dio_decoder *decoder, const dio_sound_file *file);
/* Reads `count` samples of every channel, unclipped. False if they cannot all be decoded. */
bool dio_decoder_read(dio_decoder *decoder, float *samples, size_t count);
/*
 * For a file that libsndfile has just opened: its true length, which is less than stated if it is
 * cut short. Counting stops soon after `most`. The decoder can then only be closed.
 */
int64_t dio_decoder_measure(dio_decoder *decoder, int64_t most);
void dio_decoder_close(dio_decoder *decoder);

#endif
