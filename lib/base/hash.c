#include "base/hash.h"

#include <string.h>

/* Compiled in, so that a game needs no xxHash when it runs. */
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t dio_hash_bytes(const void *bytes, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t dio_hash_string(const char *text, uint64_t seed)
{
    return XXH3_64bits_withSeed(text, strlen(text), seed);
}

void dio_hasher_start(dio_hasher *hasher, uint64_t seed)
{
    hasher->seed = seed;
    hasher->used = 0;
}

uint64_t dio_hasher_finish(dio_hasher *hasher)
{
    hasher->seed = dio_hash_bytes(hasher->block, hasher->used, hasher->seed);
    hasher->used = 0;
    return hasher->seed;
}

void dio_hasher_integer(dio_hasher *hasher, uint64_t value, size_t size)
{
    if (hasher->used + sizeof value > sizeof hasher->block)
        dio_hasher_finish(hasher);
    /* All eight are written, which compiles to one store; only `size` of them count. */
    const uint8_t bytes[] = {(uint8_t)value,         (uint8_t)(value >> 8),  (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24), (uint8_t)(value >> 32), (uint8_t)(value >> 40),
                             (uint8_t)(value >> 48), (uint8_t)(value >> 56)};
    memcpy(hasher->block + hasher->used, bytes, sizeof bytes);
    hasher->used += size;
}

void dio_hasher_text(dio_hasher *hasher, const char *text, size_t length)
{
    dio_hasher_integer(hasher, length, 8);
    for (size_t i = 0; i < length; i++)
        dio_hasher_integer(hasher, (uint8_t)text[i], 1);
}
