/* The frontend's own memory. It needs little, so running out ends the process with a message. */
#ifndef DIO_REPLAY_SUPPORT_HEAP_H
#define DIO_REPLAY_SUPPORT_HEAP_H

#include <stddef.h>

/* Zeroed. All of these are released with free(). */
void *dio_heap_new(size_t count, size_t size);
/* Returns the array, moved if need be, with room for `needed` items. */
void *dio_heap_reserve(void *items, size_t *capacity, size_t needed, size_t size);
/* A copy, with a NUL after it. */
char *dio_heap_copy(const char *bytes, size_t length);

#endif
