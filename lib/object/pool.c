#include "object/pool.h"

#include "base/memory.h"

#include <string.h>

/* Under AddressSanitizer, a game that uses a freed object is caught as if malloc had made it. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define POISONING
#endif
#endif
#if defined(POISONING) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

enum { LINE = 64, FIRST_SLAB_CHUNKS = 4, SLAB_DOUBLINGS = 4, LARGE = DIO_CHUNK_SIZE / 2 };

struct dio_slab {
    struct dio_slab *older;
};

static char *align_up(char *pointer, size_t alignment)
{
    return pointer + ((0 - (uintptr_t)pointer) & (alignment - 1));
}

static dio_chunk *take_chunk(dio_app *app, dio_slabs *slabs)
{
    dio_chunk *chunk = slabs->spare;
    if (chunk) {
        slabs->spare = chunk->next;
        return chunk;
    }
    if (slabs->unused == slabs->end) {
        const size_t doublings = slabs->count < SLAB_DOUBLINGS ? slabs->count : SLAB_DOUBLINGS;
        const size_t room = ((size_t)FIRST_SLAB_CHUNKS << doublings) * DIO_CHUNK_SIZE;
        const size_t size = sizeof(struct dio_slab) + DIO_CHUNK_SIZE + room;
        struct dio_slab *slab = dio_memory_resize(app, NULL, size, 1);
        if (!slab)
            return NULL;
        slab->older = slabs->newest;
        slabs->newest = slab;
        slabs->count++;
        slabs->unused = align_up((char *)(slab + 1), DIO_CHUNK_SIZE);
        slabs->end = slabs->unused + room;
    }
    chunk = (void *)slabs->unused;
    slabs->unused += DIO_CHUNK_SIZE;
    return chunk;
}

static dio_chunk *new_chunk(dio_pool *pool, dio_slabs *slabs)
{
    /* The header, with what rounding up the two bitmaps and aligning the objects can add. */
    const size_t overhead = sizeof(dio_chunk) + 2 * sizeof(uint64_t) + LINE;
    const size_t stride = pool->type->size ? pool->type->size : 1;
    size_t capacity = 1;
    char *block = NULL;
    dio_chunk *chunk = NULL;
    if (stride > LARGE) {
        block = dio_memory_resize(pool->app, NULL,
                                  DIO_CHUNK_SIZE + overhead + sizeof(dio_record) + 1 + stride, 1);
        chunk = block ? (void *)align_up(block, DIO_CHUNK_SIZE) : NULL;
    } else {
        /* In bits: a record, a flag byte, the object and its place in two bitmaps. */
        capacity = (DIO_CHUNK_SIZE - overhead) * 8 / ((sizeof(dio_record) + 1 + stride) * 8 + 2);
        chunk = take_chunk(pool->app, slabs);
    }
    if (!chunk)
        return NULL;
    const size_t words = (capacity + 63) / 64;
    *chunk = (dio_chunk){.pool = pool, .stride = stride, .capacity = capacity, .block = block};
    chunk->reciprocal = ((UINT64_C(1) << 32) + stride - 1) / stride;
    chunk->active = (void *)(chunk->records + capacity);
    chunk->fresh = chunk->active + words;
    chunk->flags = (uint8_t *)(chunk->fresh + words);
    chunk->objects = align_up((char *)chunk->flags + capacity, LINE);
    memset(chunk->active, 0, 2 * words * sizeof *chunk->active);
    return chunk;
}

bool dio_pool_grow(dio_pool *pool, dio_slabs *slabs, size_t more)
{
    while (pool->room < more) {
        dio_chunk *chunk = new_chunk(pool, slabs);
        if (!chunk)
            return false;
        *(pool->last ? &pool->last->next : &pool->first) = chunk;
        pool->last = chunk;
        if (!pool->filling)
            pool->filling = chunk;
        pool->room += chunk->capacity;
    }
    return true;
}

dio_record *dio_pool_take(dio_pool *pool)
{
    dio_record *record = pool->free;
    if (record) {
        pool->free = record->older;
    } else {
        if (pool->filling->used == pool->filling->capacity)
            pool->filling = pool->filling->next;
        record = &pool->filling->records[pool->filling->used++];
    }
    pool->room--;
    const dio_chunk *chunk = dio_chunk_of(record);
    void *object = dio_record_object(record);
    ASAN_UNPOISON_MEMORY_REGION(object, chunk->stride);
    memset(object, 0, chunk->stride);
    record->newer = record->older = NULL;
    chunk->flags[dio_record_slot(record)] = DIO_FLAG_LIVE;
    return record;
}

void dio_pool_return(dio_record *record)
{
    dio_pool *pool = dio_record_pool(record);
    ASAN_POISON_MEMORY_REGION(dio_record_object(record), dio_chunk_of(record)->stride);
    record->older = pool->free;
    pool->free = record;
    pool->room++;
}

void dio_pool_release(dio_pool *pool, dio_slabs *slabs)
{
    dio_chunk *next = NULL;
    for (dio_chunk *chunk = pool->first; chunk; chunk = next) {
        next = chunk->next;
        ASAN_UNPOISON_MEMORY_REGION(chunk->objects, chunk->capacity * chunk->stride);
        dio_memory_free(pool->app, chunk->memberships);
        if (chunk->block) {
            dio_memory_free(pool->app, chunk->block);
        } else {
            chunk->next = slabs->spare;
            slabs->spare = chunk;
        }
    }
}

void dio_slabs_release(dio_app *app, dio_slabs *slabs)
{
    while (slabs->newest) {
        struct dio_slab *slab = slabs->newest;
        slabs->newest = slab->older;
        dio_memory_free(app, slab);
    }
}
