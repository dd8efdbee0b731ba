/* Hints to the compiler, which change only speed. */
#ifndef DIO_BASE_HINTS_H
#define DIO_BASE_HINTS_H

#ifdef __GNUC__
#define DIO_PREFETCH(address) __builtin_prefetch(address)
/* For the steps of a hot path, and for a function that only prefetches, which gcc would drop. */
#define DIO_INLINE __attribute__((always_inline)) inline
#else
#define DIO_PREFETCH(address) ((void)(address))
#define DIO_INLINE inline
#endif

#endif
