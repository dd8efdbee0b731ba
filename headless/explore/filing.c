#include "headless/explore/filing.h"

#include "headless/explore/roles.h"

#include <math.h>

/* A state that stays the same is filed again this often, so that waiting too can be gone on from.
 */
enum { REFILING_STEPS = 8 };

typedef struct filing {
    dio_tracker *tracker;
    dio_archive *archive;
    const dio_variables *variables;
    dio_variable_id position[2];
    dio_variable_id slow[DIO_MOST_TRACKED]; /* the tracked variables that are there */
    size_t slow_count;
    bool has_visited_pick;
} filing;

/* The most steered variable that moves in these scenes, and the best to go with it. */
static void choose_position(filing *self)
{
    const dio_variables *variables = self->variables;
    const uint64_t stack = dio_tracker_stack(self->tracker);
    double best = 0;
    for (size_t index = 0; index < variables->candidate_count; index++) {
        const dio_variable_id id = variables->candidates[index];
        const dio_variable_id first = self->position[0];
        double score = variables->items[id].steering;
        if (!dio_tracker_has(self->tracker, id) || !(variables->items[id].stacks & stack))
            continue;
        if (!first) {
            self->position[0] = score > 0 ? id : 0;
            continue;
        }
        if (dio_roles_are_neighbours(variables, first, id))
            score += 0.6 * variables->items[first].steering;
        if (score > best) {
            best = score;
            self->position[1] = id;
        }
    }
}

static uint64_t hash_position(const filing *self)
{
    uint64_t hash = 0;
    for (size_t index = 0; index < 2 && self->position[index]; index++) {
        const dio_variable_id id = self->position[index];
        const double bucket =
            floor(self->tracker->values[id].value / self->variables->items[id].bucket);
        hash += dio_key_join(id, (dio_observation){.value = bucket}.number);
    }
    return hash;
}

static bool has_jumped(const filing *self)
{
    for (size_t index = 0; index < 2 && self->position[index]; index++) {
        const dio_tracked_value *own = &self->tracker->values[self->position[index]];
        if (own->changed == self->tracker->step_number &&
            fabs(own->value - own->old) > 2 * self->variables->items[self->position[index]].bucket)
            return true;
    }
    return false;
}

static bool visit(filing *self, dio_region_id region)
{
    dio_tracker *tracker = self->tracker;
    const bool is_new = dio_archive_visit(self->archive, region, &tracker->visit);
    self->has_visited_pick |= region == tracker->picked;
    tracker->finds.cells += is_new;
    tracker->finds.picked += is_new && region == tracker->picked;
    return is_new;
}

static dio_region_id region_of(filing *self, dio_variable_id id)
{
    dio_tracked_value *own = &self->tracker->values[id];
    if (own->region)
        return own->region;
    const size_t regions = self->archive->region_count;
    own->region = dio_archive_value(self->archive, id, own->value);
    if (self->archive->region_count > regions) {
        self->tracker->finds.values += self->variables->items[id].pace == DIO_PACE_SLOW;
        visit(self, own->region);
    }
    return own->region;
}

static bool is_in(filing *self, dio_region_id id)
{
    const dio_variable_id variable = self->archive->regions[id].variable;
    return variable && dio_tracker_has(self->tracker, variable) && region_of(self, variable) == id;
}

/* A region that is not tracked is explored only by the rollouts that are picked for it. */
static void visit_pick(filing *self)
{
    const dio_region_id id = self->tracker->picked;
    const dio_region region = self->archive->regions[id];
    if (!self->has_visited_pick &&
        (region.parts[0] ? is_in(self, region.parts[0]) && is_in(self, region.parts[1])
                         : is_in(self, id)))
        visit(self, id);
}

static void visit_pairs(filing *self, dio_variable_id id)
{
    for (size_t index = 0; index < self->slow_count; index++) {
        const dio_variable_id other = self->slow[index];
        if (other == id || !self->variables->items[other].in_context)
            continue;
        const dio_region_id region = region_of(self, id);
        visit(self, dio_archive_pair(self->archive, region, region_of(self, other)));
    }
}

/* Returns whether one of them is tracked. */
static bool visit_changes(filing *self)
{
    const dio_id_list *changed = &self->tracker->changed;
    bool any_tracked = false;
    for (size_t index = 0; index < changed->count; index++) {
        const dio_variable_id id = changed->items[index];
        const dio_variable *variable = &self->variables->items[id];
        const bool is_place = id == self->position[0] || id == self->position[1];
        any_tracked |= variable->is_tracked && !is_place;
        if (variable->is_tracked && !is_place && variable->in_context)
            visit_pairs(self, id);
        else if (variable->weight > 0 || id == self->variables->goal)
            visit(self, region_of(self, id));
    }
    return any_tracked;
}

static void visit_tracked(filing *self)
{
    dio_finds *finds = &self->tracker->finds;
    const int32_t cells = finds->cells;
    uint64_t context = 0;
    self->tracker->stage = 0;
    visit(self, dio_archive_region(self->archive, DIO_LIST_EVERYWHERE, 0));
    for (size_t index = 0; index < self->slow_count; index++) {
        const dio_region_id region = region_of(self, self->slow[index]);
        const dio_variable *variable = &self->variables->items[self->slow[index]];
        context += variable->in_context ? dio_key_join(region, 0) : 0;
        self->tracker->stage += variable->is_rare ? dio_key_join(region, 0) : 0;
        visit(self, region);
    }
    finds->novel_steps += (size_t)(finds->cells - cells) * 2 > self->slow_count;
    if (context)
        visit(self, dio_archive_region(self->archive, DIO_LIST_CONTEXTS, context));
    if (self->tracker->stage)
        visit(self, dio_archive_region(self->archive, DIO_LIST_STAGES, self->tracker->stage));
}

static double depth_of(filing *self, dio_variable_id id)
{
    const dio_region_id region = region_of(self, id);
    return self->archive->regions[region].cost;
}

static void add_value(const filing *self, dio_farthest *farthest, dio_variable_id id)
{
    if (id && dio_tracker_has(self->tracker, id))
        farthest->values[farthest->value_count++] =
            (dio_held_value){id, self->tracker->values[id].value};
}

static void keep_if_farthest(filing *self)
{
    const dio_tracker *tracker = self->tracker;
    dio_farthest *farthest = &tracker->knowledge->farthest;
    const dio_variable_id goal = self->variables->goal;
    double distance = (double)INFINITY;
    if (goal && dio_tracker_has(tracker, goal))
        distance = fmin(distance, fabs(tracker->values[goal].value - tracker->knowledge->target));
    if (distance > farthest->distance)
        return;
    double depth = self->position[0] ? depth_of(self, self->position[0]) / 4 : 0;
    for (size_t index = 0; index < self->slow_count; index++)
        depth +=
            depth_of(self, self->slow[index]) * self->variables->items[self->slow[index]].weight;
    if (distance == farthest->distance && depth <= farthest->depth)
        return;
    *farthest =
        (dio_farthest){distance, depth, farthest->steps, tracker->visit.place, .has_place = true};
    dio_tree_keep(self->archive->tree, farthest->place);
    add_value(self, farthest, goal);
    for (size_t index = 0; index < self->slow_count; index++)
        add_value(self, farthest, self->slow[index]);
    add_value(self, farthest, self->position[0]);
    add_value(self, farthest, self->position[1]);
}

void dio_file_state(dio_tracker *tracker)
{
    const dio_variables *variables = &tracker->knowledge->variables;
    filing self = {
        .tracker = tracker, .archive = &tracker->knowledge->archive, .variables = variables};
    const bool is_due =
        tracker->was_reset || !tracker->has_looked || tracker->step_number % REFILING_STEPS == 0;
    if (tracker->changed.count == 0 && !is_due)
        return;
    choose_position(&self);
    for (size_t index = 0; index < variables->tracked_count; index++) {
        const dio_variable_id id = variables->tracked[index];
        if (dio_tracker_has(tracker, id) && id != self.position[0] && id != self.position[1])
            self.slow[self.slow_count++] = id;
    }
    const uint64_t position = hash_position(&self);
    const bool has_moved = position != tracker->visit.position;
    tracker->visit.position = position;
    tracker->finds.moves += has_moved && tracker->has_looked && !tracker->was_reset;
    const bool slow_changed = visit_changes(&self);
    if (slow_changed || has_moved || is_due) {
        const uint64_t stage = tracker->stage;
        visit_tracked(&self);
        if (tracker->has_looked && tracker->stage != stage && has_jumped(&self))
            dio_tree_arrive(self.archive->tree, tracker->visit.place, (uint32_t)position);
        visit_pick(&self);
    }
    keep_if_farthest(&self);
}
