/* Deciding where each rollout begins, what it plays, and when it has gone on long enough. */
#ifndef DIO_HEADLESS_EXPLORE_PLANNER_H
#define DIO_HEADLESS_EXPLORE_PLANNER_H

#include "headless/explore/policy.h"
#include "headless/explore/tracker.h"

/* A rollout walks one of the graphs before this, or else follows a policy. */
#define DIO_NO_WALK DIO_GRAPH_MOVES

/* Starts zeroed but for the tracker's knowledge, and can be one rollout after another. */
typedef struct dio_rollout {
    dio_tracker tracker;
    dio_player player;
    dio_steps steps; /* that the worker is to play next */
    dio_graph_kind way;
    dio_slot_set slots; /* that a walk taps */
    dio_edge aim;       /* of those steps */
    int32_t tier;       /* in which those steps begin */
    int32_t tail;       /* taps after the one that a walk is for */
    int32_t patience;   /* requests left, unless something new is found */
    int64_t taken;      /* steps */
    bool tries_all;
    bool has_found, has_found_in_pick, has_found_novelty;
} dio_rollout;

typedef struct dio_planner {
    dio_knowledge *knowledge;
    dio_random *random;
    dio_policies policies;
    dio_id_list taps;
    double work[DIO_NO_WALK + 1], found[DIO_NO_WALK + 1]; /* recently, in each way */
    size_t tried_stages;                                  /* in which every input has been tried */
    int64_t fruitless; /* rollouts in a row that have found nothing new */
} dio_planner;

void dio_planner_free(dio_planner *planner);
/* Plans a rollout's first steps, and returns the place from which they go on. */
dio_place dio_planner_begin(dio_planner *planner, dio_rollout *rollout);
/* Takes note of what the tracker has found in that many of the planned steps. */
void dio_planner_learn(dio_planner *planner, dio_rollout *rollout, size_t taken);
/* Plans the next steps, or returns false if the rollout should end. */
bool dio_planner_go_on(dio_planner *planner, dio_rollout *rollout);
void dio_planner_end(dio_planner *planner, dio_rollout *rollout);
/* Stores the fewest steps that are known to lead to a rollout's state; false if there are none. */
bool dio_planner_route(dio_planner *planner, const dio_rollout *rollout, dio_steps *steps);

#endif
