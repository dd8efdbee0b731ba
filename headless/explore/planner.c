#include "headless/explore/planner.h"

#include <math.h>
#include <stdlib.h>

enum {
    SEGMENT_STEPS = 32,   /* that a worker is given at once */
    WALK_TAIL = 5,        /* random taps after the one that a walk is for */
    MOST_STEPS = 1024,    /* in a rollout */
    FRUITLESS_WALKS = 24, /* in a row, as when the graph misses some of the state */
    /* As a number of steps. */
    REQUEST_WORK = 10,
    FORK_WORK = 200,
    RECENT_WORK = 50000
};

void dio_planner_free(dio_planner *planner)
{
    free(planner->taps.items);
}

static bool chance(dio_planner *self, double share)
{
    return (double)dio_random_float(self->random, 0, 1) < share;
}

static void add_taps(dio_planner *self, dio_steps *steps)
{
    const dio_effects *effects = &self->knowledge->effects;
    for (size_t index = 0; index < self->taps.count; index++) {
        const dio_step step =
            dio_step_tapping(effects->alphabet, effects->slots[self->taps.items[index]]);
        dio_steps_add(steps, &step, 1);
    }
}

static bool plan_walk(dio_planner *self, dio_rollout *rollout, dio_state_id state)
{
    const dio_slot_set slots = rollout->slots;
    self->taps.count = 0;
    if (!slots || (state && !dio_graph_plan(&self->knowledge->graphs[rollout->way], state, slots,
                                            self->random, &self->taps)))
        return false;
    for (int32_t left = WALK_TAIL; left > 0;) {
        const uint32_t slot = (uint32_t)dio_random_int(self->random, 0, DIO_SLOTS - 1);
        if (slots >> slot & 1) {
            dio_id_list_add(&self->taps, slot);
            left--;
        }
    }
    add_taps(self, &rollout->steps);
    return true;
}

static void plan_segment(dio_planner *self, dio_rollout *rollout)
{
    while (rollout->steps.count < SEGMENT_STEPS) {
        const dio_step step =
            dio_player_step(&rollout->player, &self->knowledge->effects, self->random);
        dio_steps_add(&rollout->steps, &step, 1);
    }
}

/* The state itself may be a moment too late, as in the middle of a fall. */
static void step_back(dio_planner *self, dio_pick *pick)
{
    const dio_tree *tree = &self->knowledge->tree;
    for (int32_t left = dio_random_int(self->random, 1, chance(self, 0.8) ? 16 : 64);
         left > 0 && pick->place.node; left--) {
        const dio_step step = dio_tree_last_step(tree, pick->place);
        pick->place = dio_tree_back(tree, pick->place, 1);
        const dio_step before = dio_tree_last_step(tree, pick->place);
        pick->cost -= dio_play_cost(&before, &step);
    }
}

/* The ways share the time by what each has lately found in it. Returns the one furthest behind. */
static dio_graph_kind choose_way(const dio_planner *self)
{
    double yields[DIO_NO_WALK + 1];
    double total = 0;
    for (size_t way = 0; way <= DIO_NO_WALK; way++)
        total += yields[way] = (self->found[way] + 0.1) / (self->work[way] + FORK_WORK);
    dio_graph_kind best = DIO_NO_WALK;
    double least = self->work[DIO_NO_WALK] / (0.2 + yields[DIO_NO_WALK] / total);
    for (dio_graph_kind way = DIO_GRAPH_EXACT; way < DIO_NO_WALK; way++) {
        const double had = self->work[way] / (0.1 + yields[way] / total);
        if (self->knowledge->uses_graph[way] && self->knowledge->graphs[way].open.count > 0 &&
            had < least) {
            least = had;
            best = way;
        }
    }
    return best;
}

/* Half the walks among places leave out an input that does not steer, which may use something up.
 */
static dio_slot_set choose_slots(dio_planner *self, dio_graph_kind way)
{
    const dio_effects *effects = &self->knowledge->effects;
    const dio_slot_set useful = dio_effects_useful_slots(effects);
    dio_slot_set slots = useful;
    for (int32_t slot = 0; way == DIO_GRAPH_PLACES && slot < effects->slot_count; slot++)
        if (!effects->items[effects->slots[slot]].steers && chance(self, 0.5))
            slots &= ~(1U << slot);
    return slots ? slots : useful;
}

static dio_pick choose_start(dio_planner *self, dio_rollout *rollout)
{
    dio_knowledge *knowledge = self->knowledge;
    rollout->way = DIO_NO_WALK;
    /* The shortest known way to a finding begins at the end of the opening. */
    if (knowledge->uses_graph[DIO_GRAPH_EXACT] && !knowledge->graphs[DIO_GRAPH_EXACT].root &&
        chance(self, 0.5))
        return (dio_pick){0};
    rollout->way = choose_way(self);
    rollout->slots = choose_slots(self, rollout->way);
    dio_graph *graph = &knowledge->graphs[rollout->way % DIO_GRAPHS];
    const dio_state_id state =
        rollout->way == DIO_NO_WALK
            ? 0
            : dio_graph_pick(graph, dio_effects_useful_slots(&knowledge->effects), self->random);
    if (state && chance(self, 0.6) && plan_walk(self, rollout, state))
        return (dio_pick){graph->states[state].place, graph->states[state].cost, 0};
    rollout->way = state && plan_walk(self, rollout, 0) ? rollout->way : DIO_NO_WALK;
    dio_pick pick = dio_archive_pick(&knowledge->archive, knowledge->target, self->random);
    if (rollout->way == DIO_NO_WALK &&
        chance(self, knowledge->uses_graph[DIO_GRAPH_PLACES] ? 0.2 : 0.4))
        step_back(self, &pick);
    return pick;
}

/* Most rollouts are short. The long ones get past what shows nothing new for a time. */
static int32_t choose_patience(dio_planner *self, dio_region_id region)
{
    const dio_knowledge *knowledge = self->knowledge;
    const int32_t percent = dio_random_int(self->random, 0, 99);
    const dio_variable *variable =
        &knowledge->variables.items[knowledge->archive.regions[region].variable];
    /* A score that comes some time after the input that earns it must be waited for. */
    const int32_t more = variable->counts && variable->by_itself;
    return more + (percent < 35   ? 1
                   : percent < 85 ? 2
                   : percent < 99 ? 4
                                  : MOST_STEPS / SEGMENT_STEPS);
}

static void choose_graphs(dio_knowledge *knowledge)
{
    const dio_variables *variables = &knowledge->variables;
    const bool has_turns =
        dio_effects_show_rest(&knowledge->effects) &&
        !(variables->candidate_count > 0 && variables->items[variables->candidates[0]].glides);
    knowledge->uses_graph[DIO_GRAPH_PLACES] = has_turns;
    knowledge->uses_graph[DIO_GRAPH_EXACT] =
        has_turns && dio_effects_show_meetings(&knowledge->effects);
}

dio_place dio_planner_begin(dio_planner *planner, dio_rollout *rollout)
{
    dio_effects_review(&planner->knowledge->effects, &planner->knowledge->variables);
    choose_graphs(planner->knowledge);
    rollout->steps.count = 0;
    const dio_pick pick = choose_start(planner, rollout);
    rollout->player = dio_policies_choose(&planner->policies, planner->random);
    rollout->patience =
        rollout->way != DIO_NO_WALK ? FRUITLESS_WALKS : choose_patience(planner, pick.region);
    rollout->taken = 0;
    rollout->has_found = rollout->has_found_in_pick = rollout->has_found_novelty = false;
    if (rollout->way == DIO_NO_WALK)
        plan_segment(planner, rollout);
    dio_tracker_begin(&rollout->tracker, &pick);
    return pick.place;
}

void dio_planner_learn(dio_planner *planner, dio_rollout *rollout, size_t taken)
{
    const dio_finds *finds = &rollout->tracker.finds;
    const int32_t states = rollout->way == DIO_NO_WALK ? 0 : finds->states[rollout->way];
    const double work = (double)taken + REQUEST_WORK + (rollout->taken == 0 ? FORK_WORK : 0);
    const double kept = 1 - fmin(work / RECENT_WORK, 1);
    for (size_t way = 0; way <= DIO_NO_WALK; way++) {
        planner->work[way] *= kept;
        planner->found[way] *= kept;
    }
    planner->work[rollout->way] += work;
    planner->found[rollout->way] += finds->novel_steps + finds->values + states / 20.0;
    rollout->taken += (int64_t)taken;
    rollout->has_found |= finds->cells > 0 || states > 0;
    rollout->has_found_in_pick |= finds->picked > 0 || states > 0;
    rollout->has_found_novelty |= finds->novel_steps > 0;
}

bool dio_planner_go_on(dio_planner *planner, dio_rollout *rollout)
{
    const dio_finds *finds = &rollout->tracker.finds;
    rollout->steps.count = 0;
    if (rollout->way != DIO_NO_WALK) {
        const dio_state_id state = rollout->tracker.states[rollout->way];
        rollout->patience =
            finds->states[rollout->way] > 0 ? FRUITLESS_WALKS : rollout->patience - 1;
        return rollout->patience > 0 && rollout->taken < MOST_STEPS && state &&
               plan_walk(planner, rollout, state);
    }
    const int32_t merit = finds->novel_steps + 4 * finds->values;
    dio_policies_credit(&planner->policies, &rollout->player,
                        &(dio_play_record){SEGMENT_STEPS, finds->inputs, finds->moves, merit},
                        planner->random);
    rollout->patience -= rollout->patience > 1 || merit < 3;
    if (rollout->patience <= 0 || rollout->taken >= MOST_STEPS)
        return false;
    if (merit == 0 && chance(planner, finds->moves < 4 ? 0.7 : 0.3))
        rollout->player = dio_policies_choose(&planner->policies, planner->random);
    plan_segment(planner, rollout);
    return true;
}

void dio_planner_end(dio_planner *planner, dio_rollout *rollout)
{
    if (rollout->tracker.picked)
        dio_archive_credit(&planner->knowledge->archive, rollout->tracker.picked,
                           rollout->has_found_in_pick, rollout->has_found_novelty);
    planner->fruitless = rollout->has_found ? 0 : planner->fruitless + 1;
    dio_tracker_end(&rollout->tracker);
}

bool dio_planner_route(dio_planner *planner, const dio_rollout *rollout, dio_steps *steps)
{
    dio_graph *graph = &planner->knowledge->graphs[DIO_GRAPH_EXACT];
    steps->count = 0;
    if (!dio_graph_route(graph, graph->root, rollout->tracker.states[DIO_GRAPH_EXACT],
                         &planner->taps))
        return false;
    add_taps(planner, steps);
    return true;
}
