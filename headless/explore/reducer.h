/* Shrinking what the guided search has found, with each trial forked from where it begins to
 * differ. */
#ifndef DIO_HEADLESS_EXPLORE_REDUCER_H
#define DIO_HEADLESS_EXPLORE_REDUCER_H

#include "headless/explore/pool.h"
#include "headless/explore/variables.h"

typedef struct dio_reduction {
    const dio_worker_config *config;
    const dio_variables *variables;
    dio_reply wanted; /* the ending that a play must come to */
    bool draws;       /* the goal needs a picture */
    dio_patience_fn *goes_on;
    void *user;

    dio_steps *steps;          /* comes to that ending, on entry and on return */
    const dio_steps *shortcut; /* is tried first, unless it is empty */
    size_t lines;              /* of the steps as a script, so far */
    int64_t trials;
} dio_reduction;

/* Goes on until nothing makes the script shorter, or else the play, or until it is told to stop. */
void dio_reduce(dio_reduction *reduction, dio_problem *problem);

#endif
