/* A hash table from names to a text, a number and a pointer. */
#ifndef DIO_REPLAY_TEXT_TABLE_H
#define DIO_REPLAY_TEXT_TABLE_H

#include "replay/support/buffer.h"

typedef struct dio_entry {
    struct dio_entry *next;
    uint64_t hash;
    dio_buffer text;
    int64_t number;
    void *data;
    char name[];
} dio_entry;

/* Starts zeroed. Entries never move. */
typedef struct dio_table {
    dio_entry **chains;
    size_t chain_count; /* 0, or a power of two */
    size_t count;
} dio_table;

void dio_table_free(dio_table *table);
/* The same, after giving each entry's data, even if NULL, to `release`. */
void dio_table_free_with(dio_table *table, void (*release)(void *data));
dio_entry *dio_table_find(const dio_table *table, const char *name);
/* An entry's text, or NULL if there is no such entry. */
const char *dio_table_text(const dio_table *table, const char *name);
/* Finds the entry, or adds a zeroed one. */
dio_entry *dio_table_enter(dio_table *table, const char *name);
void dio_table_remove(dio_table *table, const char *name);

#endif
