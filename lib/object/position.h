/* Where entities are. A world position is summed in floats from the entity up: traces depend on it.
 */
#ifndef DIO_OBJECT_POSITION_H
#define DIO_OBJECT_POSITION_H

#include "object/parts.h"

static inline dio_vec2 dio_position_in_world(const dio_entity *entity)
{
    dio_vec2 sum = {0, 0};
#pragma GCC unroll 16 /* a fifth faster */
    for (; entity; entity = entity->parent)
        sum = dio_vec2_add(sum, entity->transform->position);
    return sum;
}

/* In each coordinate, the world position lies from `low` to `high`. */
typedef struct dio_position_range {
    dio_vec2 low, high;
} dio_position_range;

/*
 * Narrows down a world position while drawing, in amortized constant time however deep the entity
 * is. The range is a point, but for deep entities whose sum may have been rounded on the way.
 */
dio_position_range dio_position_estimate(const dio_entity *entity);

#endif
