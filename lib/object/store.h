/* An app's objects: creating and destroying them, and deferring the reuse of their memory. */
#ifndef DIO_OBJECT_STORE_H
#define DIO_OBJECT_STORE_H

#include "object/class.h"

/* Makes room for `more` objects in a pool, and for their SIDs. */
static inline bool dio_store_reserve_slots(dio_app *app, dio_pool *pool, size_t more)
{
    return (pool->room >= more || dio_pool_grow(pool, &app->objects->slabs, more)) &&
           dio_id_table_reserve(app, &pool->class->sids, more);
}

/* Makes room for `more` objects in a pool, and for `uids` in all pools together. */
static inline bool dio_store_reserve(dio_pool *pool, size_t more, size_t uids)
{
    dio_app *app = pool->app;
    return dio_store_reserve_slots(app, pool, more) &&
           dio_id_table_reserve(app, &app->objects->uids, uids);
}

static DIO_INLINE dio_slot dio_store_make(dio_objects *objects, dio_pool *pool)
{
    dio_id_table *sids = &pool->class->sids;
    const dio_slot slot = dio_slot_take(&objects->slabs, pool);
    const dio_ref ref = dio_slot_ref(slot);
    dio_slot_record(slot)->ids[DIO_ID_UID] = dio_id_table_issue(&objects->uids, ref);
    dio_slot_record(slot)->ids[DIO_ID_SID] = dio_id_table_issue(sids, ref);
    return slot;
}

/* Ends an object that nothing links to any more. Its memory lasts until the store is unlocked. */
static DIO_INLINE void dio_store_kill(dio_objects *objects, dio_slot slot)
{
    dio_record *record = dio_slot_record(slot);
    dio_id_table_retire(&objects->uids, record->ids[DIO_ID_UID], slot);
    dio_id_table_retire(&slot.chunk->pool->class->sids, record->ids[DIO_ID_SID], slot);
    if (objects->lock_depth == 0) {
        dio_slot_return(slot);
    } else {
        record->older = objects->dead;
        objects->dead = dio_slot_ref(slot);
    }
    slot.chunk->flags[slot.index] &= (uint8_t)~DIO_FLAG_LIVE;
}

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
