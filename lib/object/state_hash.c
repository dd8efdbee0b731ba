/*
 * dio_fields_hash() defines the bytes. This writes the same ones straight into the hasher's block,
 * a field at a time for as many objects as fit, so that no loop has anything to decide.
 */
#include "object/state_hash.h"

#include "object/class.h"
#include "object/fields.h"

#include <math.h>

enum { TID_SIZE = 4, NUMBER_SIZE = 8 };

/* Numbers of one kind, and where in the block each goes. */
typedef struct column {
    const char *first;
    size_t stride, count;
    const uint16_t *slots; /* which of them to take; NULL for all */
    uint8_t *out;
    size_t out_stride;
} column;

static inline void put_real(uint8_t *out, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    dio_hasher_put(out, bits);
    if (isnan(value))
        dio_hasher_put(out, UINT64_C(0x7ff8000000000000));
}

static inline void put_pair(uint8_t *out, dio_vec2 pair)
{
    if (isunordered(pair.x, pair.y)) {
        put_real(out, (double)pair.x);
        put_real(out + NUMBER_SIZE, (double)pair.y);
        return;
    }
    const double wide[] = {(double)pair.x, (double)pair.y};
    uint64_t bits[2];
    memcpy(bits, wide, sizeof bits);
    dio_hasher_put(out, bits[0]);
    dio_hasher_put(out + NUMBER_SIZE, bits[1]);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a statement cannot have them */
#define DEFINE_WRITER(name, type, put) \
    static void name(column numbers) \
    { \
        type value; \
        uint8_t *out = numbers.out; \
        for (size_t i = 0; numbers.slots && i < numbers.count; i++, out += numbers.out_stride) { \
            memcpy(&value, numbers.first + numbers.slots[i] * numbers.stride, sizeof value); \
            put; \
        } \
        for (size_t i = 0; !numbers.slots && i < numbers.count; i++, out += numbers.out_stride) { \
            memcpy(&value, numbers.first + i * numbers.stride, sizeof value); \
            put; \
        } \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_WRITER(write_int8, int8_t, dio_hasher_put(out, (uint64_t)(int64_t)value))
DEFINE_WRITER(write_int16, int16_t, dio_hasher_put(out, (uint64_t)(int64_t)value))
DEFINE_WRITER(write_int32, int32_t, dio_hasher_put(out, (uint64_t)(int64_t)value))
DEFINE_WRITER(write_uint8, uint8_t, dio_hasher_put(out, value))
DEFINE_WRITER(write_uint16, uint16_t, dio_hasher_put(out, value))
DEFINE_WRITER(write_uint32, uint32_t, dio_hasher_put(out, value))
DEFINE_WRITER(write_uint64, uint64_t, dio_hasher_put(out, value))
DEFINE_WRITER(write_bool, uint8_t, dio_hasher_put(out, value != 0))
DEFINE_WRITER(write_float, float, put_real(out, (double)value))
DEFINE_WRITER(write_double, double, put_real(out, value))
DEFINE_WRITER(write_pair, dio_vec2, put_pair(out, value))

/* A field as an array of numbers; without a writer, it is text. */
typedef struct numbers {
    void (*write)(column);
    size_t size, count;
} numbers;

static numbers numbers_of(const dio_field *field)
{
    const size_t size = field->size, count = field->count ? field->count : 1;
    const bool is_signed =
        field->kind == DIO_FIELD_INT || (field->kind == DIO_FIELD_ENUM && size > 2);
    switch (field->kind) {
    case DIO_FIELD_VEC2:
        return (numbers){write_float, sizeof(float), 2 * count};
    case DIO_FIELD_FLOAT:
        return (numbers){size == sizeof(float) ? write_float : write_double, size, count};
    case DIO_FIELD_BOOL:
        return (numbers){size == 1 ? write_bool : NULL, size, count};
    case DIO_FIELD_INT:
    case DIO_FIELD_UINT:
    case DIO_FIELD_ENUM:
        if (size == 1)
            return (numbers){is_signed ? write_int8 : write_uint8, size, count};
        if (size == 2)
            return (numbers){is_signed ? write_int16 : write_uint16, size, count};
        if (size == 4)
            return (numbers){is_signed ? write_int32 : write_uint32, size, count};
        return (numbers){write_uint64, size, count};
    default:
        return (numbers){0};
    }
}

/* The bytes that each object adds, or 0 if that varies. */
static size_t hashed_size(const dio_type *type)
{
    size_t size = TID_SIZE;
    for (const dio_field *field = type->fields; field->name; field++) {
        if (!numbers_of(field).write)
            return 0;
        size += numbers_of(field).count * NUMBER_SIZE;
    }
    return size;
}

/* For an object that does not fit in what is left of the block. */
static void hash_across_blocks(dio_hasher *hasher, const dio_type *type, const char *object)
{
    dio_hasher_integer(hasher, (uint64_t)type->tid, TID_SIZE);
    for (const dio_field *field = type->fields; field->name; field++) {
        const numbers all = numbers_of(field);
        for (size_t done = 0; done < all.count;) {
            if (DIO_HASHER_BLOCK - hasher->used < NUMBER_SIZE)
                dio_hasher_finish(hasher);
            const size_t room = (DIO_HASHER_BLOCK - hasher->used) / NUMBER_SIZE;
            const size_t count = room < all.count - done ? room : all.count - done;
            all.write((column){object + field->offset + done * all.size, all.size, count, NULL,
                               hasher->block + hasher->used, NUMBER_SIZE});
            hasher->used += count * NUMBER_SIZE;
            done += count;
        }
    }
}

/* Writes objects that all fit. Two floats side by side, even of two fields, go together. */
static void write_objects(const dio_type *type, column objects)
{
    const char *const first = objects.first;
    for (size_t i = 0; i < objects.count; i++)
        dio_hasher_put(objects.out + i * objects.out_stride, (uint64_t)type->tid);
    objects.out += TID_SIZE;
    size_t done = 0;
    for (const dio_field *field = type->fields; field->name; field++) {
        const numbers all = numbers_of(field);
        const bool followed = field[1].name && numbers_of(&field[1]).write == write_float &&
                              field[1].offset == field->offset + all.count * all.size;
        while (done < all.count) {
            const bool pair = all.write == write_float && (done + 1 < all.count || followed);
            objects.first = first + field->offset + done * all.size;
            (pair ? write_pair : all.write)(objects);
            objects.out += pair ? 2 * NUMBER_SIZE : NUMBER_SIZE;
            done += pair ? 2 : 1;
        }
        done -= all.count;
    }
}

static void hash_chunk(dio_hasher *hasher, const dio_chunk *chunk, size_t size, bool has_holes)
{
    uint16_t live[DIO_CHUNK_SLOTS];
    size_t count = has_holes ? 0 : chunk->used;
    for (size_t slot = 0; has_holes && slot < chunk->used; slot++) {
        live[count] = (uint16_t)slot;
        count += chunk->flags[slot] & DIO_FLAG_LIVE;
    }
    for (size_t done = 0; done < count;) {
        const char *object = dio_chunk_object(chunk, has_holes ? live[done] : done);
        const size_t room = size ? (DIO_HASHER_BLOCK - hasher->used) / size : 0;
        const size_t fitting = room < count - done ? room : count - done;
        if (fitting > 0) {
            write_objects(chunk->type, (column){has_holes ? chunk->objects : object, chunk->stride,
                                                fitting, has_holes ? live + done : NULL,
                                                hasher->block + hasher->used, size});
            hasher->used += fitting * size;
        } else if (size) {
            hash_across_blocks(hasher, chunk->type, object);
        } else {
            dio_hasher_integer(hasher, (uint64_t)chunk->type->tid, TID_SIZE);
            dio_fields_hash(hasher, chunk->type->fields, object);
        }
        done += fitting > 0 ? fitting : 1;
    }
}

void dio_objects_hash(const dio_app *app, dio_hasher *hasher)
{
    for (const dio_class *class = app->objects->first_class; class; class = class->next) {
        if (!dio_fields_or_none(class->type->fields)->name)
            continue;
        const size_t size = hashed_size(class->type);
        for (const dio_pool *pool = &class->plain; pool; pool = pool->next_of_class)
            for (const dio_chunk *chunk = pool->first; chunk; chunk = chunk->next)
                hash_chunk(hasher, chunk, size, pool->free || app->objects->dead);
    }
}
