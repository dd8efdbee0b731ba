/* A sound file as a stream at the mixer's rate, in stereo. */
#ifndef DIO_SOUND_CONVERTER_H
#define DIO_SOUND_CONVERTER_H

#include "sound/sound_file.h"

#include <diorama/mixer.h>

typedef struct dio_converter dio_converter;

/* NULL when out of memory. The sound must outlast the converter. */
dio_converter *dio_converter_new(dio_app *app, const dio_sound_file *sound);
/* The next samples, however the stream is cut into calls. False once decoding has failed. */
bool dio_converter_read(dio_converter *converter, dio_sample *samples, size_t count);
void dio_converter_free(dio_app *app, dio_converter *converter);

#endif
