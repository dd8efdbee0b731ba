#include "scene/resource.h"

#include "object/container.h"
#include "object/hooks.h"
#include "object/store.h"
#include "scene/scene.h"

#include <string.h>

void *dio_resource_new(dio_scene *scene, const dio_type *type, const char *name, const void *built)
{
    dio_app *app = scene->app;
    dio_container *container = scene->container;
    void *object =
        dio_class_register_builtin(app, type) == DIO_OK ? dio_object_new(app, type) : NULL;
    if (!object)
        return NULL;
    if ((name ? dio_container_push_transient(container, type, name, object)
              : dio_container_push(container, object)) != DIO_OK) {
        dio_object_free(app, object);
        return NULL;
    }
    memcpy(object, built, type->size);
    dio_store_lock(app);
    dio_hooks_initialize(dio_record_of(object), container);
    dio_store_unlock(app);
    return object;
}
