/* The cells that a search is yet to expand, least estimate first. It is a radix heap, which relies
 * on no estimate being added that is less than the last one taken. */
#ifndef DIO_GRID_FRONTIER_H
#define DIO_GRID_FRONTIER_H

#include <diorama/spot.h>

enum { DIO_FRONTIER_LISTS = 33 };

typedef struct dio_frontier_entry {
    uint32_t estimate;
    uint32_t next; /* in its list; entry 0 is none */
    uint16_t column, row;
} dio_frontier_entry;

/* Starts zeroed but for `entries`, which its owner keeps large enough. */
typedef struct dio_frontier {
    dio_frontier_entry *entries;
    uint32_t used;
    uint32_t least; /* the estimate last taken */
    /* List 0 has the estimates equal to `least`; list n, those that first differ in bit n - 1. */
    uint32_t lists[DIO_FRONTIER_LISTS];
} dio_frontier;

static inline void dio_frontier_link(dio_frontier *frontier, uint32_t index)
{
    const uint64_t difference = frontier->entries[index].estimate ^ frontier->least;
    uint32_t *list = &frontier->lists[63 - __builtin_clzll(2 * difference + 1)];
    frontier->entries[index].next = *list;
    *list = index;
}

static inline void dio_frontier_add(dio_frontier *frontier, uint32_t estimate, dio_spot spot)
{
    const uint32_t index = ++frontier->used;
    frontier->entries[index] =
        (dio_frontier_entry){estimate, 0, (uint16_t)spot.column, (uint16_t)spot.row};
    dio_frontier_link(frontier, index);
}

/* Raises `least` to the next estimate, and so spreads its list over those below. */
static inline bool dio_frontier_advance(dio_frontier *frontier)
{
    size_t list = 1;
    while (list < DIO_FRONTIER_LISTS && !frontier->lists[list])
        list++;
    if (list == DIO_FRONTIER_LISTS)
        return false;
    const dio_frontier_entry *entries = frontier->entries;
    uint32_t least = UINT32_MAX;
    for (uint32_t index = frontier->lists[list]; index; index = entries[index].next)
        least = entries[index].estimate < least ? entries[index].estimate : least;
    frontier->least = least;
    for (uint32_t index = frontier->lists[list], next = 0; index; index = next) {
        next = entries[index].next;
        dio_frontier_link(frontier, index);
    }
    frontier->lists[list] = 0;
    return true;
}

/* Takes a cell, whose estimate is then `least`. False if there is none. */
static inline bool dio_frontier_take(dio_frontier *frontier, dio_spot *spot)
{
    if (!frontier->lists[0] && !dio_frontier_advance(frontier))
        return false;
    const dio_frontier_entry *entry = &frontier->entries[frontier->lists[0]];
    frontier->lists[0] = entry->next;
    *spot = (dio_spot){entry->column, entry->row};
    return true;
}

#endif
