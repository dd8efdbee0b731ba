#include "replay/trace/changes.h"

#include "replay/support/heap.h"
#include "replay/text/number.h"
#include "replay/text/table.h"
#include "replay/text/value.h"

#include <diorama/random.h>

#include <stdlib.h>
#include <string.h>

/* A scalar as it was last written. */
typedef struct memory {
    uint64_t bits;
    dio_buffer text; /* of a string */
} memory;

typedef struct watched {
    dio_subject subject; /* of its pointers, only `fields` is still good, and only to compare */
    char *name;          /* the subject's */
    char *label;         /* what its paths begin with; NULL once it has moved to a newer list */
    dio_buffer paths;    /* one for each scalar, each ended by NUL */
    memory *memories;
    size_t count;
    bool written;
} watched;

struct dio_changes {
    dio_subject *seen; /* in this frame */
    size_t seen_count, seen_capacity;
    watched *list;
    size_t count;
    uint64_t random;
    bool random_written;
};

dio_changes *dio_changes_new(void)
{
    return dio_heap_new(1, sizeof(dio_changes));
}

static void forget(watched *item)
{
    for (size_t index = 0; index < item->count; index++)
        dio_buffer_free(&item->memories[index].text);
    free(item->memories);
    dio_buffer_free(&item->paths);
    free(item->label);
    free(item->name);
}

void dio_changes_free(dio_changes *changes)
{
    if (!changes)
        return;
    for (size_t index = 0; index < changes->count; index++)
        forget(&changes->list[index]);
    free(changes->list);
    free(changes->seen);
    free(changes);
}

static void see(void *user, const dio_subject *subject)
{
    dio_changes *changes = user;
    changes->seen = dio_heap_reserve(changes->seen, &changes->seen_capacity,
                                     changes->seen_count + 1, sizeof *subject);
    changes->seen[changes->seen_count++] = *subject;
}

static void see_unnamed(void *user, const dio_subject *subject)
{
    if (!subject->name)
        see(user, subject);
}

static const char *name_of(const dio_subject *subject)
{
    return subject->name ? subject->name : "";
}

static bool cast_is_unchanged(const dio_changes *changes)
{
    if (changes->seen_count != changes->count)
        return false;
    for (size_t index = 0; index < changes->count; index++) {
        const dio_subject *now = &changes->seen[index];
        const watched *item = &changes->list[index];
        if (now->uid != item->subject.uid || now->kind != item->subject.kind ||
            now->fields != item->subject.fields || strcmp(name_of(now), item->name) != 0)
            return false;
    }
    return true;
}

/* `owners` counts the scenes and objects that have had each name so far. */
static void make_label(dio_buffer *label, const dio_subject *subject, const dio_subject *before,
                       dio_table *owners)
{
    const char *type_name = subject->type_name ? subject->type_name : "";
    dio_buffer_cut(label, 0);
    if (!subject->name) {
        dio_buffer_printf(label, "%s@%lld", type_name, (long long)subject->uid);
        return;
    }
    dio_entry *owner = dio_table_enter(owners, subject->name);
    if (owner->number == 0 || !dio_subject_same_owner(subject, before))
        owner->number++;
    dio_buffer_add_text(label, subject->name);
    if (owner->number > 1)
        dio_buffer_printf(label, "[%lld]", (long long)owner->number);
    if (subject->kind == DIO_SUBJECT_COMPONENT) {
        dio_buffer_add_char(label, '.');
        dio_buffer_add_text(label, type_name);
    }
}

static watched start_watching(const dio_subject *subject, const dio_buffer *label)
{
    watched item = {
        .name = dio_heap_copy(name_of(subject), strlen(name_of(subject))),
        .label = dio_heap_copy(label->bytes, label->length),
    };
    for (const dio_field *field = subject->fields; field->name; field++) {
        const bool vector = dio_field_is_vector(field);
        for (size_t part = 0; part <= vector; part++) {
            dio_buffer_printf(&item.paths, "%s.%s%s%c", item.label, field->name,
                              vector ? (part == 0 ? ".x" : ".y") : "", '\0');
            item.count++;
        }
    }
    item.memories = dio_heap_new(item.count, sizeof(memory));
    return item;
}

static void retire(watched *item, dio_trace_frame *frame)
{
    const char *path = item->paths.bytes;
    for (size_t index = 0; index < item->count; index++, path += strlen(path) + 1)
        dio_trace_frame_add(frame, DIO_DETAIL_GONE, path);
    forget(item);
}

/* Makes the list match what was seen. What keeps its label and its type keeps its memories. */
static void recast(dio_changes *changes, dio_trace_frame *frame)
{
    dio_table places = {0};
    dio_table owners = {0};
    dio_buffer label = {0};
    for (size_t index = 0; index < changes->count; index++)
        dio_table_enter(&places, changes->list[index].label)->number = (int64_t)index;

    watched *list = dio_heap_new(changes->seen_count, sizeof *list);
    for (size_t index = 0; index < changes->seen_count; index++) {
        const dio_subject *subject = &changes->seen[index];
        make_label(&label, subject, index > 0 ? subject - 1 : subject, &owners);
        const dio_entry *place = dio_table_find(&places, dio_buffer_text(&label));
        watched *old = place ? &changes->list[place->number] : NULL;
        if (old && old->label && old->subject.fields == subject->fields) {
            list[index] = *old;
            old->label = NULL;
        } else {
            list[index] = start_watching(subject, &label);
        }
        list[index].subject = *subject;
    }
    for (size_t index = 0; index < changes->count; index++)
        if (changes->list[index].label)
            retire(&changes->list[index], frame);
    free(changes->list);
    changes->list = list;
    changes->count = changes->seen_count;
    dio_buffer_free(&label);
    dio_table_free(&owners);
    dio_table_free(&places);
}

/* Whether the value is new to the memory. */
static bool remember(memory *last, const dio_value *value)
{
    if (value->kind == DIO_FIELD_STRING) {
        if (last->text.length == value->length &&
            (value->length == 0 || memcmp(last->text.bytes, value->text, value->length) == 0))
            return false;
        dio_buffer_cut(&last->text, 0);
        dio_buffer_add(&last->text, value->text, value->length);
        return true;
    }
    uint64_t bits = value->kind == DIO_FIELD_UINT ? value->natural : (uint64_t)value->integer;
    if (value->kind == DIO_FIELD_FLOAT)
        memcpy(&bits, &value->real, sizeof bits);
    const bool changed = bits != last->bits;
    last->bits = bits;
    return changed;
}

static void note_changes(watched *item, const dio_subject *subject, dio_trace_frame *frame)
{
    const char *path = item->paths.bytes;
    memory *last = item->memories;
    /* Bounded by the count too, should a game lengthen a list of fields in place. */
    const memory *end = last + item->count;
    for (const dio_field *field = subject->fields; field->name; field++) {
        for (size_t part = 0; part <= dio_field_is_vector(field) && last < end; part++) {
            const dio_scalar scalar = dio_scalar_read(field, subject->data, part);
            if (remember(last++, &scalar.value) || !item->written)
                dio_scalar_format(dio_trace_frame_add(frame, DIO_DETAIL_SET, path), &scalar);
            path += strlen(path) + 1;
        }
    }
    item->written = true;
}

void dio_changes_collect(dio_changes *changes, dio_app *app, bool unnamed, dio_trace_frame *frame)
{
    const uint64_t random = dio_app_random(app)->state;
    if (random != changes->random || !changes->random_written)
        dio_buffer_add_hash(dio_trace_frame_add(frame, DIO_DETAIL_RANDOM, ""), random);
    changes->random = random;
    changes->random_written = true;

    changes->seen_count = 0;
    dio_app_visit_named(app, see, changes);
    if (unnamed)
        dio_app_visit_objects(app, see_unnamed, changes);
    if (!cast_is_unchanged(changes))
        recast(changes, frame);
    for (size_t index = 0; index < changes->count; index++)
        note_changes(&changes->list[index], &changes->seen[index], frame);
}
