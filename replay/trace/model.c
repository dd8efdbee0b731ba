#include "replay/trace/model.h"

#include "replay/support/heap.h"
#include "replay/text/number.h"

#include <stdlib.h>
#include <string.h>

/* No game gives an entity more components, and a damaged trace must not make the lists long. */
enum { MOST_PARTS = 4096 };

static size_t push(dio_pending *queue, void *item)
{
    if (queue->count == queue->capacity)
        queue->items =
            dio_heap_reserve(queue->items, &queue->capacity, queue->count + 1, sizeof(void *));
    queue->items[queue->count++] = item;
    return queue->count;
}

void dio_owner_queue(dio_owner *owner)
{
    if (owner && !owner->queued)
        owner->queued = push(&owner->model->unsettled, owner);
}

void dio_slot_queue(dio_slot *slot)
{
    if (!slot->queued)
        slot->queued = push(&slot->part->owner->model->changed, slot);
}

void dio_model_settle(dio_model *model)
{
    for (size_t index = 0; index < model->unsettled.count; index++)
        if (model->unsettled.items[index])
            ((dio_owner *)model->unsettled.items[index])->queued = 0;
    for (size_t index = 0; index < model->changed.count; index++)
        if (model->changed.items[index])
            ((dio_slot *)model->changed.items[index])->queued = 0;
    model->declared.count = model->unsettled.count = model->changed.count = 0;
}

size_t dio_model_size(const dio_model *model)
{
    return model->types.count + model->owners.count + model->slots.count;
}

static void *find(const dio_table *table, const char *name)
{
    const dio_entry *entry = dio_table_find(table, name);
    return entry ? entry->data : NULL;
}

dio_model_type *dio_model_find_type(const dio_model *model, const char *name)
{
    return find(&model->types, name);
}

dio_owner *dio_model_find_owner(const dio_model *model, const char *label)
{
    return find(&model->owners, label);
}

static const char *join(dio_model *model, const char *start, const char *rest)
{
    dio_buffer_cut(&model->scratch, 0);
    dio_buffer_add_text(&model->scratch, start);
    dio_buffer_add_text(&model->scratch, rest);
    return dio_buffer_text(&model->scratch);
}

dio_slot *dio_part_find_slot(const dio_part *part, const char *field)
{
    dio_model *model = part->owner->model;
    dio_slot *slot = find(&model->slots, join(model, dio_buffer_text(&part->prefix), field));
    return slot && slot->part == part ? slot : NULL;
}

static dio_model_type *enter_type(dio_model *model, const char *name)
{
    dio_entry *entry = dio_table_enter(&model->types, name);
    if (!entry->data) {
        entry->data = dio_heap_new(1, sizeof(dio_model_type));
        ((dio_model_type *)entry->data)->name = entry->name;
    }
    return entry->data;
}

static void declare(dio_model *model, const char *name, const char *tid, dio_mark mark)
{
    dio_model_type *type = enter_type(model, name);
    if (!type->tid)
        push(&model->declared, type);
    else if (type->tid[0] || !tid[0])
        return;
    dio_buffer *text = &dio_table_find(&model->types, name)->text;
    dio_buffer_add_text(text, tid);
    type->tid = dio_buffer_text(text);
    type->mark = mark;
}

/* "foe:12" is called by the type foe, and so is "foe:*". */
static void read_label(dio_owner *owner)
{
    dio_model *model = owner->model;
    const char *colon = strrchr(owner->label, ':');
    if (!colon || (owner->mark != DIO_MARK_SUMMARY &&
                   !dio_parse_integer(colon + 1, 0, INT64_MAX, &owner->sid)))
        return;
    dio_buffer_cut(&model->scratch, 0);
    dio_buffer_add(&model->scratch, owner->label, (size_t)(colon - owner->label));
    owner->type = enter_type(model, dio_buffer_text(&model->scratch));
}

static dio_owner *enter_owner(dio_model *model, const char *label, dio_mark mark)
{
    dio_entry *entry = dio_table_enter(&model->owners, label);
    if (entry->data)
        return entry->data;
    dio_owner *owner = entry->data = dio_heap_new(1, sizeof *owner);
    *owner =
        (dio_owner){.label = entry->name, .model = model, .mark = mark, .born_in = model->frame};
    owner->left_out = dio_ignore_matches(model->ignore, label);
    if (mark == DIO_MARK_UNNAMED || mark == DIO_MARK_SUMMARY || mark == DIO_MARK_COSMETIC)
        read_label(owner);
    return owner;
}

static dio_part **find_part(dio_owner *owner, const dio_model_type *type)
{
    dio_part **link = &owner->parts;
    for (size_t count = 0; *link && (*link)->type != type && count < MOST_PARTS; count++)
        link = &(*link)->next;
    return link;
}

static dio_part *add_part(dio_model *model, const char *label, dio_mark mark, const char *type_name)
{
    dio_owner *owner = enter_owner(model, label, mark);
    dio_model_type *type = type_name[0] ? enter_type(model, type_name) : NULL;
    /* A type whose line has been lost can still be matched by its name. */
    if (type && mark != DIO_MARK_COSMETIC)
        declare(model, type_name, "", DIO_MARK_NONE);
    dio_part **link = find_part(owner, type);
    if (*link)
        return NULL;
    dio_part *part = *link = dio_heap_new(1, sizeof *part);
    *part = (dio_part){.owner = owner, .type = type, .mark = mark, .end = &part->first};
    dio_buffer_add_text(&part->prefix, label);
    if (type && (mark == DIO_MARK_ENTITY || (mark == DIO_MARK_UNNAMED && type != owner->type))) {
        dio_buffer_add_char(&part->prefix, '.');
        dio_buffer_add_text(&part->prefix, type_name);
    }
    /* With the dot, "player.*" covers the part itself as well as its values. */
    part->ignored =
        model->ignore->count > 0 &&
        dio_ignore_matches(model->ignore, join(model, dio_buffer_text(&part->prefix), "."));
    if (type && mark == DIO_MARK_COSMETIC)
        type->has_cosmetic = true;
    else if (type && mark == DIO_MARK_SUMMARY)
        type->summary = part;
    else if (type)
        type->part_count++;
    dio_owner_queue(owner);
    return part;
}

static void free_part(dio_model *model, dio_part *part)
{
    for (dio_slot *slot = part->first, *next = NULL; slot; slot = next) {
        next = slot->next;
        if (slot->twin)
            slot->twin->twin = NULL;
        if (slot->queued)
            model->changed.items[slot->queued - 1] = NULL;
        dio_table_remove(&model->slots, slot->entry->name);
        free(slot);
    }
    if (part->twin)
        part->twin->twin = NULL;
    if (part->type && part->type->summary == part)
        part->type->summary = NULL;
    if (part->type && part->mark != DIO_MARK_COSMETIC && part->mark != DIO_MARK_SUMMARY)
        part->type->part_count--;
    dio_buffer_free(&part->prefix);
    free(part);
}

static void drop_part(dio_model *model, const char *label, const char *type_name)
{
    dio_owner *owner = dio_model_find_owner(model, label);
    dio_part **link = owner ? find_part(owner, dio_model_find_type(model, type_name)) : NULL;
    if (!link || !*link)
        return;
    dio_part *part = *link;
    *link = part->next;
    free_part(model, part);
    dio_owner_queue(owner->twin);
    if (owner->parts)
        return;
    if (owner->twin)
        owner->twin->twin = NULL;
    if (owner->queued)
        model->unsettled.items[owner->queued - 1] = NULL;
    dio_table_remove(&model->owners, label);
    free(owner);
}

static dio_slot *add_slot(dio_model *model, dio_part *part, const char *path)
{
    dio_entry *entry = dio_table_enter(&model->slots, path);
    const bool within = strncmp(path, dio_buffer_text(&part->prefix), part->prefix.length) == 0;
    dio_slot *slot = entry->data = *part->end = dio_heap_new(1, sizeof *slot);
    *slot = (dio_slot){
        .entry = entry, .field = entry->name + (within ? part->prefix.length : 0), .part = part};
    part->end = &slot->next;
    /* As in a script, a pattern may leave out the component's type. */
    slot->ignored =
        model->ignore->count > 0 &&
        (dio_ignore_matches(model->ignore, path) ||
         dio_ignore_matches(model->ignore, join(model, part->owner->label, slot->field)));
    return slot;
}

/* A path that is new belongs to the part whose "new" line is above it. */
static void set(dio_model *model, dio_part *newest, const char *path, const char *value)
{
    dio_slot *slot = find(&model->slots, path);
    if (!slot && !newest)
        return;
    slot = slot ? slot : add_slot(model, newest, path);
    dio_buffer_cut(&slot->entry->text, 0);
    dio_buffer_add_text(&slot->entry->text, value);
    dio_slot_queue(slot);
}

void dio_model_add(dio_model *model, const dio_trace_frame *frame)
{
    dio_part *newest = NULL;
    model->frame = frame->number;
    for (size_t index = 0; index < frame->count; index++) {
        const dio_detail *detail = &frame->details[index];
        const char *name = dio_detail_name(frame, detail);
        const char *value = dio_detail_value(frame, detail);
        if (detail->kind == DIO_DETAIL_SET) {
            set(model, newest, name, value);
        } else if (detail->kind == DIO_DETAIL_NEW) {
            newest = add_part(model, name, detail->mark, value);
        } else if (detail->kind == DIO_DETAIL_DROP) {
            newest = NULL;
            drop_part(model, name, value);
        } else if (detail->kind == DIO_DETAIL_TYPE) {
            declare(model, name, value, detail->mark);
        }
    }
}

static void free_owner(void *data)
{
    dio_owner *owner = data;
    for (dio_part *part = owner->parts, *next = NULL; part; part = next) {
        next = part->next;
        dio_buffer_free(&part->prefix);
        free(part);
    }
    free(owner);
}

void dio_model_free(dio_model *model)
{
    dio_table_free_with(&model->slots, free);
    dio_table_free_with(&model->owners, free_owner);
    dio_table_free_with(&model->types, free);
    free(model->declared.items);
    free(model->unsettled.items);
    free(model->changed.items);
    dio_buffer_free(&model->scratch);
}
