#include "object/objects.h"

#include "base/memory.h"
#include "object/container.h"
#include "object/store.h"

dio_status dio_objects_start(dio_app *app)
{
    app->objects = dio_memory_new(app, 1, sizeof *app->objects);
    if (!app->objects)
        return DIO_ERR_MEMORY;
    app->objects->uids = (dio_id_table){.slabs = &app->objects->slabs, .kind = DIO_ID_UID};
    app->objects->epoch = app->objects->stretch = 1;
    const dio_type *const built_in[] = {&dio_entity_type, dio_transform_type(), dio_node_type()};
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
        again = false;
        for (dio_container *at = app->objects->oldest_container; at; at = at->newer) {
            if (!at->newest_member)
                continue;
            const uint64_t released = app->objects->containers_released;
            dio_container_empty(at);
            again = true;
            if (released != app->objects->containers_released)
                break;
        }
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
