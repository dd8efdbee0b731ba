/*
 * An object's step is its update hook, its elapsed time, its animation and its after-update hook.
 * An entity's animation, which is a component too, falls between the two hooks of its last other
 * component in the same list; where there is none, it takes a step of its own.
 */
#include "object/step.h"

#include "object/class.h"

static const dio_list *list_of(const dio_record *record)
{
    const dio_membership *membership = dio_membership_of(record);
    return membership ? membership->update.list : NULL;
}

static bool is_animation(const dio_record *record)
{
    return dio_record_pool(record)->class->animation;
}

static dio_record *animation_beside(const dio_record *record)
{
    if (dio_record_role(record) != DIO_ROLE_COMPONENT)
        return NULL;
    dio_record *part = dio_record_newest_component(dio_record_entity(record));
    while (part && !is_animation(part))
        part = dio_record_older(part);
    return part;
}

/* Whose step advances a listed animation. */
static const dio_record *animator_of(const dio_record *animation)
{
    DIO_EACH_PART(part, dio_record_entity(animation))
        if (part != animation && list_of(part) == list_of(animation))
            return part;
    return animation;
}

static bool animates(const dio_record *record)
{
    const dio_record *animation = animation_beside(record);
    return animation && animator_of(animation) == record;
}

static void whole_step(dio_app *app, void *self, float dt)
{
    const dio_record *record = dio_record_of(self);
    const dio_type *type = dio_record_type(record);
    dio_list *list = dio_membership_of(record)->update.list;
    /* Decided first, since a component that removes itself must still advance its animation. */
    const bool owed = animates(record);
    if (type->update && !is_animation(record))
        type->update(app, self, dt);
    list->ticked++;
    const dio_record *animation = owed ? animation_beside(record) : NULL;
    dio_membership *membership = animation ? dio_membership_of(animation) : NULL;
    if (membership && membership->update.list && membership->update.animated_in != list->walks) {
        membership->update.animated_in = list->walks;
        dio_record_type(animation)->update(app, dio_record_object(animation), dt);
    }
    if (type->after_update && list_of(record))
        type->after_update(app, self, dt);
}

dio_step_fn *dio_step_choose(const dio_record *record)
{
    const dio_type *type = dio_record_type(record);
    return type->update && !type->after_update && !animation_beside(record) ? type->update
                                                                            : whole_step;
}

void dio_step_draw(dio_app *app, void *self, float dt)
{
    (void)dt;
    const dio_type *type = dio_chunk_of(self)->type;
    type->draw(app, self);
    app->objects->stretch += type->tid >= DIO_TID_USER;
}
