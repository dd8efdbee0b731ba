/* What a game can ask of any one object. */
#include "base/status.h"
#include "object/hierarchy.h"
#include "object/matches.h"
#include "object/name.h"
#include "object/schedule.h"
#include "object/store.h"

void *dio_object_new(dio_app *app, const dio_type *type)
{
    dio_class *class = NULL;
    if (!app || dio_class_get(app, __func__, type, &class) != DIO_OK)
        return NULL;
    if (type->tid == DIO_TID_NODE || class->animation) {
        dio_misuse_log(app, __func__, "a %s is only ever a component; use dio_entity_add",
                       type->name);
        return NULL;
    }
    if (!dio_store_reserve(&class->plain, 1, 1))
        return NULL;
    return dio_slot_object(dio_store_make(app->objects, &class->plain));
}

void dio_object_free(dio_app *app, void *object)
{
    dio_record *record = dio_store_check(object, __func__);
    if (!record)
        return;
    const dio_pool *pool = dio_record_pool(record);
    if (pool->app != app)
        dio_misuse_log(pool->app, __func__, "the %s is another app's", pool->type->name);
    else if (dio_container_of(record))
        dio_misuse_log(app, __func__, "the %s has an owner; use dio_object_remove",
                       pool->type->name);
    else
        dio_schedule_kill(record);
}

dio_uid dio_object_uid(const void *object)
{
    return object ? dio_record_of(object)->ids[DIO_ID_UID] : DIO_ID_NONE;
}

dio_sid dio_object_sid(const void *object)
{
    return object ? dio_record_of(object)->ids[DIO_ID_SID] : DIO_ID_NONE;
}

dio_tid dio_object_tid(const void *object)
{
    return object ? dio_chunk_of(object)->pool->type->tid : DIO_ID_NONE;
}

void *dio_object_find(dio_app *app, dio_uid uid)
{
    return app ? dio_id_table_find(&app->objects->uids, uid) : NULL;
}

void *dio_object_find_as(dio_app *app, dio_uid uid, const dio_type *type)
{
    void *object = dio_object_find(app, uid);
    const dio_pool *pool = object ? dio_chunk_of(object)->pool : NULL;
    if (pool && pool->role == DIO_ROLE_ENTITY)
        return dio_entity_get(object, type);
    return pool && pool->type == type ? object : NULL;
}

void *dio_object_find_sid(dio_app *app, dio_tid tid, dio_sid sid)
{
    const dio_class *class = app ? dio_map_find(&app->objects->classes, (uint64_t)tid) : NULL;
    return class ? dio_id_table_find(&class->sids, sid) : NULL;
}

static const dio_membership *membership_of(const void *object)
{
    return object ? dio_membership_of(dio_record_of(object)) : NULL;
}

const char *dio_object_name(const void *object)
{
    const dio_membership *membership = membership_of(object);
    return membership && membership->name && membership->name->text[0] ? membership->name->text
                                                                       : NULL;
}

dio_container *dio_object_container(const void *object)
{
    return object ? dio_container_of(dio_record_of(object)) : NULL;
}

dio_scene *dio_object_scene(const void *object)
{
    const dio_container *container = dio_object_container(object);
    if (container && container->scene)
        return container->scene;
    const dio_group *group = object ? dio_group_of(dio_record_of(object)) : NULL;
    return group ? group->scene : NULL;
}

dio_entity *dio_object_entity(const void *object)
{
    if (!object || dio_chunk_of(object)->pool->role != DIO_ROLE_COMPONENT)
        return NULL;
    return dio_record_object(dio_record_entity(dio_record_of(object)));
}

void dio_object_set_updatable(void *object, bool updatable)
{
    dio_record *record = dio_store_check(object, __func__);
    if (!record)
        return;
    dio_record_set(record, DIO_FLAG_PAUSED, !updatable);
    dio_matches_touch_entity(dio_record_whole(record));
    dio_schedule_sync_whole(record);
}

bool dio_object_updatable(const void *object)
{
    return object && !dio_record_has(dio_record_of(object), DIO_FLAG_PAUSED);
}

void dio_object_set_visible(void *object, bool visible)
{
    dio_record *record = dio_store_check(object, __func__);
    if (!record)
        return;
    dio_record_set(record, DIO_FLAG_HIDDEN, !visible);
    dio_schedule_sync_whole(record);
    dio_tree_propagate_hidden(record);
}

bool dio_object_visible(const void *object)
{
    return object && !dio_record_has(dio_record_of(object), DIO_FLAG_HIDDEN);
}

float dio_object_elapsed(const void *object)
{
    const dio_membership *membership = membership_of(object);
    return membership ? (float)dio_list_node_elapsed(&membership->update) : 0;
}
