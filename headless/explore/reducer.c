#include "headless/explore/reducer.h"

#include "headless/explore/edits.h"
#include "replay/support/heap.h"

#include <stdlib.h>
#include <string.h>

enum {
    DRAWN_STEPS = 4, /* at the end of a trial that needs a picture */
    PAIR_SPAN = 6    /* steps, within which one input may undo another */
};

/* Compared in this order. */
typedef struct size {
    int64_t lines, frames, inputs;
} size;

typedef struct reducer {
    dio_reduction *task;
    const dio_alphabet *alphabet;
    dio_workers pool;
    dio_worker checkpoint;
    size_t checkpoint_steps; /* of the best play, that it has played */
    dio_steps *best;
    dio_steps trial;
    size best_size;
    int64_t usual_objects; /* above the most in the last good trial; 0 before the first */
    dio_key_map tried;     /* the hashes of all trials */
    bool draws, joins, improved, stopped;
    uint64_t *hashes; /* of the state before each step of the best play, and after the last */
    size_t hash_count, hash_capacity;
} reducer;

static size measure(const reducer *self, const dio_steps *steps)
{
    dio_script_writer writer = {0};
    size found = {.frames = dio_steps_frames(steps)};
    dio_steps_write(steps, self->alphabet, &writer);
    for (size_t at = 0; at < writer.text.length; at++)
        found.lines += writer.text.bytes[at] == '\n';
    dio_script_writer_free(&writer);
    for (size_t index = 0; index < steps->count; index++)
        found.inputs += dio_step_changes(index > 0 ? &steps->items[index - 1] : &(dio_step){0},
                                         &steps->items[index]);
    return found;
}

static bool is_smaller(size one, size other)
{
    if (one.lines != other.lines)
        return one.lines < other.lines;
    return one.frames != other.frames ? one.frames < other.frames : one.inputs < other.inputs;
}

/* Trials. */

static bool receive(reducer *self, dio_worker *worker, dio_reply *reply)
{
    dio_reduction *task = self->task;
    self->stopped = !dio_workers_receive(&self->pool, *worker, reply, task->goes_on, task->user) ||
                    !task->goes_on(task->user);
    dio_worker_close(worker);
    task->trials++;
    return !self->stopped;
}

static size_t count_shared(const reducer *self)
{
    size_t shared = 0;
    while (shared + DRAWN_STEPS + 1 < self->trial.count && shared + 1 < self->best->count &&
           memcmp(&self->trial.items[shared], &self->best->items[shared], sizeof(dio_step)) == 0)
        shared++;
    return shared;
}

static void move_checkpoint(reducer *self, size_t steps)
{
    if (steps < self->checkpoint_steps || !self->checkpoint.is_open) {
        dio_worker_close(&self->checkpoint);
        self->checkpoint = dio_workers_fork(&self->pool, self->pool.first);
        self->checkpoint_steps = 0;
    }
    /* It stays a little behind, since the next trial may differ a step or two sooner. */
    if (steps > self->checkpoint_steps + 3) {
        dio_workers_advance(&self->pool, self->checkpoint,
                            self->best->items + self->checkpoint_steps,
                            steps - 3 - self->checkpoint_steps);
        self->checkpoint_steps = steps - 3;
    }
}

/* If the trial comes to the wanted ending, cuts it off there. */
static bool run_trial(reducer *self)
{
    const dio_reduction *task = self->task;
    dio_steps *trial = &self->trial;
    /* A goal may now be reached a little later. */
    if (task->config->has_goal) {
        dio_step wait = trial->count > 0 ? trial->items[trial->count - 1] : (dio_step){0};
        wait.tap = 0;
        wait.frames = (uint16_t)self->alphabet->controls->frame_rate;
        dio_steps_add(trial, &wait, 1);
        if (self->joins)
            dio_steps_join(trial);
    }
    move_checkpoint(self, count_shared(self));
    const uint32_t steps = (uint32_t)(trial->count - self->checkpoint_steps);
    dio_worker worker = dio_workers_fork(&self->pool, self->checkpoint);
    dio_workers_send(
        &self->pool, worker,
        &(dio_worker_request){.steps = steps,
                              .drawing = self->draws ? DIO_DRAW_ALL : DIO_DRAW_NOTHING,
                              .first_drawn = steps > DRAWN_STEPS ? steps - DRAWN_STEPS : 0,
                              .stays_small = self->usual_objects > 0,
                              .usual_objects = self->usual_objects,
                              .finishes = !task->config->has_goal,
                              .answered = true},
        NULL, steps > 0 ? trial->items + self->checkpoint_steps : NULL);
    dio_reply reply;
    if (!receive(self, &worker, &reply) || reply.ending != task->wanted.ending ||
        (reply.ending == DIO_ENDING_FAILED &&
         (reply.kind != task->wanted.kind || reply.mark != task->wanted.mark)))
        return false;
    dio_steps_cut(trial, reply.frames);
    /* A trial that goes astray may come upon a far larger scene, and take long to fail. */
    self->usual_objects = reply.most_objects + 1;
    return true;
}

static dio_steps *begin(reducer *self)
{
    dio_steps_copy(&self->trial, self->best);
    return &self->trial;
}

/* Makes the trial the best play, if it is smaller and does as well. */
static bool keep(reducer *self)
{
    if (self->joins)
        dio_steps_join(&self->trial);
    const uint64_t key = dio_key_join(
        dio_text_hash((const char *)self->trial.items, self->trial.count * sizeof(dio_step)), 0);
    if (self->stopped || dio_key_map_find(&self->tried, key))
        return false;
    dio_key_map_add(&self->tried, key, 1);
    if (!is_smaller(measure(self, &self->trial), self->best_size) || !run_trial(self))
        return false;
    const size found = measure(self, &self->trial);
    if (!is_smaller(found, self->best_size))
        return false;
    if (self->trial.count <= self->checkpoint_steps)
        dio_worker_close(&self->checkpoint);
    dio_steps_copy(self->best, &self->trial);
    self->best_size = found;
    self->task->lines = (size_t)found.lines;
    self->improved = true;
    return true;
}

static bool try_edit(reducer *self, dio_step_edit edit, size_t first, size_t end)
{
    if (self->stopped)
        return false;
    dio_steps_edit(begin(self), self->alphabet, edit, first, end);
    return keep(self);
}

/* Loops. */

/* With `by_place`, states are the same if the player is at the same place in them. */
static void read_hashes(reducer *self, bool by_place)
{
    const dio_variables *variables = self->task->variables;
    const size_t count = variables->count - 1;
    uint64_t *table = dio_heap_new(count + 1, sizeof *table);
    for (size_t index = 0; index < count; index++) {
        const uint64_t key = variables->table[index] & ~(uint64_t)DIO_KEY_SPARE;
        const dio_variable_id id = dio_key_map_find(&variables->by_key, key);
        bool is_place = id == variables->stack;
        for (size_t rank = 0; rank < 2 && rank < variables->candidate_count; rank++)
            is_place |= id == variables->candidates[rank];
        table[index] = variables->table[index] | DIO_KEY_MUTED |
                       (by_place && !is_place ? DIO_KEY_UNHASHED : 0);
    }
    dio_worker worker = dio_workers_fork(&self->pool, self->pool.first);
    dio_workers_send(&self->pool, worker,
                     &(dio_worker_request){.steps = (uint32_t)self->best->count,
                                           .table = (uint32_t)count,
                                           .looking = DIO_LOOK_USUAL,
                                           .answered = true},
                     table, self->best->items);
    free(table);
    dio_reply reply;
    const dio_buffer *records = &self->pool.records;
    self->hash_count = 0;
    for (size_t at = receive(self, &worker, &reply) ? 0 : SIZE_MAX; at < records->length;) {
        dio_observation record;
        memcpy(&record, records->bytes + at, sizeof record);
        const uint64_t kind = record.key & DIO_KEY_SPARE;
        at += sizeof record * (1 + (kind == DIO_RECORD_DESCRIPTION ? (size_t)record.number : 0));
        if (kind != DIO_RECORD_STEP && kind != DIO_RECORD_STILL)
            continue;
        self->hashes = dio_heap_reserve(self->hashes, &self->hash_capacity, self->hash_count + 1,
                                        sizeof *self->hashes);
        self->hashes[self->hash_count++] = record.number;
    }
}

/* The last state before `end` that is the same as the one at `first`; else `first`. */
static size_t find_return(const reducer *self, size_t first, size_t end)
{
    while (--end > first && self->hashes[end] != self->hashes[first])
        continue;
    return end;
}

static bool remove_all_loops(reducer *self)
{
    self->trial.count = 0;
    for (size_t index = 0; index < self->best->count; index++) {
        index = index < self->hash_count ? find_return(self, index, self->hash_count) : index;
        if (index < self->best->count)
            dio_steps_add(&self->trial, &self->best->items[index], 1);
    }
    return keep(self);
}

/* Standing still for as long keeps the timing of what moves by itself. */
static void remove_loops(reducer *self, bool by_place)
{
    read_hashes(self, by_place);
    if (remove_all_loops(self))
        return;
    const bool joins = self->joins;
    self->joins = false;
    for (size_t first = 0; first + 1 < self->hash_count && !self->stopped; first++) {
        size_t end =
            self->hash_count <= self->best->count ? self->hash_count : self->best->count + 1;
        for (int32_t tries = 0; tries < 2 && end > first + 1; tries++) {
            const size_t last = find_return(self, first, end);
            if (last > first && try_edit(self, DIO_STEPS_DELETE, first, last)) {
                memmove(self->hashes + first, self->hashes + last,
                        (self->hash_count - last) * sizeof *self->hashes);
                self->hash_count -= last - first;
                break;
            }
            if (last > first && try_edit(self, DIO_STEPS_STAND, first, last)) {
                first = last - 1;
                break;
            }
            end = first + 1 + (last - first) / 2;
        }
    }
    self->joins = joins;
}

/* Stretches. */

static void join(reducer *self)
{
    self->joins = true;
    dio_steps_join(self->best);
    dio_worker_close(&self->checkpoint);
}

/* Tries some edits on ever shorter stretches, from at most that many steps down to one. */
static void edit_stretches(reducer *self, dio_step_edit from, dio_step_edit to, size_t length)
{
    for (; length > 0; length = length > 4 ? length / 3 : length - 1) {
        for (size_t first = 0; first < self->best->count && !self->stopped;) {
            const size_t left = self->best->count - first;
            bool kept = false;
            for (dio_step_edit edit = from; edit <= to && !kept; edit++)
                kept = try_edit(self, edit, first, first + (length < left ? length : left));
            first += kept ? 0 : length > 4 ? length : 1;
        }
    }
}

/* Such as a step up and a later one down, where neither can go alone. */
static void remove_pairs(reducer *self)
{
    for (size_t first = 0; first < self->best->count && !self->stopped; first++) {
        for (size_t second = first + 2; second <= first + PAIR_SPAN && second < self->best->count;
             second++) {
            const dio_step *steps = self->best->items;
            if (!steps[first].tap || !steps[second].tap || steps[first].tap == steps[second].tap)
                continue;
            dio_steps_edit(begin(self), self->alphabet, DIO_STEPS_DELETE, second, second + 1);
            dio_steps_edit(&self->trial, self->alphabet, DIO_STEPS_DELETE, first, first + 1);
            second = keep(self) ? first + 1 : second;
        }
    }
}

/* Timing comes last: once it is tight, little else can change. */
static void reduce(reducer *self)
{
    remove_loops(self, false);
    join(self);
    do {
        self->improved = false;
        for (dio_step_edit edit = DIO_STEPS_TAP_HOLDS; edit <= DIO_STEPS_HURRY; edit++)
            try_edit(self, edit, 0, self->best->count);
        remove_loops(self, true);
        join(self);
        edit_stretches(self, DIO_STEPS_DELETE, DIO_STEPS_GO_ON, self->best->count);
        edit_stretches(self, DIO_STEPS_STAND, DIO_STEPS_SECOND_PART, 1);
        if (self->improved)
            continue;
        remove_pairs(self);
        edit_stretches(self, DIO_STEPS_HURRY, DIO_STEPS_HURRY, self->best->count);
        if (!self->improved)
            edit_stretches(self, DIO_STEPS_HALVE, DIO_STEPS_TRIM, 1);
    } while (self->improved && !self->stopped);
}

void dio_reduce(dio_reduction *reduction, dio_problem *problem)
{
    reducer self = {.task = reduction,
                    .alphabet = reduction->config->alphabet,
                    .best = reduction->steps,
                    .draws = reduction->draws};
    self.best_size = measure(&self, self.best);
    reduction->lines = (size_t)self.best_size.lines;
    if (dio_workers_start(&self.pool, reduction->config, problem)) {
        /* Drawing is most of the time, so it is left out unless the ending needs it. */
        begin(&self);
        self.draws = self.draws || !run_trial(&self);
        dio_steps_copy(&self.trial, reduction->shortcut);
        if (self.trial.count > 0)
            keep(&self);
        reduce(&self);
    }
    dio_worker_close(&self.checkpoint);
    dio_workers_stop(&self.pool);
    dio_steps_free(&self.trial);
    dio_key_map_free(&self.tried);
    free(self.hashes);
}
