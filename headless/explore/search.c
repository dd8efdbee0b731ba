#include "headless/explore/search.h"

#include "headless/explore/checkpoints.h"
#include "headless/explore/planner.h"
#include "headless/explore/roles.h"
#include "replay/support/heap.h"

#include <stdlib.h>

enum {
    SURVEY_PERIOD = 16, /* rollouts */
    FRUITLESS_ROLLOUTS = 400,
    /* The parts of the memory: for workers, and for arrays, which may yet double in a rollout. */
    WORKERS_PART = 2,
    ARRAYS_PART = 4
};

typedef struct job {
    dio_rollout rollout;
    dio_borrowed borrowed;
    dio_worker_request request;
    uint32_t table_version, hash_version; /* that the worker has */
    bool draws_seldom;                    /* only in the last step of each request */
} job;

typedef struct run {
    dio_guided_search *search;
    dio_knowledge *knowledge;
    dio_workers pool;
    dio_checkpoints checkpoints;
    dio_planner planner;
    job *jobs;
} run;

static void send_steps(run *self, job *own)
{
    const dio_variables *variables = &self->knowledge->variables;
    const dio_steps *steps = &own->rollout.steps;
    const bool is_current =
        own->rollout.taken > 0 && own->table_version == variables->table_version;
    own->request.steps = (uint32_t)steps->count;
    own->request.first_drawn = own->draws_seldom && steps->count > 0 ? own->request.steps - 1 : 0;
    own->request.table = is_current ? 0 : (uint32_t)variables->count - 1;
    own->table_version = variables->table_version;
    own->hash_version = variables->hash_version;
    dio_workers_send(&self->pool, own->borrowed.worker, &own->request, variables->table,
                     steps->items);
}

/* Drawing may cost far more than the rest of a frame, so most rollouts do it now and then. */
static void choose_drawing(dio_guided_search *search, job *own)
{
    const int32_t lot = search->config->has_goal ? 0 : dio_random_int(&search->random, 1, 32);
    own->request.drawing = lot == 0   ? search->drawing
                           : lot == 1 ? DIO_DRAW_ALL
                           : lot % 2  ? DIO_DRAW_FIRST
                                      : DIO_DRAW_LAST;
    own->draws_seldom = lot > 5;
}

static void begin_rollout(run *self, job *own)
{
    const bool surveys = self->search->rollouts++ % SURVEY_PERIOD == 0;
    if (surveys)
        dio_roles_assign(&self->knowledge->variables);
    const dio_place place = dio_planner_begin(&self->planner, &own->rollout);
    own->request = (dio_worker_request){.looking = surveys ? DIO_LOOK_SURVEY : DIO_LOOK_USUAL,
                                        .stays_small = true,
                                        .answered = true};
    choose_drawing(self->search, own);
    own->borrowed = dio_checkpoints_borrow(&self->checkpoints, place);
    send_steps(self, own);
}

/* The steps that the worker was given last, from one on, follow the play. */
static void keep_finding(run *self, const job *own, size_t taken, const dio_reply *reply)
{
    dio_guided_search *search = self->search;
    dio_knowledge *knowledge = self->knowledge;
    const size_t left = own->rollout.steps.count - taken;
    search->reply = *reply;
    dio_tree_read(&knowledge->tree, own->rollout.tracker.visit.place, 0, &search->steps);
    dio_steps_add(&search->steps, own->rollout.steps.items + taken, left);
    dio_steps_cut(&search->steps, reply->frames);
    if (dio_planner_route(&self->planner, &own->rollout, &search->shortcut))
        dio_steps_add(&search->shortcut, own->rollout.steps.items + taken, left);
}

static void forget_graph(run *self, dio_graph_kind kind)
{
    dio_graph_free(&self->knowledge->graphs[kind]);
    for (size_t index = 0; index < self->search->jobs; index++)
        self->jobs[index].rollout.tracker.states[kind] = 0;
}

/* Exact states are known by a hash that changes with the roles of the variables. And taps that
 * came too fast have seemed to lead nowhere. */
static void renew_graphs(run *self)
{
    dio_knowledge *knowledge = self->knowledge;
    const bool has_slowed = knowledge->graph_frames != knowledge->effects.tap_frames;
    if (has_slowed || knowledge->graph_version != knowledge->variables.hash_version)
        forget_graph(self, DIO_GRAPH_EXACT);
    if (has_slowed)
        forget_graph(self, DIO_GRAPH_PLACES);
    knowledge->graph_version = knowledge->variables.hash_version;
    knowledge->graph_frames = knowledge->effects.tap_frames;
}

static size_t read_records(run *self, job *own, const dio_reply *reply)
{
    dio_guided_search *search = self->search;
    dio_knowledge *knowledge = self->knowledge;
    const bool uses_graph = knowledge->uses_graph[DIO_GRAPH_EXACT];
    knowledge->uses_graph[DIO_GRAPH_EXACT] &= own->hash_version == knowledge->graph_version;
    const size_t taken =
        dio_tracker_read(&own->rollout.tracker, &self->pool.records, &own->rollout.steps);
    knowledge->uses_graph[DIO_GRAPH_EXACT] = uses_graph;
    const dio_finds *finds = &own->rollout.tracker.finds;
    dio_planner_learn(&self->planner, &own->rollout, taken);
    /* A game that ends at once must use up the budget too. */
    for (size_t index = 0; index <= taken && index < own->rollout.steps.count; index++)
        search->frames += own->rollout.steps.items[index].frames;
    search->states += finds->cells + finds->states[DIO_GRAPH_EXACT];
    if (reply->ending == DIO_ENDING_NONE)
        dio_checkpoints_measure(
            &self->checkpoints,
            (double)reply->microseconds / (double)(2 * own->rollout.taken + 400), reply->resident);
    return taken;
}

/* Returns whether it is what the search is for. */
static bool note_ending(run *self, const job *own, size_t taken, const dio_reply *reply)
{
    dio_guided_search *search = self->search;
    search->has_tested |= reply->ending == DIO_ENDING_OVER;
    if (reply->ending != DIO_ENDING_FAILED && taken < own->rollout.steps.count &&
        own->rollout.steps.items[taken].tap)
        self->knowledge->effects.items[own->rollout.steps.items[taken].tap].endings++;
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
    renew_graphs(self);
    if (reply->ending == DIO_ENDING_NONE && taken == own->rollout.steps.count &&
        dio_planner_go_on(&self->planner, &own->rollout)) {
        send_steps(self, own);
    } else if (reply->ending == DIO_ENDING_NONE && !self->search->config->has_goal &&
               (!self->search->has_tested || dio_random_int(&self->search->random, 0, 3) == 0)) {
        /* The hooks that end a game can fail too. */
        own->rollout.steps.count = 0;
        own->request.finishes = true;
        send_steps(self, own);
    } else {
        dio_planner_end(&self->planner, &own->rollout);
        dio_checkpoints_give_back(&self->checkpoints, &own->borrowed);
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
                         dio_graph_bytes(&knowledge->graphs[DIO_GRAPH_MOVES]) +
                         knowledge->tree.capacity * sizeof(dio_tree_node);
    if (search->frames >= search->most_frames || !search->goes_on(search->user))
        return DIO_SEARCH_STOPPED;
    if (bytes > (uint64_t)search->memory / ARRAYS_PART)
        return DIO_SEARCH_FULL;
    return self->planner.fruitless >= FRUITLESS_ROLLOUTS && !search->config->has_goal
               ? DIO_SEARCH_EXHAUSTED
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
    self->planner = (dio_planner){
        .knowledge = knowledge,
        .random = &search->random,
        .policies = {.effects = &knowledge->effects, .seeks_faults = !search->config->has_goal}};
    self->jobs = dio_heap_new(search->jobs, sizeof(job));
    for (size_t index = 0; index < search->jobs; index++)
        self->jobs[index].rollout.tracker.knowledge = knowledge;
    dio_tree_start(&knowledge->tree);
    dio_archive_start(&knowledge->archive, &knowledge->tree, &knowledge->variables);

    const bool started = dio_workers_start(&self->pool, search->config, problem);
    dio_checkpoints_start(&self->checkpoints, &self->pool, &knowledge->tree, search->jobs,
                          search->memory / WORKERS_PART);
    const dio_search_status end = started ? take_turns(self) : DIO_SEARCH_STOPPED;

    for (job *own = self->jobs; own < self->jobs + search->jobs; own++) {
        dio_checkpoints_give_back(&self->checkpoints, &own->borrowed);
        dio_tracker_free(&own->rollout.tracker);
        dio_steps_free(&own->rollout.steps);
    }
    dio_checkpoints_stop(&self->checkpoints);
    dio_workers_stop(&self->pool);
    forget_plays(knowledge);
    dio_planner_free(&self->planner);
    free(self->jobs);
    free(self);
    return end;
}
