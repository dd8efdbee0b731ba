/*
 * An object's step is its update hook, its elapsed time, its animation and its after-update hook.
 * An entity's sprite is the animation of its last component with hooks, so that it falls between
 * that component's two; a sprite with no such component in its list animates in a step of its own.
 */
#include "object/step.h"

#include "object/membership.h"
#include "object/store.h"

static const dio_list *list_of(const dio_record *record)
{
    const dio_membership *membership = dio_membership_of(record);
    return membership ? membership->update.list : NULL;
}

static bool is_sprite(const dio_record *record)
{
    return dio_record_type(record)->tid == DIO_TID_SPRITE;
}

static dio_record *sprite_beside(const dio_record *record)
{
    if (dio_record_role(record) != DIO_ROLE_COMPONENT)
        return NULL;
    dio_record *part = dio_record_newest_component(record->entity);
    while (part && !is_sprite(part))
        part = part->older;
    return part;
}

/* Whose step advances a listed sprite. */
static const dio_record *animator_of(const dio_record *sprite)
{
    for (dio_record *part = dio_record_newest_component(sprite->entity); part; part = part->older)
        if (part != sprite && list_of(part) == list_of(sprite))
            return part;
    return sprite;
}

static bool animates(const dio_record *record)
{
    const dio_record *sprite = sprite_beside(record);
    return sprite && animator_of(sprite) == record;
}

static void whole_step(dio_app *app, void *self, float dt)
{
    const dio_record *record = dio_record_of(self);
    const dio_type *type = dio_record_type(record);
    dio_list *list = dio_membership_of(record)->update.list;
    /* Decided first, since a component that removes itself must still advance its sprite. */
    const bool owed = animates(record);
    if (type->update)
        type->update(app, self, dt);
    list->ticked++;
    const dio_record *sprite = owed ? sprite_beside(record) : NULL;
    dio_membership *membership = sprite ? dio_membership_of(sprite) : NULL;
    if (membership && membership->update.list && membership->update.animated_in != list->walks) {
        membership->update.animated_in = list->walks;
        app->objects->animate(app, dio_record_object(sprite), dt);
    }
    if (type->after_update && list_of(record))
        type->after_update(app, self, dt);
}

dio_step_fn *dio_step_choose(const dio_record *record)
{
    const dio_type *type = dio_record_type(record);
    return type->update && !type->after_update && !sprite_beside(record) ? type->update
                                                                         : whole_step;
}

void dio_step_draw(dio_app *app, void *self, float dt)
{
    (void)dt;
    dio_chunk_of(self)->pool->type->draw(app, self);
}
