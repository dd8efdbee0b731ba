#include "headless/explore/tracker.h"

#include "headless/explore/edges.h"
#include "headless/explore/filing.h"
#include "headless/explore/roles.h"
#include "replay/support/heap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { INPUT_COST = 6, QUIET_STEPS = 3, LEAST_INTERVAL = 3 };

uint32_t dio_play_cost(const dio_step *before, const dio_step *step)
{
    return 1 + INPUT_COST * dio_step_changes(before, step);
}

void dio_tracker_free(dio_tracker *tracker)
{
    free(tracker->values);
    free(tracker->present.items);
    free(tracker->changed.items);
}

void dio_tracker_begin(dio_tracker *tracker, const dio_pick *pick)
{
    /* By two, so that nothing seems to have been in the layout before the first. */
    tracker->layout += 2;
    tracker->picked = pick->region;
    tracker->visit = (dio_visit){.place = pick->place, .cost = pick->cost};
    tracker->last = dio_tree_last_step(&tracker->knowledge->tree, pick->place);
    tracker->has_looked = tracker->has_stepped = tracker->is_at_rest = tracker->has_moved = false;
    tracker->finals = (dio_finals){pick->place.node ? DIO_TIERS - 1 : 0, 0};
    tracker->idle_steps = 0;
    tracker->changed.count = 0;
}

/* Tells a variable of the steps for which it has been there. */
static void count_presence(dio_tracker *self, dio_variable_id id)
{
    dio_step_counts *present = &self->knowledge->variables.items[id].present;
    dio_step_counts *counted = &self->values[id].counted;
    present->all += self->counts.all - counted->all;
    present->quiet += self->counts.quiet - counted->quiet;
    present->changing += self->counts.changing - counted->changing;
    *counted = self->counts;
}

static void end_layout(dio_tracker *self)
{
    for (size_t index = 0; index < self->present.count; index++)
        count_presence(self, self->present.items[index]);
    self->present.count = 0;
    self->layout++;
}

void dio_tracker_end(dio_tracker *tracker)
{
    end_layout(tracker);
    memset(tracker->states, 0, sizeof tracker->states);
    dio_tree_prune(&tracker->knowledge->tree, tracker->visit.place);
}

static bool same_value(double one, double other)
{
    return one == other || (isnan(one) && isnan(other));
}

static void set_value(dio_tracker *self, dio_variable_id id, double value, bool in_layout)
{
    dio_variable *variable = &self->knowledge->variables.items[id];
    self->values =
        dio_heap_reserve(self->values, &self->value_capacity, id + 1U, sizeof *self->values);
    while (self->value_count <= id)
        self->values[self->value_count++] = (dio_tracked_value){0};
    dio_tracked_value *own = &self->values[id];
    const bool was_there = own->layout + in_layout == self->layout;
    if (own->layout != self->layout) {
        own->layout = self->layout;
        own->counted = self->counts;
        dio_id_list_add(&self->present, id);
    }
    const bool is_event = variable->description.kind == DIO_VARIABLE_ELEMENT;
    if (is_event ? in_layout : was_there && same_value(own->value, value))
        return;
    dio_variable_add_value(variable, value);
    own->changes = was_there ? own->changes : 0;
    own->older = was_there ? own->old : (double)NAN;
    own->old = was_there ? own->value : variable->first;
    own->value = value;
    own->region = 0;
    /* What comes back with another value, as a level's number may, has changed too. */
    const bool is_first_change = variable->drift.changes == 0 && variable->varied &&
                                 variable->description.source != DIO_SOURCE_UNNAMED &&
                                 variable->description.kind != DIO_VARIABLE_COUNT;
    if (was_there || is_first_change)
        own->changed = self->step_number + 1;
    if (self->has_looked || is_first_change)
        dio_id_list_add(&self->changed, id);
}

uint64_t dio_tracker_stack(const dio_tracker *tracker)
{
    const dio_variables *variables = &tracker->knowledge->variables;
    if (variables->is_guided || !dio_tracker_has(tracker, variables->stack))
        return 1;
    return UINT64_C(1) << (uint64_t)tracker->values[variables->stack].value % 64;
}

static dio_symbol_id find_only_input(const dio_step *step)
{
    dio_symbol_id only = step->tap;
    for (size_t slot = 0; slot < DIO_MOST_HELD; slot++) {
        if (only && step->held[slot])
            return 0;
        only = only ? only : step->held[slot];
    }
    return only;
}

static bool has_just_changed(const dio_tracker *self, dio_variable_id id)
{
    return dio_tracker_has(self, id) && self->values[id].changed == self->step_number;
}

/* A clock keeps time by the frames, or by the turns. */
static void time_change(const dio_tracker *self, dio_tracked_value *own, dio_change *change)
{
    const dio_step_counts interval = {.all = self->counts.all - own->changed_at.all,
                                      .changing = self->counts.changing - own->changed_at.changing};
    change->has_interval = ++own->changes >= 3;
    change->is_even =
        change->has_interval && interval.all >= LEAST_INTERVAL &&
        (interval.all == own->interval.all ||
         (interval.changing >= LEAST_INTERVAL && interval.changing == own->interval.changing));
    own->interval = interval;
    own->changed_at = self->counts;
}

static void add_changes(dio_tracker *self, const dio_step *step, bool hash_changed)
{
    dio_knowledge *knowledge = self->knowledge;
    dio_variables *variables = &knowledge->variables;
    const dio_symbol_id input = find_only_input(step);
    dio_change change = {
        .is_held = dio_step_holds_any(step),
        .is_quiet = self->idle_steps >= QUIET_STEPS,
        .slot = dio_effects_slot(&knowledge->effects, input, hash_changed),
        .stack = has_just_changed(self, variables->stack) ? 0 : dio_tracker_stack(self)};
    for (size_t index = 0; index < self->changed.count; index++) {
        const dio_variable_id id = self->changed.items[index];
        dio_tracked_value *own = &self->values[id];
        const dio_variable *variable = &variables->items[id];
        const bool goes_with_scene =
            variable->count || variable->description.kind == DIO_VARIABLE_COUNT;
        /* When objects without names come or go, the nth of them is another. */
        if (!has_just_changed(self, id) || (goes_with_scene && change.stack == 0) ||
            (variable->count && has_just_changed(self, variable->count)))
            continue;
        count_presence(self, id);
        time_change(self, own, &change);
        change.slot_before = own->slot;
        own->slot = change.slot;
        change.from = own->old;
        change.to = own->value;
        change.returns = own->older == own->value;
        dio_variables_add_change(variables, &variables->items[id], &change);
    }
}

static void take_step(dio_tracker *self, const dio_step *step, bool changing)
{
    self->visit.cost += dio_play_cost(&self->last, step);
    self->visit.place =
        dio_tree_add(&self->knowledge->tree, self->visit.place, step, !self->has_stepped);
    self->has_stepped = true;
    self->finds.inputs += (int32_t)dio_step_changes(&self->last, step);
    self->idle_steps = step->tap || dio_step_holds_any(step) ? 0 : self->idle_steps + 1;
    self->counts.all++;
    self->counts.quiet += self->idle_steps >= QUIET_STEPS;
    self->counts.changing += changing;
    self->last = *step;
}

/* Files the state, and notes what the step has done to the player's place and to the stage. */
static void file_state(dio_tracker *self, const dio_step *step, dio_tap_result *result)
{
    const dio_effects *effects = &self->knowledge->effects;
    const int32_t moves = self->finds.moves;
    const uint64_t stage = self->stage;
    dio_file_state(self);
    const int32_t slot = step ? effects->items[step->tap].slot : -1;
    const dio_slot_set tapped = slot >= 0 ? 1U << slot : 0;
    result->changed_stage = step && self->stage != stage;
    result->is_first_in_stage = tapped & ~self->tapped;
    self->tapped = !step || result->changed_stage ? 0 : self->tapped | tapped;
    result->follows_move = self->has_moved;
    result->moved = self->finds.moves > moves;
    self->has_moved = result->moved && tapped && step->frames == effects->tap_frames;
    /* A coordinate is no part of the hash until inputs for both of its ways are known. */
    result->changed |= result->moved;
}

/* Without a step, this is the look at the state from which the rollout begins. */
static void end_step(dio_tracker *self, const dio_step *step, dio_observation record)
{
    dio_knowledge *knowledge = self->knowledge;
    self->step_number++;
    self->visit.objects = (uint32_t)(record.key >> DIO_KEY_SPARE_BITS);
    if (step)
        take_step(self, step, (record.key & DIO_KEY_SPARE) == DIO_RECORD_STEP);
    dio_tap_result result = {.was_at_rest = self->is_at_rest,
                             .is_quiet = self->idle_steps >= QUIET_STEPS,
                             .changed = step && record.number != self->hash};
    add_changes(self, step ? step : &(dio_step){0}, result.changed);
    if (knowledge->variables.stale)
        dio_roles_assign(&knowledge->variables);
    file_state(self, step, &result);
    dio_edges_add_step(self, record.number, &result);
    result.changed_scenes = has_just_changed(self, knowledge->variables.stack);
    if (step && !dio_step_holds_any(step))
        dio_effects_add(&knowledge->effects, step->tap, &result);
    self->is_at_rest = step && !result.changed && !dio_step_holds_any(step);
    self->hash = record.number;
    self->changed.count = 0;
    self->has_looked = true;
    self->was_reset = false;
}

size_t dio_tracker_read(dio_tracker *tracker, const dio_buffer *records, const dio_steps *steps)
{
    dio_variables *variables = &tracker->knowledge->variables;
    size_t taken = 0;
    tracker->finds = (dio_finds){0};
    for (size_t at = 0; at < records->length;) {
        dio_observation record;
        memcpy(&record, records->bytes + at, sizeof record);
        at += sizeof record;
        const uint64_t key = record.key & ~(uint64_t)DIO_KEY_SPARE;
        const dio_record_kind kind = (dio_record_kind)(record.key & DIO_KEY_SPARE);
        if (kind == DIO_RECORD_CHANGE || kind == DIO_RECORD_VALUE || kind == DIO_RECORD_REPLACED) {
            const dio_variable_id id = dio_key_map_find(&variables->by_key, key);
            if (kind != DIO_RECORD_VALUE && tracker->has_looked)
                dio_edges_add_change(tracker, id, record, find_only_input(&steps->items[taken]));
            if (id && kind != DIO_RECORD_REPLACED)
                set_value(tracker, id, record.value, kind == DIO_RECORD_VALUE);
        } else if (kind == DIO_RECORD_RESET) {
            end_layout(tracker);
            tracker->was_reset = true;
        } else if (kind == DIO_RECORD_DESCRIPTION) {
            const size_t size = (size_t)record.number * sizeof record;
            dio_variables_describe(variables, key, records->bytes + at, size);
            at += size;
        } else {
            end_step(tracker, tracker->has_looked ? &steps->items[taken++] : NULL, record);
        }
    }
    return taken;
}
