#include "grid/search.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/status.h"
#include "grid/step.h"

#include <stdlib.h>
#include <string.h>

/* An entry of the heap is an estimate of the whole path's cost, then a row, then a column. */
enum { ESTIMATE_SHIFT = 32, ROW_SHIFT = 16, COLUMN_MASK = 0xffff };

typedef struct search {
    dio_terrain rules;
    dio_terrain_memory *memory;
    size_t queued;
    dio_spot start;
    const dio_search_node *start_node; /* NULL if there is no start */
    int32_t long_side, short_side;     /* the least that a cell costs along each side of a box */
    bool overflowed;
} search;

static dio_search_node *node_at(search *self, dio_spot spot)
{
    dio_search_node *node = &self->memory->nodes[dio_terrain_index(&self->rules, spot)];
    if (node->search != self->memory->search)
        *node = (dio_search_node){self->memory->search,
                                  self->rules.cost(self->rules.user, spot.column, spot.row),
                                  DIO_UNREACHABLE};
    return node;
}

/* The cost from the start over open ground, which no path undercuts. */
static uint32_t least_cost(const search *self, dio_spot spot)
{
    const int32_t wide = abs(spot.column - self->start.column),
                  high = abs(spot.row - self->start.row);
    return (uint32_t)(self->long_side * dio_max(wide, high) +
                      self->short_side * dio_min(wide, high));
}

static void sift_up(uint64_t *heap, size_t place, uint64_t entry)
{
    for (; place > 0 && heap[(place - 1) / 2] > entry; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = entry;
}

static void push(search *self, dio_spot spot, int32_t distance)
{
    const uint64_t estimate = (uint32_t)distance + least_cost(self, spot);
    sift_up(self->memory->heap, self->queued++,
            estimate << ESTIMATE_SHIFT | (uint64_t)spot.row << ROW_SHIFT | (uint64_t)spot.column);
}

/* The gap sinks to a leaf first, which needs no branch that is hard to predict. */
static uint64_t pop(search *self)
{
    uint64_t *heap = self->memory->heap;
    const uint64_t least = heap[0];
    const size_t count = --self->queued;
    size_t place = 0;
    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += heap[child + 1] < heap[child];
        heap[place] = heap[child];
        place = child;
    }
    if (place < count)
        sift_up(heap, place, heap[count]);
    return least;
}

/* Offers each neighbour the step into this cell. */
static void expand(search *self, dio_spot spot, dio_search_node entered)
{
    uint32_t open = 0;
    for (int32_t step = 0; step < dio_step_count(&self->rules); step++) {
        const dio_spot next = dio_step_from(spot, step);
        if (!dio_terrain_contains(&self->rules, next) ||
            dio_step_cuts_corner(&self->rules, step, open))
            continue;
        dio_search_node *node = node_at(self, next);
        open |= (uint32_t)(node->cost > 0) << step;
        if (node->cost <= 0 && node != self->start_node)
            continue;
        const int64_t distance = entered.distance + dio_step_cost(&self->rules, step, entered.cost);
        if (distance < node->distance) {
            node->distance = (int32_t)distance;
            if (node != self->start_node)
                push(self, next, node->distance);
        } else if (node->distance == DIO_UNREACHABLE) {
            self->overflowed = true;
        }
    }
}

static bool reserve_heap(dio_app *app, search *self)
{
    return DIO_RESERVE(app, self->memory->heap, self->memory->heap_capacity,
                       self->queued + DIO_STEPS);
}

static bool spread(dio_app *app, search *self, const dio_spot *goals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!reserve_heap(app, self))
            return false;
        node_at(self, goals[i])->distance = 0;
        push(self, goals[i], 0);
    }
    while (self->queued > 0) {
        const uint64_t entry = pop(self);
        const int64_t estimate = (int64_t)(entry >> ESTIMATE_SHIFT);
        /* Estimates equal to the cheapest path's cost are followed too, so that the choice among
         * equal paths does not depend on the order of the search. */
        if (self->start_node && estimate > self->start_node->distance)
            break;
        const dio_spot spot = {(int32_t)(entry & COLUMN_MASK),
                               (int32_t)(entry >> ROW_SHIFT & COLUMN_MASK)};
        const dio_search_node node = *node_at(self, spot);
        if (estimate != (int64_t)node.distance + least_cost(self, spot))
            continue;
        if (!reserve_heap(app, self))
            return false;
        expand(self, spot, node);
    }
    return true;
}

/* Makes every node stale, without touching them if it can. */
static bool renew_nodes(dio_app *app, dio_terrain_memory *memory, size_t cells)
{
    const size_t capacity = memory->node_capacity;
    if (!DIO_RESERVE(app, memory->nodes, memory->node_capacity, cells))
        return false;
    if (memory->node_capacity != capacity || memory->search == UINT32_MAX) {
        memset(memory->nodes, 0, memory->node_capacity * sizeof *memory->nodes);
        memory->search = 0;
    }
    memory->search++;
    return true;
}

dio_status dio_search_run(dio_app *app, const char *caller, const dio_terrain *rules,
                          const dio_spot *goals, size_t count, const dio_spot *start)
{
    search self = {.rules = *rules, .memory = dio_terrain_memory_of(app)};
    if (!self.memory || !renew_nodes(app, self.memory, dio_terrain_cells(rules)))
        return DIO_ERR_MEMORY;
    self.memory->busy = true;
    if (start) {
        const int32_t two_steps = 2 * rules->straight;
        const int32_t diagonal =
            rules->moves == DIO_MOVES_FOUR ? two_steps : dio_min(rules->diagonal, two_steps);
        self.start = *start;
        self.start_node = node_at(&self, *start);
        self.long_side = rules->straight;
        self.short_side = diagonal - rules->straight;
    }
    const bool finished = spread(app, &self, goals, count);
    self.memory->busy = false;
    if (!finished)
        return DIO_ERR_MEMORY;
    if (self.overflowed && (!start || self.start_node->distance == DIO_UNREACHABLE))
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                             "costs add up to more than 2147483646; for a blocked cell, return 0");
    return DIO_OK;
}
