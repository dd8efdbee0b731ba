/*
 * For a game that moves in turns: its exact states, and where a tap of each input leads from each.
 * A rollout can then walk to what is untried, instead of stumbling on it.
 */
#ifndef DIO_HEADLESS_EXPLORE_GRAPH_H
#define DIO_HEADLESS_EXPLORE_GRAPH_H

#include "headless/explore/archive.h"

/* An index into the states; 0 is none. */
typedef uint32_t dio_state_id;
/* A bit for each slot. */
typedef uint32_t dio_slot_set;

typedef struct dio_graph_state {
    dio_state_id next[DIO_SLOTS]; /* 0 while untried */
    dio_place place;
    uint32_t cost;
    uint32_t walk;     /* the last that came by, */
    dio_state_id from; /* and from where */
} dio_graph_state;

/* Starts zeroed. */
typedef struct dio_graph {
    dio_graph_state *states;
    size_t count, capacity;
    dio_key_map by_hash;
    dio_id_list open; /* states that may have something untried */
    dio_id_list queue;
    uint32_t walks;
    dio_state_id root; /* at the end of the opening */
} dio_graph;

void dio_graph_free(dio_graph *graph);
size_t dio_graph_bytes(const dio_graph *graph);
/* Finds or adds a state, and keeps the play to it if that is the cheapest. */
dio_state_id dio_graph_visit(dio_graph *graph, dio_tree *tree, uint64_t hash,
                             const dio_visit *visit);
/* A state with one of those slots untried, or 0. */
dio_state_id dio_graph_pick(dio_graph *graph, dio_slot_set slots, dio_random *random);
/*
 * Stores the slots to tap in order to try something new near a state, which then counts as tried.
 * False if there is nothing near.
 */
bool dio_graph_plan(dio_graph *graph, dio_state_id start, dio_slot_set slots, dio_random *random,
                    dio_id_list *taps);
/* Stores the fewest slots to tap between two states; false if no way is known. */
bool dio_graph_route(dio_graph *graph, dio_state_id start, dio_state_id end, dio_id_list *taps);

#endif
