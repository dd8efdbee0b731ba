/* All that a search has found out, which each of its rollouts adds to. */
#ifndef DIO_HEADLESS_EXPLORE_KNOWLEDGE_H
#define DIO_HEADLESS_EXPLORE_KNOWLEDGE_H

#include "headless/explore/effects.h"

typedef struct dio_held_value {
    dio_variable_id variable;
    double value;
} dio_held_value;

/* The state that is closest to the goal or, of equals, whose values took longest to reach. */
typedef struct dio_farthest {
    double distance; /* of the goal's variable from its target; infinite if that is unknown */
    double depth;
    dio_steps steps; /* unless `place` stands for them */
    dio_place place;
    bool has_place;
    dio_held_value values[DIO_MOST_TRACKED + 3]; /* the most telling first */
    size_t value_count;
} dio_farthest;

typedef enum dio_graph_kind {
    DIO_GRAPH_EXACT,  /* of all that is not noise, for puzzles */
    DIO_GRAPH_PLACES, /* of the player's place and the rarest changes, for finding one's way */
    DIO_GRAPH_MOVES,  /* of the place alone, which is not walked but tells where taps may lead */
    DIO_GRAPHS
} dio_graph_kind;

typedef struct dio_knowledge {
    dio_variables variables;
    dio_effects effects;
    dio_farthest farthest;
    double target; /* of the goal's variable, or NaN */

    /* These three are forgotten when the search starts afresh. */
    dio_tree tree;
    dio_archive archive;
    dio_graph graphs[DIO_GRAPHS];
    uint32_t graph_version; /* that of the variables' hash, which exact states are known by */
    uint16_t graph_frames;  /* of the taps that they were made with */
    bool uses_graph[DIO_GRAPHS];
} dio_knowledge;

#endif
