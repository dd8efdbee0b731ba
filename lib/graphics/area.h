/* Rectangles of whole pixels, or of cells. */
#ifndef DIO_GRAPHICS_AREA_H
#define DIO_GRAPHICS_AREA_H

#include "base/grid_size.h"
#include "base/number.h"

/* The right and bottom edges are outside it. */
typedef struct dio_area {
    int32_t left, top, right, bottom;
} dio_area;

static inline bool dio_area_empty(dio_area area)
{
    return area.left >= area.right || area.top >= area.bottom;
}

static inline bool dio_area_holds(dio_area area, int64_t x, int64_t y)
{
    return x >= area.left && x < area.right && y >= area.top && y < area.bottom;
}

static inline dio_area dio_area_intersect(dio_area a, dio_area b)
{
    return (dio_area){dio_max(a.left, b.left), dio_max(a.top, b.top), dio_min(a.right, b.right),
                      dio_min(a.bottom, b.bottom)};
}

static inline dio_area dio_area_move(dio_area area, int32_t dx, int32_t dy)
{
    return (dio_area){area.left + dx, area.top + dy, area.right + dx, area.bottom + dy};
}

/* Rounds each edge, so rectangles that meet leave no gap. NaN gives an empty area. */
static inline dio_area dio_area_of(dio_rect rect)
{
    return (dio_area){dio_round(rect.x), dio_round(rect.y), dio_round(rect.x + rect.width),
                      dio_round(rect.y + rect.height)};
}

/* dio_floor(), for a double. */
static inline int32_t dio_floor_double(double value)
{
    if (!(value > -DIO_FAR))
        return -DIO_FAR;
    if (value >= DIO_FAR)
        return DIO_FAR;
    const int32_t whole = (int32_t)value;
    return whole - (whole > value);
}

/* Division that rounds down, by a positive divisor. */
static inline int64_t dio_floor_divide(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

#endif
