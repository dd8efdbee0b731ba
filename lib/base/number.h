/* Floats to integers, for any float: a plain cast differs between machines when out of range. */
#ifndef DIO_BASE_NUMBER_H
#define DIO_BASE_NUMBER_H

#include <diorama/maths.h>

#include <math.h>

/* Far outside any canvas, yet sums of a few such numbers still fit 32 bits. */
#define DIO_FAR (INT32_C(1) << 28)

/* Rounds down, into -DIO_FAR to DIO_FAR. NaN gives -DIO_FAR. */
static inline int32_t dio_floor(float value)
{
    const float near = dio_clamp(value, (float)-DIO_FAR, (float)DIO_FAR);
    const int32_t whole = (int32_t)near;
    return whole - ((float)whole > near);
}

/* Rounds to the nearest, halves upward, with the same limits. */
static inline int32_t dio_round(float value)
{
    const int32_t whole = dio_floor(value);
    return whole + (whole < DIO_FAR && value - (float)whole >= 0.5f);
}

static inline bool dio_vec2_finite(dio_vec2 v)
{
    return isfinite(v.x) && isfinite(v.y);
}

/* Whether every member is finite, and neither side negative. */
static inline bool dio_rect_sound(dio_rect rect)
{
    return isfinite(rect.x) && isfinite(rect.y) && isfinite(rect.width) && isfinite(rect.height) &&
           rect.width >= 0 && rect.height >= 0;
}

/* All zero is how a descriptor asks for a default rectangle. */
static inline bool dio_rect_is_zero(dio_rect rect)
{
    return rect.x == 0 && rect.y == 0 && rect.width == 0 && rect.height == 0;
}

static inline int32_t dio_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t dio_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

#endif
