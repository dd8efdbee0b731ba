/* Loading a made-up sound file, and checking what came of it. */
#ifndef TESTS_SOUND_LOADING_H
#define TESTS_SOUND_LOADING_H

#include "tests/sound/samples.h"

const dio_sample *decode(fixture *f, blob file, size_t *count);
/* Loads a file, and checks its length and that it draws that warning, or with NULL none. */
void check_loads(blob file, double seconds, const char *warning);
void check_refused(blob file, dio_status status, const char *message);
blob blob_of(const char *bytes, size_t size);
double mp3_seconds(int frames);
/* Half a second of 1 kHz, in a format that libsndfile writes; false if it cannot. */
bool encode(const char *name, int format, int rate, double level);

#endif
