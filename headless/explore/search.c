#include "headless/explore/search.h"

#include "headless/explore/roles.h"
#include "replay/support/heap.h"

#include <math.h>
#include <stdlib.h>

enum {
    SEGMENT_STEPS = 32,   /* that a worker is given at once */
    WALK_TAIL = 5,        /* random taps after the one that a walk is for */
    MOST_STEPS = 1024,    /* in a rollout */
    FRUITLESS_WALKS = 24, /* in a row, as when the graph misses some of the state */
    SURVEY_PERIOD = 16,   /* rollouts */
    FRUITLESS_ROLLOUTS = 400,
    /* As a number of steps. */
    REQUEST_WORK = 10,
    FORK_WORK = 200,
    RECENT_WORK = 50000,
    /* The parts of the memory: for workers, and for arrays, which may yet double in a rollout. */
    WORKERS_PART = 2,
    ARRAYS_PART = 3
};

#define NO_WALK DIO_GRAPHS

typedef struct job {
    dio_borrowed borrowed;
    dio_tracker tracker;
    dio_player player;
    dio_steps steps; /* that the worker is playing */
    dio_worker_request request;
    uint32_t table_version, hash_version;
    int32_t patience;   /* requests left, unless something new is found */
    int64_t taken;      /* steps */
    dio_graph_kind way; /* the graph that it walks, or NO_WALK */
    bool has_found, has_found_in_pick, has_found_novelty;
} job;

typedef struct run {
    dio_guided_search *search;
    dio_knowledge *knowledge;
    dio_random *random;
    dio_workers pool;
    dio_checkpoints checkpoints;
    dio_policies policies;
    job *jobs;
    dio_id_list taps;
    double work[NO_WALK + 1], found[NO_WALK + 1]; /* recently, in each way */
    int64_t fruitless;
    bool needs_root;
} run;

static bool chance(run *self, double share)
{
    return (double)dio_random_float(self->random, 0, 1) < share;
}

/* Planning. */

static void add_taps(run *self, dio_steps *steps)
{
    const dio_effects *effects = &self->knowledge->effects;
    for (size_t index = 0; index < self->taps.count; index++) {
        const dio_step step =
            dio_step_tapping(effects->alphabet, effects->slots[self->taps.items[index]]);
        dio_steps_add(steps, &step, 1);
    }
}

static bool plan_walk(run *self, job *own, dio_state_id state)
{
    const dio_slot_set slots = dio_effects_useful_slots(&self->knowledge->effects);
    self->taps.count = 0;
    if (!slots || (state && !dio_graph_plan(&self->knowledge->graphs[own->way], state, slots,
                                            self->random, &self->taps)))
        return false;
    for (int32_t left = WALK_TAIL; left > 0;) {
        const uint32_t slot = (uint32_t)dio_random_int(self->random, 0, DIO_SLOTS - 1);
        if (slots >> slot & 1) {
            dio_id_list_add(&self->taps, slot);
            left--;
        }
    }
    add_taps(self, &own->steps);
    return true;
}

static void plan_segment(run *self, job *own)
{
    while (own->steps.count < SEGMENT_STEPS) {
        const dio_step step =
            dio_player_step(&own->player, &self->knowledge->effects, self->random);
        dio_steps_add(&own->steps, &step, 1);
    }
}

static void send_steps(run *self, job *own)
{
    const dio_variables *variables = &self->knowledge->variables;
    const bool is_current = own->taken > 0 && own->table_version == variables->table_version;
    own->request.steps = (uint32_t)own->steps.count;
    own->request.table = is_current ? 0 : (uint32_t)variables->count - 1;
    const double work = (double)own->steps.count + REQUEST_WORK + (own->taken == 0 ? FORK_WORK : 0);
    const double kept = 1 - fmin(work / RECENT_WORK, 1);
    for (size_t way = 0; way <= NO_WALK; way++) {
        self->work[way] *= kept;
        self->found[way] *= kept;
    }
    self->work[own->way] += work;
    own->table_version = variables->table_version;
    own->hash_version = variables->hash_version;
    dio_workers_send(&self->pool, own->borrowed.worker, &own->request, variables->table,
                     own->steps.items);
}

/* The state itself may be a moment too late, as in the middle of a fall. */
static void step_back(run *self, dio_pick *pick)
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
static dio_graph_kind choose_way(const run *self)
{
    double yields[NO_WALK + 1];
    double total = 0;
    for (size_t way = 0; way <= NO_WALK; way++)
        total += yields[way] = (self->found[way] + 0.1) / (self->work[way] + FORK_WORK);
    dio_graph_kind best = NO_WALK;
    double least = self->work[NO_WALK] / (0.2 + yields[NO_WALK] / total);
    for (dio_graph_kind way = DIO_GRAPH_EXACT; way < NO_WALK; way++) {
        const double had = self->work[way] / (0.1 + yields[way] / total);
        if (self->knowledge->uses_graph[way] && self->knowledge->graphs[way].open.count > 0 &&
            had < least) {
            least = had;
            best = way;
        }
    }
    return best;
}

static dio_pick choose_start(run *self, job *own)
{
    dio_knowledge *knowledge = self->knowledge;
    own->way = self->needs_root ? NO_WALK : choose_way(self);
    if (self->needs_root) {
        self->needs_root = false;
        return (dio_pick){0};
    }
    dio_graph *graph = &knowledge->graphs[own->way % DIO_GRAPHS];
    const dio_state_id state =
        own->way == NO_WALK
            ? 0
            : dio_graph_pick(graph, dio_effects_useful_slots(&knowledge->effects), self->random);
    if (state && chance(self, 0.6) && plan_walk(self, own, state))
        return (dio_pick){graph->states[state].place, graph->states[state].cost, 0};
    own->way = state && plan_walk(self, own, 0) ? own->way : NO_WALK;
    dio_pick pick = dio_archive_pick(&knowledge->archive, knowledge->target, self->random);
    if (own->way == NO_WALK && chance(self, knowledge->uses_graph[DIO_GRAPH_PLACES] ? 0.2 : 0.4))
        step_back(self, &pick);
    return pick;
}

/* Most rollouts are short. The long ones get past what shows nothing new for a time. */
static int32_t choose_patience(run *self, dio_region_id region)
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

static dio_drawing choose_drawing(run *self)
{
    static const dio_drawing mixed[] = {DIO_DRAW_NOTHING, DIO_DRAW_NOTHING, DIO_DRAW_FIRST,
                                        DIO_DRAW_LAST};
    if (self->search->config->has_goal)
        return self->search->drawing;
    return chance(self, 0.05) ? DIO_DRAW_ALL : mixed[dio_random_int(self->random, 0, 3)];
}

static void begin_rollout(run *self, job *own)
{
    dio_knowledge *knowledge = self->knowledge;
    const bool surveys = self->search->rollouts++ % SURVEY_PERIOD == 0;
    dio_effects_review(&knowledge->effects, &knowledge->variables);
    const dio_variables *variables = &knowledge->variables;
    const bool has_turns =
        dio_effects_show_rest(&knowledge->effects) &&
        !(variables->candidate_count > 0 && variables->items[variables->candidates[0]].glides);
    knowledge->uses_graph[DIO_GRAPH_PLACES] = has_turns;
    knowledge->uses_graph[DIO_GRAPH_EXACT] =
        has_turns && dio_effects_show_meetings(&knowledge->effects);
    /* The shortest known way to a finding begins there. */
    self->needs_root = knowledge->uses_graph[DIO_GRAPH_EXACT] &&
                       !knowledge->graphs[DIO_GRAPH_EXACT].root && !surveys && chance(self, 0.5);
    if (surveys)
        dio_roles_assign(&knowledge->variables);
    own->steps.count = 0;
    const dio_pick pick = choose_start(self, own);
    own->request = (dio_worker_request){.drawing = choose_drawing(self),
                                        .looking = surveys ? DIO_LOOK_SURVEY : DIO_LOOK_USUAL,
                                        .stays_small = true,
                                        .answered = true};
    own->player = dio_policies_choose(&self->policies, self->random);
    own->patience = own->way != NO_WALK ? FRUITLESS_WALKS : choose_patience(self, pick.region);
    own->taken = 0;
    own->has_found = own->has_found_in_pick = own->has_found_novelty = false;
    if (own->way == NO_WALK)
        plan_segment(self, own);
    own->borrowed = dio_checkpoints_borrow(&self->checkpoints, pick.place);
    dio_tracker_begin(&own->tracker, &pick);
    send_steps(self, own);
}

static void end_rollout(run *self, job *own)
{
    if (own->tracker.picked)
        dio_archive_credit(&self->knowledge->archive, own->tracker.picked, own->has_found_in_pick,
                           own->has_found_novelty);

    self->fruitless = own->has_found ? 0 : self->fruitless + 1;
    dio_tracker_end(&own->tracker);
    dio_checkpoints_give_back(&self->checkpoints, &own->borrowed);
}

/* Plans the next request, and returns whether there is one. */
static bool plan_more(run *self, job *own)
{
    const dio_finds *finds = &own->tracker.finds;
    own->steps.count = 0;
    if (own->way != NO_WALK) {
        const dio_state_id state = own->tracker.states[own->way];
        own->patience = finds->states[own->way] > 0 ? FRUITLESS_WALKS : own->patience - 1;
        return own->patience > 0 && own->taken < MOST_STEPS && state && plan_walk(self, own, state);
    }
    const int32_t merit = finds->novel_steps + 4 * finds->values;
    dio_policies_credit(&self->policies, &own->player,
                        &(dio_play_record){SEGMENT_STEPS, finds->inputs, finds->moves, merit},
                        self->random);
    own->patience -= own->patience > 1 || merit < 3;
    if (own->patience <= 0 || own->taken >= MOST_STEPS)
        return false;
    if (merit == 0 && chance(self, finds->moves < 4 ? 0.7 : 0.3))
        own->player = dio_policies_choose(&self->policies, self->random);
    plan_segment(self, own);
    return true;
}

/* Hearing from the workers. */

/* The steps that the worker was given last, from one on, follow the play. */
static void keep_finding(run *self, const job *own, size_t taken, const dio_reply *reply)
{
    dio_guided_search *search = self->search;
    dio_knowledge *knowledge = self->knowledge;
    const size_t left = own->steps.count - taken;
    search->reply = *reply;
    dio_tree_read(&knowledge->tree, own->tracker.visit.place, 0, &search->steps);
    dio_steps_add(&search->steps, own->steps.items + taken, left);
    dio_steps_cut(&search->steps, reply->frames);
    search->shortcut.count = 0;
    dio_graph *graph = &knowledge->graphs[DIO_GRAPH_EXACT];
    if (dio_graph_route(graph, graph->root, own->tracker.states[DIO_GRAPH_EXACT], &self->taps)) {
        add_taps(self, &search->shortcut);
        dio_steps_add(&search->shortcut, own->steps.items + taken, left);
    }
}

/* The graph's states are known by a hash that changes with the roles of the variables. */
static void renew_graph(run *self)
{
    dio_knowledge *knowledge = self->knowledge;
    if (knowledge->graph_version == knowledge->variables.hash_version)
        return;
    knowledge->graph_version = knowledge->variables.hash_version;
    dio_graph_free(&knowledge->graphs[DIO_GRAPH_EXACT]);
    for (size_t index = 0; index < self->search->jobs; index++)
        self->jobs[index].tracker.states[DIO_GRAPH_EXACT] = 0;
}

static size_t read_records(run *self, job *own, const dio_reply *reply)
{
    dio_guided_search *search = self->search;
    dio_knowledge *knowledge = self->knowledge;
    const bool uses_graph = knowledge->uses_graph[DIO_GRAPH_EXACT];
    knowledge->uses_graph[DIO_GRAPH_EXACT] &= own->hash_version == knowledge->graph_version;
    const size_t taken = dio_tracker_read(&own->tracker, &self->pool.records, &own->steps);
    knowledge->uses_graph[DIO_GRAPH_EXACT] = uses_graph;
    const dio_finds *finds = &own->tracker.finds;
    const int64_t step_frames = dio_step_tapping(search->config->alphabet, 0).frames;
    own->taken += (int64_t)taken;
    const int32_t states = own->way == NO_WALK ? 0 : finds->states[own->way];
    self->found[own->way] += finds->novel_steps + finds->values + states / 20.0;
    own->has_found |= finds->cells > 0 || states > 0;
    own->has_found_novelty |= finds->novel_steps > 0;
    own->has_found_in_pick |= finds->picked > 0 || states > 0;
    /* A game that ends at once must use up the budget too. */
    search->frames += (int64_t)(taken + (taken < own->steps.count)) * step_frames;
    search->states += finds->cells + finds->states[DIO_GRAPH_EXACT];
    if (reply->ending == DIO_ENDING_NONE)
        dio_checkpoints_measure(&self->checkpoints,
                                (double)reply->microseconds / (double)(2 * own->taken + 400),
                                reply->resident);
    return taken;
}

/* Returns whether it is what the search is for. */
static bool note_ending(run *self, const job *own, size_t taken, const dio_reply *reply)
{
    dio_guided_search *search = self->search;
    search->has_tested |= reply->ending == DIO_ENDING_OVER;
    if (reply->ending != DIO_ENDING_FAILED && taken < own->steps.count &&
        own->steps.items[taken].tap)
        self->knowledge->effects.items[own->steps.items[taken].tap].endings++;
    if (reply->ending == DIO_ENDING_FAILED && reply->kind != DIO_FAILURE_ASSERTION &&
        search->config->has_goal && search->failures++ == 0)
        search->first_failure = *reply;
    return reply->ending == DIO_ENDING_GOAL || reply->ending == DIO_ENDING_MISTAKE ||
           (reply->ending == DIO_ENDING_FAILED && !search->config->has_goal);
}

static bool take_turn(run *self, job *own, const dio_reply *reply)
{
    const size_t taken = read_records(self, own, reply);
    if (reply->ending != DIO_ENDING_NONE && note_ending(self, own, taken, reply)) {
        keep_finding(self, own, taken, reply);
        return true;
    }
    renew_graph(self);
    if (reply->ending == DIO_ENDING_NONE && taken == own->steps.count && plan_more(self, own)) {
        send_steps(self, own);
    } else if (reply->ending == DIO_ENDING_NONE && !self->search->config->has_goal &&
               (!self->search->has_tested || chance(self, 0.25))) {
        /* The hooks that end a game can fail too. */
        own->steps.count = 0;
        own->request.finishes = true;
        send_steps(self, own);
    } else {
        end_rollout(self, own);
    }
    return false;
}

static dio_search_status check_limits(const run *self)
{
    const dio_guided_search *search = self->search;
    const dio_knowledge *knowledge = self->knowledge;
    const size_t bytes = dio_archive_bytes(&knowledge->archive) +
                         dio_graph_bytes(&knowledge->graphs[DIO_GRAPH_EXACT]) +
                         dio_graph_bytes(&knowledge->graphs[DIO_GRAPH_PLACES]) +
                         knowledge->tree.capacity * sizeof(dio_tree_node);
    if (search->frames >= search->most_frames || !search->goes_on(search->user))
        return DIO_SEARCH_STOPPED;
    if (bytes > (uint64_t)search->memory / ARRAYS_PART)
        return DIO_SEARCH_FULL;
    return self->fruitless >= FRUITLESS_ROLLOUTS && !search->config->has_goal ? DIO_SEARCH_EXHAUSTED
                                                                              : DIO_SEARCH_GOES_ON;
}

static dio_search_status take_turns(run *self)
{
    dio_guided_search *search = self->search;
    for (size_t turn = 0;; turn = (turn + 1) % search->jobs) {
        job *own = &self->jobs[turn];
        dio_reply reply;
        if (own->borrowed.worker.is_open) {
            if (!dio_workers_receive(&self->pool, own->borrowed.worker, &reply, search->goes_on,
                                     search->user))
                return DIO_SEARCH_STOPPED;
            if (take_turn(self, own, &reply))
                return DIO_SEARCH_FOUND;
        }
        const dio_search_status end = check_limits(self);
        if (end != DIO_SEARCH_GOES_ON || self->pool.problem->text[0])
            return end != DIO_SEARCH_GOES_ON ? end : DIO_SEARCH_STOPPED;
        if (!own->borrowed.worker.is_open)
            begin_rollout(self, own);
    }
}

static void forget_plays(dio_knowledge *knowledge)
{
    dio_farthest *farthest = &knowledge->farthest;
    if (farthest->has_place)
        dio_tree_read(&knowledge->tree, farthest->place, 0, &farthest->steps);
    farthest->has_place = false;
    for (size_t kind = 0; kind < DIO_GRAPHS; kind++)
        dio_graph_free(&knowledge->graphs[kind]);
    dio_archive_free(&knowledge->archive);
    dio_tree_free(&knowledge->tree);
}

dio_search_status dio_guided_search_run(dio_guided_search *search, dio_problem *problem)
{
    dio_knowledge *knowledge = search->knowledge;
    run *self = dio_heap_new(1, sizeof *self);
    self->search = search;
    self->knowledge = knowledge;
    self->random = &search->random;

    self->policies.effects = &knowledge->effects;
    self->policies.seeks_faults = !search->config->has_goal;
    self->jobs = dio_heap_new(search->jobs, sizeof(job));
    for (size_t index = 0; index < search->jobs; index++)
        self->jobs[index].tracker.knowledge = knowledge;
    dio_tree_start(&knowledge->tree);
    dio_archive_start(&knowledge->archive, &knowledge->tree, &knowledge->variables);

    const bool started = dio_workers_start(&self->pool, search->config, problem);
    dio_checkpoints_start(&self->checkpoints, &self->pool, &knowledge->tree, search->jobs,
                          search->memory / WORKERS_PART);
    const dio_search_status end = started ? take_turns(self) : DIO_SEARCH_STOPPED;

    for (job *own = self->jobs; own < self->jobs + search->jobs; own++) {
        dio_checkpoints_give_back(&self->checkpoints, &own->borrowed);
        dio_tracker_free(&own->tracker);
        dio_steps_free(&own->steps);
    }
    dio_checkpoints_stop(&self->checkpoints);
    dio_workers_stop(&self->pool);
    forget_plays(knowledge);
    free(self->taps.items);
    free(self->jobs);
    free(self);
    return end;
}
