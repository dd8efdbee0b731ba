#include "object/store.h"

#include "base/status.h"
#include "object/contents.h"

#include <inttypes.h>

void dio_store_free_dead(dio_app *app)
{
    dio_objects *objects = app->objects;
    while (objects->dead) {
        const dio_slot slot = dio_slot_of_ref(&objects->slabs, objects->dead);
        objects->dead = dio_slot_record(slot)->older;
        dio_slot_return(slot);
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
