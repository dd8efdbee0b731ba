#include "headless/explore/edges.h"

/* The members of a family are taken to be alike, as boxes are. */
static uint64_t hash_value(const dio_variable *variable, double value)
{
    return dio_key_join(variable->family, (dio_observation){.value = value}.number);
}

void dio_edges_add_change(dio_tracker *tracker, dio_variable_id id, dio_observation record,
                          dio_symbol_id input)
{
    const dio_variable *variable = &tracker->knowledge->variables.items[id];
    dio_effects *effects = &tracker->knowledge->effects;
    if (!variable->can_be_final || !dio_tracker_has(tracker, id))
        return;
    const uint64_t value = hash_value(variable, record.value);
    if ((record.key & DIO_KEY_SPARE) == DIO_RECORD_REPLACED) {
        dio_effects_add_exit(effects, value, input);
        return;
    }
    if (variable->description.kind != DIO_VARIABLE_ELEMENT)
        dio_effects_add_exit(effects, hash_value(variable, tracker->values[id].value), input);
    if (dio_effects_is_final(effects, value)) {
        tracker->finals.tier += tracker->finals.tier < DIO_TIERS - 1;
        tracker->finals.hash += (uint32_t)value;
    }
}

/*
 * A tap has left a graph's state as it was, though the graph may know better. A way that is barred
 * now may be open again, above all if the tap has done something else, such as striking a foe.
 */
static bool is_lasting_stop(const dio_tracker *self, dio_graph_kind kind, dio_state_id known)
{
    if (kind != DIO_GRAPH_PLACES || known)
        return kind == DIO_GRAPH_EXACT;
    const dio_variable *variables = self->knowledge->variables.items;
    for (size_t index = 0; index < self->changed.count; index++) {
        const dio_variable *variable = &variables[self->changed.items[index]];
        if (variable->pace == DIO_PACE_SLOW && !variable->by_itself &&
            self->knowledge->effects.items[self->last.tap].steers)
            return false;
    }
    return true;
}

/* Returns whether the last step was an edge of the graph. */
static bool follow_graph(dio_tracker *self, dio_graph_kind kind, uint64_t hash)
{
    dio_knowledge *knowledge = self->knowledge;
    dio_graph *graph = &knowledge->graphs[kind];
    const dio_state_id from = self->states[kind];
    const size_t states = graph->count;
    self->states[kind] = 0;
    if (!knowledge->uses_graph[kind] || dio_step_holds_any(&self->last) ||
        (self->visit.place.node && self->last.frames < knowledge->effects.tap_frames))
        return false;
    self->states[kind] = dio_graph_visit(
        graph, &knowledge->tree, hash, &self->visit,
        kind == DIO_GRAPH_EXACT ? self->finals : (dio_finals){0, (uint32_t)self->stage});
    if (kind == DIO_GRAPH_EXACT)
        self->finals = graph->states[self->states[kind]].finals;
    self->finds.states[kind] += graph->count > states;
    const int32_t slot = knowledge->effects.items[self->last.tap].slot;
    if (from && slot >= 0 &&
        (self->states[kind] != from || is_lasting_stop(self, kind, graph->states[from].next[slot])))
        graph->states[from].next[slot] = self->states[kind];
    return from && slot >= 0;
}

void dio_edges_add_step(dio_tracker *tracker, uint64_t hash, dio_tap_result *result)
{
    const int32_t states = tracker->finds.states[DIO_GRAPH_EXACT];
    result->is_in_graph = follow_graph(tracker, DIO_GRAPH_EXACT, hash);
    result->is_new = result->is_in_graph && tracker->finds.states[DIO_GRAPH_EXACT] > states;
    /* Floors that are made at random differ, and where each begins tells them apart. */
    const uint32_t arrival = dio_tree_arrival(&tracker->knowledge->tree, tracker->visit.place);
    follow_graph(tracker, DIO_GRAPH_PLACES,
                 dio_key_join(tracker->stage + arrival, tracker->visit.position));
    follow_graph(tracker, DIO_GRAPH_MOVES, dio_key_join(0, tracker->visit.position));
}
