#include "base/map.h"

#include "base/memory.h"

bool dio_map_reserve(dio_app *app, dio_map *map, size_t more)
{
    /* At most half full, which keeps linear probes short. */
    const size_t needed = (map->count + more) * 2;
    if (map->slots && needed <= map->mask + 1)
        return true;
    dio_map larger = {.mask = 7, .shift = 61};
    while (larger.mask + 1 < needed) {
        larger.mask = larger.mask * 2 + 1;
        larger.shift--;
    }
    larger.slots = dio_memory_new(app, larger.mask + 1, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; map->slots && i <= map->mask; i++)
        if (map->slots[i].value)
            dio_map_insert(&larger, map->slots[i].key, map->slots[i].value);
    dio_memory_free(app, map->slots);
    *map = larger;
    return true;
}

void dio_map_insert(dio_map *map, uint64_t key, void *value)
{
    size_t at = dio_map_home(map, key);
    while (map->slots[at].value)
        at = (at + 1) & map->mask;
    map->slots[at] = (dio_map_slot){key, value};
    map->count++;
}

void dio_map_remove(dio_map *map, uint64_t key, const void *value)
{
    if (map->count == 0)
        return;
    size_t hole = dio_map_home(map, key);
    for (; map->slots[hole].value != value || map->slots[hole].key != key;
         hole = (hole + 1) & map->mask)
        if (!map->slots[hole].value)
            return;
    /* Later pairs of the same run move back, unless that would put them before their home. */
    for (size_t at = (hole + 1) & map->mask; map->slots[at].value; at = (at + 1) & map->mask) {
        const size_t from_home = (at - dio_map_home(map, map->slots[at].key)) & map->mask;
        if (from_home >= ((at - hole) & map->mask)) {
            map->slots[hole] = map->slots[at];
            hole = at;
        }
    }
    map->slots[hole] = (dio_map_slot){0};
    map->count--;
}

void dio_map_release(dio_app *app, dio_map *map)
{
    dio_memory_free(app, map->slots);
    *map = (dio_map){0};
}
