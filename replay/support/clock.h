/* The wall clock, which frontends read and the library never does. */
#ifndef DIO_REPLAY_SUPPORT_CLOCK_H
#define DIO_REPLAY_SUPPORT_CLOCK_H

#include <stdint.h>
#include <time.h>

typedef int64_t dio_time; /* nanoseconds */

#define DIO_MILLISECOND INT64_C(1000000)
#define DIO_SECOND INT64_C(1000000000)

/* Safe in a signal handler. */
static inline dio_time dio_clock_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * DIO_SECOND + now.tv_nsec;
}

/* A timeout for poll() that ends no sooner than the deadline. */
static inline int dio_clock_timeout(dio_time deadline)
{
    const dio_time left = deadline - dio_clock_now();
    return left > 0 ? (int)((left + DIO_MILLISECOND - 1) / DIO_MILLISECOND) : 0;
}

#endif
