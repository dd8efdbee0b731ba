/* A hash table from 64-bit keys, which are hashes already, to the indices of an array. */
#ifndef DIO_HEADLESS_EXPLORE_KEY_MAP_H
#define DIO_HEADLESS_EXPLORE_KEY_MAP_H

#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. Index 0 stands for none. */
typedef struct dio_key_map {
    struct dio_key_slot *slots;
    size_t count, capacity;
} dio_key_map;

void dio_key_map_free(dio_key_map *map);
uint32_t dio_key_map_find(const dio_key_map *map, uint64_t key);
/* Replaces the index of a key that is there already. */
void dio_key_map_add(dio_key_map *map, uint64_t key, uint32_t index);
size_t dio_key_map_bytes(const dio_key_map *map);

/* A key for two numbers, in which each bit depends on all of theirs and on their order. */
static inline uint64_t dio_key_join(uint64_t one, uint64_t other)
{
    uint64_t key = (one + 1) * UINT64_C(0x9e3779b97f4a7c15);
    key = (key ^ key >> 32 ^ other) * UINT64_C(0xbf58476d1ce4e5b9);
    key = (key ^ key >> 29) * UINT64_C(0x94d049bb133111eb);
    return key ^ key >> 32;
}

#endif
