/*
 * Pools: objects of one type, side by side in chunks that never move.
 *
 * A chunk is aligned to its size, so masking any pointer into it finds its header. That is how an
 * object needs no header of its own, and a pool's objects can be walked as a bare array.
 */
#ifndef DIO_OBJECT_CHUNK_H
#define DIO_OBJECT_CHUNK_H

#include <diorama/object.h>

enum {
    DIO_CHUNK_SIZE = 64 * 1024,
    DIO_REF_SLOT_BITS = 12,
    DIO_CHUNK_SLOTS = 1 << DIO_REF_SLOT_BITS
};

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
    DIO_FLAG_HOOKED = 64,     /* instead, on an entity: it has had a component of a hooked class */
    DIO_FLAG_MEMBERSHIP = 128 /* it has a dio_membership */
} dio_flag;

/* Names a record in half the room of a pointer: its chunk's number above its slot, or 0 for none.
 */
typedef uint32_t dio_ref;

/* All that every object has. A million entities with two components have three million. */
typedef struct dio_record {
    int64_t ids[2]; /* by dio_id_kind */
    union {
        dio_ref newer;  /* in its container */
        dio_ref entity; /* of a component */
    };
    dio_ref older; /* in its container or entity; when dead, the next dead or free one */
} dio_record;

typedef struct dio_chunk {
    /* What a lookup reads comes first, to share a cache line. */
    struct dio_pool *pool;
    const dio_type *type;
    struct dio_slabs *slabs;
    char *objects;
    uint8_t *flags;
    size_t stride;
    uint64_t reciprocal; /* of the stride, times 2^32 */
    dio_ref first_ref;
    dio_role role;

    struct dio_matches *matches; /* one for each query that has led with this chunk */
    size_t active_count;
    uint64_t *active; /* a bit a slot: systems visit it */
    uint64_t *fresh;  /* but not in the pass `fresh_pass`, during which it became active */
    uint64_t fresh_pass;
    size_t used, capacity;
    struct dio_chunk *next;
    struct dio_membership **memberships; /* NULL until one of its objects needs one */
    void *block; /* of a chunk that holds one large object, which is not part of a slab */
    dio_record records[];
} dio_chunk;

/* Where an app's chunks come from. Slabs go back to the allocator only with the app. */
typedef struct dio_slabs {
    union dio_numbered {
        dio_chunk *chunk;
        size_t next_free;
    } * numbered; /* from 1 */
    size_t last_number, first_free_number, number_capacity;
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
    dio_ref free;
    size_t room;
    dio_chunk *first, *filling, *last;
    struct dio_pool *next_of_class, *previous_of_class, *next_of_container;
} dio_pool;

static inline dio_chunk *dio_chunk_of(const void *inside)
{
    return (dio_chunk *)((const char *)inside - ((uintptr_t)inside & (DIO_CHUNK_SIZE - 1)));
}

static inline dio_chunk *dio_ref_chunk(const dio_slabs *slabs, dio_ref ref)
{
    return slabs->numbered[ref >> DIO_REF_SLOT_BITS].chunk;
}

static inline size_t dio_ref_slot(dio_ref ref)
{
    return ref & (DIO_CHUNK_SLOTS - 1);
}

static inline dio_record *dio_ref_record(const dio_slabs *slabs, dio_ref ref)
{
    return ref ? &dio_ref_chunk(slabs, ref)->records[dio_ref_slot(ref)] : NULL;
}

static inline void *dio_chunk_object(const dio_chunk *chunk, size_t slot)
{
    return chunk->objects + slot * chunk->stride;
}

static inline size_t dio_object_slot(const void *object)
{
    const dio_chunk *chunk = dio_chunk_of(object);
    return (size_t)((uint64_t)((const char *)object - chunk->objects) * chunk->reciprocal >> 32);
}

static inline size_t dio_record_slot(const dio_record *record)
{
    return (size_t)(record - dio_chunk_of(record)->records);
}

static inline dio_ref dio_record_ref(const dio_record *record)
{
    return record ? dio_chunk_of(record)->first_ref + (dio_ref)dio_record_slot(record) : 0;
}

static inline dio_record *dio_record_older(const dio_record *record)
{
    return dio_ref_record(dio_chunk_of(record)->slabs, record->older);
}

static inline dio_record *dio_record_newer(const dio_record *record)
{
    return dio_ref_record(dio_chunk_of(record)->slabs, record->newer);
}

static inline dio_record *dio_record_of(const void *object)
{
    return &dio_chunk_of(object)->records[dio_object_slot(object)];
}

static inline void *dio_record_object(const dio_record *record)
{
    return dio_chunk_object(dio_chunk_of(record), dio_record_slot(record));
}

static inline dio_pool *dio_record_pool(const dio_record *record)
{
    return dio_chunk_of(record)->pool;
}

static inline const dio_type *dio_record_type(const dio_record *record)
{
    return dio_chunk_of(record)->type;
}

static inline dio_role dio_record_role(const dio_record *record)
{
    return dio_chunk_of(record)->role;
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

#endif
