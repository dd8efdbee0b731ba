/*
 * Each hash is a sum, so that the order of a pool does not count and an object can be taken out
 * again. One is of the values alone. The other weighs each by its object's SID, and so tells whose
 * value it is; it can be compared only where the SIDs are the same, which the count's hash tells.
 * Traces hold these sums, so they cannot change.
 */
#include "replay/trace/summary.h"

#include "replay/support/heap.h"
#include "replay/text/paths.h"

#include <stdlib.h>
#include <string.h>

typedef struct sums {
    uint64_t plain, weighted;
} sums;

/* The first line has the count and the sum of the SIDs; each of the others a scalar's sums. */
typedef struct line {
    dio_buffer path;
    dio_field field;
    size_t part;
    sums now, before;
} line;

struct dio_summary {
    const dio_type *type;
    const char *name;
    bool written;
    line *lines;
    size_t count, capacity;
};

static line *add_line(dio_summary *summary)
{
    summary->lines =
        dio_heap_reserve(summary->lines, &summary->capacity, summary->count + 1, sizeof(line));
    line *added = &summary->lines[summary->count++];
    *added = (line){.part = 0};
    dio_buffer_printf(&added->path, "%s:*", summary->name);
    return added;
}

dio_summary *dio_summary_new(const dio_type *type, const char *name)
{
    dio_summary *summary = dio_heap_new(1, sizeof *summary);
    *summary = (dio_summary){.type = type, .name = name};
    add_line(summary);
    for (const dio_field *field = type->fields; field && field->name; field++) {
        for (size_t part = 0; part <= dio_field_is_vector(field); part++) {
            line *added = add_line(summary);
            added->field = *field;
            added->part = part;
            if (field->count > 0)
                dio_buffer_printf(&added->path, ".%s", field->name);
            else
                dio_path_add_field(&added->path, field, 0, part);
        }
    }
    return summary;
}

void dio_summary_free(dio_summary *summary, dio_trace_frame *frame)
{
    if (!summary)
        return;
    if (frame)
        dio_trace_frame_add_part(frame, DIO_DETAIL_DROP, summary->lines[0].path.bytes,
                                 DIO_MARK_SUMMARY, summary->name);
    for (size_t index = 0; index < summary->count; index++) {
        if (frame)
            dio_trace_frame_add(frame, DIO_DETAIL_GONE, summary->lines[index].path.bytes);
        dio_buffer_free(&summary->lines[index].path);
    }
    free(summary->lines);
    free(summary);
}

static void add(sums *total, uint64_t bits, dio_sid sid)
{
    const uint64_t mixed = dio_summary_mix(bits);
    total->plain += mixed;
    total->weighted += mixed * (uint64_t)sid;
}

/* Floats and plain ints, which nearly every field of a swarm is, are read in place. */
static sums sum_field(const line *self, const void *const *objects, const dio_sid *sids,
                      size_t count)
{
    const dio_field *field = &self->field;
    const size_t offset = field->offset + self->part * sizeof(float);
    const bool narrow = field->count == 0 && field->size == 4;
    sums total = {0, 0};
    if (dio_field_is_vector(field) || (narrow && field->kind == DIO_FIELD_FLOAT)) {
#pragma GCC unroll 4
        for (size_t index = 0; index < count; index++) {
            uint32_t bits = 0;
            memcpy(&bits, (const char *)objects[index] + offset, sizeof bits);
            const bool is_nan = bits << 1 > UINT32_C(0xff000000);
            add(&total, is_nan ? UINT32_MAX : bits, sids[index]);
        }
    } else if (narrow && field->kind == DIO_FIELD_INT) {
        for (size_t index = 0; index < count; index++) {
            int32_t value = 0;
            memcpy(&value, (const char *)objects[index] + offset, sizeof value);
            add(&total, (uint64_t)value, sids[index]);
        }
    } else {
        for (size_t index = 0; index < count; index++) {
            const dio_scalar scalar = dio_scalar_read(field, objects[index], 0);
            add(&total, dio_scalar_digest(&scalar), sids[index]);
        }
    }
    return total;
}

static void add_objects(void *user, const void *const *objects, const dio_sid *sids, size_t count)
{
    const dio_summary *summary = user;
    uint64_t of_sids = 0;
#pragma GCC unroll 4
    for (size_t index = 0; index < count; index++)
        of_sids += dio_summary_mix((uint64_t)sids[index]);
    summary->lines[0].now.plain += count;
    summary->lines[0].now.weighted += of_sids;
    for (line *one = summary->lines + 1; one < summary->lines + summary->count; one++) {
        const sums total = sum_field(one, objects, sids, count);
        one->now.plain += total.plain;
        one->now.weighted += total.weighted;
    }
}

static unsigned long fold(uint64_t sum)
{
    return (unsigned long)(dio_summary_mix(dio_summary_mix(sum)) >> 32);
}

void dio_summary_note(dio_summary *summary, dio_app *app, const void *const *others, size_t count,
                      dio_trace_frame *frame)
{
    line *const end = summary->lines + summary->count;
    for (size_t index = 0; index < count; index++)
        add_objects(summary, &others[index], &(dio_sid){dio_object_sid(others[index])}, 1);
    for (line *one = summary->lines; one < end; one++)
        one->now = (sums){0 - one->now.plain, 0 - one->now.weighted};
    dio_app_visit_type(app, summary->type, add_objects, summary);

    if (!summary->written)
        dio_trace_frame_add_part(frame, DIO_DETAIL_NEW, summary->lines[0].path.bytes,
                                 DIO_MARK_SUMMARY, summary->name);
    for (line *one = summary->lines; one < end; one++) {
        const sums now = one->now;
        if (!summary->written || memcmp(&now, &one->before, sizeof now) != 0) {
            dio_buffer *value = dio_trace_frame_add(frame, DIO_DETAIL_SET, one->path.bytes);
            if (one == summary->lines)
                dio_buffer_printf(value, "%llu", (unsigned long long)now.plain);
            else
                dio_buffer_printf(value, "%08lx", fold(now.plain));
            dio_buffer_printf(value, "/%08lx", fold(now.weighted));
        }
        one->before = now;
        one->now = (sums){0, 0};
    }
    summary->written = true;
}
