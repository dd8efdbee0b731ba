#include "replay/trace/types.h"

#include "replay/support/heap.h"
#include "replay/text/number.h"

#include <stdlib.h>

void dio_traced_types_free(dio_traced_types *types)
{
    while (types->first) {
        dio_traced_type *one = types->first;
        types->first = one->next;
        dio_summary_free(one->summary, NULL);
        free(one->visited);
        free(one);
    }
    dio_table_free(&types->names);
}

static const char *choose_name(dio_traced_types *types, const char *name)
{
    dio_entry *entry = dio_table_enter(&types->names, name);
    if (++entry->number == 1)
        return entry->name;
    dio_buffer other = {0};
    dio_buffer_printf(&other, "%s[%lld]", name, (long long)entry->number);
    entry = dio_table_enter(&types->names, other.bytes);
    dio_buffer_free(&other);
    return entry->name;
}

dio_traced_type *dio_traced_type_of(dio_traced_types *types, const dio_type *type)
{
    dio_traced_type **cached = &types->cached[(uint32_t)type->tid % DIO_TYPES_CACHED];
    if (*cached && (*cached)->type == type)
        return *cached;
    dio_traced_type **link = &types->first;
    while (*link && (*link)->type->tid < type->tid)
        link = &(*link)->next;
    if (!*link || (*link)->type != type) {
        dio_traced_type *added = dio_heap_new(1, sizeof *added);
        *added =
            (dio_traced_type){.type = type, .name = choose_name(types, type->name), .next = *link};
        *link = added;
    }
    return *cached = *link;
}

void dio_traced_type_declare(dio_traced_type *type, dio_trace_frame *frame)
{
    if (type->declared)
        return;
    type->declared = true;
    const dio_field *fields = type->type->fields;
    dio_buffer_add_integer(dio_trace_frame_add(frame, DIO_DETAIL_TYPE, type->name),
                           type->type->tid);
    if (type->type->cosmetic)
        frame->details[frame->count - 1].mark = DIO_MARK_COSMETIC;
    else if (!fields || !fields->name)
        frame->details[frame->count - 1].mark = DIO_MARK_FIELDLESS;
}

void dio_traced_type_visit(dio_traced_type *type, const dio_subject *subject)
{
    if (type->visited_count == type->visited_capacity)
        type->visited = dio_heap_reserve(type->visited, &type->visited_capacity,
                                         type->visited_count + 1, sizeof *type->visited);
    type->visited[type->visited_count++] = subject->data;
    type->apart += subject->name || subject->cosmetic;
}

bool dio_traced_type_is_listed(dio_traced_type *type, int64_t live)
{
    type->crowded = live - type->apart > (type->summary ? DIO_SUMMARY_ENDS : DIO_SUMMARY_BEGINS);
    return !type->crowded && live > type->apart;
}

void dio_traced_types_summarize(dio_traced_types *types, dio_app *app, dio_trace_frame *frame)
{
    for (dio_traced_type *one = types->first; one; one = one->next) {
        if (one->crowded) {
            dio_traced_type_declare(one, frame);
            one->summary = one->summary ? one->summary : dio_summary_new(one->type, one->name);
            dio_summary_note(one->summary, app, one->visited, one->visited_count, frame);
        } else {
            dio_summary_free(one->summary, frame);
            one->summary = NULL;
        }
        one->crowded = false;
        one->visited_count = 0;
        one->apart = 0;
    }
}
