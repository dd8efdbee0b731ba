/*
 * A membership is what only some objects need beyond their record: a container, a name, a layer and
 * nodes in lists. dio_membership_sync() alone decides which lists an object is in.
 */
#ifndef DIO_OBJECT_MEMBERSHIP_H
#define DIO_OBJECT_MEMBERSHIP_H

#include "object/list.h"
#include "object/pool.h"

typedef struct dio_membership {
    dio_record *record;       /* NULL once dropped */
    dio_container *container; /* in whose list it is registered, if its class updates */
    struct dio_name *name;
    struct dio_group *group;
    struct dio_membership *older, *newer; /* in the group; `older` also chains the spare ones */
    uint64_t container_rank, group_rank;
    dio_list_node update, draw;
    struct dio_membership *next_waiting;
    bool waiting;
} dio_membership;

static inline dio_membership *dio_membership_of(const dio_record *record)
{
    if (!dio_record_has(record, DIO_FLAG_MEMBERSHIP))
        return NULL;
    return dio_chunk_of(record)->memberships[dio_record_slot(record)];
}

/* Makes sure of `count` spare memberships, and that the pool's next object can take one. */
bool dio_membership_reserve(dio_pool *pool, size_t count);
/* An object's membership, made if need be; NULL without memory. */
dio_membership *dio_membership_ensure(dio_record *record);
/* Changes the container. Room in the new one's list has been reserved. */
void dio_membership_set_container(dio_membership *membership, dio_container *container);
void dio_membership_drop(dio_record *record);
void dio_memberships_release(dio_app *app);

/* Brings an object's nodes, and its visibility to systems, in line with its state. */
void dio_membership_sync(dio_record *record);
/* Calls dio_membership_sync() for an object and, if it is an entity, its components. */
void dio_membership_sync_whole(dio_record *record);
/* Adds whatever has begun to wait since `earlier` did, if its list is no longer frozen. */
void dio_membership_sync_waiting(dio_app *app, dio_membership *earlier);

/* An epoch is one pass of updates or drawing. What joins a frozen list waits for its end. */
void dio_epoch_begin(dio_app *app);
/* Keeps a list's members as they are until the epoch ends, but for those that leave. */
void dio_epoch_freeze(dio_app *app, dio_list *list);
void dio_epoch_end(dio_app *app);

#endif
