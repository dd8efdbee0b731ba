#include "object/id_table.h"

#include "base/memory.h"

enum { FIRST_CAPACITY = 16, SPARE_OVERFLOW = 24 };

static size_t capacity_of(const dio_id_table *table)
{
    return table->ring ? table->mask + 1 : 0;
}

static bool double_ring(dio_app *app, dio_id_table *table)
{
    const size_t old = capacity_of(table);
    const size_t capacity = old ? old * 2 : FIRST_CAPACITY;
    dio_ref *ring = dio_memory_resize(app, table->ring, capacity, sizeof *ring);
    if (!ring)
        return false;
    for (size_t i = old; i < capacity; i++)
        ring[i] = 0;
    for (size_t i = 0; i < old; i++) {
        if (ring[i] && ((uint64_t)dio_ref_record(table->slabs, ring[i])->ids[table->kind] & old)) {
            ring[i + old] = ring[i];
            ring[i] = 0;
        }
    }
    table->ring = ring;
    table->mask = capacity - 1;
    return true;
}

bool dio_id_table_grow(dio_app *app, dio_id_table *table, size_t more)
{
    while (table->count + more > capacity_of(table))
        if (!double_ring(app, table))
            return false;
    /* Under churn, a ring a few times the number alive lets most be freed before the count wraps
     * around to them. */
    if (table->overflow.count * 16 > table->count && capacity_of(table) < table->count * 4 &&
        !double_ring(app, table))
        return false;
    if (!dio_map_reserve(app, &table->overflow, more + SPARE_OVERFLOW))
        return false;
    const size_t in_ring = capacity_of(table) - table->count;
    const size_t in_overflow = (table->overflow.mask + 1) / 2 - table->overflow.count;
    table->reserved_end = table->next + (int64_t)(in_ring < in_overflow ? in_ring : in_overflow);
    return true;
}

void dio_id_table_evict(dio_id_table *table, dio_ref ref)
{
    dio_record *record = dio_slot_record(dio_slot_of_ref(table->slabs, ref));
    const int64_t id = record->ids[table->kind];
    dio_map_insert(&table->overflow, (uint64_t)id, record);
    table->overflow_end = id < table->overflow_end ? table->overflow_end : id + 1;
}

void dio_id_table_release(dio_app *app, dio_id_table *table)
{
    dio_memory_free(app, table->ring);
    dio_map_release(app, &table->overflow);
}
