/* Every play that the search may go on from, as a tree of short runs of steps. */
#ifndef DIO_HEADLESS_EXPLORE_TREE_H
#define DIO_HEADLESS_EXPLORE_TREE_H

#include "headless/explore/steps.h"

enum { DIO_NODE_STEPS = 32 };

/* A moment of a play: after some steps of a node. Zeroed, it is the end of the opening. */
typedef struct dio_place {
    uint32_t node, steps;
} dio_place;

typedef struct dio_tree_node {
    dio_place start;
    uint32_t depth; /* the steps before it */
    /* A hash of where the player was last put down, as on a new floor: before and after the last
     * step. */
    uint32_t arrivals[2];
    uint16_t checkpoint; /* that stands at its start, or 0 */
    uint8_t count;
    bool kept;
    dio_step steps[DIO_NODE_STEPS];
} dio_tree_node;

/* Starts zeroed. Node 0 is the root, and has no steps. */
typedef struct dio_tree {
    dio_tree_node *nodes;
    size_t count, capacity;
    uint32_t unused; /* the first of a list of nodes, linked by their starts */
} dio_tree;

void dio_tree_start(dio_tree *tree);
void dio_tree_free(dio_tree *tree);
/* The place one step on. With `branches` it begins a node, as the first step of a rollout must. */
dio_place dio_tree_add(dio_tree *tree, dio_place place, const dio_step *step, bool branches);
/* Sets the arrival from the end of a rollout on. */
void dio_tree_arrive(dio_tree *tree, dio_place end, uint32_t arrival);
uint32_t dio_tree_arrival(const dio_tree *tree, dio_place place);
/* Keeps the play that leads to a place for good. */
void dio_tree_keep(dio_tree *tree, dio_place place);
/* Forgets the end of a rollout, as far back as nothing has been kept. */
void dio_tree_prune(dio_tree *tree, dio_place end);

uint32_t dio_tree_depth(const dio_tree *tree, dio_place place);
/* The place that many steps earlier, or the root. */
dio_place dio_tree_back(const dio_tree *tree, dio_place place, uint32_t steps);
/* The step that leads to a place; at the root, one with no input. */
dio_step dio_tree_last_step(const dio_tree *tree, dio_place place);
/* Stores the steps that lead to a place, from that depth on. */
void dio_tree_read(const dio_tree *tree, dio_place place, uint32_t depth, dio_steps *steps);

#endif
