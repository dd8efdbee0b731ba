#include "tests/collision/world.h"

dio_colliders *world_start(world *self)
{
    self->colliders =
        dio_colliders_new(fixture_start(&self->f, &(dio_app_desc){.manual_managers = true}));
    REQUIRE(self->colliders);
    return self->colliders;
}

void world_end(world *self)
{
    dio_colliders_free(self->colliders);
    FIXTURE_END(&self->f);
}

dio_collider add_shape(dio_colliders *colliders, dio_shape shape)
{
    return dio_collider_add(colliders, DIO_ID_NONE, &(dio_collider_desc){.shape = shape});
}

/* Whole numbers often, since they make the ties and the exact touches. */
static float pick(dio_random *random, float low, float high)
{
    const float value = dio_random_float(random, low, high);
    return dio_random_int(random, 0, 2) ? value : (float)(int)value;
}

dio_shape random_shape(dio_random *random, dio_shape_kind kind, dio_vec2 near, float spread,
                       float size)
{
    dio_shape shape = {.kind = kind};
    shape.at.x = near.x + pick(random, -spread, spread);
    shape.at.y = near.y + pick(random, -spread, spread);
    shape.size.x = pick(random, 0, size);
    shape.size.y = pick(random, 0, size);
    shape.span.x = pick(random, -size / 2, size / 2);
    shape.span.y = pick(random, -size / 2, size / 2);
    shape.radius = pick(random, 0, size / 4);
    shape.angle = pick(random, -4, 4) * DIO_PI / 2;
    return shape;
}
