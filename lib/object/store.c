#include "object/store.h"

#include "base/memory.h"
#include "base/status.h"
#include "object/container.h"
#include "object/entity.h"
#include "object/membership.h"

#include <inttypes.h>

dio_status dio_objects_start(dio_app *app)
{
    app->objects = dio_memory_new(app, 1, sizeof *app->objects);
    if (!app->objects)
        return DIO_ERR_MEMORY;
    app->objects->uids.kind = DIO_ID_UID;
    app->objects->epoch = 1;
    const dio_type *const built_in[] = {dio_entity_type(), dio_transform_type(), dio_node_type()};
    for (size_t i = 0; i < DIO_COUNT(built_in); i++)
        if (dio_class_register_builtin(app, built_in[i]) != DIO_OK)
            return DIO_ERR_MEMORY;
    app->objects->entities = app->objects->first_class;
    return DIO_OK;
}

void dio_objects_empty_all(dio_app *app)
{
    /* Oldest first, and each before any is freed: an object may own a container that it frees. */
    for (bool again = app->objects != NULL; again;) {
        dio_container *oldest = NULL;
        for (dio_container *at = app->objects->newest_container; at; at = at->older)
            oldest = at->newest_member ? at : oldest;
        again = oldest != NULL;
        if (oldest)
            dio_container_empty(oldest);
    }
}

bool dio_objects_free_newest_container(dio_app *app)
{
    dio_container *container = app->objects ? app->objects->newest_container : NULL;
    if (!container)
        return false;
    dio_container_dispose(container);
    return true;
}

void dio_objects_stop(dio_app *app)
{
    if (!app->objects)
        return;
    dio_classes_release(app);
    dio_memberships_release(app);
    dio_id_table_release(app, &app->objects->uids);
    dio_slabs_release(app, &app->objects->slabs);
    dio_memory_free(app, app->objects);
    app->objects = NULL;
}

void dio_store_kill(dio_record *record)
{
    const dio_pool *pool = dio_record_pool(record);
    dio_objects *objects = pool->app->objects;
    if (dio_record_has(record, DIO_FLAG_MEMBERSHIP))
        dio_membership_drop(record);
    dio_record_set(record, DIO_FLAG_LIVE, false);
    dio_id_table_retire(&objects->uids, record);
    dio_id_table_retire(&pool->class->sids, record);
    if (objects->lock_depth == 0) {
        dio_pool_return(record);
    } else {
        record->older = objects->dead;
        objects->dead = record;
    }
}

void dio_store_free_dead(dio_app *app)
{
    dio_objects *objects = app->objects;
    while (objects->dead) {
        dio_record *record = objects->dead;
        objects->dead = record->older;
        dio_pool_return(record);
    }
    while (objects->dead_containers) {
        dio_container *container = objects->dead_containers;
        objects->dead_containers = container->older;
        dio_container_release(container);
    }
}

dio_record *dio_store_check(const void *object, const char *caller)
{
    if (!object)
        return NULL;
    dio_record *record = dio_record_of(object);
    if (dio_record_has(record, DIO_FLAG_LIVE))
        return record;
    dio_misuse_log(dio_record_pool(record)->app, caller,
                   "the %s with UID %" PRId64 " has been freed", dio_record_type(record)->name,
                   record->ids[DIO_ID_UID]);
    return NULL;
}
