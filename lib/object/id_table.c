#include "object/id_table.h"

#include "base/memory.h"

enum { FIRST_CAPACITY = 16 };

static bool double_ring(dio_app *app, dio_id_table *table)
{
    const size_t old = table->capacity;
    const size_t capacity = old ? old * 2 : FIRST_CAPACITY;
    dio_record **ring = dio_memory_resize(app, table->ring, capacity, sizeof *ring);
    if (!ring)
        return false;
    for (size_t i = old; i < capacity; i++)
        ring[i] = NULL;
    for (size_t i = 0; i < old; i++) {
        if (ring[i] && ((uint64_t)ring[i]->ids[table->kind] & old)) {
            ring[i + old] = ring[i];
            ring[i] = NULL;
        }
    }
    table->ring = ring;
    table->capacity = capacity;
    return true;
}

bool dio_id_table_grow(dio_app *app, dio_id_table *table, size_t more)
{
    while (table->count + more > table->capacity)
        if (!double_ring(app, table))
            return false;
    /* Under churn, a ring a few times the number alive lets most be freed before the count wraps
     * around to them. */
    if (table->overflow.count * 16 > table->count && table->capacity < table->count * 4 &&
        !double_ring(app, table))
        return false;
    return dio_map_reserve(app, &table->overflow, more + 1);
}

dio_record *dio_id_table_find(const dio_id_table *table, int64_t id)
{
    if (id < 0 || id >= table->next)
        return NULL;
    dio_record *record = table->ring[(uint64_t)id & (table->capacity - 1)];
    if (record && record->ids[table->kind] == id)
        return record;
    return dio_map_find(&table->overflow, (uint64_t)id);
}

void dio_id_table_release(dio_app *app, dio_id_table *table)
{
    dio_memory_free(app, table->ring);
    dio_map_release(app, &table->overflow);
}
