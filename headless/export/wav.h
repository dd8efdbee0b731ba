/* Streaming 48 kHz, 16-bit stereo sound into a WAV file. */
#ifndef DIO_HEADLESS_EXPORT_WAV_H
#define DIO_HEADLESS_EXPORT_WAV_H

#include <diorama/mixer.h>

#include <stdio.h>

/* The stream stays the caller's, who finds any error in writing when it closes it. */
typedef struct dio_wav {
    FILE *stream;
    long start;     /* where the header is; negative in a pipe */
    uint64_t count; /* samples written */
} dio_wav;

/* Writes a header that says "to the end of the stream". */
void dio_wav_begin(dio_wav *wav, FILE *stream);
void dio_wav_write(dio_wav *wav, const dio_sample *samples, size_t count);
/* After each dio_app_step(): writes that frame's sound. */
void dio_wav_write_frame(dio_wav *wav, dio_app *app);
/* Puts the length in the header, unless the stream is a pipe or has outgrown 32 bits. */
void dio_wav_end(dio_wav *wav);

#endif
