#include "headless/explore/readings.h"

#include "headless/explore/key_map.h"
#include "replay/support/heap.h"

uint64_t *dio_readings_table(dio_readings *self, size_t count)
{
    self->table = dio_heap_reserve(self->table, &self->table_capacity, count, sizeof *self->table);
    self->table_count = count;
    /* So that each reading takes its flags anew. */
    self->count = 0;
    return self->table;
}

bool dio_readings_flags(const dio_readings *self, uint64_t key, uint8_t *flags)
{
    size_t first = 0;
    for (size_t end = self->table_count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (self->table[middle] < key)
            first = middle + 1;
        else
            end = middle;
    }
    const bool known = first < self->table_count && self->table[first] - key <= DIO_KEY_SPARE;
    *flags = known ? (uint8_t)(self->table[first] - key) : 0;
    return known;
}

void dio_readings_begin(dio_readings *self)
{
    self->old_count = self->count;
    self->count = 0;
    self->moved = false;
}

bool dio_readings_add(dio_readings *self, dio_reading reading)
{
    const size_t index = self->count++;
    if (index < self->old_count && self->items[index].key == reading.key) {
        self->items[index].value = reading.value;
        return false;
    }
    self->moved = true;
    self->items = dio_heap_reserve(self->items, &self->capacity, self->count, sizeof reading);
    const bool known = dio_readings_flags(self, reading.key, &reading.flags);
    self->items[index] = reading;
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

bool dio_readings_end(dio_readings *self, bool survey, dio_buffer *records, uint64_t *hash)
{
    const bool reset = self->moved || self->count != self->old_count;
    bool changed = reset;
    uint64_t owner = 0;
    *hash = 0;
    if (reset)
        dio_records_add(records, DIO_RECORD_RESET, (dio_observation){0});
    for (size_t index = 0; index < self->count; index++) {
        dio_reading *reading = &self->items[index];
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
