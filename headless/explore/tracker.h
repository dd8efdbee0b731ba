/* Following one rollout through its worker's records, and adding what it finds to the knowledge. */
#ifndef DIO_HEADLESS_EXPLORE_TRACKER_H
#define DIO_HEADLESS_EXPLORE_TRACKER_H

#include "headless/explore/knowledge.h"

/* A variable in the rollout at hand. */
typedef struct dio_tracked_value {
    double value, old, older;
    uint64_t layout;                      /* the last that it was in */
    uint64_t changed;                     /* the step in which it last did */
    dio_step_counts counted;              /* the steps that its statistics have had */
    dio_step_counts changed_at, interval; /* of its last change, and from the one before */
    int32_t changes;                      /* since it came */
    int32_t slot;                         /* of the input in the last */
    dio_region_id region;                 /* of its value, or 0 until that is looked up */
} dio_tracked_value;

/* What some steps have found. */
typedef struct dio_finds {
    int32_t cells;              /* that are new */
    int32_t picked;             /* those in the region that was picked */
    int32_t novel_steps;        /* whose cells were new in most of their regions */
    int32_t values;             /* new ones, of slow variables */
    int32_t states[DIO_GRAPHS]; /* that are new in each graph */
    int32_t moves;              /* from one place of the player to another */
    int32_t inputs;             /* presses, releases and taps */
} dio_finds;

/* Starts zeroed but for `knowledge`, and can follow one rollout after another. */
typedef struct dio_tracker {
    dio_knowledge *knowledge;
    dio_tracked_value *values;
    size_t value_count, value_capacity;
    dio_id_list present, changed;
    uint64_t layout, step_number;
    dio_step_counts counts;

    dio_region_id picked;
    uint64_t stage;      /* a hash of the variables that change most seldom */
    dio_slot_set tapped; /* since that changed */
    dio_visit visit;     /* of the state at hand */
    bool has_looked, has_stepped, was_reset;
    dio_step last;
    int32_t idle_steps;
    uint64_t hash;
    bool is_at_rest, has_moved;
    dio_finals finals;               /* for the graph of exact states */
    dio_state_id states[DIO_GRAPHS]; /* or 0 */
    dio_finds finds;
} dio_tracker;

void dio_tracker_free(dio_tracker *tracker);
void dio_tracker_begin(dio_tracker *tracker, const dio_pick *pick);
/* Takes the records of some steps, and returns how many of those they cover. Sets the finds. */
size_t dio_tracker_read(dio_tracker *tracker, const dio_buffer *records, const dio_steps *steps);
void dio_tracker_end(dio_tracker *tracker);

/* What a step adds to the cost of a play. Input counts for much, so that scripts stay short. */
uint32_t dio_play_cost(const dio_step *before, const dio_step *step);

static inline bool dio_tracker_has(const dio_tracker *tracker, dio_variable_id id)
{
    return id < tracker->value_count && tracker->values[id].layout == tracker->layout;
}

/* The bit that stands for the scenes in play. */
uint64_t dio_tracker_stack(const dio_tracker *tracker);

#endif
