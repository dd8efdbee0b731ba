#include "replay/support/heap.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* abort(), because its signal is what restores the terminal and saves a recording. */
static void *required(void *block)
{
    if (!block) {
        fputs("diorama: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *dio_heap_new(size_t count, size_t size)
{
    return required(calloc(count ? count : 1, size));
}

void *dio_heap_reserve(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity)
        return items;
    if (needed > SIZE_MAX / 2 / size)
        return required(NULL);
    *capacity = needed + needed / 2;
    return required(realloc(items, *capacity * size));
}

char *dio_heap_copy(const char *bytes, size_t length)
{
    char *copy = dio_heap_new(length + 1, 1);
    if (length > 0)
        memcpy(copy, bytes, length);
    return copy;
}
