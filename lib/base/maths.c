/*
 * Series in double precision, rounded once to float. They use only operations that IEEE 754
 * defines exactly (+ - * / sqrt floor fmod frexp ldexp), so every machine agrees.
 */
#include <diorama/maths.h>

#include <math.h>

static const double pi = 3.14159265358979323846;
static const double ln2 = 0.69314718055994530942;

/* The sum of x^n/n! over n = first, first + 2, ... with alternating signs, divided by its first. */
static double alternating_series(double x, int32_t first)
{
    /* 1/((n+1)(n+2)), from n = 0. Seven terms pass 1e-12 for |x| <= pi/4. */
    static const double ratios[] = {1.0 / 2,  1.0 / 6,  1.0 / 12, 1.0 / 20,  1.0 / 30,  1.0 / 42,
                                    1.0 / 56, 1.0 / 72, 1.0 / 90, 1.0 / 110, 1.0 / 132, 1.0 / 156};
    double sum = 1;
    for (int32_t n = first + 10; n >= 0; n -= 2)
        sum = 1 - x * x * ratios[n] * sum;
    return sum;
}

/* The sine of an angle advanced by some quarter turns. */
static float sine(float angle, int32_t quarters)
{
    if (!isfinite(angle))
        return NAN;
    double x = (double)angle;
    if (fabs(x) > 0x1p20)
        x = fmod(x, 2 * pi);
    /* pi/2 in two parts, the first short enough that its product is exact. */
    const double turns = floor(x * (2 / pi) + 0.5);
    x = (x - turns * 0x1.921fb544p0) - turns * 0x1.0b4611a626331p-34;
    const uint32_t quadrant = (uint32_t)((int32_t)turns + quarters);
    const double value = quadrant & 1 ? alternating_series(x, 0) : x * alternating_series(x, 1);
    return (float)(quadrant & 2 ? -value : value);
}

float dio_sin(float angle)
{
    return sine(angle, 0);
}

float dio_cos(float angle)
{
    return sine(angle, 1);
}

/* x + s x^3/3 + s^2 x^5/5 + ...: atan for s = -1 and atanh for s = 1, to 1e-13 for |x| <= 0.2. */
static double odd_series(double x, double sign)
{
    double sum = 0;
    for (int32_t n = 17; n >= 1; n -= 2)
        sum = 1.0 / n + sign * x * x * sum;
    return x * sum;
}

/* For a ratio from 0 to 1. Halving the angle twice makes the series short. */
static double arc_tangent(double ratio)
{
    ratio /= 1 + sqrt(1 + ratio * ratio);
    ratio /= 1 + sqrt(1 + ratio * ratio);
    return 4 * odd_series(ratio, -1);
}

float dio_atan2(float y, float x)
{
    if (isnan(x) || isnan(y))
        return NAN;
    const double across = fabs((double)x);
    const double down = fabs((double)y);
    double angle = 0;
    if (across == down)
        angle = down == 0 ? 0 : pi / 4;
    else
        angle = down < across ? arc_tangent(down / across) : pi / 2 - arc_tangent(across / down);
    if (signbit(x))
        angle = pi - angle;
    return (float)(signbit(y) ? -angle : angle);
}

static double logarithm(double x)
{
    int exponent = 0;
    double fraction = frexp(x, &exponent);
    if (fraction < 0.70710678) {
        fraction *= 2;
        exponent--;
    }
    return exponent * ln2 + 2 * odd_series((fraction - 1) / (fraction + 1), 1);
}

static float exponential(double x)
{
    if (x > 89)
        return INFINITY;
    if (x < -105)
        return 0;
    const double twos = floor(x / ln2 + 0.5);
    const double rest = x - twos * ln2;
    double sum = 1;
    for (int32_t n = 12; n >= 1; n--)
        sum = 1 + rest * sum / n;
    const double value = ldexp(sum, (int)twos);
    return value >= 0x1.ffffffp127 ? INFINITY : (float)value;
}

float dio_pow(float base, float exponent)
{
    if (exponent == 0 || base == 1)
        return 1;
    if (isnan(base) || isnan(exponent))
        return NAN;
    if (base < 0 && isfinite(base) && floorf(exponent) != exponent)
        return NAN;
    const float size = fabsf(base);
    float result = 1;
    if (size == 0 || isinf(size))
        result = (size == 0) == (exponent < 0) ? INFINITY : 0;
    else if (size != 1)
        result = exponential((double)exponent * logarithm((double)size));
    const bool odd = isfinite(exponent) && fabsf(fmodf(exponent, 2)) == 1;
    return signbit(base) && odd ? -result : result;
}

static double precise_length(dio_vec2 v)
{
    return sqrt((double)v.x * (double)v.x + (double)v.y * (double)v.y);
}

float dio_vec2_length(dio_vec2 v)
{
    return (float)precise_length(v);
}

dio_vec2 dio_vec2_normalize(dio_vec2 v)
{
    const double length = precise_length(v);
    if (length == 0)
        return dio_xy(0, 0);
    return dio_xy((float)((double)v.x / length), (float)((double)v.y / length));
}

dio_vec2 dio_vec2_rotate(dio_vec2 v, float angle)
{
    const float s = dio_sin(angle);
    const float c = dio_cos(angle);
    return dio_xy(v.x * c - v.y * s, v.x * s + v.y * c);
}
