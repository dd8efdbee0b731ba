/*
 * From IDs that only count upward to records, in memory that follows the number alive.
 *
 * An ID's low bits index a ring. A record that is still alive when the count wraps around the ring
 * moves to a hash map.
 */
#ifndef DIO_OBJECT_ID_TABLE_H
#define DIO_OBJECT_ID_TABLE_H

#include "base/map.h"
#include "object/pool.h"

typedef struct dio_id_table {
    dio_record **ring;
    size_t capacity; /* a power of two, or 0 */
    size_t count;
    int64_t next;
    int64_t overflow_end; /* no ID from this on is in the overflow */
    dio_id_kind kind;
    dio_map overflow;
} dio_id_table;

bool dio_id_table_grow(dio_app *app, dio_id_table *table, size_t more);
/* NULL for any ID that is not a live record's. */
dio_record *dio_id_table_find(const dio_id_table *table, int64_t id);
void dio_id_table_release(dio_app *app, dio_id_table *table);

/* Makes room, so that the next `more` IDs can be issued. */
static inline bool dio_id_table_reserve(dio_app *app, dio_id_table *table, size_t more)
{
    return (table->count + more <= table->capacity &&
            (table->overflow.count + more) * 2 <= table->overflow.mask) ||
           dio_id_table_grow(app, table, more);
}

static inline void dio_id_table_issue(dio_id_table *table, dio_record *record)
{
    const int64_t id = record->ids[table->kind] = table->next++;
    dio_record **slot = &table->ring[(uint64_t)id & (table->capacity - 1)];
    if (*slot) {
        const int64_t evicted = (*slot)->ids[table->kind];
        dio_map_insert(&table->overflow, (uint64_t)evicted, *slot);
        table->overflow_end = evicted < table->overflow_end ? table->overflow_end : evicted + 1;
    }
    *slot = record;
    table->count++;
}

static inline void dio_id_table_retire(dio_id_table *table, const dio_record *record)
{
    const uint64_t id = (uint64_t)record->ids[table->kind];
    dio_record **slot = &table->ring[id & (table->capacity - 1)];
    /* The first test saves most removals a cache miss on the slot. */
    if (record->ids[table->kind] >= table->overflow_end || *slot == record)
        *slot = NULL;
    else
        dio_map_remove(&table->overflow, id, record);
    table->count--;
}

#endif
