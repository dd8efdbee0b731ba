#include "replay/trace/values.h"

#include "replay/support/heap.h"
#include "replay/text/paths.h"

#include <stdlib.h>
#include <string.h>

/* A field is copied, as the game's list may be gone before its last "gone" is written. */
typedef struct member {
    dio_field field;
    size_t elements; /* that are listed; 0 if the field is one value, or a vector's two */
    size_t size;     /* of all its bytes */
} member;

typedef struct listed {
    uint64_t digest;
    size_t path; /* where it begins */
} listed;

struct dio_values {
    dio_buffer paths; /* each ended by NUL */
    listed *scalars;
    size_t scalar_count, scalar_capacity;
    char *bytes; /* of each member in turn, so that most are passed over by one comparison */
    bool written;
    size_t count;
    member members[];
};

static size_t parts_of(const member *self)
{
    return self->field.kind == DIO_FIELD_VEC2 && self->elements == self->field.count ? 2 : 1;
}

static size_t scalars_of(const member *self)
{
    return (self->elements > 0 ? self->elements : 1) * parts_of(self);
}

static void add_paths(dio_values *values, const member *one, const char *prefix)
{
    const size_t parts = parts_of(one);
    const size_t count = scalars_of(one);
    values->scalars = dio_heap_reserve(values->scalars, &values->scalar_capacity,
                                       values->scalar_count + count, sizeof(listed));
    for (size_t at = 0; at < count; at++) {
        values->scalars[values->scalar_count++] = (listed){.path = values->paths.length};
        dio_buffer_add_text(&values->paths, prefix);
        if (one->elements == one->field.count)
            dio_path_add_field(&values->paths, &one->field, at / parts, at % parts);
        else
            dio_buffer_printf(&values->paths, ".%s", one->field.name);
        dio_buffer_add_char(&values->paths, '\0');
    }
}

dio_values *dio_values_new(const dio_field *fields, const char *prefix, bool elements)
{
    size_t count = 0;
    while (fields[count].name)
        count++;
    dio_values *values = dio_heap_new(1, sizeof *values + count * sizeof(member));
    size_t size = 0;
    for (values->count = 0; values->count < count; values->count++) {
        const dio_field *field = &fields[values->count];
        member *one = &values->members[values->count];
        *one =
            (member){.field = *field,
                     .elements = elements && field->count <= DIO_MOST_ELEMENTS ? field->count : 0,
                     .size = field->size * (field->count > 0 ? field->count : 1)};
        size += one->size;
        add_paths(values, one, prefix);
    }
    values->bytes = dio_heap_new(size, 1);
    return values;
}

void dio_values_free(dio_values *values, dio_trace_frame *frame)
{
    if (!values)
        return;
    for (size_t index = 0; frame && index < values->scalar_count; index++)
        dio_trace_frame_add(frame, DIO_DETAIL_GONE,
                            values->paths.bytes + values->scalars[index].path);
    dio_buffer_free(&values->paths);
    free(values->scalars);
    free(values->bytes);
    free(values);
}

static void note_field(const dio_values *values, const dio_field *field, listed *last,
                       const void *data, dio_trace_frame *frame)
{
    for (size_t part = 0; part <= dio_field_is_vector(field); part++, last++) {
        const dio_scalar scalar = dio_scalar_read(field, data, part);
        const uint64_t digest = dio_scalar_digest(&scalar);
        if (digest != last->digest || !values->written)
            dio_scalar_format(
                dio_trace_frame_add(frame, DIO_DETAIL_SET, values->paths.bytes + last->path),
                &scalar);
        last->digest = digest;
    }
}

/* The text that a pointer leads to can change while the pointer does not. */
static bool may_differ(const dio_values *values, const dio_field *field, const char *before,
                       const char *now, size_t size)
{
    if (!values->written || field->kind == DIO_FIELD_STRING_POINTER)
        return true;
    /* A constant size is compared without a call. */
    if (size == 4)
        return memcmp(before, now, 4) != 0;
    if (size == 8)
        return memcmp(before, now, 8) != 0;
    return size == 1 ? *before != *now : memcmp(before, now, size) != 0;
}

void dio_values_note(dio_values *values, const void *data, dio_trace_frame *frame)
{
    char *before = values->bytes;
    listed *last = values->scalars;
    for (const member *one = values->members; one < values->members + values->count; one++) {
        const dio_field *field = &one->field;
        const char *now = (const char *)data + field->offset;
        if (may_differ(values, field, before, now, one->size)) {
            if (one->elements == 0)
                note_field(values, field, last, data, frame);
            for (size_t index = 0; index < one->elements; index++) {
                const size_t start = index * field->size;
                const dio_field element = dio_field_element(field, index);
                if (may_differ(values, field, before + start, now + start, field->size))
                    note_field(values, &element, last + index * parts_of(one), data, frame);
            }
            memcpy(before, now, one->size);
        }
        before += one->size;
        last += scalars_of(one);
    }
    values->written = true;
}
