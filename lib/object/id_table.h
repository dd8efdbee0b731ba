/*
 * From IDs that only count upward to records, in memory that follows the number alive.
 *
 * An ID's low bits index a ring. A record that is still alive when the count wraps around the ring
 * moves to a hash map.
 */
#ifndef DIO_OBJECT_ID_TABLE_H
#define DIO_OBJECT_ID_TABLE_H

#include "base/map.h"
#include "object/slot.h"

typedef struct dio_id_table {
    const dio_slabs *slabs;
    dio_ref *ring;
    size_t mask; /* the size of the ring, a power of two, less 1 */
    size_t count;
    int64_t next;
    int64_t reserved_end; /* IDs below this can be issued without a look at the room */
    int64_t overflow_end; /* no ID from this on is in the overflow */
    dio_id_kind kind;
    dio_map overflow;
} dio_id_table;

bool dio_id_table_grow(dio_app *app, dio_id_table *table, size_t more);
void dio_id_table_evict(dio_id_table *table, dio_ref ref);
void dio_id_table_release(dio_app *app, dio_id_table *table);

/* Makes room, so that the next `more` IDs can be issued. */
static inline bool dio_id_table_reserve(dio_app *app, dio_id_table *table, size_t more)
{
    return table->next + (int64_t)more <= table->reserved_end ||
           dio_id_table_grow(app, table, more);
}

static inline dio_ref *dio_id_table_place(const dio_id_table *table, int64_t id)
{
    return &table->ring[(uint64_t)id & table->mask];
}

/* Gives the next ID, under which a record is found from now on. */
static inline int64_t dio_id_table_issue(dio_id_table *table, dio_ref ref)
{
    const int64_t id = table->next++;
    dio_ref *place = dio_id_table_place(table, id);
    const dio_ref former = *place;
    *place = ref;
    table->count++;
    if (former)
        dio_id_table_evict(table, former);
    return id;
}

static inline void dio_id_table_retire(dio_id_table *table, int64_t id, dio_slot slot)
{
    dio_ref *place = dio_id_table_place(table, id);
    /* The first test saves most removals a cache miss on the ring. */
    if (id >= table->overflow_end || *place == dio_slot_ref(slot))
        *place = 0;
    else
        dio_map_remove(&table->overflow, (uint64_t)id, dio_slot_record(slot));
    table->count--;
}

/* The live object with an ID, or NULL. */
static inline void *dio_id_table_find(const dio_id_table *table, int64_t id)
{
    if (id < 0 || id >= table->next)
        return NULL;
    const dio_ref ref = *dio_id_table_place(table, id);
    /* Until the count wraps around to it again, a place holds that very ID or none. */
    if (ref && (table->next - 1 - id <= (int64_t)table->mask ||
                dio_ref_record(table->slabs, ref)->ids[table->kind] == id))
        return dio_slot_object(dio_slot_of_ref(table->slabs, ref));
    const dio_record *record = dio_map_find(&table->overflow, (uint64_t)id);
    return record ? dio_record_object(record) : NULL;
}

#endif
