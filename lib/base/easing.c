/* Each family of curves is one that starts slowly, and its mirror images. */
#include "base/easing.h"

#include <math.h>

typedef enum ends { IN, OUT, IN_OUT } ends;

static float sine(float t)
{
    return 1 - dio_cos(t * DIO_PI / 2);
}

static float quad(float t)
{
    return t * t;
}

static float cubic(float t)
{
    return t * t * t;
}

static float expo(float t)
{
    return (dio_pow(2, 10 * t) - 1) / 1023;
}

static float circ(float t)
{
    return 1 - sqrtf(1 - t * t);
}

/* The constant makes it draw back by a tenth. */
static float back(float t)
{
    return t * t * (t + 1.70158f * (t - 1));
}

static float elastic(float t)
{
    return expo(t) * dio_cos((1 - t) * 2 * DIO_PI / 0.3f);
}

/* A ball dropped on the end value, which keeps half its speed at each of three bounces. */
static float bounce_out(float progress)
{
    float time = progress * (1 + 1 + 0.5f + 0.25f);
    if (time < 1)
        return time * time;
    time -= 1;
    float speed = 0.5f;
    for (int32_t bounces = 1; bounces < 3 && time >= 2 * speed; bounces++) {
        time -= 2 * speed;
        speed /= 2;
    }
    return 1 - time * (2 * speed - time);
}

static float bounce(float t)
{
    return 1 - bounce_out(1 - t);
}

static float apply(float (*curve)(float), ends slow, float t)
{
    if (t == 0 || t == 1)
        return t;
    if (slow == IN_OUT)
        return t < 0.5f ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2;
    return slow == IN ? curve(t) : 1 - curve(1 - t);
}

float dio_ease(dio_easing easing, float progress)
{
    static float (*const families[])(float) = {quad, cubic, expo, circ, back, elastic};
    const float t = dio_clamp(progress, 0, 1);
    switch (easing) {
    case DIO_EASING_SINE:
        return (1 - dio_cos(t * DIO_PI)) / 2;
    case DIO_EASING_SINE_IN:
    case DIO_EASING_SINE_OUT:
        return apply(sine, easing == DIO_EASING_SINE_IN ? IN : OUT, t);
    case DIO_EASING_BOUNCE:
        return bounce_out(t);
    case DIO_EASING_BOUNCE_IN:
    case DIO_EASING_BOUNCE_IN_OUT:
        return apply(bounce, easing == DIO_EASING_BOUNCE_IN ? IN : IN_OUT, t);
    default:
        if (easing == DIO_EASING_LINEAR || !dio_easing_known(easing))
            return t;
        return apply(families[(easing - DIO_EASING_QUAD_IN) / 3],
                     (ends)((easing - DIO_EASING_QUAD_IN) % 3), t);
    }
}
