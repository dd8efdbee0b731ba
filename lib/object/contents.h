/* What a container holds: members in the order added, names, pools and systems. No hook runs here.
 */
#ifndef DIO_OBJECT_CONTENTS_H
#define DIO_OBJECT_CONTENTS_H

#include "base/map.h"
#include "object/list.h"
#include "object/slot.h"

#include <diorama/container.h>

typedef enum dio_container_state {
    DIO_CONTAINER_IDLE, /* what is added waits to be initialized */
    DIO_CONTAINER_READY
} dio_container_state;

struct dio_container {
    dio_app *app;
    dio_scene *scene;
    uint64_t number; /* never reused, as its address may be */
    bool managed;    /* the app's or a scene's, which the game does not drive */
    bool starting, emptying, updating, freed;
    dio_container_state state;
    dio_ref oldest_member, newest_member;
    dio_list updates;
    struct {
        dio_map by_hash;
        dio_map first_by_key;
    } names;

    dio_map pools; /* by TID */
    dio_pool *first_pool, *entity_pool;
    dio_pool *likely_pools[4]; /* of the last entity's first components, to save looking them up */
    struct dio_system *systems;
    size_t system_count, system_capacity;
    uint64_t pass; /* counts updates and system runs, to tell what was added during this one */
    int32_t running_systems;

    dio_container *older, *newer; /* among the app's */
};

dio_container *dio_container_make(dio_app *app, dio_scene *scene, bool managed);
/* Takes an empty container from the app's, and leaves it for the store to release. */
void dio_container_retire(dio_container *container);
void dio_container_release(dio_container *container);

/* The pool for a type of component, or for entities; made if need be. */
dio_status dio_container_pool(dio_container *container, const char *caller, const dio_type *type,
                              dio_pool **pool);

/* Whether it is too late to add to it. While it is being freed, destroy hooks still can. */
static inline bool dio_container_gone(const dio_container *container)
{
    return container->freed && !container->emptying;
}

static inline void dio_container_link(dio_container *container, dio_slot member)
{
    dio_record *record = dio_slot_record(member);
    dio_record *older = dio_ref_record(member.chunk->slabs, container->newest_member);
    record->newer = 0;
    record->older = container->newest_member;
    container->newest_member = dio_slot_ref(member);
    *(older ? &older->newer : &container->oldest_member) = container->newest_member;
}

static inline void dio_container_unlink(dio_container *container, const dio_record *record)
{
    dio_record *older = dio_record_older(record), *newer = dio_record_newer(record);
    *(older ? &older->newer : &container->oldest_member) = record->newer;
    *(newer ? &newer->older : &container->newest_member) = record->older;
}

#endif
