#include "headless/explore/graph.h"

#include "replay/support/heap.h"

#include <stdlib.h>

enum { NEAR_STATES = 400, PICK_SAMPLES = 16 };

void dio_graph_free(dio_graph *graph)
{
    free(graph->states);
    for (size_t tier = 0; tier < DIO_TIERS; tier++)
        free(graph->tiers[tier].open.items);
    free(graph->queue.items);
    dio_key_map_free(&graph->by_hash);
    dio_key_map_free(&graph->picks);
    *graph = (dio_graph){0};
}

size_t dio_graph_bytes(const dio_graph *graph)
{
    return graph->capacity * (sizeof(dio_graph_state) + 2 * sizeof(dio_state_id)) +
           dio_key_map_bytes(&graph->by_hash) + dio_key_map_bytes(&graph->picks);
}

dio_state_id dio_graph_visit(dio_graph *graph, dio_tree *tree, uint64_t hash,
                             const dio_visit *visit, dio_finals finals)
{
    dio_state_id id = dio_key_map_find(&graph->by_hash, hash);
    if (!id) {
        id = graph->count > 0 ? (dio_state_id)graph->count : 1;
        graph->count = id + 1U;
        graph->states = dio_heap_reserve(graph->states, &graph->capacity, graph->count,
                                         sizeof(dio_graph_state));
        graph->states[id] = (dio_graph_state){.cost = UINT32_MAX, .finals.tier = DIO_TIERS};
        dio_key_map_add(&graph->by_hash, hash, id);
    }
    dio_graph_state *state = &graph->states[id];
    if (finals.tier < state->finals.tier) {
        state->finals = finals;
        dio_id_list_add(&graph->tiers[finals.tier].open, id);
    }
    if (visit->cost < state->cost) {
        state->place = visit->place;
        state->cost = visit->cost;
        dio_tree_keep(tree, visit->place);
    }
    graph->root = visit->place.node == 0 ? id : graph->root;
    return id;
}

static dio_slot_set untried(const dio_graph_state *state, dio_slot_set slots)
{
    for (uint32_t slot = 0; slot < DIO_SLOTS; slot++)
        slots &= state->next[slot] ? ~(1U << slot) : ~0U;
    return slots & ~state->claimed;
}

dio_tier *dio_graph_next_tier(dio_graph *graph)
{
    dio_tier *best = NULL;
    for (dio_tier *tier = graph->tiers; tier < graph->tiers + DIO_TIERS; tier++)
        best = tier->open.count > 0 && (!best || tier->work < best->work) ? tier : best;
    return best;
}

/* Of a few, one that is cheap, so that the search is roughly breadth first, and of a kind that has
 * had few picks. */
static dio_state_id pick_in(const dio_graph *self, dio_tier *tier, dio_slot_set slots,
                            dio_random *random)
{
    dio_id_list *open = &tier->open;
    dio_state_id best = 0;
    double least = 0;
    for (int32_t samples = 0; samples < PICK_SAMPLES && open->count > 0;) {
        uint32_t *id = &open->items[dio_random_bits(random) % open->count];
        const dio_graph_state *state = &self->states[*id];
        if (!untried(state, slots) || &self->tiers[state->finals.tier] != tier) {
            *id = open->items[--open->count];
            continue;
        }
        const uint32_t picks = dio_key_map_find(&self->picks, dio_key_join(state->finals.hash, 0));
        const double score = (1.0 + picks) * state->cost;
        best = !best || score < least ? *id : best;
        least = best == *id ? score : least;
        samples++;
    }
    return best;
}

dio_state_id dio_graph_pick(dio_graph *graph, dio_slot_set slots, dio_random *random)
{
    dio_state_id state = 0;
    for (dio_tier *tier; slots && !state && (tier = dio_graph_next_tier(graph));)
        state = pick_in(graph, tier, slots, random);
    const uint64_t key = dio_key_join(state ? graph->states[state].finals.hash : 0, 0);
    dio_key_map_add(&graph->picks, key, dio_key_map_find(&graph->picks, key) + 1);
    return state;
}

/* Breadth first, to `end` or else, in no higher tier, to a state with one of `wanted` untried. */
static dio_state_id find_nearest(dio_graph *self, dio_state_id start, dio_state_id end,
                                 dio_slot_set wanted, size_t most)
{
    dio_id_list *queue = &self->queue;
    queue->count = 0;
    dio_id_list_add(queue, start);
    self->states[start].walk = ++self->walks;
    for (size_t at = 0; at < queue->count && at < most; at++) {
        const dio_state_id id = queue->items[at];
        if (id == end || untried(&self->states[id], wanted))
            return id;
        for (size_t slot = 0; slot < DIO_SLOTS; slot++) {
            const dio_state_id next = self->states[id].next[slot];
            if (next && self->states[next].walk != self->walks &&
                (end || self->states[next].finals.tier <= self->states[start].finals.tier)) {
                self->states[next].walk = self->walks;
                self->states[next].from = id;
                dio_id_list_add(queue, next);
            }
        }
    }
    return 0;
}

static void read_route(const dio_graph *self, dio_state_id start, dio_state_id end,
                       dio_id_list *taps)
{
    taps->count = 0;
    for (dio_state_id id = end; id != start; id = self->states[id].from)
        dio_id_list_add(taps, 0);
    for (size_t index = taps->count; index > 0; end = self->states[end].from) {
        uint32_t slot = 0;
        while (self->states[self->states[end].from].next[slot] != end)
            slot++;
        taps->items[--index] = slot;
    }
}

static uint32_t draw_slot(dio_slot_set slots, dio_random *random)
{
    uint32_t slot = 0;
    do
        slot = (uint32_t)dio_random_int(random, 0, DIO_SLOTS - 1);
    while (!(slots >> slot & 1));
    return slot;
}

dio_edge dio_graph_plan(dio_graph *graph, dio_state_id start, dio_slot_set slots,
                        dio_random *random, dio_id_list *taps)
{
    const dio_state_id end = find_nearest(graph, start, 0, slots, NEAR_STATES);
    if (!end)
        return (dio_edge){0};
    read_route(graph, start, end, taps);
    const uint32_t slot = draw_slot(untried(&graph->states[end], slots), random);
    graph->states[end].claimed |= 1U << slot;
    dio_id_list_add(taps, slot);
    return (dio_edge){end, slot};
}

void dio_graph_release(dio_graph *graph, dio_edge edge)
{
    if (edge.state && edge.state < graph->count)
        graph->states[edge.state].claimed &= ~(1U << edge.slot);
}

/* The slots that are known to lead where the walk at hand has not been. */
static dio_slot_set find_fresh(const dio_graph *self, const dio_graph_state *state)
{
    dio_slot_set fresh = 0;
    for (uint32_t slot = 0; slot < DIO_SLOTS; slot++)
        if (state->next[slot] && self->states[state->next[slot]].walk != self->walks)
            fresh |= 1U << slot;
    return fresh;
}

void dio_graph_roam(dio_graph *graph, dio_state_id state, dio_slot_set slots, dio_slot_set each,
                    int32_t count, dio_random *random, dio_id_list *taps)
{
    const size_t end = taps->count + (size_t)count;
    dio_slot_set owed = 0;
    graph->walks++;
    for (size_t index = 0; index < end; index++) {
        dio_graph_state *here = state ? &graph->states[state] : NULL;
        if (index == taps->count) {
            const dio_slot_set fresh = here ? find_fresh(graph, here) & slots : 0;
            const bool strays = !fresh || dio_random_int(random, 0, 7) == 0;
            dio_id_list_add(taps, draw_slot(owed ? owed : strays ? slots : fresh, random));
        }
        owed = each >> taps->items[index] & 1 ? owed & ~(1U << taps->items[index]) : each;
        if (here) {
            here->walk = graph->walks;
            state = here->next[taps->items[index]] ? here->next[taps->items[index]] : state;
        }
    }
}

bool dio_graph_route(dio_graph *graph, dio_state_id start, dio_state_id end, dio_id_list *taps)
{
    if (!start || !end || !find_nearest(graph, start, end, 0, SIZE_MAX))
        return false;
    read_route(graph, start, end, taps);
    return true;
}
