/* Adding sounds together: a pure function of its arguments. */
#ifndef DIO_SOUND_MIX_H
#define DIO_SOUND_MIX_H

#include "base/number.h"

#include <diorama/mixer.h>

typedef struct dio_gain {
    float left, right;
} dio_gain;

typedef struct dio_mix_source {
    const dio_sample *samples;
    size_t length, position;
    bool loop;
    dio_gain from, to; /* a sudden change would click, so the gain slides between these */
} dio_mix_source;

/* Writes `count` samples. Gains take the first `slide` of them to arrive. */
void dio_mix(const dio_mix_source *sources, size_t source_count, size_t slide, dio_sample *samples,
             size_t count);

static inline int16_t dio_mix_saturate(float value)
{
    return (int16_t)dio_round(dio_clamp(value, INT16_MIN, INT16_MAX));
}

#endif
