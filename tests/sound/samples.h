/* Sound files that the tests make for themselves, and measurements of what comes out. */
#ifndef TESTS_SOUND_SAMPLES_H
#define TESTS_SOUND_SAMPLES_H

#include "tests/harness/fixture.h"

enum { WAV_HEADER = 44, MP3_FRAME = 417, MP3_SAMPLES = 1152 };

/* The caller frees the bytes. */
typedef struct blob {
    uint8_t *bytes;
    size_t size;
} blob;

void blob_add(blob *self, const void *bytes, size_t size);
void blob_add_number(blob *self, uint64_t value, size_t size);
void blob_add_zeros(blob *self, size_t size);
/* Adds the fmt chunk of integer (encoding 1) or float (3) samples. */
void blob_add_format(blob *self, int encoding, int channels, int rate, int bits);
/* Adds frames of silence: MPEG-1 layer III, stereo, 44.1 kHz, 128 kbit/s. */
void blob_add_mp3_frames(blob *self, int count);

/* A WAV of WAV_HEADER bytes and then the data. */
blob wav_of(int encoding, int channels, int rate, int bits, const void *data, size_t size);
/* A 16-bit mono WAV of a sine. */
blob wav_of_tone(int rate, int length, double hertz, double level);

/* Loads a blob, and frees it. */
dio_status load_blob(dio_app *app, blob file, dio_sound *sound);
/* A 48 kHz mono sound whose samples start at `first` and rise by `step`. */
dio_sound load_ramp(dio_app *app, int length, int first, int step);

/* The amplitude of one frequency in the left channel, where 1 is full scale. */
double level_at(const dio_sample *samples, size_t count, double hertz);
/* The largest difference between neighbours in the left channel. */
int largest_step(const dio_sample *samples, size_t count);

#endif
