#include "object/pool.h"

#include "base/memory.h"
#include "base/status.h"

enum { LINE = 64, FIRST_SLAB_CHUNKS = 4, SLAB_DOUBLINGS = 4, LARGE = DIO_CHUNK_SIZE / 2 };

enum { MOST_CHUNKS = (1 << (32 - DIO_REF_SLOT_BITS)) - 1 };

_Static_assert(DIO_CHUNK_SIZE / sizeof(dio_record) <= DIO_CHUNK_SLOTS, "a slot must fit in a ref");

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

static bool have_free_number(dio_app *app, dio_slabs *slabs)
{
    if (slabs->first_free_number)
        return true;
    if (slabs->last_number == MOST_CHUNKS) {
        dio_error_log(app, "out of memory: an app's objects fill %d chunks at most", MOST_CHUNKS);
        return false;
    }
    if (!DIO_RESERVE(app, slabs->numbered, slabs->number_capacity, slabs->last_number + 2))
        return false;
    slabs->first_free_number = ++slabs->last_number;
    slabs->numbered[slabs->last_number].next_free = 0;
    return true;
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
    const size_t number = slabs->first_free_number;
    slabs->first_free_number = slabs->numbered[number].next_free;
    slabs->numbered[number].chunk = chunk;
    *chunk = (dio_chunk){.pool = pool,
                         .type = pool->type,
                         .slabs = slabs,
                         .stride = stride,
                         .first_ref = (dio_ref)number << DIO_REF_SLOT_BITS,
                         .role = pool->role,
                         .capacity = capacity,
                         .block = block};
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
        dio_chunk *chunk = have_free_number(pool->app, slabs) ? new_chunk(pool, slabs) : NULL;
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

void dio_pool_release(dio_pool *pool, dio_slabs *slabs)
{
    dio_chunk *next = NULL;
    for (dio_chunk *chunk = pool->first; chunk; chunk = next) {
        next = chunk->next;
        ASAN_UNPOISON_MEMORY_REGION(chunk->objects, chunk->capacity * chunk->stride);
        dio_memory_free(pool->app, chunk->memberships);
        const size_t number = chunk->first_ref >> DIO_REF_SLOT_BITS;
        slabs->numbered[number].next_free = slabs->first_free_number;
        slabs->first_free_number = number;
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
    dio_memory_free(app, slabs->numbered);
    while (slabs->newest) {
        struct dio_slab *slab = slabs->newest;
        slabs->newest = slab->older;
        dio_memory_free(app, slab);
    }
}
