/* XXH3 over bytes, and over values in a byte order that is the same on every machine. */
#ifndef DIO_BASE_HASH_H
#define DIO_BASE_HASH_H

#include <diorama/core.h>

#include <string.h>

enum { DIO_HASHER_BLOCK = 4096 };

/* XXH3 is slow on small pieces, so they gather here; each block's hash seeds the next. */
typedef struct dio_hasher {
    uint64_t seed;
    size_t used;
    uint8_t block[DIO_HASHER_BLOCK];
} dio_hasher;

uint64_t dio_hash_bytes(const void *bytes, size_t size, uint64_t seed);
uint64_t dio_hash_string(const char *text, uint64_t seed);

void dio_hasher_start(dio_hasher *hasher, uint64_t seed);
/* Adds the low `size` bytes of a value, least significant first. */
void dio_hasher_integer(dio_hasher *hasher, uint64_t value, size_t size);
/* Adds a length of 8 bytes, then the bytes. */
void dio_hasher_text(dio_hasher *hasher, const char *text, size_t length);
uint64_t dio_hasher_finish(dio_hasher *hasher);

/* Writes 8 bytes of a block, least significant first. */
static inline void dio_hasher_put(uint8_t *at, uint64_t value)
{
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(at, &value, sizeof value);
#else
    for (size_t i = 0; i < sizeof value; i++)
        at[i] = (uint8_t)(value >> 8 * i);
#endif
}

#endif
