/* Vector paths: built beside their scalar twins, and chosen when the program runs. */
#ifndef DIO_BASE_VECTOR_H
#define DIO_BASE_VECTOR_H

#include <stdbool.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define DIO_HAVE_AVX2 1
#define DIO_AVX2 __attribute__((target("avx2")))
#else
#define DIO_HAVE_AVX2 0
#endif

static inline bool dio_vector_available(void)
{
#if DIO_HAVE_AVX2
    return __builtin_cpu_supports("avx2") != 0;
#else
    return false;
#endif
}

#endif
