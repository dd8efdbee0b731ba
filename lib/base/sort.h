/* Sorting that gives one order everywhere, as qsort() does not where items tie. */
#ifndef DIO_BASE_SORT_H
#define DIO_BASE_SORT_H

#include <diorama/core.h>

/* Into rising order, in place. With an item's index in the low bits of its key, it is stable. */
void dio_sort_keys(uint64_t *keys, size_t count);

#endif
