/* An app's objects: their birth, their death, and the wait before their memory is used again. */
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

    int32_t holds;
    dio_record *dead;
    dio_container *dead_containers;
    dio_container *newest_container;

    struct dio_presence_block *presence_blocks;
    struct dio_presence *spare_presences;
    struct dio_presence *waiting; /* for a frozen list to thaw */
    uint64_t last_rank;
    uint64_t round; /* from 1; counting it up thaws every list */
    bool in_round;
    bool updating;        /* the update hooks or systems of a scene or the app are running */
    dio_step_fn *animate; /* advances a sprite; the scene layer supplies it */

    struct dio_name *oldest_name, *newest_name;
    struct dio_sweep *sweeps; /* the systems that are running, innermost first */
} dio_objects;

dio_status dio_objects_start(dio_app *app);
/* Empties the containers that are left. */
void dio_objects_empty_all(dio_app *app);
/* Destroys and frees the newest container that is left; false if there is none. */
bool dio_objects_sweep_up(dio_app *app);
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

/* Ends an object that nothing links to any more. Its memory lasts while there is a hold. */
void dio_store_kill(dio_record *record);
void dio_store_bury(dio_app *app);

/* Everything that calls a hook holds the store, so that no hook pulls memory from under it. */
static inline void dio_store_hold(dio_app *app)
{
    app->objects->holds++;
}

static inline void dio_store_release(dio_app *app)
{
    dio_objects *objects = app->objects;
    if (--objects->holds == 0 && (objects->dead || objects->dead_containers))
        dio_store_bury(app);
}

/* The record of an object that a game passed in: NULL for NULL, and as misuse for a dead one. */
dio_record *dio_store_check(const void *object, const char *caller);

#endif
