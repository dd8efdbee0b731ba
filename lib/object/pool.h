/*
 * Pools: objects of one type, side by side in chunks that never move.
 *
 * A chunk is aligned to its size, so masking any pointer into it finds its header. That is how an
 * object needs no header of its own, and a pool's objects can be walked as a bare array.
 */
#ifndef DIO_OBJECT_POOL_H
#define DIO_OBJECT_POOL_H

#include <diorama/object.h>

enum { DIO_CHUNK_SIZE = 64 * 1024 };

typedef enum dio_role { DIO_ROLE_PLAIN, DIO_ROLE_ENTITY, DIO_ROLE_COMPONENT } dio_role;
typedef enum dio_id_kind { DIO_ID_UID, DIO_ID_SID } dio_id_kind;

typedef enum dio_flag {
    DIO_FLAG_LIVE = 1,
    DIO_FLAG_INITIALIZED = 2, /* its destroy hook has yet to be called */
    DIO_FLAG_BUSY = 4,        /* its initialize or destroy hook is running */
    DIO_FLAG_REMOVING = 8,    /* its removal has begun */
    DIO_FLAG_PAUSED = 16,
    DIO_FLAG_HIDDEN = 32,
    DIO_FLAG_ANIMATING = 64,
    DIO_FLAG_MEMBERSHIP = 128 /* it has a dio_membership */
} dio_flag;

/* All that every object has. A million entities with two components have three million. */
typedef struct dio_record {
    int64_t ids[2]; /* by dio_id_kind */
    union {
        struct dio_record *newer;  /* in its container */
        struct dio_record *entity; /* of a component */
    };
    struct dio_record *older; /* in its container or entity; when dead, the next dead or free one */
} dio_record;

typedef struct dio_chunk {
    struct dio_pool *pool;
    char *objects;
    uint8_t *flags;
    size_t stride;
    uint64_t reciprocal; /* of the stride, times 2^32 */
    size_t active_count;
    uint64_t *active; /* a bit a slot: systems visit it */
    uint64_t *fresh;  /* but not in the pass `fresh_pass`, during which it became active */
    uint64_t fresh_pass;
    size_t used, capacity;
    struct dio_membership **memberships; /* NULL until one of its objects needs one */
    struct dio_chunk *next;
    void *block; /* of a chunk that holds one large object, which is not part of a slab */
    dio_record records[];
} dio_chunk;

/* Where an app's chunks come from. Slabs go back to the allocator only with the app. */
typedef struct dio_slabs {
    struct dio_slab *newest;
    char *unused, *end; /* of the newest */
    size_t count;
    dio_chunk *spare;
} dio_slabs;

typedef struct dio_pool {
    dio_app *app;
    const dio_type *type;
    struct dio_class *class;
    dio_container *container; /* NULL for plain objects */
    dio_role role;
    dio_record *free;
    size_t room;
    dio_chunk *first, *filling, *last;
    struct dio_pool *next_of_class, *next_of_container;
} dio_pool;

/* Adds chunks until `more` slots are free. */
bool dio_pool_grow(dio_pool *pool, dio_slabs *slabs, size_t more);
/* A reserved slot, with the object zeroed and no flag but DIO_FLAG_LIVE. */
dio_record *dio_pool_take(dio_pool *pool);
void dio_pool_return(dio_record *record);
void dio_pool_release(dio_pool *pool, dio_slabs *slabs);
void dio_slabs_release(dio_app *app, dio_slabs *slabs);

static inline dio_chunk *dio_chunk_of(const void *inside)
{
    return (dio_chunk *)((const char *)inside - ((uintptr_t)inside & (DIO_CHUNK_SIZE - 1)));
}

static inline size_t dio_record_slot(const dio_record *record)
{
    return (size_t)(record - dio_chunk_of(record)->records);
}

static inline dio_record *dio_record_of(const void *object)
{
    dio_chunk *chunk = dio_chunk_of(object);
    const uint64_t offset = (uint64_t)((const char *)object - chunk->objects);
    return &chunk->records[offset * chunk->reciprocal >> 32];
}

static inline void *dio_record_object(const dio_record *record)
{
    const dio_chunk *chunk = dio_chunk_of(record);
    return chunk->objects + dio_record_slot(record) * chunk->stride;
}

static inline dio_pool *dio_record_pool(const dio_record *record)
{
    return dio_chunk_of(record)->pool;
}

static inline const dio_type *dio_record_type(const dio_record *record)
{
    return dio_record_pool(record)->type;
}

static inline dio_role dio_record_role(const dio_record *record)
{
    return dio_record_pool(record)->role;
}

static inline bool dio_record_has(const dio_record *record, dio_flag flag)
{
    return dio_chunk_of(record)->flags[dio_record_slot(record)] & flag;
}

static inline void dio_record_set(dio_record *record, dio_flag flag, bool on)
{
    uint8_t *flags = &dio_chunk_of(record)->flags[dio_record_slot(record)];
    *flags = (uint8_t)(on ? *flags | flag : *flags & ~(uint32_t)flag);
}

/* Alive, and not being removed. */
static inline bool dio_record_in_use(const dio_record *record)
{
    return dio_record_has(record, DIO_FLAG_LIVE) && !dio_record_has(record, DIO_FLAG_REMOVING);
}

/* An entity has nothing but its components. */
struct dio_entity {
    dio_record *newest;
};

static inline dio_record *dio_record_newest_component(const dio_record *record)
{
    if (dio_record_role(record) != DIO_ROLE_ENTITY)
        return NULL;
    return ((const dio_entity *)dio_record_object(record))->newest;
}

/* An entity's components oldest first, from NULL. They are few, and linked the other way. */
static inline dio_record *dio_record_next_component(const dio_record *entity,
                                                    const dio_record *previous)
{
    dio_record *part = dio_record_newest_component(entity);
    if (part == previous)
        return NULL;
    while (part && part->older != previous)
        part = part->older;
    return part;
}

#endif
