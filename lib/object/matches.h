/*
 * The cache of a query: for one chunk of the pool that it leads with, which slots match, and a row
 * for each of those. A row points to a component for each DIO_WITH.
 *
 * A change to an entity only marks its slots stale. A walk looks at them again when it gets there.
 */
#ifndef DIO_OBJECT_MATCHES_H
#define DIO_OBJECT_MATCHES_H

#include "base/bits.h"
#include "object/parts.h"
#include "object/state.h"

#include <diorama/query.h>

/* Of 64 slots, a bit for each. */
typedef struct dio_match_block {
    uint64_t stale;
    uint64_t matching;
    uint64_t adjacent; /* it and the slot before both match, with all components side by side */
    /* So that a walk can tell what was made after it began, without looking at every slot. */
    uint64_t recent;
    dio_uid newest_uid;  /* no matching component's is higher */
    dio_uid settled_uid; /* nor, outside `recent`, higher than this */
} dio_match_block;

typedef struct dio_matches {
    struct dio_matches *next;
    size_t term_count;
    dio_term terms[DIO_MOST_TERMS];
    size_t width;                 /* of a row */
    size_t sizes[DIO_MOST_TERMS]; /* of what a row points to */
    void **rows;                  /* room for 64 a block, with its rows packed at the start */
    dio_match_block blocks[];
} dio_matches;

/* Fills in a row, and gives the highest UID among the components that the terms ask for. If the
 * slot does not match, it gives DIO_ID_NONE. This alone defines what a query matches. */
dio_uid dio_match(dio_slot slot, const dio_term *terms, size_t term_count, void **row);
/* A chunk's cache for some terms, made if need be; NULL without memory. */
dio_matches *dio_matches_get(dio_chunk *chunk, const dio_term *terms, size_t term_count);
/* The slots of a block that match, and hold no component whose UID is `first_new_uid` or more. */
uint64_t dio_matches_find(dio_matches *matches, dio_chunk *chunk, size_t block,
                          dio_uid first_new_uid);
void dio_matches_release(const dio_pool *pool);

/* Where a slot's row is, or would go. */
static inline void **dio_matches_row(const dio_matches *matches, size_t slot)
{
    const uint64_t before = matches->blocks[slot / 64].matching & (dio_bit(slot) - 1);
    return matches->rows + (slot - slot % 64 + dio_count_bits(before)) * matches->width;
}

/* Notes that a component has come or gone, or that its entity has changed. */
static inline void dio_matches_touch(dio_slot slot)
{
    for (dio_matches *matches = slot.chunk->matches; matches; matches = matches->next) {
        matches->blocks[slot.index / 64].stale |= dio_bit(slot.index);
        slot.chunk->pool->app->objects->match_changes++;
    }
}

/* Notes that an entity's components or flags have changed. Any other object is ignored. */
void dio_matches_touch_entity(const dio_record *entity);

#endif
