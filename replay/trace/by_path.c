#include "replay/trace/by_path.h"

#include "replay/text/number.h"

#include <stdlib.h>
#include <string.h>

void dio_by_path_free(dio_by_path *self)
{
    for (size_t side = 0; side < DIO_SIDES; side++)
        dio_model_free(&self->models[side]);
    dio_table_free(&self->notes.known);
    dio_buffer_free(&self->notes.text);
}

static const char *value_of(const dio_slot *slot)
{
    return dio_buffer_text(&slot->entry->text);
}

static void add_total(dio_buffer *text, const dio_model_type *type)
{
    const dio_slot *count = type && type->summary ? type->summary->first : NULL;
    const uint64_t total =
        (uint64_t)(type ? type->part_count : 0) + (count ? strtoull(value_of(count), NULL, 10) : 0);
    dio_buffer_add_natural(text, total);
    dio_buffer_add_text(text, total == 1 ? " object" : " objects");
}

/* The number of a type's objects, where one side or both summarize them. */
static void add_totals(dio_findings *findings, size_t side, const dio_part *summary)
{
    dio_buffer totals[DIO_SIDES] = {{0}};
    add_total(&totals[side], summary->type);
    add_total(&totals[DIO_FOUND - side], summary->type ? summary->type->twin : NULL);
    dio_findings_add(findings, summary->owner->label, NULL, totals[DIO_EXPECTED].bytes,
                     totals[DIO_FOUND].bytes);
    dio_buffer_free(&totals[DIO_EXPECTED]);
    dio_buffer_free(&totals[DIO_FOUND]);
}

static void add_lone(dio_findings *findings, size_t side, const char *path, const char *what)
{
    dio_findings_add(findings, path, NULL, side == DIO_EXPECTED ? what : NULL,
                     side == DIO_FOUND ? what : NULL);
}

static void note_decoration(dio_by_path *self, const dio_owner *owner)
{
    self->decoration = self->decoration ? self->decoration : dio_owner_decoration(owner);
}

static void find_lone_parts(dio_by_path *self, dio_findings *findings, size_t side,
                            const dio_owner *owner)
{
    for (const dio_part *part = owner->parts; part; part = part->next) {
        if (part->twin || !dio_part_counts(part))
            continue;
        note_decoration(self, owner);
        const bool member = owner->mark == DIO_MARK_UNNAMED && owner->type && owner->type->summary;
        if (owner->mark == DIO_MARK_SUMMARY) {
            if (!dio_history_lists_alike(findings->history))
                self->uneven = owner->label;
            add_totals(findings, side, part);
        } else if (owner->twin || member) {
            const bool component = strcmp(dio_buffer_text(&part->prefix), owner->label) != 0 ||
                                   owner->mark == DIO_MARK_UNNAMED;
            add_lone(findings, side, dio_buffer_text(&part->prefix),
                     component || !part->type ? (part->type ? "a component" : "a scene")
                                              : part->type->name);
        } else {
            add_lone(findings, side, owner->label, part->type ? "an object" : "a scene");
            return;
        }
    }
}

static void find_lone(dio_by_path *self, dio_findings *findings, bool summaries)
{
    for (size_t side = 0; side < DIO_SIDES; side++) {
        const dio_pending *unsettled = &self->models[side].unsettled;
        for (size_t index = 0; index < unsettled->count; index++) {
            const dio_owner *owner = unsettled->items[index];
            if (owner && (owner->mark == DIO_MARK_SUMMARY) == summaries)
                find_lone_parts(self, findings, side, owner);
        }
    }
}

/* What follows the slash tells whose each value is, but only among objects of the same SIDs. */
static bool summaries_agree(const dio_slot *slot)
{
    const size_t length = strcspn(value_of(slot), "/") + 1;
    return strncmp(value_of(slot), value_of(slot->twin), length) == 0 &&
           !dio_summaries_share_sids(slot->part->type);
}

static void compare_slot(dio_by_path *self, dio_findings *findings, const dio_slot *expected)
{
    const dio_slot *found = expected->twin;
    self->has_compared = true;
    if (strcmp(value_of(expected), value_of(found)) == 0)
        return;
    note_decoration(self, found->part->owner);
    const bool summary = expected->part->mark == DIO_MARK_SUMMARY;
    if (summary && summaries_agree(expected))
        return;
    if (summary && !expected->field[0])
        add_totals(findings, DIO_FOUND, found->part);
    else
        dio_findings_add(findings, found->entry->name, expected->entry->name, value_of(expected),
                         value_of(found));
}

/* Only a value that one side has just set can have begun to differ. */
static void compare_slots(dio_by_path *self, dio_findings *findings, bool summaries)
{
    for (size_t side = 0; side < DIO_SIDES; side++) {
        const dio_pending *changed = &self->models[side].changed;
        for (size_t index = 0; index < changed->count; index++) {
            const dio_slot *slot = changed->items[index];
            if (!slot || !slot->twin || (side == DIO_FOUND && slot->twin->queued) ||
                slot->ignored || slot->twin->ignored ||
                (slot->part->mark == DIO_MARK_SUMMARY) != summaries)
                continue;
            compare_slot(self, findings, side == DIO_EXPECTED ? slot : slot->twin);
        }
    }
}

void dio_by_path_compare(dio_by_path *self, const dio_history *history, dio_findings *findings)
{
    for (size_t side = 0; side < DIO_SIDES; side++)
        dio_model_add(&self->models[side], history->sides[side].frame);
    dio_match_models(self->models, history, &self->notes);
    /* If only one side summarizes a type, all of the other's objects of it are without a twin. */
    find_lone(self, findings, true);
    if (findings->count == 0) {
        find_lone(self, findings, false);
        compare_slots(self, findings, false);
    }
    const size_t named = findings->count;
    compare_slots(self, findings, true);
    self->only_summaries = named == 0 && findings->count > 0;
    for (size_t side = 0; side < DIO_SIDES; side++)
        dio_model_settle(&self->models[side]);
}
