/*
 * A presence is what only some objects need beyond their record: an owner, a name, a layer and
 * seats in lists. dio_presence_sync() alone decides which lists an object is in.
 */
#ifndef DIO_OBJECT_PRESENCE_H
#define DIO_OBJECT_PRESENCE_H

#include "object/list.h"
#include "object/pool.h"

typedef struct dio_presence {
    dio_record *record;       /* NULL once dropped */
    dio_container *container; /* in whose list it is enrolled, if its class updates */
    struct dio_name *name;
    struct dio_group *group;
    struct dio_presence *older, *newer; /* in the group; `older` also chains the spare ones */
    uint64_t container_rank, group_rank;
    dio_seat update, draw;
    struct dio_presence *next_waiting;
    bool waiting;
} dio_presence;

static inline dio_presence *dio_presence_of(const dio_record *record)
{
    if (!dio_record_has(record, DIO_FLAG_PRESENCE))
        return NULL;
    return dio_chunk_of(record)->presences[dio_record_slot(record)];
}

/* Makes sure of `count` spare presences, and that the pool's next object can take one. */
bool dio_presence_reserve(dio_pool *pool, size_t count);
/* An object's presence, made if need be; NULL without memory. */
dio_presence *dio_presence_need(dio_record *record);
/* Changes the container. Room in the new one's list has been reserved. */
void dio_presence_set_container(dio_presence *presence, dio_container *container);
void dio_presence_drop(dio_record *record);
void dio_presences_release(dio_app *app);

/* Brings an object's seats, and its visibility to systems, in line with its state. */
void dio_presence_sync(dio_record *record);
/* The same for an object and, if it is an entity, its components. */
void dio_presence_sync_whole(dio_record *record);
/* Seats whatever has begun to wait since `earlier` did, if its list is no longer frozen. */
void dio_presence_sync_waiting(dio_app *app, dio_presence *earlier);

void dio_round_begin(dio_app *app);
/* Keeps a list's members as they are until the round ends, but for those that leave. */
void dio_round_freeze(dio_app *app, dio_list *list);
void dio_round_end(dio_app *app);

#endif
