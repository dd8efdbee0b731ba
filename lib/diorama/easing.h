/* Easings: curves from 0 to 1, for movement that starts or ends gently. */
#ifndef DIORAMA_EASING_H
#define DIORAMA_EASING_H

#include <diorama/core.h>

DIO_BEGIN_DECLS

/* IN starts slowly, OUT ends slowly, and IN_OUT does both. */
typedef enum dio_easing {
    DIO_EASING_LINEAR = 0,
    DIO_EASING_SINE = 1,   /* slow at both ends */
    DIO_EASING_BOUNCE = 2, /* falls to the end, and rebounds three times */
    DIO_EASING_SINE_IN = 3,
    DIO_EASING_SINE_OUT = 4,
    DIO_EASING_BOUNCE_IN = 5,
    DIO_EASING_BOUNCE_IN_OUT = 6,
    DIO_EASING_QUAD_IN = 7, /* t squared */
    DIO_EASING_QUAD_OUT = 8,
    DIO_EASING_QUAD_IN_OUT = 9,
    DIO_EASING_CUBIC_IN = 10, /* t cubed */
    DIO_EASING_CUBIC_OUT = 11,
    DIO_EASING_CUBIC_IN_OUT = 12,
    DIO_EASING_EXPO_IN = 13, /* doubles ten times */
    DIO_EASING_EXPO_OUT = 14,
    DIO_EASING_EXPO_IN_OUT = 15,
    DIO_EASING_CIRC_IN = 16, /* a quarter of a circle */
    DIO_EASING_CIRC_OUT = 17,
    DIO_EASING_CIRC_IN_OUT = 18,
    DIO_EASING_BACK_IN = 19, /* draws back first, or overshoots */
    DIO_EASING_BACK_OUT = 20,
    DIO_EASING_BACK_IN_OUT = 21,
    DIO_EASING_ELASTIC_IN = 22, /* swings like a spring */
    DIO_EASING_ELASTIC_OUT = 23,
    DIO_EASING_ELASTIC_IN_OUT = 24
} dio_easing;

/* Applies an easing curve to progress from 0 to 1. */
DIO_API float dio_ease(dio_easing easing, float progress);

DIO_END_DECLS

#endif
