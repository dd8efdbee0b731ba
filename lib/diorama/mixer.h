/* For frontends: what a frame sounds like. Nothing is decoded or mixed until it is asked for. */
#ifndef DIORAMA_MIXER_H
#define DIORAMA_MIXER_H

#include <diorama/sound.h>

DIO_BEGIN_DECLS

#define DIO_MIXER_RATE 48000 /* samples a second, and so the most that one frame can have */

/* One instant of stereo sound. */
typedef struct dio_sample {
    int16_t left, right;
} dio_sample;

/* Between frames: mixes the frame just run, up to capacity, and returns how many samples it has. */
DIO_API size_t dio_mixer_render(dio_app *app, dio_sample *samples, size_t capacity);
/* A whole sound as the mixer plays it, for as long as the sound lasts; NULL on failure. */
DIO_API const dio_sample *dio_mixer_samples(dio_app *app, dio_sound sound, size_t *count);

DIO_END_DECLS

#endif
