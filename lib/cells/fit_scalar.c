/* The operations of fit_lanes.h on one cell at a time. These define what each means. */
#include "cells/fit.h"

#define LANE_COUNT 1
#define LANES_FUNCTION static inline

typedef int16_t lanes;

static inline lanes all(int value)
{
    return (lanes)value;
}

static inline lanes add(lanes a, lanes b)
{
    return (lanes)(a + b);
}

static inline lanes subtract(lanes a, lanes b)
{
    return (lanes)(a - b);
}

static inline lanes multiply(lanes a, lanes b)
{
    return (lanes)(a * b);
}

/* a * b / 32768, rounded to the nearest. The bias keeps the shift away from negative numbers. */
static inline lanes scale(lanes a, lanes b)
{
    return (lanes)((int32_t)(((uint32_t)(a * b) + 0x40004000u) >> 15) - 0x8000);
}

static inline lanes absolute(lanes a)
{
    return (lanes)(a < 0 ? -a : a);
}

static inline lanes least(lanes a, lanes b)
{
    return (lanes)(a < b ? a : b);
}

static inline lanes most(lanes a, lanes b)
{
    return (lanes)(a > b ? a : b);
}

/* A condition is all ones or zero. */
static inline lanes above(lanes a, lanes b)
{
    return (lanes)(a > b ? -1 : 0);
}

static inline lanes both(lanes a, lanes b)
{
    return (lanes)(a & b);
}

static inline lanes choose(lanes condition, lanes yes, lanes no)
{
    return (lanes)((yes & condition) | (no & ~condition));
}

static inline bool any(lanes condition)
{
    return condition != 0;
}

/* The table's length is a multiple of 8. */
static inline lanes look_up(const int16_t *table, int length, lanes index)
{
    (void)length;
    return table[index];
}

static inline void load_singles(const dio_color *samples, lanes channels[3])
{
    channels[0] = samples->r;
    channels[1] = samples->g;
    channels[2] = samples->b;
}

static inline void load_pairs(const dio_color *samples, lanes left[3], lanes right[3])
{
    load_singles(samples, left);
    load_singles(samples + 1, right);
}

static inline void store(int16_t *place, lanes value)
{
    *place = value;
}

static inline void store_colors(dio_cell_color *place, const lanes channels[3])
{
    *place = (dio_cell_color){(uint8_t)channels[0], (uint8_t)channels[1], (uint8_t)channels[2], 0};
}

#include "cells/fit_lanes.h"

void dio_fit_scalar(dio_fit *fit, dio_glyphs glyphs, dio_color *const *rows, int32_t first,
                    int32_t count)
{
    fit_run(fit, glyphs, rows, first, count);
}
