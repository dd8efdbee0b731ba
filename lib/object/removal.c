#include "object/removal.h"

#include "base/status.h"
#include "object/activity.h"
#include "object/group.h"
#include "object/hooks.h"
#include "object/matches.h"
#include "object/name.h"
#include "object/store.h"
#include "object/tree.h"

void dio_container_remove_member(dio_record *record)
{
    dio_membership *membership = dio_membership_of(record);
    dio_record_set(record, DIO_FLAG_REMOVING, true);
    dio_container_unlink(membership->container, record);
    dio_name_remove(membership->name);
    dio_schedule_sync(record);
    dio_hooks_destroy(record);
    dio_group_assign(record, NULL);
    dio_schedule_set_container(membership, NULL);
    dio_record_set(record, DIO_FLAG_REMOVING, false);
}

static void remove_component(dio_record *component, const char *caller)
{
    const dio_record *entity = dio_record_entity(component);
    if (dio_record_type(component) == dio_node_type() &&
        (dio_tree_parent(entity) || dio_tree_last_child(entity))) {
        dio_misuse_log(dio_record_pool(component)->app, caller,
                       "an entity keeps its node while it has a parent or children");
        return;
    }
    dio_matches_touch_entity(entity);
    dio_parts_unlink(component);
    dio_record_set(component, DIO_FLAG_REMOVING, true);
    dio_schedule_sync(component);
    dio_hooks_destroy(component);
    dio_schedule_kill(component);
}

static dio_record *newest_initialized(const dio_record *entity)
{
    DIO_EACH_PART(part, entity)
        if (dio_record_has(part, DIO_FLAG_INITIALIZED))
            return part;
    return NULL;
}

static DIO_INLINE void end(dio_objects *objects, dio_slot slot)
{
    if (slot.chunk->flags[slot.index] & DIO_FLAG_MEMBERSHIP)
        dio_schedule_drop(dio_slot_record(slot));
    dio_store_kill(objects, slot);
}

/* A component's record is read next, and its memory is the next of its pool to be used. */
static DIO_INLINE void prefetch(const dio_objects *objects, dio_ref ref)
{
    if (ref) {
        DIO_PREFETCH(dio_slot_record(dio_slot_of_ref(&objects->slabs, ref)));
        DIO_PREFETCH(dio_slot_object(dio_slot_of_ref(&objects->slabs, ref)));
    }
}

/* Frees an entity that has no relatives and no hook left to call. */
static void finish(dio_slot slot)
{
    dio_objects *objects = slot.chunk->pool->app->objects;
    dio_entity *entity = dio_slot_object(slot);
    dio_ref ref = entity->newest;
    prefetch(objects, ref);
    *entity = (dio_entity){.transform = &dio_no_transform};
    dio_container_unlink(slot.chunk->pool->container, dio_slot_record(slot));
    while (ref) {
        const dio_slot part = dio_slot_of_ref(&objects->slabs, ref);
        ref = dio_slot_record(part)->older;
        prefetch(objects, ref);
        dio_activity_set(part, false);
        dio_matches_touch(part);
        end(objects, part);
    }
    end(objects, slot);
}

/*
 * Children go before their parent, and an entity stays whole until all its destroy hooks have run,
 * so they can still ask where it is. Each turn starts from the tree as it now stands, since a hook
 * may have changed it, or even destroyed the entity already.
 */
void dio_entity_tear_down(dio_record *root)
{
    for (dio_record *at = root; dio_record_has(root, DIO_FLAG_LIVE);) {
        if (!at || !dio_record_has(at, DIO_FLAG_LIVE))
            at = root;
        dio_record_set(at, DIO_FLAG_REMOVING, true);
        dio_matches_touch_entity(at);
        dio_record *child = dio_tree_last_child(at);
        dio_record *owing = child ? NULL : newest_initialized(at);
        if (child) {
            at = child;
        } else if (owing) {
            dio_schedule_sync_whole(at);
            dio_hooks_destroy(owing);
        } else {
            dio_record *parent = dio_tree_detach(at);
            finish(dio_slot_of_record(at));
            at = parent;
        }
    }
}

void dio_object_remove(void *object)
{
    dio_record *record = dio_store_check(object, __func__);
    if (!record || dio_record_has(record, DIO_FLAG_REMOVING))
        return;
    const dio_pool *pool = dio_record_pool(record);
    dio_app *app = pool->app;
    if (!dio_container_of(record)) {
        dio_misuse_log(app, __func__, "the %s has no owner; use dio_object_free", pool->type->name);
        return;
    }
    dio_store_lock(app);
    if (pool->role == DIO_ROLE_ENTITY) {
        dio_entity_tear_down(record);
    } else if (pool->role == DIO_ROLE_COMPONENT) {
        remove_component(record, __func__);
    } else {
        dio_container_remove_member(record);
        dio_schedule_kill(record);
    }
    dio_store_unlock(app);
}

void dio_entity_remove(dio_entity *entity, const dio_type *type)
{
    if (dio_entity_is(entity, __func__) && dio_store_check(entity, __func__))
        dio_object_remove(dio_entity_get(entity, type));
}

void dio_entity_destroy(dio_entity *entity)
{
    if (!dio_entity_is(entity, __func__))
        return;
    const dio_slot slot = {dio_chunk_of(entity), dio_object_slot(entity)};
    DIO_PREFETCH(dio_slot_record(slot));
    const uint32_t flags = slot.chunk->flags[slot.index];
    /* With no hook to call and no place in the tree, it can be freed at once. */
    if ((flags & (DIO_FLAG_LIVE | DIO_FLAG_REMOVING | DIO_FLAG_HOOKED)) == DIO_FLAG_LIVE &&
        !entity->node)
        finish(slot);
    else if (dio_store_check(entity, __func__))
        dio_object_remove(entity);
}
