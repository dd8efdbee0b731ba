#include "headless/explore/checkpoints.h"

#include <sys/resource.h>

enum {
    REPLAY_MICROSECONDS = 2500, /* a longer replay is worth a checkpoint */
    /* On Linux each generation makes every later fork dearer. */
    MOST_GENERATIONS = 8,
    SPARE_DESCRIPTORS = 32
};

void dio_checkpoints_start(dio_checkpoints *checkpoints, dio_workers *pool, dio_tree *tree,
                           size_t jobs, int64_t memory)
{
    *checkpoints = (dio_checkpoints){
        .pool = pool, .tree = tree, .jobs = jobs, .memory = memory, .most = DIO_MOST_CHECKPOINTS};
    checkpoints->items[0].worker = pool->first;
    struct rlimit files;
    const size_t taken = jobs + SPARE_DESCRIPTORS;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 &&
        (uint64_t)files.rlim_cur < checkpoints->most + taken)
        checkpoints->most = (size_t)files.rlim_cur > taken ? (size_t)files.rlim_cur - taken : 0;
}

void dio_checkpoints_stop(dio_checkpoints *checkpoints)
{
    for (size_t index = 1; index <= DIO_MOST_CHECKPOINTS; index++)
        dio_worker_close(&checkpoints->items[index].worker);
    dio_steps_free(&checkpoints->steps);
}

/* A worker counts with all that it holds, although it shares much of that with its parent. */
static size_t count_allowed(const dio_checkpoints *self)
{
    const size_t fit = self->resident > 0 ? (size_t)(self->memory / self->resident) : 0;
    const size_t allowed = fit > self->jobs + 1 ? fit - self->jobs - 1 : 0;
    return allowed < self->most ? allowed : self->most;
}

/* Only one without users, since a process that waits for its children would keep its memory. */
static bool drop_oldest(dio_checkpoints *self)
{
    dio_checkpoint *oldest = NULL;
    for (dio_checkpoint *item = self->items + 1; item <= self->items + self->most; item++)
        if (item->worker.is_open && item->users == 0 && (!oldest || item->used < oldest->used))
            oldest = item;
    if (!oldest)
        return false;
    dio_worker_close(&oldest->worker);
    self->tree->nodes[oldest->node].checkpoint = 0;
    self->items[oldest->parent].users--;
    self->count--;
    return true;
}

void dio_checkpoints_measure(dio_checkpoints *checkpoints, double step_microseconds,
                             int64_t resident)
{
    const double weight = checkpoints->step_microseconds > 0 ? 1.0 / 64 : 1;
    checkpoints->step_microseconds += (step_microseconds - checkpoints->step_microseconds) * weight;
    checkpoints->resident = resident > checkpoints->resident ? resident : checkpoints->resident;
    while (checkpoints->count > count_allowed(checkpoints) && drop_oldest(checkpoints))
        continue;
}

static uint32_t depth_of(const dio_checkpoints *self, uint16_t checkpoint)
{
    return self->tree->nodes[self->items[checkpoint].node].depth;
}

static uint16_t find_nearest(const dio_checkpoints *self, uint32_t node)
{
    const dio_tree_node *nodes = self->tree->nodes;
    while (node && !nodes[node].checkpoint)
        node = nodes[node].start.node;
    return nodes[node].checkpoint;
}

static dio_worker replay(dio_checkpoints *self, uint16_t checkpoint, dio_place place)
{
    dio_checkpoint *from = &self->items[checkpoint];
    from->used = self->rollouts;
    from->users++;
    const dio_worker worker = dio_workers_fork(self->pool, from->worker);
    dio_tree_read(self->tree, place, depth_of(self, checkpoint), &self->steps);
    dio_workers_advance(self->pool, worker, self->steps.items, self->steps.count);
    return worker;
}

/* Returns the new checkpoint at the start of a node or, if there is no room, the nearest. */
static uint16_t add(dio_checkpoints *self, uint16_t nearest, uint32_t node)
{
    self->items[nearest].users++;
    const bool has_room = self->count < count_allowed(self) || drop_oldest(self);
    self->items[nearest].users--;
    if (!has_room)
        return nearest;
    uint16_t parent = nearest;
    if (self->items[parent].generation >= MOST_GENERATIONS)
        while (self->items[parent].generation > MOST_GENERATIONS / 4)
            parent = self->items[parent].parent;
    uint16_t index = 1;
    while (self->items[index].worker.is_open)
        index++;
    self->items[index] =
        (dio_checkpoint){.worker = replay(self, parent, self->tree->nodes[node].start),
                         .node = node,
                         .parent = parent,
                         .generation = (uint16_t)(self->items[parent].generation + 1)};
    self->tree->nodes[node].checkpoint = index;
    self->count++;
    return index;
}

static bool is_far(const dio_checkpoints *self, uint16_t checkpoint, uint32_t node, double times)
{
    const uint32_t steps = self->tree->nodes[node].depth - depth_of(self, checkpoint);
    return steps * self->step_microseconds > REPLAY_MICROSECONDS * times;
}

dio_borrowed dio_checkpoints_borrow(dio_checkpoints *checkpoints, dio_place place)
{
    const dio_tree_node *nodes = checkpoints->tree->nodes;
    uint16_t nearest = find_nearest(checkpoints, place.node);
    checkpoints->rollouts++;
    /* One on the way also serves the plays that branch off before the end. */
    if (is_far(checkpoints, nearest, place.node, 3)) {
        const uint32_t steps = nodes[place.node].depth - depth_of(checkpoints, nearest);
        const uint32_t between =
            dio_tree_back(checkpoints->tree, nodes[place.node].start, steps / 3).node;
        if (nodes[between].depth > depth_of(checkpoints, nearest))
            nearest = add(checkpoints, nearest, between);
    }
    if (is_far(checkpoints, nearest, place.node, 1))
        nearest = add(checkpoints, nearest, place.node);
    return (dio_borrowed){replay(checkpoints, nearest, place), nearest};
}

void dio_checkpoints_give_back(dio_checkpoints *checkpoints, dio_borrowed *borrowed)
{
    if (borrowed->worker.is_open)
        checkpoints->items[borrowed->checkpoint].users--;
    dio_worker_close(&borrowed->worker);
}
