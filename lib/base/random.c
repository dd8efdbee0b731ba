/* SplitMix64 (Steele, Lea and Flood): 64 bits of state, and every seed is a good one. */
#include "base/app.h"

#include <math.h>

dio_random *dio_app_random(dio_app *app)
{
    return app ? &app->random : NULL;
}

dio_random dio_random_seeded(uint64_t seed)
{
    return (dio_random){seed};
}

uint64_t dio_random_bits(dio_random *generator)
{
    if (!generator)
        return 0;
    generator->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = generator->state;
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

int32_t dio_random_int(dio_random *generator, int32_t low, int32_t high)
{
    const uint64_t bits = dio_random_bits(generator);
    if (high <= low)
        return low;
    /* 64 bits over a span of at most 32 leave a bias below one in four thousand million. */
    const uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)(bits % span));
}

float dio_random_float(dio_random *generator, float low, float high)
{
    const double unit = (double)(dio_random_bits(generator) >> 40) * 0x1p-24;
    const float value = (float)((double)low + ((double)high - (double)low) * unit);
    /* Rounding can reach the excluded end. */
    return value >= low && value < high ? value : low;
}
