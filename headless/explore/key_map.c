#include "headless/explore/key_map.h"

#include "replay/support/heap.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 1024 };

/* The key is in halves, so that a slot needs no padding. */
typedef struct dio_key_slot {
    uint32_t low, high, index;
} slot;

/* The key's slot, or the empty one where it would go. */
static slot *locate(const dio_key_map *map, uint32_t low, uint32_t high)
{
    for (size_t at = high;; at++) {
        slot *found = &map->slots[at & (map->capacity - 1)];
        if (found->index == 0 || (found->low == low && found->high == high))
            return found;
    }
}

static void grow(dio_key_map *map)
{
    const dio_key_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    map->slots = dio_heap_new(map->capacity, sizeof(slot));
    for (size_t at = 0; at < old.capacity; at++)
        if (old.slots[at].index)
            *locate(map, old.slots[at].low, old.slots[at].high) = old.slots[at];
    free(old.slots);
}

void dio_key_map_free(dio_key_map *map)
{
    free(map->slots);
    *map = (dio_key_map){0};
}

uint32_t dio_key_map_find(const dio_key_map *map, uint64_t key)
{
    return map->count > 0 ? locate(map, (uint32_t)key, (uint32_t)(key >> 32))->index : 0;
}

void dio_key_map_add(dio_key_map *map, uint64_t key, uint32_t index)
{
    if (map->count >= map->capacity / 3 * 2)
        grow(map);
    const slot added = {(uint32_t)key, (uint32_t)(key >> 32), index};
    slot *place = locate(map, added.low, added.high);
    map->count += place->index == 0;
    *place = added;
}

size_t dio_key_map_bytes(const dio_key_map *map)
{
    return map->capacity * sizeof(slot);
}
