#include "object/class.h"

#include "base/memory.h"
#include "base/status.h"
#include "object/fields.h"

#include <inttypes.h>

static dio_status add_class(dio_app *app, const dio_type *type, dio_class **added)
{
    dio_objects *objects = app->objects;
    if (!dio_map_reserve(app, &objects->classes, 1))
        return DIO_ERR_MEMORY;
    dio_class *class = dio_memory_new(app, 1, sizeof *class);
    if (!class)
        return DIO_ERR_MEMORY;
    class->type = type;
    class->sids = (dio_id_table){.slabs = &objects->slabs, .kind = DIO_ID_SID};
    class->last_pool = &class->plain;
    class->plain = (dio_pool){.app = app, .type = type, .class = class, .role = DIO_ROLE_PLAIN};
    class->updates = type->update || type->after_update;
    class->listed = class->updates || type->draw;
    class->hooked = type->initialize || type->configure || type->destroy;

    dio_class **place = &objects->first_class;
    while (*place && (*place)->type->tid < type->tid)
        place = &(*place)->next;
    class->next = *place;
    *place = class;
    dio_map_insert(&objects->classes, (uint64_t)type->tid, class);
    *added = class;
    return DIO_OK;
}

dio_status dio_class_get(dio_app *app, const char *caller, const dio_type *type, dio_class **class)
{
    if (!type)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "the type is NULL");
    dio_class *known = dio_map_find(&app->objects->classes, (uint64_t)type->tid);
    if (known && known->type == type) {
        *class = known;
        return DIO_OK;
    }
    if (!type->name || !type->name[0])
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                             "the type with TID %" PRId32 " has no name", type->tid);
    if (type->tid < DIO_TID_USER)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                             "type \"%s\" has TID %" PRId32
                             "; set its .tid to DIO_TID_USER or more",
                             type->name, type->tid);
    if (known)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_EXISTS,
                             "types \"%s\" and \"%s\" both have TID DIO_TID_USER + %" PRId32,
                             known->type->name, type->name, type->tid - DIO_TID_USER);
    if (type->size > PTRDIFF_MAX / 2)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "type \"%s\" has an absurd size",
                             type->name);
    const dio_status status = dio_fields_check(app, caller, type->name, type->fields, type->size);
    return status == DIO_OK ? add_class(app, type, class) : status;
}

dio_status dio_class_register_builtin(dio_app *app, const dio_type *type)
{
    dio_class *class = dio_map_find(&app->objects->classes, (uint64_t)type->tid);
    return class ? DIO_OK : add_class(app, type, &class);
}

dio_status dio_class_register_animation(dio_app *app, const dio_type *type)
{
    dio_class *class = NULL;
    const dio_status status = add_class(app, type, &class);
    if (status == DIO_OK)
        class->animation = true;
    return status;
}

void dio_classes_release(dio_app *app)
{
    dio_objects *objects = app->objects;
    while (objects->first_class) {
        dio_class *class = objects->first_class;
        objects->first_class = class->next;
        dio_pool_release(&class->plain, &objects->slabs);
        dio_id_table_release(app, &class->sids);
        dio_memory_free(app, class);
    }
    dio_map_release(app, &objects->classes);
}
