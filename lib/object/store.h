/* An app's objects: creating and destroying them, and deferring the reuse of their memory. */
#ifndef DIO_OBJECT_STORE_H
#define DIO_OBJECT_STORE_H

#include "base/app.h"
#include "object/class.h"
#include "object/list.h"

typedef struct dio_objects {
    dio_slabs slabs;
    dio_map classes; /* by TID */
    dio_class *first_class;
    dio_class *entities; /* whose SIDs are the entity UIDs */
    dio_id_table uids;

    int32_t lock_depth;
    dio_record *dead;
    dio_container *dead_containers;
    dio_container *newest_container;

    struct dio_membership_block *membership_blocks;
    struct dio_membership *spare_memberships;
    struct dio_membership *waiting; /* for a frozen list to be unfrozen */
    uint64_t last_rank;
    uint64_t epoch; /* from 1; incrementing it unfreezes every list */
    bool in_epoch;
    bool updating;        /* the update hooks or systems of a scene or the app are running */
    dio_step_fn *animate; /* advances a sprite; the scene layer supplies it */

    struct dio_name *oldest_name, *newest_name;
    struct dio_running_system *running; /* the systems that are running, innermost first */
} dio_objects;

dio_status dio_objects_start(dio_app *app);
/* Empties the containers that are left. */
void dio_objects_empty_all(dio_app *app);
/* Destroys and frees the newest container that is left; false if there is none. */
bool dio_objects_free_newest_container(dio_app *app);
void dio_objects_stop(dio_app *app);

/* Makes room for `more` objects in a pool, and for `uids` in all pools together. */
static inline bool dio_store_reserve(dio_pool *pool, size_t more, size_t uids)
{
    dio_app *app = pool->app;
    return (pool->room >= more || dio_pool_grow(pool, &app->objects->slabs, more)) &&
           dio_id_table_reserve(app, &pool->class->sids, more) &&
           dio_id_table_reserve(app, &app->objects->uids, uids);
}

static inline dio_record *dio_store_make(dio_pool *pool)
{
    dio_record *record = dio_pool_take(pool);
    dio_id_table_issue(&pool->app->objects->uids, record);
    dio_id_table_issue(&pool->class->sids, record);
    return record;
}

/* Ends an object that nothing links to any more. Its memory lasts until the store is unlocked. */
void dio_store_kill(dio_record *record);
void dio_store_free_dead(dio_app *app);

/* Defers the freeing of objects. Whatever calls a hook locks the store first, so that the hook
 * cannot free memory that is in use. Locks nest, and have nothing to do with threads. */
static inline void dio_store_lock(dio_app *app)
{
    app->objects->lock_depth++;
}

static inline void dio_store_unlock(dio_app *app)
{
    dio_objects *objects = app->objects;
    if (--objects->lock_depth == 0 && (objects->dead || objects->dead_containers))
        dio_store_free_dead(app);
}

/* The record of an object that a game passed in: NULL for NULL, and as misuse for a dead one. */
dio_record *dio_store_check(const void *object, const char *caller);

#endif
