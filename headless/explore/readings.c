#include "headless/explore/readings.h"

#include "headless/explore/key_map.h"
#include "replay/support/heap.h"

uint64_t *dio_readings_table(dio_readings *readings, size_t count)
{
    readings->table = dio_heap_reserve(readings->table, &readings->table_capacity, count,
                                       sizeof *readings->table);
    readings->table_count = count;
    /* So that each reading takes its flags anew. */
    readings->count = 0;
    return readings->table;
}

bool dio_readings_flags(const dio_readings *readings, uint64_t key, uint8_t *flags)
{
    size_t first = 0;
    for (size_t end = readings->table_count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (readings->table[middle] < key)
            first = middle + 1;
        else
            end = middle;
    }
    const bool known =
        first < readings->table_count && readings->table[first] - key <= DIO_KEY_SPARE;
    *flags = known ? (uint8_t)(readings->table[first] - key) : 0;
    return known;
}

void dio_readings_begin(dio_readings *readings)
{
    readings->old_count = readings->count;
    readings->count = 0;
    readings->moved = false;
}

bool dio_readings_add(dio_readings *readings, dio_reading reading)
{
    const size_t index = readings->count++;
    if (index < readings->old_count && readings->items[index].key == reading.key) {
        readings->items[index].value = reading.value;
        return false;
    }
    readings->moved = true;
    readings->items =
        dio_heap_reserve(readings->items, &readings->capacity, readings->count, sizeof reading);
    const bool known = dio_readings_flags(readings, reading.key, &reading.flags);
    readings->items[index] = reading;
    return !known;
}

void dio_records_add(dio_buffer *records, dio_record_kind kind, dio_observation record)
{
    record.key |= kind;
    dio_buffer_add(records, (const char *)&record, sizeof record);
}

static uint64_t bits_of(double value)
{
    return (dio_observation){.value = value}.number;
}

bool dio_readings_end(dio_readings *readings, bool survey, dio_buffer *records, uint64_t *hash)
{
    const bool reset = readings->moved || readings->count != readings->old_count;
    bool changed = reset;
    uint64_t owner = 0;
    *hash = 0;
    if (reset)
        dio_records_add(records, DIO_RECORD_RESET, (dio_observation){0});
    for (size_t index = 0; index < readings->count; index++) {
        dio_reading *reading = &readings->items[index];
        /* Owners are summed, so that two boxes which have traded places make the same state. */
        if (reading->begins_owner && owner != 0) {
            *hash += dio_key_join(owner, 0);
            owner = 0;
        }
        if (reading->salt && !(reading->flags & DIO_KEY_UNHASHED))
            owner += dio_key_join(reading->salt, bits_of(reading->value));
        if (!reset && bits_of(reading->value) == bits_of(reading->old))
            continue;
        changed = true;
        reading->old = reading->value;
        if (survey || !(reading->flags & DIO_KEY_MUTED))
            dio_records_add(records, reset ? DIO_RECORD_VALUE : DIO_RECORD_CHANGE,
                            (dio_observation){reading->key, {.value = reading->value}});
    }
    *hash += owner != 0 ? dio_key_join(owner, 0) : 0;
    return changed;
}
