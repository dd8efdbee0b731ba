#include "object/contents.h"

#include "base/memory.h"
#include "object/class.h"
#include "object/matches.h"

dio_container *dio_container_make(dio_app *app, dio_scene *scene, bool managed)
{
    dio_container *container = dio_memory_new(app, 1, sizeof *container);
    if (!container)
        return NULL;
    container->app = app;
    container->scene = scene;
    container->managed = managed;
    container->older = app->objects->newest_container;
    container->number = app->objects->containers_made++;
    *(container->older ? &container->older->newer : &app->objects->oldest_container) = container;
    app->objects->newest_container = container;
    return container;
}

dio_container *dio_container_new(dio_app *app)
{
    return app ? dio_container_make(app, NULL, false) : NULL;
}

dio_container *dio_app_container(dio_app *app)
{
    return app ? app->container : NULL;
}

dio_status dio_container_pool(dio_container *container, const char *caller, const dio_type *type,
                              dio_pool **pool)
{
    dio_app *app = container->app;
    *pool = type ? dio_map_find(&container->pools, (uint64_t)type->tid) : NULL;
    if (*pool && (*pool)->type == type)
        return DIO_OK;
    dio_class *class = NULL;
    const dio_status status = dio_class_get(app, caller, type, &class);
    if (status != DIO_OK)
        return status;
    if (!dio_map_reserve(app, &container->pools, 1))
        return DIO_ERR_MEMORY;
    *pool = dio_memory_new(app, 1, sizeof **pool);
    if (!*pool)
        return DIO_ERR_MEMORY;
    **pool = (dio_pool){
        .app = app,
        .type = type,
        .class = class,
        .container = container,
        .role = class == app->objects->entities ? DIO_ROLE_ENTITY : DIO_ROLE_COMPONENT,
        .previous_of_class = class->last_pool,
        .next_of_container = container->first_pool,
    };
    container->first_pool = *pool;
    if ((*pool)->role == DIO_ROLE_ENTITY)
        container->entity_pool = *pool;
    class->last_pool->next_of_class = *pool;
    class->last_pool = *pool;
    dio_map_insert(&container->pools, (uint64_t) class->type->tid, *pool);
    return DIO_OK;
}

void dio_container_retire(dio_container *container)
{
    dio_objects *objects = container->app->objects;
    dio_container *older = container->older, *newer = container->newer;
    *(newer ? &newer->older : &objects->newest_container) = older;
    *(older ? &older->newer : &objects->oldest_container) = newer;
    container->older = objects->dead_containers;
    objects->dead_containers = container;
}

void dio_container_release(dio_container *container)
{
    dio_app *app = container->app;
    while (container->first_pool) {
        dio_pool *pool = container->first_pool;
        container->first_pool = pool->next_of_container;
        dio_pool *next = pool->next_of_class;
        pool->previous_of_class->next_of_class = next;
        *(next ? &next->previous_of_class : &pool->class->last_pool) = pool->previous_of_class;
        dio_matches_release(pool);
        dio_pool_release(pool, &app->objects->slabs);
        dio_memory_free(app, pool);
    }
    app->objects->containers_released++;
    dio_map_release(app, &container->pools);
    dio_map_release(app, &container->names.by_hash);
    dio_map_release(app, &container->names.first_by_key);
    dio_list_release(app, &container->updates);
    dio_memory_free(app, container->systems);
    dio_memory_free(app, container);
}
