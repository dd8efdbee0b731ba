/* Taking a pool's slots and giving them back. The slot most lately freed is the next one taken. */
#ifndef DIO_OBJECT_SLOT_H
#define DIO_OBJECT_SLOT_H

#include "base/hints.h"
#include "object/chunk.h"

#include <string.h>

/* Under AddressSanitizer, a game that uses a freed object is caught as if malloc had made it. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define DIO_POISONING
#endif
#endif
#if defined(DIO_POISONING) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

/* A record's place, for paths on which working it out from the record again and again would show.
 */
typedef struct dio_slot {
    dio_chunk *chunk;
    size_t index;
} dio_slot;

static inline dio_slot dio_slot_of_record(const dio_record *record)
{
    return (dio_slot){dio_chunk_of(record), dio_record_slot(record)};
}

static inline dio_slot dio_slot_of_ref(const dio_slabs *slabs, dio_ref ref)
{
    return (dio_slot){dio_ref_chunk(slabs, ref), dio_ref_slot(ref)};
}

static inline dio_ref dio_slot_ref(dio_slot slot)
{
    return slot.chunk->first_ref + (dio_ref)slot.index;
}

static inline dio_record *dio_slot_record(dio_slot slot)
{
    return &slot.chunk->records[slot.index];
}

static inline void *dio_slot_object(dio_slot slot)
{
    return dio_chunk_object(slot.chunk, slot.index);
}

/* The slot that a pool with room gives next. */
static inline dio_slot dio_slot_next(const dio_slabs *slabs, const dio_pool *pool)
{
    if (pool->free)
        return dio_slot_of_ref(slabs, pool->free);
    dio_chunk *chunk = pool->filling;
    chunk = chunk->used < chunk->capacity ? chunk : chunk->next;
    return (dio_slot){chunk, chunk->used};
}

/* Most components are small, and for those a call to memset() costs more than its work. */
static inline void dio_zero(char *object, size_t size)
{
    if (size >= 8 && size <= 16) {
        memset(object, 0, 8);
        memset(object + size - 8, 0, 8);
    } else if (size > 16 && size <= 32) {
        memset(object, 0, 16);
        memset(object + size - 16, 0, 16);
    } else {
        memset(object, 0, size);
    }
}

/* A reserved slot, with the object zeroed and no flag but DIO_FLAG_LIVE. Its links are not set. */
static DIO_INLINE dio_slot dio_slot_take(const dio_slabs *slabs, dio_pool *pool)
{
    const dio_slot slot = dio_slot_next(slabs, pool);
    if (pool->free) {
        pool->free = dio_slot_record(slot)->older;
    } else {
        pool->filling = slot.chunk;
        slot.chunk->used++;
    }
    pool->room--;
    char *object = dio_slot_object(slot);
    const size_t size = slot.chunk->stride;
    slot.chunk->flags[slot.index] = DIO_FLAG_LIVE;
    ASAN_UNPOISON_MEMORY_REGION(object, size);
    dio_zero(object, size);
    return slot;
}

static inline void dio_slot_return(dio_slot slot)
{
    dio_pool *pool = slot.chunk->pool;
    ASAN_POISON_MEMORY_REGION(dio_slot_object(slot), slot.chunk->stride);
    dio_slot_record(slot)->older = pool->free;
    pool->free = dio_slot_ref(slot);
    pool->room++;
}

#endif
