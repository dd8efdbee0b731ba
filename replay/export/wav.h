/* Writing 48 kHz, 16-bit stereo sound as a WAV file. */
#ifndef DIO_REPLAY_EXPORT_WAV_H
#define DIO_REPLAY_EXPORT_WAV_H

#include "replay/support/output.h"

#include <diorama/mixer.h>

/* The output stays the caller's, who learns of any failure on closing it. */
typedef struct dio_wav {
    dio_output *output;
    uint64_t count; /* samples written */
} dio_wav;

/* Writes a header that says "to the end of the stream". */
void dio_wav_begin(dio_wav *wav, dio_output *output);
void dio_wav_write(dio_wav *wav, const dio_sample *samples, size_t count);
/* After each dio_app_step(): writes that frame's sound. */
void dio_wav_write_frame(dio_wav *wav, dio_app *app);
/* Puts the length in the header, unless the output is a pipe or has outgrown 32 bits. */
void dio_wav_end(dio_wav *wav);

/* Saves a whole sound. On failure the file is as it was. */
bool dio_wav_save(const char *path, const dio_sample *samples, size_t count, dio_problem *problem);

#endif
