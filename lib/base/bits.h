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

/* The place of the highest bit that is set, in a word that has one. */
static inline size_t dio_highest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return 63 - (size_t)__builtin_clzll(bits);
#else
    size_t at = 0;
    while (bits >>= 1)
        at++;
    return at;
#endif
}

/* Compilers turn this into one instruction where there is one, and their builtin into a call where
 * there is not. */
static inline size_t dio_count_bits(uint64_t bits)
{
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (size_t)(bits * UINT64_C(0x0101010101010101) >> 56);
}

#endif
