#include "replay/trace/match.h"

#include "replay/support/heap.h"
#include "replay/text/paths.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NOTES = 12, MOST_KNOWN = 4096, MOST_TRIED = 4096 };

typedef struct matcher {
    dio_model *models;
    const dio_history *history;
    dio_notes *notes;
} matcher;

static size_t side_of(const matcher *self, const dio_owner *owner)
{
    return (size_t)(owner->model - self->models);
}

static dio_model *opposite(const matcher *self, const dio_owner *owner)
{
    return &self->models[DIO_FOUND - side_of(self, owner)];
}

/* Adds "WHAT RELATION SIDE". All the elements of an array are one thing. */
static void note(const matcher *self, const char *subject, const char *field, const char *relation,
                 size_t side)
{
    dio_notes *notes = self->notes;
    const char *name = self->history->sides[side].name;
    const size_t length = strcspn(field, "[");
    dio_problem text;
    dio_problem_set(&text, "%.200s%.*s%s %s %s", subject, (int)(length < 200 ? length : 200), field,
                    field[length] ? "[...]" : "", relation, name ? name : "this run");
    if (notes->known.count == MOST_KNOWN || dio_table_enter(&notes->known, text.text)->number++ > 0)
        return;
    if (notes->known.count <= MOST_NOTES)
        dio_buffer_printf(&notes->text, "%s%s", notes->text.length > 0 ? "; " : "", text.text);
    else if (notes->known.count == MOST_NOTES + 1)
        dio_buffer_add_text(&notes->text, "; and more");
}

static bool is_cosmetic(const dio_model_type *type)
{
    return type && type->mark == DIO_MARK_COSMETIC;
}

static void pair_types(dio_model_type *one, dio_model_type *other)
{
    one->twin = other;
    other->twin = one;
}

/* A type that has been renamed comes into both traces in the same frame. */
static void match_by_tid(const matcher *self, dio_model_type *type)
{
    const dio_pending *others = &self->models[DIO_FOUND].declared;
    for (size_t index = 0; index < others->count && index < MOST_KNOWN && !type->twin; index++) {
        dio_model_type *other = others->items[index];
        if (other->twin || !type->tid[0] || strcmp(other->tid, type->tid) != 0 ||
            is_cosmetic(other) != is_cosmetic(type))
            continue;
        pair_types(type, other);
        dio_problem relation;
        dio_problem_set(&relation, "is called %.200s in", other->name);
        if (!is_cosmetic(type))
            note(self, type->name, "", relation.text, DIO_FOUND);
    }
}

static void match_types(const matcher *self)
{
    for (size_t side = 0; side < DIO_SIDES; side++) {
        const dio_pending *declared = &self->models[side].declared;
        for (size_t index = 0; index < declared->count; index++) {
            dio_model_type *type = declared->items[index];
            dio_model_type *other =
                dio_model_find_type(&self->models[DIO_FOUND - side], type->name);
            if (type->twin || !other || !other->tid || other->twin)
                continue;
            pair_types(type, other);
            if (is_cosmetic(type) != is_cosmetic(other))
                note(self, type->name, "", "is cosmetic only in",
                     is_cosmetic(type) ? side : DIO_FOUND - side);
        }
    }
    const dio_pending *declared = &self->models[DIO_EXPECTED].declared;
    for (size_t index = 0; index < declared->count; index++)
        match_by_tid(self, declared->items[index]);
}

bool dio_part_counts(const dio_part *part)
{
    const dio_model_type *type = part->type;
    if (part->ignored || part->owner->left_out || part->mark == DIO_MARK_COSMETIC)
        return false;
    return !type || (type->twin ? !is_cosmetic(type->twin) : type->mark != DIO_MARK_FIELDLESS);
}

static const char *sids_of(const dio_model_type *type)
{
    const dio_slot *count = type && type->summary ? type->summary->first : NULL;
    return count ? strchr(dio_buffer_text(&count->entry->text), '/') : NULL;
}

bool dio_summaries_share_sids(const dio_model_type *type)
{
    const char *one = sids_of(type);
    const char *other = one ? sids_of(type->twin) : NULL;
    return other && strcmp(one, other) == 0;
}

static bool is_single(const dio_owner *owner)
{
    if (!owner || owner->twin)
        return false;
    for (const dio_part *part = owner->parts; part; part = part->next)
        if (dio_part_counts(part))
            return true;
    return false;
}

static void pair_owners(dio_owner *one, dio_owner *other)
{
    one->twin = other;
    other->twin = one;
    dio_owner_queue(one);
    dio_owner_queue(other);
}

static bool is_all_cosmetic(const dio_owner *owner)
{
    for (const dio_part *part = owner->parts; part; part = part->next)
        if (part->mark != DIO_MARK_COSMETIC)
            return false;
    return true;
}

const dio_model_type *dio_owner_decoration(const dio_owner *owner)
{
    for (const dio_part *part = owner->parts; part; part = part->next)
        if (owner->mark == DIO_MARK_UNNAMED && is_cosmetic(part->type))
            return part->type;
    return NULL;
}

/*
 * For an owner that has no twin. It may be of a new, cosmetic kind; or its layer may have been made
 * cosmetic, though where both traces have such objects the same SID may well be another's.
 */
static bool leave_out_if_cosmetic(const matcher *self, dio_owner *owner)
{
    const dio_model_type *decoration = dio_owner_decoration(owner);
    const dio_owner *other = dio_model_find_owner(opposite(self, owner), owner->label);
    if (decoration && !decoration->twin && owner->born_in == owner->model->frame)
        note(self, decoration->name, "", "has entities that are only in", side_of(self, owner));
    else if (other && is_all_cosmetic(other) && !(owner->type && owner->type->has_cosmetic))
        note(self, owner->type ? owner->type->name : owner->label, "",
             owner->type ? "has objects that are cosmetic only in" : "is cosmetic only in",
             side_of(self, other));
    else
        return false;
    return owner->left_out = true;
}

/* A name, a summary, and a member of a summarized type are each known by their label. */
static dio_owner *find_by_label(const matcher *self, const dio_owner *owner)
{
    const dio_model *others = opposite(self, owner);
    const dio_model_type *twin = owner->type ? owner->type->twin : NULL;
    if (owner->mark == DIO_MARK_SUMMARY)
        return twin && twin->summary ? twin->summary->owner : NULL;
    if (owner->mark != DIO_MARK_UNNAMED)
        return dio_model_find_owner(others, owner->label);
    if (!twin || !dio_summaries_share_sids(owner->type))
        return NULL;
    dio_buffer label = {0};
    dio_buffer_printf(&label, "%s:%lld", twin->name, (long long)owner->sid);
    dio_owner *found = dio_model_find_owner(others, label.bytes);
    dio_buffer_free(&label);
    return found;
}

typedef struct newcomers {
    dio_owner **owners;
    size_t count;
} newcomers;

/* The same in both traces, for types that are twins. */
static const char *common_name(const dio_owner *owner)
{
    const dio_model_type *type = owner->type;
    if (!type)
        return "";
    return type->twin && strcmp(type->twin->name, type->name) < 0 ? type->twin->name : type->name;
}

static int by_type_and_sid(const void *first, const void *second)
{
    const dio_owner *one = *(dio_owner *const *)first;
    const dio_owner *other = *(dio_owner *const *)second;
    const int order = strcmp(common_name(one), common_name(other));
    if (order != 0 || one->sid == other->sid)
        return order != 0 ? order : strcmp(one->label, other->label);
    return one->sid < other->sid ? -1 : 1;
}

/* Pairs what it can by label, and returns those that must be paired in some other way. */
static newcomers match_labels(const matcher *self, const dio_model *model)
{
    const size_t count = model->unsettled.count;
    newcomers rest = {.owners = dio_heap_new(count, sizeof(dio_owner *))};
    for (size_t index = 0; index < count; index++) {
        dio_owner *owner = model->unsettled.items[index];
        if (owner && owner->type && is_cosmetic(owner->type->twin))
            owner->left_out = true;
        if (!is_single(owner))
            continue;
        dio_owner *other = find_by_label(self, owner);
        const bool loose =
            owner->mark == DIO_MARK_SINGLETON ||
            (owner->mark == DIO_MARK_UNNAMED && !dio_summaries_share_sids(owner->type));
        if (other && !other->twin && !is_all_cosmetic(other))
            pair_owners(owner, other);
        else if (loose && owner->born_in == model->frame)
            rest.owners[rest.count++] = owner;
    }
    qsort(rest.owners, rest.count, sizeof(dio_owner *), by_type_and_sid);
    return rest;
}

/* Takes those of one type from the start of a list. */
static newcomers take_group(newcomers *list, const char *name)
{
    newcomers group = {.owners = list->owners};
    while (group.count < list->count && strcmp(common_name(list->owners[group.count]), name) == 0)
        group.count++;
    *list = (newcomers){list->owners + group.count, list->count - group.count};
    return group;
}

static bool are_of_twin_types(const dio_owner *one, const dio_owner *other)
{
    return one->type && other->type && one->type->twin == other->type;
}

static size_t count_single(const newcomers *group)
{
    size_t count = 0;
    for (size_t index = 0; index < group->count; index++)
        count += is_single(group->owners[index]);
    return count;
}

/* Whether the larger group has each SID of the smaller, as when some went as soon as they came. */
static bool match_sids(const newcomers *smaller, const newcomers *larger, bool pair)
{
    for (size_t index = 0, at = 0; index < smaller->count; index++) {
        dio_owner *one = smaller->owners[index];
        if (!is_single(one))
            continue;
        while (at < larger->count && larger->owners[at]->sid < one->sid)
            at++;
        dio_owner *other = at < larger->count ? larger->owners[at] : NULL;
        if (!is_single(other) || other->sid != one->sid || !are_of_twin_types(one, other))
            return false;
        if (pair)
            pair_owners(one, other);
    }
    return true;
}

static void match_group(const matcher *self, const newcomers groups[DIO_SIDES], bool only_if_even)
{
    size_t counts[DIO_SIDES] = {count_single(&groups[0]), count_single(&groups[1])};
    const size_t more = counts[1] > counts[0];
    for (size_t index = 0; index < groups[more].count && counts[0] != counts[1]; index++) {
        dio_owner *owner = groups[more].owners[index];
        counts[more] -= is_single(owner) && leave_out_if_cosmetic(self, owner);
    }
    if (only_if_even && counts[0] != counts[1]) {
        if (match_sids(&groups[1 - more], &groups[more], false))
            match_sids(&groups[1 - more], &groups[more], true);
        return;
    }
    for (size_t index = 0, at = 0; index < groups[0].count; index++) {
        dio_owner *one = groups[0].owners[index];
        while (at < groups[1].count && !is_single(groups[1].owners[at]))
            at++;
        if (at < groups[1].count && is_single(one) && are_of_twin_types(one, groups[1].owners[at]))
            pair_owners(one, groups[1].owners[at]);
    }
}

/* Cosmetic objects can shift SIDs, so those of one type that come in one frame pair in order. */
static void match_in_order(const matcher *self, const newcomers lists[DIO_SIDES], bool only_if_even)
{
    for (newcomers rest[DIO_SIDES] = {lists[0], lists[1]};
         rest[0].count > 0 && rest[1].count > 0;) {
        const char *one = common_name(rest[0].owners[0]);
        const char *other = common_name(rest[1].owners[0]);
        const char *name = strcmp(one, other) < 0 ? one : other;
        const newcomers groups[DIO_SIDES] = {take_group(&rest[0], name),
                                             take_group(&rest[1], name)};
        match_group(self, groups, only_if_even);
    }
}

static dio_part *find_twin(const dio_part *part, const dio_owner *other)
{
    dio_part *found = part->type && !part->type->twin ? NULL : other->parts;
    while (found && found->type != (part->type ? part->type->twin : NULL))
        found = found->next;
    return found && found->mark != DIO_MARK_COSMETIC ? found : NULL;
}

static bool has_all_of(const dio_owner *owner, const dio_owner *other)
{
    for (const dio_part *part = other->parts; part; part = part->next)
        if (dio_part_counts(part) && !find_twin(part, owner))
            return false;
    return true;
}

/* For a singleton whose key has been renamed, and an entity whose components have been reordered.
 */
static void match_by_parts(const newcomers lists[DIO_SIDES])
{
    size_t first = 0;
    for (size_t index = 0; index < lists[0].count; index++) {
        dio_owner *one = lists[0].owners[index];
        while (first < lists[1].count && !is_single(lists[1].owners[first]))
            first++;
        for (size_t at = first, tried = 0;
             is_single(one) && at < lists[1].count && tried < MOST_TRIED; at++, tried++) {
            dio_owner *other = lists[1].owners[at];
            if (is_single(other) && one->mark == other->mark && has_all_of(one, other) &&
                has_all_of(other, one))
                pair_owners(one, other);
        }
        if (is_single(one))
            return;
    }
}

static void match_slots(const matcher *self, const dio_part *part)
{
    dio_slot *next = part->twin->first;
    for (dio_slot *slot = part->first; slot; slot = slot->next) {
        dio_slot *other = slot->twin;
        if (!other)
            other = next && strcmp(next->field, slot->field) == 0
                        ? next
                        : dio_part_find_slot(part->twin, slot->field);
        if (other && !other->twin) {
            slot->twin = other;
            other->twin = slot;
            dio_slot_queue(slot);
        } else if (!other && !slot->ignored) {
            note(self,
                 part->type ? part->type->name : dio_path_without_incoming(part->owner->label),
                 slot->field, "is only in", side_of(self, part->owner));
        }
        next = other ? other->next : next;
    }
}

static void match_parts(const matcher *self, dio_owner *owner)
{
    dio_owner *namesake =
        is_single(owner) ? dio_model_find_owner(opposite(self, owner), owner->label) : NULL;
    if (is_single(namesake) && namesake->born_in == owner->born_in && namesake->queued)
        pair_owners(owner, namesake);
    if (is_single(owner))
        leave_out_if_cosmetic(self, owner);
    for (dio_part *part = owner->parts; part; part = part->next) {
        if (part->type && part->type->mark == DIO_MARK_FIELDLESS && !part->type->twin)
            note(self, part->type->name, "", "has no fields, and is only in", side_of(self, owner));
        dio_part *other = owner->twin && !part->twin && dio_part_counts(part)
                              ? find_twin(part, owner->twin)
                              : NULL;
        if (!other || other->twin)
            continue;
        part->twin = other;
        other->twin = part;
        match_slots(self, part);
        match_slots(self, other);
    }
}

void dio_match_models(dio_model models[DIO_SIDES], const dio_history *history, dio_notes *notes)
{
    const matcher self = {models, history, notes};
    match_types(&self);
    if (models[DIO_EXPECTED].unsettled.count + models[DIO_FOUND].unsettled.count == 0)
        return;
    newcomers lists[DIO_SIDES];
    for (size_t side = 0; side < DIO_SIDES; side++)
        lists[side] = match_labels(&self, &models[side]);
    match_in_order(&self, lists, true);
    match_by_parts(lists);
    match_in_order(&self, lists, false);
    for (size_t side = 0; side < DIO_SIDES; side++) {
        free(lists[side].owners);
        for (size_t index = 0; index < models[side].unsettled.count; index++)
            if (models[side].unsettled.items[index])
                match_parts(&self, models[side].unsettled.items[index]);
    }
}
