#include "grid/search.h"

#include "base/app.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/status.h"
#include "grid/frontier.h"
#include "grid/step.h"

#include <stdlib.h>
#include <string.h>

/* As a distance, it is one that no step can improve on. */
enum { BLOCKED = -1 };

typedef struct dio_search_node {
    uint32_t search;           /* the rest is from that one */
    int32_t cost;              /* the terrain's answer, so that it is asked once */
    int32_t distance;          /* of the best way to a goal so far */
    uint8_t entered_by, tried; /* while a path is traced: a step, and how many lead on from here */
} node;

typedef struct search {
    dio_terrain rules;
    node *nodes; /* with a border of one cell, so that each cell has eight neighbours */
    uint32_t number;
    ptrdiff_t offsets[DIO_STEPS]; /* from a node to those */
    dio_frontier frontier;
    dio_spot start;
    node *start_node;              /* NULL if there is no start */
    int32_t long_side, short_side; /* the least that a cell costs along each side of a box */
    bool overflowed;
} search;

static size_t index_of(const dio_terrain *rules, dio_spot spot)
{
    return (size_t)(spot.row + 1) * (size_t)(rules->width + 2) + (size_t)(spot.column + 1);
}

static inline node *refresh(const search *self, node *cell, dio_spot spot)
{
    if (cell->search == self->number)
        return cell;
    const int32_t cost = dio_terrain_contains(&self->rules, spot)
                             ? self->rules.cost(self->rules.user, spot.column, spot.row)
                             : 0;
    *cell = (node){
        .search = self->number, .cost = cost, .distance = cost > 0 ? DIO_UNREACHABLE : BLOCKED};
    return cell;
}

static node *node_at(const search *self, dio_spot spot)
{
    return refresh(self, &self->nodes[index_of(&self->rules, spot)], spot);
}

/* The cost between two spots over open ground, which no path undercuts; 0 without a start. */
static inline int32_t least_cost(const search *self, dio_spot one, dio_spot other)
{
    const int32_t wide = abs(one.column - other.column), high = abs(one.row - other.row);
    return self->long_side * dio_max(wide, high) + self->short_side * dio_min(wide, high);
}

static inline uint32_t estimate(const search *self, dio_spot spot, int32_t distance)
{
    return (uint32_t)distance + (uint32_t)least_cost(self, self->start, spot);
}

/* A bit for each of four neighbours that is stale or farther than a distance. Most are neither,
 * and in no order that a branch could predict. */
static inline uint32_t find_candidates(const search *self, const node *cell, int32_t first,
                                       int64_t distance)
{
    uint32_t found = 0;
#pragma GCC unroll 4
    for (int32_t step = 0; step < DIO_STRAIGHT_STEPS; step++) {
        const node *next = cell + self->offsets[first + step];
        found |= (uint32_t)((next->search != self->number) | (next->distance > distance)) << step;
    }
    return found << first;
}

/* The straight neighbours have been refreshed, since their steps come first. */
static inline bool cuts_corner(const search *self, const node *cell, int32_t step)
{
    if (self->rules.moves != DIO_MOVES_AROUND_CORNERS)
        return false;
    uint32_t open = 0;
    for (int32_t side = 0; side < DIO_STRAIGHT_STEPS; side++)
        open |= (uint32_t)(cell[self->offsets[side]].cost > 0) << side;
    return dio_step_cuts_corner(&self->rules, step, open);
}

/* Offers each neighbour the step into this cell. */
static void expand(search *self, node *cell, dio_spot spot)
{
    const dio_terrain *rules = &self->rules;
    const int64_t straight = cell->distance + dio_step_cost(rules, 0, cell->cost);
    const int64_t diagonal = cell->distance + dio_step_cost(rules, DIO_STRAIGHT_STEPS, cell->cost);
    self->overflowed |= diagonal >= DIO_UNREACHABLE;
    uint32_t candidates = find_candidates(self, cell, 0, straight);
    if (rules->moves != DIO_MOVES_FOUR)
        candidates |= find_candidates(self, cell, DIO_STRAIGHT_STEPS, diagonal);
    for (; candidates; candidates &= candidates - 1) {
        const int32_t step = __builtin_ctz(candidates);
        const dio_spot place = dio_step_from(spot, step);
        node *next = refresh(self, cell + self->offsets[step], place);
        const int64_t distance = step < DIO_STRAIGHT_STEPS ? straight : diagonal;
        if (next->distance <= distance || cuts_corner(self, cell, step))
            continue;
        next->distance = (int32_t)distance;
        dio_frontier_add(&self->frontier, estimate(self, place, next->distance), place);
    }
}

static bool reserve_entries(dio_app *app, search *self)
{
    dio_terrain_memory *memory = app->terrain;
    const bool reserved = DIO_RESERVE(app, memory->entries, memory->entry_capacity,
                                      (size_t)self->frontier.used + 1 + DIO_STEPS);
    self->frontier.entries = memory->entries;
    return reserved;
}

/* Makes every distance exact; with a start, its own and each whose estimate is less. */
static dio_status spread(dio_app *app, const char *caller, search *self, const dio_spot *goals,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!reserve_entries(app, self))
            return DIO_ERR_MEMORY;
        node_at(self, goals[i])->distance = 0;
        dio_frontier_add(&self->frontier, estimate(self, goals[i], 0), goals[i]);
    }
    for (dio_spot spot; dio_frontier_take(&self->frontier, &spot);) {
        const int32_t found = self->start_node ? self->start_node->distance : DIO_UNREACHABLE;
        if (found != DIO_UNREACHABLE && self->frontier.least >= (uint32_t)found)
            return DIO_OK;
        node *cell = &self->nodes[index_of(&self->rules, spot)];
        if (self->frontier.least != estimate(self, spot, cell->distance))
            continue;
        if (!reserve_entries(app, self))
            return DIO_ERR_MEMORY;
        expand(self, cell, spot);
    }
    if (self->overflowed)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                             "costs add up to more than 2147483646; for a blocked cell, return 0");
    return DIO_OK;
}

/* Makes every node stale, without touching them if it can, and marks the memory as busy. */
static bool begin(dio_app *app, const dio_terrain *terrain, search *self)
{
    dio_terrain_memory *memory = dio_terrain_memory_of(app);
    if (!memory)
        return false;
    const size_t capacity = memory->node_capacity;
    const size_t cells = index_of(terrain, (dio_spot){terrain->width, terrain->height}) + 1;
    if (!DIO_RESERVE(app, memory->nodes, memory->node_capacity, cells))
        return false;
    if (memory->node_capacity != capacity || memory->search == UINT32_MAX) {
        memset(memory->nodes, 0, memory->node_capacity * sizeof *memory->nodes);
        memory->search = 0;
    }
    *self = (search){
        .rules = dio_step_rules(terrain), .nodes = memory->nodes, .number = ++memory->search};
    for (int32_t step = 0; step < DIO_STEPS; step++) {
        const dio_spot move = dio_step_from((dio_spot){0, 0}, step);
        self->offsets[step] = (ptrdiff_t)move.row * (terrain->width + 2) + move.column;
    }
    memory->busy = true;
    return true;
}

dio_status dio_search_distances(dio_app *app, const char *caller, const dio_terrain *terrain,
                                const dio_spot *goals, size_t count, int32_t *distances)
{
    search self;
    if (!begin(app, terrain, &self))
        return DIO_ERR_MEMORY;
    const dio_status status = spread(app, caller, &self, goals, count);
    app->terrain->busy = false;
    for (int32_t row = 0; status == DIO_OK && row < terrain->height; row++) {
        const node *cell = &self.nodes[index_of(terrain, (dio_spot){0, row})];
        for (const node *end = cell + terrain->width; cell < end; cell++)
            *distances++ = cell->search == self.number && cell->distance != BLOCKED
                               ? cell->distance
                               : DIO_UNREACHABLE;
    }
    return status;
}

static void set_start(search *self, dio_spot start)
{
    const dio_terrain *rules = &self->rules;
    const int32_t two_steps = 2 * rules->straight;
    const int32_t diagonal =
        rules->moves == DIO_MOVES_FOUR ? two_steps : dio_min(rules->diagonal, two_steps);
    self->long_side = rules->straight;
    self->short_side = diagonal - rules->straight;
    self->start = start;
    self->start_node = node_at(self, start);
    self->start_node->distance = DIO_UNREACHABLE;
}

/* Whether a cell that has cost `spent` to reach can lie on a cheapest path. That is known unless
 * it was reached as cheaply as over open ground, for the search left such cells unfinished. */
static bool may_be_on_path(const search *self, const node *cell, dio_spot spot, int64_t spent,
                           dio_spot goal)
{
    const int32_t total = self->start_node->distance;
    return cell->distance != BLOCKED &&
           (spent + cell->distance == total || (spent == least_cost(self, self->start, spot) &&
                                                spent + least_cost(self, spot, goal) <= total));
}

/* Finds the cheapest path that comes first in the order of steps, so that ties do not depend on the
 * order of the search. It goes depth first, and leaves each cell's last tried step on the path. */
static void trace(const search *self, dio_spot goal)
{
    dio_spot spot = self->start;
    int64_t spent = 0;
    for (node *cell = self->start_node; cell->distance != 0;) {
        if (cell->tried == dio_step_count(&self->rules)) {
            spent -= dio_step_cost(&self->rules, cell->entered_by, cell->cost);
            spot = dio_step_from(spot, dio_step_opposite(cell->entered_by));
            cell -= self->offsets[cell->entered_by];
            continue;
        }
        const uint8_t step = cell->tried++;
        const dio_spot place = dio_step_from(spot, step);
        node *next = refresh(self, cell + self->offsets[step], place);
        const int64_t cost = dio_step_cost(&self->rules, step, next->cost);
        if (may_be_on_path(self, next, place, spent + cost, goal) &&
            !cuts_corner(self, cell, step)) {
            next->entered_by = step;
            spent += cost;
            spot = place;
            cell = next;
        }
    }
}

int32_t dio_search_path(dio_app *app, const char *caller, const dio_terrain *terrain, dio_spot from,
                        dio_spot to, dio_spot *steps, int32_t capacity)
{
    search self;
    if (!begin(app, terrain, &self))
        return -1;
    set_start(&self, from);
    const bool found = spread(app, caller, &self, &to, 1) == DIO_OK &&
                       self.start_node->distance != DIO_UNREACHABLE;
    if (found)
        trace(&self, to);
    app->terrain->busy = false;
    int32_t count = 0;
    for (const node *cell = self.start_node; found && cell->distance != 0; count++) {
        from = dio_step_from(from, cell->tried - 1);
        cell += self.offsets[cell->tried - 1];
        if (count < capacity)
            steps[count] = from;
    }
    return found ? count : -1;
}
