#include "base/hash.h"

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
    /* All eight are written, and only `size` of them count. */
    dio_hasher_put(hasher->block + hasher->used, value);
    hasher->used += size;
}

void dio_hasher_text(dio_hasher *hasher, const char *text, size_t length)
{
    dio_hasher_integer(hasher, length, 8);
    /* Blocks end just where they would if each byte were added as an integer. */
    const size_t limit = sizeof hasher->block - sizeof(uint64_t) + 1;
    while (length > 0) {
        if (hasher->used >= limit)
            dio_hasher_finish(hasher);
        const size_t part = length < limit - hasher->used ? length : limit - hasher->used;
        memcpy(hasher->block + hasher->used, text, part);
        hasher->used += part;
        text += part;
        length -= part;
    }
}
