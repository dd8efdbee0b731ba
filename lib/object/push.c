/* Plain objects in a container: nameless ones, singletons and transients. */
#include "base/status.h"
#include "object/hooks.h"
#include "object/name.h"
#include "object/removal.h"
#include "object/schedule.h"
#include "object/store.h"

static dio_status check_object(const dio_container *container, const char *caller,
                               const void *object)
{
    dio_app *app = container->app;
    if (dio_container_gone(container))
        return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE, "the container has been freed");
    if (!object)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "the object is NULL");
    const dio_record *record = dio_store_check(object, caller);
    if (!record)
        return DIO_ERR_ARGUMENT;
    const char *name = dio_record_type(record)->name;
    if (dio_record_pool(record)->app != app)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "the %s is another app's", name);
    if (dio_container_of(record))
        return DIO_MISUSE_IN(app, caller, DIO_ERR_EXISTS, "the %s has an owner already", name);
    if (dio_record_has(record, DIO_FLAG_BUSY))
        return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE,
                             "the %s is inside its own initialize or destroy hook", name);
    return DIO_OK;
}

/* Checks everything and takes all the memory that joining needs, but for a name. */
static dio_status prepare(dio_container *container, const char *caller, const void *object)
{
    const dio_status status = check_object(container, caller, object);
    if (status != DIO_OK)
        return status;
    dio_record *record = dio_record_of(object);
    if (!dio_membership_ensure(record) ||
        !dio_list_reserve(container->app, &container->updates,
                          dio_record_pool(record)->class->updates))
        return DIO_ERR_MEMORY;
    return DIO_OK;
}

static bool is_member(const dio_container *container, const dio_record *record)
{
    return dio_record_in_use(record) && dio_container_of(record) == container;
}

/*
 * On failure the object is the caller's again, in the layer that it was in, and its name goes back
 * to `former`, the singleton that it was to replace. On success that one is removed.
 */
static dio_status join(dio_container *container, dio_record *record, dio_record *former)
{
    dio_membership *membership = dio_membership_of(record);
    dio_store_lock(container->app);
    dio_container_link(container, dio_slot_of_record(record));
    dio_schedule_set_container(membership, container);
    dio_schedule_sync(record);
    dio_status status = DIO_OK;
    if (container->state == DIO_CONTAINER_READY)
        status = dio_hooks_start(&record, 1, container);
    if (status != DIO_OK && is_member(container, record))
        dio_hooks_destroy(record);

    if (former && !is_member(container, former))
        former = NULL;
    if (status != DIO_OK && is_member(container, record)) {
        if (former && membership->name) {
            dio_name_transfer(membership->name, former);
            former = NULL;
        }
        dio_name_remove(membership->name);
        dio_container_unlink(container, record);
        dio_schedule_set_container(membership, NULL);
        dio_schedule_sync(record);
    }
    if (former && !dio_membership_of(former)->name)
        dio_object_remove(dio_record_object(former));
    /* One that a hook has freed cannot be handed back, so it counts as taken. */
    if (!dio_record_has(record, DIO_FLAG_LIVE))
        status = DIO_OK;
    dio_store_unlock(container->app);
    return status;
}

static dio_status join_named(dio_container *container, const dio_type *key, const char *text,
                             void *object)
{
    dio_name *name = dio_name_new(container, key, text);
    if (!name)
        return DIO_ERR_MEMORY;
    dio_name_attach(name, dio_record_of(object));
    return join(container, dio_record_of(object), NULL);
}

static dio_status check_key(const dio_container *container, const char *caller, const dio_type *key)
{
    dio_class *class = NULL;
    return container ? dio_class_get(container->app, caller, key, &class) : DIO_ERR_ARGUMENT;
}

dio_status dio_container_push(dio_container *container, void *object)
{
    const dio_status status = container ? prepare(container, __func__, object) : DIO_ERR_ARGUMENT;
    return status == DIO_OK ? join(container, dio_record_of(object), NULL) : status;
}

dio_status dio_container_push_singleton(dio_container *container, const dio_type *key, void *object)
{
    dio_status status = check_key(container, __func__, key);
    if (status != DIO_OK)
        return status;
    dio_name *name = dio_name_find(container, key, "");
    void *former = name ? name->object : NULL;
    if (object == former)
        return DIO_OK;
    if (!object) {
        dio_object_remove(former);
        return DIO_OK;
    }
    status = prepare(container, __func__, object);
    if (status != DIO_OK)
        return status;
    if (!name)
        return join_named(container, key, "", object);
    dio_name_transfer(name, dio_record_of(object));
    return join(container, dio_record_of(object), dio_record_of(former));
}

void *dio_container_resolve_singleton(const dio_container *container, const dio_type *key)
{
    const dio_name *name = container && key ? dio_name_find(container, key, "") : NULL;
    return name ? name->object : NULL;
}

dio_status dio_container_push_transient(dio_container *container, const dio_type *key,
                                        const char *name, void *object)
{
    dio_status status = check_key(container, __func__, key);
    if (status != DIO_OK)
        return status;
    if (!name || !name[0])
        return DIO_MISUSE(container->app, DIO_ERR_ARGUMENT, "a transient %s needs a name",
                          key->name);
    if (dio_name_find(container, key, name))
        return DIO_MISUSE(container->app, DIO_ERR_EXISTS, "there is a %s named \"%s\" already",
                          key->name, name);
    status = prepare(container, __func__, object);
    return status == DIO_OK ? join_named(container, key, name, object) : status;
}

void *dio_container_resolve_transient(const dio_container *container, const dio_type *key,
                                      const char *name)
{
    if (!container || !key || !name || !name[0])
        return NULL;
    const dio_name *found = dio_name_find(container, key, name);
    return found ? found->object : NULL;
}

void *dio_container_next_transient(const dio_container *container, const dio_type *key,
                                   const void *previous)
{
    if (!container || !key)
        return NULL;
    const dio_name *first = dio_name_first(container, key);
    if (!previous)
        return first ? first->object : NULL;
    const dio_membership *membership = dio_membership_of(dio_record_of(previous));
    const dio_name *name = membership ? membership->name : NULL;
    if (!name || name->container != container || name->key != key || !name->text[0]) {
        dio_misuse_log(container->app, __func__,
                       "the previous object is not a transient %s here; to remove while walking, "
                       "get the next one first",
                       key->name);
        return NULL;
    }
    return name->after == first ? NULL : name->after->object;
}

void *dio_container_pop_transient(dio_container *container, const dio_type *key, const char *name)
{
    void *object = dio_container_resolve_transient(container, key, name);
    if (!object)
        return NULL;
    dio_app *app = container->app;
    dio_store_lock(app);
    dio_container_remove_member(dio_record_of(object));
    dio_store_unlock(app);
    return object;
}
