#include "replay/text/table.h"

#include "replay/support/heap.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static void free_entry(dio_entry *entry)
{
    dio_buffer_free(&entry->text);
    free(entry);
}

void dio_table_free(dio_table *table)
{
    dio_table_free_with(table, NULL);
}

void dio_table_free_with(dio_table *table, void (*release)(void *data))
{
    for (size_t chain = 0; chain < table->chain_count; chain++) {
        for (dio_entry *entry = table->chains[chain], *next = NULL; entry; entry = next) {
            next = entry->next;
            if (release)
                release(entry->data);
            free_entry(entry);
        }
    }
    free(table->chains);
    *table = (dio_table){0};
}

static uint64_t hash_name(const char *name)
{
    return XXH3_64bits(name, strlen(name));
}

/* The link that points to the entry, or the NULL one at the end of its chain. */
static dio_entry **find_link(const dio_table *table, const char *name, uint64_t hash)
{
    dio_entry **link = &table->chains[hash & (table->chain_count - 1)];
    while (*link && ((*link)->hash != hash || strcmp((*link)->name, name) != 0))
        link = &(*link)->next;
    return link;
}

dio_entry *dio_table_find(const dio_table *table, const char *name)
{
    return table->count > 0 ? *find_link(table, name, hash_name(name)) : NULL;
}

const char *dio_table_text(const dio_table *table, const char *name)
{
    const dio_entry *entry = dio_table_find(table, name);
    return entry ? dio_buffer_text(&entry->text) : NULL;
}

static void grow(dio_table *table)
{
    const size_t chain_count = table->chain_count ? 2 * table->chain_count : 64;
    dio_entry **chains = dio_heap_new(chain_count, sizeof *chains);
    for (size_t chain = 0; chain < table->chain_count; chain++) {
        for (dio_entry *entry = table->chains[chain], *next = NULL; entry; entry = next) {
            next = entry->next;
            entry->next = chains[entry->hash & (chain_count - 1)];
            chains[entry->hash & (chain_count - 1)] = entry;
        }
    }
    free(table->chains);
    table->chains = chains;
    table->chain_count = chain_count;
}

dio_entry *dio_table_enter(dio_table *table, const char *name)
{
    if (table->count == table->chain_count)
        grow(table);
    const uint64_t hash = hash_name(name);
    dio_entry **link = find_link(table, name, hash);
    if (!*link) {
        const size_t size = strlen(name) + 1;
        *link = dio_heap_new(1, sizeof(dio_entry) + size);
        (*link)->hash = hash;
        memcpy((*link)->name, name, size);
        table->count++;
    }
    return *link;
}

void dio_table_remove(dio_table *table, const char *name)
{
    dio_entry **link = table->count > 0 ? find_link(table, name, hash_name(name)) : NULL;
    if (!link || !*link)
        return;
    dio_entry *entry = *link;
    *link = entry->next;
    free_entry(entry);
    table->count--;
}
