/*
 * A membership is what only some objects need beyond their record: a container, a name, a layer and
 * nodes in lists.
 */
#ifndef DIO_OBJECT_MEMBERSHIP_H
#define DIO_OBJECT_MEMBERSHIP_H

#include "object/contents.h"
#include "object/parts.h"
#include "object/state.h"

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
void dio_membership_make_spare(dio_objects *objects, dio_membership *membership);
void dio_memberships_release(dio_app *app);

static inline dio_container *dio_container_of(const dio_record *record)
{
    const dio_pool *pool = dio_record_pool(record);
    if (pool->container)
        return pool->container;
    const dio_membership *membership = dio_membership_of(record);
    return membership ? membership->container : NULL;
}

/* A layer's contents: which objects are in it, and its two lists. It owns nothing. */
typedef struct dio_group {
    dio_scene *scene;
    dio_list updates, draws;
    dio_membership *newest;
} dio_group;

/* An object's group; a component that is never listed counts as in its entity's. */
dio_group *dio_group_of(const dio_record *record);
/* Puts one new component in a group, in whose lists there is room. */
void dio_group_link(dio_membership *membership, dio_group *group);
void dio_group_unlink(dio_membership *membership);

#endif
