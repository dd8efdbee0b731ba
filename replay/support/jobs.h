/* How many processes work at once. */
#ifndef DIO_REPLAY_SUPPORT_JOBS_H
#define DIO_REPLAY_SUPPORT_JOBS_H

#include <stdint.h>
#include <unistd.h>

/* As many as --jobs asks for or, if that is 0, one for each core. */
static inline size_t dio_jobs_count(int64_t asked)
{
    long cores = 1;
#ifdef _SC_NPROCESSORS_ONLN
    cores = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return asked > 0 ? (size_t)asked : cores > 1 ? (size_t)cores : 1;
}

#endif
