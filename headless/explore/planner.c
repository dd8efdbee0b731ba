#include "headless/explore/planner.h"

#include <math.h>
#include <stdlib.h>

enum {
    SEGMENT_STEPS = 32, /* that a worker is given at once */
    SHORTEST_TAIL = 4,
    TRYING_SEGMENTS = 6, /* of a rollout that tries every input */
    MOST_STEPS = 1024,   /* in a rollout that follows a policy */
    MOST_WALK_STEPS = 2048,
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
        const dio_step step = {.tap = effects->slots[self->taps.items[index]],
                               .frames = effects->tap_frames};
        dio_steps_add(steps, &step, 1);
    }
}

static bool plan_walk(dio_planner *self, dio_rollout *rollout, dio_state_id state)
{
    const dio_slot_set slots = rollout->slots;
    self->taps.count = 0;
    rollout->aim = state ? dio_graph_plan(&self->knowledge->graphs[rollout->way], state, slots,
                                          self->random, &self->taps)
                         : (dio_edge){0};
    if (!slots || (state && !rollout->aim.state))
        return false;
    /* An input that does not steer may work in only one place, as on the stairs. */
    const dio_slot_set each =
        rollout->way == DIO_GRAPH_PLACES ? slots & ~self->knowledge->effects.steering : 0;
    dio_graph_roam(&self->knowledge->graphs[DIO_GRAPH_MOVES],
                   rollout->tracker.states[DIO_GRAPH_MOVES], slots, each, rollout->tail,
                   self->random, &self->taps);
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
        if (self->knowledge->uses_graph[way] &&
            dio_graph_next_tier(&self->knowledge->graphs[way]) && had < least) {
            least = had;
            best = way;
        }
    }
    return best;
}

static dio_slot_set choose_slots(dio_planner *self, dio_graph_kind way)
{
    const dio_effects *effects = &self->knowledge->effects;
    dio_slot_set slots = effects->useful;
    for (int32_t slot = 0; way == DIO_GRAPH_PLACES && slot < effects->slot_count; slot++)
        if (!chance(self, dio_effects_share_of_walks(effects, slot)))
            slots &= ~(1U << slot);
    return slots ? slots : effects->useful;
}

static dio_pick choose_start(dio_planner *self, dio_rollout *rollout)
{
    dio_knowledge *knowledge = self->knowledge;
    rollout->way = DIO_NO_WALK;
    /* The shortest known way to a finding begins at the end of the opening. */
    if (knowledge->uses_graph[DIO_GRAPH_EXACT] && !knowledge->graphs[DIO_GRAPH_EXACT].root &&
        chance(self, 0.5))
        return (dio_pick){0};
    /* In a game of turns, a new item or floor may give any key a use. */
    dio_pick stage;
    rollout->tries_all = knowledge->uses_graph[DIO_GRAPH_PLACES] &&
                         chance(self, self->policies.seeks_faults ? 0.25 : 0.05) &&
                         dio_archive_pick_stage(&knowledge->archive, self->tried_stages, &stage);
    self->tried_stages += rollout->tries_all;
    if (rollout->tries_all)
        return stage;
    rollout->way = choose_way(self);
    rollout->slots = choose_slots(self, rollout->way);
    dio_graph *graph = &knowledge->graphs[rollout->way];
    const dio_state_id state = rollout->way == DIO_NO_WALK
                                   ? 0
                                   : dio_graph_pick(graph, knowledge->effects.useful, self->random);
    rollout->tier = state ? graph->states[state].finals.tier : 0;
    if (state && chance(self, rollout->way == DIO_GRAPH_EXACT ? 0.6 : 0.4) &&
        plan_walk(self, rollout, state))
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
    knowledge->uses_graph[DIO_GRAPH_PLACES] = knowledge->uses_graph[DIO_GRAPH_MOVES] = has_turns;
    knowledge->uses_graph[DIO_GRAPH_EXACT] =
        has_turns && dio_effects_show_meetings(&knowledge->effects);
}

dio_place dio_planner_begin(dio_planner *planner, dio_rollout *rollout)
{
    dio_effects_review(&planner->knowledge->effects, &planner->knowledge->variables);
    choose_graphs(planner->knowledge);
    rollout->steps.count = 0;
    rollout->tail = SHORTEST_TAIL;
    rollout->tries_all = false;
    const dio_pick pick = choose_start(planner, rollout);
    rollout->player = rollout->tries_all ? dio_policies_try_all(&planner->policies, planner->random)
                                         : dio_policies_choose(&planner->policies, planner->random);
    rollout->patience = rollout->way != DIO_NO_WALK ? FRUITLESS_WALKS
                        : rollout->tries_all        ? TRYING_SEGMENTS
                                                    : choose_patience(planner, pick.region);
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
    if (rollout->way != DIO_NO_WALK)
        planner->knowledge->graphs[rollout->way].tiers[rollout->tier].work +=
            work * (1 + rollout->tier);
    planner->found[rollout->way] += finds->novel_steps + finds->values + states / 20.0;
    rollout->taken += (int64_t)taken;
    rollout->has_found |= finds->cells > 0 || states > 0;
    rollout->has_found_in_pick |= finds->picked > 0 || states > 0;
    rollout->has_found_novelty |= finds->novel_steps > 0;
}

/* A walk that has come to a higher tier ends there, unless that tier is owed work. */
static bool walk_on(dio_planner *self, dio_rollout *rollout)
{
    dio_graph *graph = &self->knowledge->graphs[rollout->way];
    const dio_state_id state = rollout->tracker.states[rollout->way];
    rollout->patience =
        rollout->tracker.finds.states[rollout->way] > 0 ? FRUITLESS_WALKS : rollout->patience - 1;
    if (rollout->patience <= 0 || rollout->taken >= MOST_WALK_STEPS || !state)
        return false;
    /* A walk's last aim stays claimed, since it may end the game or be out of reach. */
    dio_graph_release(graph, rollout->aim);
    /* The tail grows while most of it is new. */
    const int32_t tail = 2 * rollout->tracker.finds.states[rollout->way];
    rollout->tail = tail < SHORTEST_TAIL   ? SHORTEST_TAIL
                    : tail < SEGMENT_STEPS ? tail
                                           : SEGMENT_STEPS;
    const int32_t before = rollout->tier;
    rollout->tier = graph->states[state].finals.tier;
    const dio_tier *next = dio_graph_next_tier(graph);
    return (rollout->tier <= before || !next ||
            graph->tiers[rollout->tier].work <= next->work + 2 * FORK_WORK) &&
           plan_walk(self, rollout, state);
}

bool dio_planner_go_on(dio_planner *planner, dio_rollout *rollout)
{
    const dio_finds *finds = &rollout->tracker.finds;
    rollout->steps.count = 0;
    if (rollout->way != DIO_NO_WALK)
        return walk_on(planner, rollout);
    const int32_t merit = finds->novel_steps + 4 * finds->values;
    dio_policies_credit(&planner->policies, &rollout->player,
                        &(dio_play_record){SEGMENT_STEPS, finds->inputs, finds->moves, merit},
                        planner->random);
    rollout->patience -= rollout->patience > 1 || merit < 3;
    if (rollout->patience <= 0 || rollout->taken >= MOST_STEPS)
        return false;
    if (merit == 0 && !rollout->tries_all && chance(planner, finds->moves < 4 ? 0.7 : 0.3))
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
