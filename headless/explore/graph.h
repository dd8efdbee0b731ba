/*
 * For a game that moves in turns: its exact states, and where a tap of each input leads from each.
 * A rollout can then walk to what is untried, instead of stumbling on it.
 *
 * A state's tier is the number of final values on the way to it. Each of those is either progress
 * or a dead end, and dead ends outnumber all the rest. So each tier has a share of the work, the
 * lowest the largest, and within a tier so has each set of final values.
 */
#ifndef DIO_HEADLESS_EXPLORE_GRAPH_H
#define DIO_HEADLESS_EXPLORE_GRAPH_H

#include "headless/explore/archive.h"

/* An index into the states; 0 is none. */
typedef uint32_t dio_state_id;
/* A bit for each slot. */
typedef uint32_t dio_slot_set;

enum { DIO_TIERS = 8 };

typedef struct dio_finals {
    int32_t tier;
    uint32_t hash; /* of those values, in any order; in a graph of places, of the stage */
} dio_finals;

typedef struct dio_graph_state {
    dio_state_id next[DIO_SLOTS]; /* 0 while untried */
    dio_slot_set claimed;         /* that a walk has set out to try */
    dio_place place;
    uint32_t cost;
    dio_finals finals;
    uint32_t walk;     /* the last that came by, */
    dio_state_id from; /* and from where */
} dio_graph_state;

typedef struct dio_tier {
    dio_id_list open; /* states that may have something untried */
    double work;      /* counted the higher, the smaller its share is */
} dio_tier;

typedef struct dio_edge {
    dio_state_id state;
    uint32_t slot;
} dio_edge;

/* Starts zeroed. */
typedef struct dio_graph {
    dio_graph_state *states;
    size_t count, capacity;
    dio_key_map by_hash;
    dio_tier tiers[DIO_TIERS];
    dio_key_map picks; /* for each hash of final values */
    dio_id_list queue;
    uint32_t walks;
    dio_state_id root; /* at the end of the opening */
} dio_graph;

void dio_graph_free(dio_graph *graph);
size_t dio_graph_bytes(const dio_graph *graph);
/* Finds or adds a state, and keeps the cheapest play to it and the lowest tier. */
dio_state_id dio_graph_visit(dio_graph *graph, dio_tree *tree, uint64_t hash,
                             const dio_visit *visit, dio_finals finals);
/* Of the tiers with open states, the one that has had the least work; NULL if there is none. */
dio_tier *dio_graph_next_tier(dio_graph *graph);
/* A state of that tier with one of those slots untried, or 0. */
dio_state_id dio_graph_pick(dio_graph *graph, dio_slot_set slots, dio_random *random);
/*
 * Stores the slots to tap in order to try something new near a state, and claims that edge. Its
 * state is 0 if there is nothing near.
 */
dio_edge dio_graph_plan(dio_graph *graph, dio_state_id start, dio_slot_set slots,
                        dio_random *random, dio_id_list *taps);
/* Ends a claim, so that an edge which the walk missed is tried again. */
void dio_graph_release(dio_graph *graph, dio_edge edge);
/*
 * Adds that many slots to the taps from a state, which may be 0. As far as the graph tells, most
 * of them lead to states that the taps have not passed. Those in `each` are tapped in every such
 * state.
 */
void dio_graph_roam(dio_graph *graph, dio_state_id state, dio_slot_set slots, dio_slot_set each,
                    int32_t count, dio_random *random, dio_id_list *taps);
/* Stores the fewest slots to tap between two states; false if no way is known. */
bool dio_graph_route(dio_graph *graph, dio_state_id start, dio_state_id end, dio_id_list *taps);

#endif
