#include "object/entity.h"

#include "base/memory.h"
#include "base/status.h"
#include "object/activity.h"
#include "object/hooks.h"
#include "object/matches.h"
#include "object/name.h"
#include "object/schedule.h"
#include "object/store.h"

/* In one call of dio_entity_new(); dio_entity_add() has no limit. */
enum { MOST_COMPONENTS = 64 };

dio_record *dio_entity_check(const dio_entity *entity, const char *caller)
{
    dio_record *record = dio_entity_is(entity, caller) ? dio_store_check(entity, caller) : NULL;
    if (!record || !dio_record_has(record, DIO_FLAG_REMOVING))
        return record;
    dio_misuse_log(dio_record_pool(record)->app, caller, "the entity is being destroyed");
    return NULL;
}

/* Makes the room that one of `count` new components needs, but for its UID. */
static DIO_INLINE bool reserve(dio_app *app, dio_pool *pool, size_t count)
{
    return dio_store_reserve_slots(app, pool, 1) &&
           (!pool->class->listed || (dio_membership_reserve(pool, count) &&
                                     dio_list_reserve(app, &pool->container->updates, count)));
}

static DIO_INLINE dio_record *attach(dio_objects *objects, dio_slot entity, dio_pool *pool,
                                     bool active)
{
    const dio_slot component = dio_store_make(objects, pool);
    dio_parts_link(entity, component);
    if (pool->class->hooked)
        entity.chunk->flags[entity.index] |= DIO_FLAG_HOOKED;
    dio_activity_set(component, active);
    dio_matches_touch(component);
    return dio_slot_record(component);
}

dio_record *dio_entity_attach(const dio_record *entity, dio_pool *pool)
{
    dio_matches_touch_entity(entity);
    return attach(pool->app->objects, dio_slot_of_record(entity), pool,
                  !dio_record_has(entity, DIO_FLAG_PAUSED));
}

static void register_component(dio_record *component, dio_group *group)
{
    dio_membership *membership = dio_membership_ensure(component);
    dio_schedule_set_container(membership, dio_record_pool(component)->container);
    if (group)
        dio_group_link(membership, group);
}

/* Runs new components' hooks. False if one failed, and `made` is gone, or if a hook removed it. */
static bool start(dio_record *made, dio_record *const *components, size_t count)
{
    const dio_pool *pool = dio_record_pool(made);
    dio_app *app = pool->app;
    if (pool->container->state != DIO_CONTAINER_READY)
        return true;
    dio_store_lock(app);
    if (dio_hooks_start(components, count, pool->container) != DIO_OK && dio_record_in_use(made))
        dio_object_remove(dio_record_object(made));
    const bool stays = dio_record_in_use(made);
    dio_store_unlock(app);
    return stays;
}

static bool check_types(dio_app *app, const char *caller, const dio_type *const *types,
                        size_t *total)
{
    size_t count = 0;
    for (; types && types[count]; count++) {
        if (count == MOST_COMPONENTS) {
            dio_misuse_log(app, caller, "more than %d types; does the list end with NULL?",
                           MOST_COMPONENTS);
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            if (types[i] == types[count]) {
                dio_misuse_log(app, caller, "type \"%s\" is listed twice", types[i]->name);
                return false;
            }
        }
    }
    *total = count;
    return true;
}

dio_entity *dio_entity_new(dio_container *container, const dio_type *const *types)
{
    size_t count = 0;
    if (!container || !check_types(container->app, __func__, types, &count))
        return NULL;
    if (dio_container_gone(container)) {
        dio_misuse_log(container->app, __func__, "the container has been freed");
        return NULL;
    }
    dio_pool *pools[MOST_COMPONENTS];
    bool hooked = false;
    bool listed = false;
    for (size_t i = 0; i < count; i++) {
        dio_pool **likely = &container->likely_pools[i % DIO_COUNT(container->likely_pools)];
        if ((!*likely || (*likely)->type != types[i]) &&
            dio_container_pool(container, __func__, types[i], likely) != DIO_OK)
            return NULL;
        pools[i] = *likely;
        if (!reserve(container->app, pools[i], count))
            return NULL;
        hooked |= pools[i]->class->hooked;
        listed |= pools[i]->class->listed;
    }
    dio_pool *entities = container->entity_pool;
    if ((!entities &&
         dio_container_pool(container, __func__, &dio_entity_type, &entities) != DIO_OK) ||
        !dio_store_reserve(entities, 1, count + 1))
        return NULL;

    dio_objects *objects = container->app->objects;
    const dio_slot entity = dio_store_make(objects, entities);
    dio_entity *self = dio_slot_object(entity);
    self->transform = &dio_no_transform;
    dio_container_link(container, entity);
    dio_record *components[MOST_COMPONENTS];
    for (size_t i = 0; i < count; i++)
        components[i] = attach(objects, entity, pools[i], true);
    for (size_t i = 0; listed && i < count; i++) {
        if (pools[i]->class->listed) {
            register_component(components[i], NULL);
            dio_schedule_sync(components[i]);
        }
    }
    return !hooked || start(dio_slot_record(entity), components, count) ? self : NULL;
}

void *dio_entity_add(dio_entity *entity, const dio_type *type)
{
    dio_record *record = dio_entity_check(entity, __func__);
    if (!record)
        return NULL;
    dio_container *container = dio_record_pool(record)->container;
    dio_app *app = container->app;
    dio_class *class = NULL;
    if (dio_class_get(app, __func__, type, &class) != DIO_OK)
        return NULL;
    if (dio_entity_get(entity, type)) {
        dio_misuse_log(app, __func__, "the entity has a %s already", type->name);
        return NULL;
    }
    dio_group *group = class->listed ? dio_group_of(record) : NULL;
    dio_pool *pool = NULL;
    if (dio_container_pool(container, __func__, type, &pool) != DIO_OK || !reserve(app, pool, 1) ||
        !dio_id_table_reserve(app, &app->objects->uids, 1) ||
        (group &&
         (!dio_list_reserve(app, &group->updates, 1) || !dio_list_reserve(app, &group->draws, 1))))
        return NULL;
    dio_record *component = dio_entity_attach(record, pool);
    if (class->listed) {
        register_component(component, group);
        dio_schedule_sync_whole(record);
    }
    return start(component, &component, 1) ? dio_record_object(component) : NULL;
}

dio_uid dio_entity_uid(const dio_entity *entity)
{
    return dio_entity_is(entity, __func__) ? dio_record_of(entity)->ids[DIO_ID_SID] : DIO_ID_NONE;
}

dio_entity *dio_entity_find(dio_app *app, dio_uid uid)
{
    return app ? dio_id_table_find(&app->objects->entities->sids, uid) : NULL;
}

dio_entity *dio_entity_find_object(dio_app *app, dio_uid uid)
{
    void *object = app ? dio_id_table_find(&app->objects->uids, uid) : NULL;
    if (!object || dio_chunk_of(object)->role == DIO_ROLE_PLAIN)
        return NULL;
    return dio_record_object(dio_record_whole(dio_record_of(object)));
}

dio_status dio_entity_set_name(dio_entity *entity, const char *name)
{
    dio_record *record = dio_entity_check(entity, __func__);
    if (!record)
        return DIO_ERR_ARGUMENT;
    dio_container *container = dio_record_pool(record)->container;
    if (name && !name[0])
        return DIO_MISUSE(container->app, DIO_ERR_ARGUMENT, "the name is empty");
    const dio_entity *holder = dio_entity_find_named(container, name);
    if (holder == entity)
        return DIO_OK;
    if (holder)
        return DIO_MISUSE(container->app, DIO_ERR_EXISTS, "there is an entity named \"%s\" already",
                          name);
    const dio_membership *membership = dio_membership_ensure(record);
    dio_name *made = membership && name ? dio_name_new(container, &dio_entity_type, name) : NULL;
    if (!membership || (name && !made))
        return DIO_ERR_MEMORY;
    dio_name_remove(membership->name);
    if (made)
        dio_name_attach(made, record);
    return DIO_OK;
}

dio_entity *dio_entity_find_named(const dio_container *container, const char *name)
{
    return dio_container_resolve_transient(container, &dio_entity_type, name);
}

dio_status dio_entity_set_position(dio_entity *entity, dio_vec2 position)
{
    if (!dio_entity_is(entity, __func__))
        return DIO_ERR_ARGUMENT;
    dio_transform *transform = dio_entity_get(entity, dio_transform_type());
    if (!transform && !dio_entity_check(entity, __func__))
        return DIO_ERR_ARGUMENT;
    if (!transform)
        transform = dio_entity_add(entity, dio_transform_type());
    if (!transform)
        return DIO_ERR_MEMORY;
    transform->position = position;
    return DIO_OK;
}
