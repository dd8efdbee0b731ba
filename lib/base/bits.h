/* Words of a bitmap that has a bit for each slot. */
#ifndef DIO_BASE_BITS_H
#define DIO_BASE_BITS_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t dio_bit(size_t slot)
{
    return UINT64_C(1) << slot % 64;
}

/* The place of the lowest bit that is set, in a word that has one. */
static inline size_t dio_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (size_t)__builtin_ctzll(bits);
#else
    size_t at = 0;
    for (; !(bits & 1); bits >>= 1)
        at++;
    return at;
#endif
}

#endif
