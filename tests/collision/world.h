/* A map of colliders on its own, and random shapes to put in it. */
#ifndef TESTS_COLLISION_WORLD_H
#define TESTS_COLLISION_WORLD_H

#include "collision/colliders.h"
#include "tests/harness/fixture.h"

typedef struct world {
    fixture f;
    dio_colliders *colliders;
} world;

dio_colliders *world_start(world *self);
void world_end(world *self);
dio_collider add_shape(dio_colliders *colliders, dio_shape shape);
/* A shape of that kind, at most `size` across, within `spread` of a point. */
dio_shape random_shape(dio_random *random, dio_shape_kind kind, dio_vec2 near, float spread,
                       float size);

static inline dio_shape box_at(float x, float y, float width, float height)
{
    return dio_shape_box(dio_xywh(x, y, width, height));
}

#endif
