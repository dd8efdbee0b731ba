/* Actors: entities with a sprite, a collider that follows them, and a role. */
#include "lantern.h"

static const struct role *const roles[] = {&snail_role, &moth_role,      &fish_role,
                                           &star_role,  &mushroom_role,  &raft_role,
                                           &lamp_role,  &lighthouse_role};

const dio_type actor_type = {
    .tid = TID_ACTOR,
    .name = "actor",
    .size = sizeof(struct actor),
    .fields = (const dio_field[]){DIO_FIELD(struct actor, steps, DIO_FIELD_INT),
                                  DIO_FIELD(struct actor, heading, DIO_FIELD_FLOAT),
                                  DIO_FIELD(struct actor, lit, DIO_FIELD_BOOL),
                                  {0}},
};

static dio_status spawn(dio_scene *scene, const struct role *role, dio_vec2 at)
{
    dio_entity *entity = figure_new(scene, role->layer, role->sprite, role->clip, at);
    struct actor *self = entity ? dio_entity_add(entity, &actor_type) : NULL;
    if (!self)
        return DIO_ERR_MEMORY;
    *self = (struct actor){.role = role, .home = at, .heading = -1};
    const dio_collider_desc desc = {
        .shape = dio_shape_box(role->box),
        .layers = role->platform ? FLOATING : TOUCHABLE,
        .mask = HERO,
        .sensor = !role->platform,
        .one_way = role->platform,
        .follow = true,
    };
    const dio_collider collider =
        dio_collider_add(dio_scene_colliders(scene), dio_object_uid(self), &desc);
    return collider.id ? DIO_OK : DIO_ERR_MEMORY;
}

dio_status actor_spawn(dio_scene *scene, char symbol, dio_vec2 at)
{
    for (int32_t i = 0; i < COUNT(roles); i++)
        if (roles[i]->symbol == symbol)
            return spawn(scene, roles[i], at);
    return DIO_OK;
}

static void step_each(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    DIO_EACH(struct actor, actor, batch) {
        actor->steps++;
        if (actor->role->step)
            actor->role->step(actor);
    }
}

void actors_step(dio_scene *scene)
{
    dio_system_run(dio_scene_container(scene), &actor_type, step_each, NULL, 0);
}

void actor_patrol(struct actor *self, int32_t steps_a_stride)
{
    self->moved = 0;
    if (self->steps % steps_a_stride != 0)
        return;
    const dio_colliders *colliders = dio_scene_colliders(dio_object_scene(self));
    dio_entity *entity = dio_object_entity(self);
    const dio_vec2 at = dio_entity_world_position(entity);
    const dio_rect box = self->role->box;
    const float stride = self->heading * STRIDE;
    const dio_sweep ahead = {
        {at.x + box.x, at.y + box.y, box.width, box.height}, {stride, 0}, .mask = SOLID};
    const dio_sweep below = {
        {at.x + self->heading * box.width - 1, at.y - 2, 2, 2}, {0, 2}, .mask = SOLID};
    if (dio_colliders_sweep(colliders, &ahead).wall ||
        !(self->role->platform || dio_colliders_sweep(colliders, &below).ground))
        self->heading = -self->heading;
    else
        self->moved = stride;
    dio_entity_set_position(entity, dio_xy(at.x + self->moved, at.y));
}
