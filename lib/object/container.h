/* A container's members, and its lifecycle as the library itself drives it. */
#ifndef DIO_OBJECT_CONTAINER_H
#define DIO_OBJECT_CONTAINER_H

#include "object/membership.h"
#include "object/name.h"

#include <diorama/container.h>

typedef enum dio_container_state {
    DIO_CONTAINER_IDLE, /* what is added waits to be initialized */
    DIO_CONTAINER_READY
} dio_container_state;

struct dio_container {
    dio_app *app;
    dio_scene *scene;
    bool managed; /* the app's or a scene's, which the game does not drive */
    bool starting, emptying, updating, freed;
    dio_container_state state;
    dio_record *oldest_member, *newest_member;
    dio_list updates;
    dio_names names;

    dio_map pools; /* by TID */
    dio_pool *first_pool;
    struct dio_system *systems;
    size_t system_count, system_capacity;
    uint64_t pass; /* counts updates and system runs, to tell what was added during this one */
    int32_t running_systems;

    dio_container *older, *newer; /* among the app's */
};

dio_container *dio_container_make(dio_app *app, dio_scene *scene, bool managed);
/* Initializes it, or fails and leaves it idle. */
dio_status dio_container_start(dio_container *container);
/* Begins an update: from now until the epoch ends, what is added waits for the next. */
void dio_container_freeze(dio_container *container);
/* Destroys and frees its members, and its systems. */
void dio_container_empty(dio_container *container);
/* Empties it, and frees it as soon as the store is unlocked. */
void dio_container_dispose(dio_container *container);
void dio_container_release(dio_container *container);

/* The pool for a type of component, or for entities; made if need be. */
dio_status dio_container_pool(dio_container *container, const char *caller, const dio_type *type,
                              dio_pool **pool);
/* Takes a plain object from its container and destroys it, but leaves it alive. */
void dio_container_remove_member(dio_record *record);

/* Whether it is too late to add to it. While it is being freed, destroy hooks still can. */
static inline bool dio_container_gone(const dio_container *container)
{
    return container->freed && !container->emptying;
}

static inline void dio_container_link(dio_container *container, dio_record *record)
{
    record->newer = NULL;
    record->older = container->newest_member;
    *(record->older ? &record->older->newer : &container->oldest_member) = record;
    container->newest_member = record;
}

static inline void dio_container_unlink(dio_container *container, const dio_record *record)
{
    *(record->older ? &record->older->newer : &container->oldest_member) = record->newer;
    *(record->newer ? &record->newer->older : &container->newest_member) = record->older;
}

static inline dio_container *dio_container_of(const dio_record *record)
{
    const dio_pool *pool = dio_record_pool(record);
    if (pool->container)
        return pool->container;
    const dio_membership *membership = dio_membership_of(record);
    return membership ? membership->container : NULL;
}

#endif
