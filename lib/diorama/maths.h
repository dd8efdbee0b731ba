/* Vectors, rectangles and functions that give the same bits on every machine. */
#ifndef DIORAMA_MATHS_H
#define DIORAMA_MATHS_H

#include <diorama/core.h>

#include <float.h>

#ifdef __FAST_MATH__
#error "Diorama cannot replay a game built with -ffast-math or -Ofast; remove that flag"
#endif
/* 16 only says how _Float16 is evaluated; float and double are as under 0. */
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Diorama needs floats without excess precision; on 32-bit x86 add -msse2 -mfpmath=sse"
#endif

DIO_BEGIN_DECLS

#define DIO_PI 3.14159265358979323846f

/* A point or vector. x runs right and y down, so a positive angle (in radians) turns clockwise on
 * the screen. */
typedef struct dio_vec2 {
    float x, y;
} dio_vec2;

typedef struct dio_rect {
    float x, y, width, height;
} dio_rect;

/* The sine of an angle in radians. */
DIO_API float dio_sin(float angle);
/* The cosine of an angle in radians. */
DIO_API float dio_cos(float angle);
/* The angle of the vector (x, y), from -DIO_PI to DIO_PI. */
DIO_API float dio_atan2(float y, float x);
/* base raised to exponent. */
DIO_API float dio_pow(float base, float exponent);
/* The length of a vector. */
DIO_API float dio_vec2_length(dio_vec2 v);
/* The vector of length 1 in the same direction; zero for zero. */
DIO_API dio_vec2 dio_vec2_normalize(dio_vec2 v);
/* A vector turned by an angle. */
DIO_API dio_vec2 dio_vec2_rotate(dio_vec2 v, float angle);

/* Makes a vector. */
static inline dio_vec2 dio_xy(float x, float y)
{
    const dio_vec2 v = {x, y};
    return v;
}

/* Makes a rectangle. */
static inline dio_rect dio_xywh(float x, float y, float width, float height)
{
    const dio_rect rect = {x, y, width, height};
    return rect;
}

/* Linear interpolation: `from` at t = 0, `to` at t = 1, and a straight line through both. */
static inline float dio_lerp(float from, float to, float t)
{
    return from * (1 - t) + to * t;
}

/* The nearest value from low to high; low for NaN. */
static inline float dio_clamp(float value, float low, float high)
{
    if (value > high)
        return high;
    return value > low ? value : low;
}

/* a + b. */
static inline dio_vec2 dio_vec2_add(dio_vec2 a, dio_vec2 b)
{
    return dio_xy(a.x + b.x, a.y + b.y);
}

/* a - b. */
static inline dio_vec2 dio_vec2_subtract(dio_vec2 a, dio_vec2 b)
{
    return dio_xy(a.x - b.x, a.y - b.y);
}

/* v times a factor. */
static inline dio_vec2 dio_vec2_scale(dio_vec2 v, float factor)
{
    return dio_xy(v.x * factor, v.y * factor);
}

/* The dot product. */
static inline float dio_vec2_dot(dio_vec2 a, dio_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* dio_lerp() on both axes. */
static inline dio_vec2 dio_vec2_lerp(dio_vec2 from, dio_vec2 to, float t)
{
    return dio_xy(dio_lerp(from.x, to.x, t), dio_lerp(from.y, to.y, t));
}

/* Whether a point is inside a rectangle; the right and bottom edges are outside. */
static inline bool dio_rect_contains(dio_rect rect, dio_vec2 point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

DIO_END_DECLS

#endif
