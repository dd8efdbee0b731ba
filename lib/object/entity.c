#include "object/entity.h"

#include "base/memory.h"
#include "base/status.h"
#include "object/container.h"
#include "object/group.h"
#include "object/hooks.h"
#include "object/store.h"
#include "object/system.h"
#include "object/tree.h"

/* In one call of dio_entity_new(); dio_entity_add() has no limit. */
enum { MOST_COMPONENTS = 64 };

static const dio_type entity_type = {
    .tid = DIO_TID_ENTITY, .name = "entity", .size = sizeof(dio_entity)};

const dio_type *dio_entity_type(void)
{
    return &entity_type;
}

bool dio_entity_is(const void *object, const char *caller)
{
    const dio_pool *pool = object ? dio_chunk_of(object)->pool : NULL;
    if (pool && pool->role != DIO_ROLE_ENTITY)
        dio_misuse_log(pool->app, caller, "a %s is not an entity%s", pool->type->name,
                       pool->role == DIO_ROLE_COMPONENT ? "; dio_object_entity gives its own" : "");
    return pool && pool->role == DIO_ROLE_ENTITY;
}

dio_record *dio_entity_check(const dio_entity *entity, const char *caller)
{
    dio_record *record = dio_entity_is(entity, caller) ? dio_store_check(entity, caller) : NULL;
    if (!record || !dio_record_has(record, DIO_FLAG_REMOVING))
        return record;
    dio_misuse_log(dio_record_pool(record)->app, caller, "the entity is being destroyed");
    return NULL;
}

/* Finds the pool for one of `count` new objects, and makes all the room that it will need. */
static dio_pool *prepare(dio_container *container, const char *caller, const dio_type *type,
                         size_t count)
{
    dio_pool *pool = dio_map_find(&container->pools, (uint64_t)type->tid);
    if ((!pool || pool->type != type) &&
        dio_container_pool(container, caller, type, &pool) != DIO_OK)
        return NULL;
    if (!dio_store_reserve(pool, 1, count))
        return NULL;
    if (pool->class->listed && (!dio_membership_reserve(pool, count) ||
                                !dio_list_reserve(container->app, &container->updates, count)))
        return NULL;
    return pool;
}

dio_record *dio_entity_attach(dio_record *entity, dio_pool *pool)
{
    dio_entity *self = dio_record_object(entity);
    dio_record *component = dio_store_make(pool);
    component->entity = entity;
    component->older = self->newest;
    self->newest = component;
    dio_system_set_active(component, !dio_record_has(entity, DIO_FLAG_PAUSED));
    return component;
}

static void register_component(dio_record *component, dio_group *group)
{
    dio_membership *membership = dio_membership_ensure(component);
    dio_membership_set_container(membership, dio_record_pool(component)->container);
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
                        size_t *count)
{
    for (*count = 0; types && types[*count]; ++*count) {
        if (*count == MOST_COMPONENTS) {
            dio_misuse_log(app, caller, "more than %d types; does the list end with NULL?",
                           MOST_COMPONENTS);
            return false;
        }
        for (size_t i = 0; i < *count; i++) {
            if (types[i] == types[*count]) {
                dio_misuse_log(app, caller, "type \"%s\" is listed twice", types[i]->name);
                return false;
            }
        }
    }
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
        pools[i] = prepare(container, __func__, types[i], count + 1);
        if (!pools[i])
            return NULL;
        hooked |= pools[i]->class->hooked;
        listed |= pools[i]->class->listed;
    }
    dio_pool *entities = prepare(container, __func__, &entity_type, count + 1);
    if (!entities)
        return NULL;

    dio_record *entity = dio_store_make(entities);
    dio_container_link(container, entity);
    dio_record *components[MOST_COMPONENTS];
    for (size_t i = 0; i < count; i++)
        components[i] = dio_entity_attach(entity, pools[i]);
    for (size_t i = 0; listed && i < count; i++) {
        if (pools[i]->class->listed) {
            register_component(components[i], NULL);
            dio_membership_sync(components[i]);
        }
    }
    return !hooked || start(entity, components, count) ? dio_record_object(entity) : NULL;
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
    dio_pool *pool = prepare(container, __func__, type, 1);
    if (!pool || (group && (!dio_list_reserve(app, &group->updates, 1) ||
                            !dio_list_reserve(app, &group->draws, 1))))
        return NULL;
    dio_record *component = dio_entity_attach(record, pool);
    if (class->listed) {
        register_component(component, group);
        dio_membership_sync_whole(record);
    }
    return start(component, &component, 1) ? dio_record_object(component) : NULL;
}

void *dio_entity_get(const dio_entity *entity, const dio_type *type)
{
    if (!dio_entity_is(entity, __func__))
        return NULL;
    for (const dio_record *part = entity->newest; part; part = part->older)
        if (dio_record_type(part) == type)
            return dio_record_object(part);
    return NULL;
}

void dio_entity_detach(dio_record *component, const char *caller)
{
    if (dio_record_type(component) == dio_node_type() && dio_tree_related(component->entity)) {
        dio_misuse_log(dio_record_pool(component)->app, caller,
                       "an entity keeps its node while it has a parent or children");
        return;
    }
    dio_record **link = &((dio_entity *)dio_record_object(component->entity))->newest;
    while (*link != component)
        link = &(*link)->older;
    *link = component->older;
    dio_record_set(component, DIO_FLAG_REMOVING, true);
    dio_membership_sync(component);
    dio_hooks_destroy(component);
    dio_store_kill(component);
}

void dio_entity_remove(dio_entity *entity, const dio_type *type)
{
    if (dio_entity_is(entity, __func__) && dio_store_check(entity, __func__))
        dio_object_remove(dio_entity_get(entity, type));
}

static dio_record *newest_initialized(const dio_entity *entity)
{
    dio_record *part = entity->newest;
    while (part && !dio_record_has(part, DIO_FLAG_INITIALIZED))
        part = part->older;
    return part;
}

/* Frees an entity that has no children and no hook left to call. */
static void finish(dio_record *record)
{
    dio_entity *entity = dio_record_object(record);
    while (entity->newest) {
        dio_record *part = entity->newest;
        entity->newest = part->older;
        dio_system_set_active(part, false);
        dio_store_kill(part);
    }
    dio_container_unlink(dio_record_pool(record)->container, record);
    dio_store_kill(record);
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
        dio_record *child = dio_tree_last_child(at);
        dio_record *owing = child ? NULL : newest_initialized(dio_record_object(at));
        if (child) {
            at = child;
        } else if (owing) {
            dio_membership_sync_whole(at);
            dio_hooks_destroy(owing);
        } else {
            dio_record *parent = dio_tree_detach(at);
            finish(at);
            at = parent;
        }
    }
}

/* Whether it can be freed at once: no hook to call, and no place in the tree. */
static bool is_simple(const dio_entity *entity)
{
    for (const dio_record *part = entity->newest; part; part = part->older) {
        const dio_pool *pool = dio_record_pool(part);
        if (pool->class->hooked || pool->type->tid == DIO_TID_NODE)
            return false;
    }
    return true;
}

void dio_entity_destroy(dio_entity *entity)
{
    dio_record *record = dio_entity_is(entity, __func__) ? dio_store_check(entity, __func__) : NULL;
    if (!record || dio_record_has(record, DIO_FLAG_REMOVING))
        return;
    if (is_simple(entity)) {
        finish(record);
        return;
    }
    dio_app *app = dio_record_pool(record)->app;
    dio_store_lock(app);
    dio_entity_tear_down(record);
    dio_store_unlock(app);
}

dio_uid dio_entity_uid(const dio_entity *entity)
{
    return dio_entity_is(entity, __func__) ? dio_object_sid(entity) : DIO_ID_NONE;
}

dio_entity *dio_entity_find(dio_app *app, dio_uid uid)
{
    const dio_record *record = app ? dio_id_table_find(&app->objects->entities->sids, uid) : NULL;
    return record ? dio_record_object(record) : NULL;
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
    dio_name *made = membership && name ? dio_name_new(container, &entity_type, name) : NULL;
    if (!membership || (name && !made))
        return DIO_ERR_MEMORY;
    dio_name_remove(membership->name);
    if (made)
        dio_name_attach(made, record);
    return DIO_OK;
}

dio_entity *dio_entity_find_named(const dio_container *container, const char *name)
{
    return dio_container_resolve_transient(container, &entity_type, name);
}
