#include "headless/explore/graph.h"

#include "replay/support/heap.h"

#include <stdlib.h>

enum { NEAR_STATES = 400, PICK_SAMPLES = 4 };

void dio_graph_free(dio_graph *graph)
{
    free(graph->states);
    free(graph->open.items);
    free(graph->queue.items);
    dio_key_map_free(&graph->by_hash);
    *graph = (dio_graph){0};
}

size_t dio_graph_bytes(const dio_graph *graph)
{
    return graph->capacity * (sizeof(dio_graph_state) + 2 * sizeof(dio_state_id)) +
           dio_key_map_bytes(&graph->by_hash);
}

dio_state_id dio_graph_visit(dio_graph *graph, dio_tree *tree, uint64_t hash,
                             const dio_visit *visit)
{
    dio_state_id id = dio_key_map_find(&graph->by_hash, hash);
    if (!id) {
        id = graph->count > 0 ? (dio_state_id)graph->count : 1;
        graph->count = id + 1U;
        graph->states = dio_heap_reserve(graph->states, &graph->capacity, graph->count,
                                         sizeof(dio_graph_state));
        graph->states[id] = (dio_graph_state){.cost = UINT32_MAX};
        dio_key_map_add(&graph->by_hash, hash, id);
        dio_id_list_add(&graph->open, id);
    }
    dio_graph_state *state = &graph->states[id];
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
    return slots;
}

/* The cheapest of a few, so that the search is roughly breadth first. */
dio_state_id dio_graph_pick(dio_graph *graph, dio_slot_set slots, dio_random *random)
{
    dio_id_list *open = &graph->open;
    dio_state_id best = 0;
    for (int32_t samples = 0; slots && samples < PICK_SAMPLES && open->count > 0;) {
        uint32_t *id = &open->items[dio_random_bits(random) % open->count];
        if (!untried(&graph->states[*id], slots)) {
            *id = open->items[--open->count];
            continue;
        }
        best = !best || graph->states[*id].cost < graph->states[best].cost ? *id : best;
        samples++;
    }
    return best;
}

/* Breadth first, to `end` or else to a state with one of `wanted` untried. */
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
            if (next && self->states[next].walk != self->walks) {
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

bool dio_graph_plan(dio_graph *graph, dio_state_id start, dio_slot_set slots, dio_random *random,
                    dio_id_list *taps)
{
    const dio_state_id end = find_nearest(graph, start, 0, slots, NEAR_STATES);
    if (!end)
        return false;
    read_route(graph, start, end, taps);
    const dio_slot_set choices = untried(&graph->states[end], slots);
    uint32_t slot = 0;
    do
        slot = (uint32_t)dio_random_int(random, 0, DIO_SLOTS - 1);
    while (!(choices >> slot & 1));
    /* If the tap ends the game, no other state is ever put here. */
    graph->states[end].next[slot] = end;
    dio_id_list_add(taps, slot);
    return true;
}

bool dio_graph_route(dio_graph *graph, dio_state_id start, dio_state_id end, dio_id_list *taps)
{
    if (!start || !end || !find_nearest(graph, start, end, 0, SIZE_MAX))
        return false;
    read_route(graph, start, end, taps);
    return true;
}
