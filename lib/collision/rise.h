/* How far a one-way platform has lately moved up, so that it can lift what stood on it. */
#ifndef DIO_COLLISION_RISE_H
#define DIO_COLLISION_RISE_H

#include <diorama/maths.h>

typedef struct dio_rise {
    float distance[2]; /* in the epoch `epoch`, and in the one before */
    uint32_t epoch;
} dio_rise;

/* In the present epoch (age 0) or the one before (1). */
static inline float dio_rise_in(const dio_rise *rise, uint32_t epoch, uint32_t age)
{
    const uint32_t since = epoch - rise->epoch;
    return since <= age ? rise->distance[age - since] : 0;
}

static inline void dio_rise_add(dio_rise *rise, uint32_t epoch, float distance)
{
    *rise =
        (dio_rise){{dio_rise_in(rise, epoch, 0) + distance, dio_rise_in(rise, epoch, 1)}, epoch};
}

/* In both epochs, up to the platform's height. */
static inline float dio_rise_reach(const dio_rise *rise, uint32_t epoch, float height)
{
    return dio_clamp(dio_rise_in(rise, epoch, 0) + dio_rise_in(rise, epoch, 1), 0, height);
}

#endif
