/* A hash map from 64-bit keys to pointers. It cannot be walked, so its order never shows. */
#ifndef DIO_BASE_MAP_H
#define DIO_BASE_MAP_H

#include <diorama/core.h>

typedef struct dio_map_slot {
    uint64_t key;
    void *value; /* NULL in a free slot */
} dio_map_slot;

/* Zeroed, it is empty. Removal leaves no tombstone, so churn never makes it grow. */
typedef struct dio_map {
    dio_map_slot *slots;
    size_t count;
    size_t mask;
    uint32_t shift;
} dio_map;

/* Makes room, so that the next `more` insertions cannot fail. */
bool dio_map_reserve(dio_app *app, dio_map *map, size_t more);
/* Adds a value that is not NULL, into reserved room. Keys that are hashes may repeat. */
void dio_map_insert(dio_map *map, uint64_t key, void *value);
/* Removes that very pair, if it is there. */
void dio_map_remove(dio_map *map, uint64_t key, const void *value);
/* Frees the map's memory and leaves it empty. */
void dio_map_release(dio_app *app, dio_map *map);

static inline size_t dio_map_home(const dio_map *map, uint64_t key)
{
    return (size_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> map->shift);
}

/* Each call gives another value under the key, and at last NULL. *cursor starts at 0. */
static inline void *dio_map_next(const dio_map *map, uint64_t key, size_t *cursor)
{
    if (map->count == 0)
        return NULL;
    for (const size_t home = dio_map_home(map, key);;) {
        const dio_map_slot *slot = &map->slots[(home + (*cursor)++) & map->mask];
        if (!slot->value || slot->key == key)
            return slot->value;
    }
}

static inline void *dio_map_find(const dio_map *map, uint64_t key)
{
    size_t cursor = 0;
    return dio_map_next(map, key, &cursor);
}

#endif
