/* In a worker: the values of one look at the game, beside those of the look before. */
#ifndef DIO_HEADLESS_EXPLORE_READINGS_H
#define DIO_HEADLESS_EXPLORE_READINGS_H

#include "headless/explore/records.h"
#include "replay/support/buffer.h"

typedef struct dio_reading {
    uint64_t key;
    uint64_t salt; /* of its part of the hash, or 0; objects that can trade places share theirs */
    double value, old;
    uint8_t flags; /* from the table */
    bool begins_owner;
} dio_reading;

/* Starts zeroed. */
typedef struct dio_readings {
    dio_reading *items;
    size_t count, capacity;
    size_t old_count;
    bool moved; /* the keys so far are not those of the look before, in the same order */
    uint64_t *table;
    size_t table_count, table_capacity;
} dio_readings;

/* Room for a new table of known keys, which the caller fills. */
uint64_t *dio_readings_table(dio_readings *readings, size_t count);
/* False if the table lacks the key. */
bool dio_readings_flags(const dio_readings *readings, uint64_t key, uint8_t *flags);

void dio_readings_begin(dio_readings *readings);
/* Returns whether the search has yet to be told what the key stands for. */
bool dio_readings_add(dio_readings *readings, dio_reading reading);
/* Records the changes, and stores a hash of the state. Returns whether any value changed. */
bool dio_readings_end(dio_readings *readings, bool survey, dio_buffer *records, uint64_t *hash);

void dio_records_add(dio_buffer *records, dio_record_kind kind, dio_observation record);

#endif
