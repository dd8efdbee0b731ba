/*
 * The guided search. Again and again it picks a state that it has reached, forks a worker there,
 * and lets it play on for as long as that finds something new. Jobs take strict turns, and nothing
 * that it decides depends on time, so the same seed and number of jobs give the same search.
 */
#ifndef DIO_HEADLESS_EXPLORE_SEARCH_H
#define DIO_HEADLESS_EXPLORE_SEARCH_H

#include "headless/explore/knowledge.h"
#include "headless/explore/pool.h"

typedef enum dio_search_status {
    DIO_SEARCH_GOES_ON,
    DIO_SEARCH_FOUND,    /* the goal, a failure if there is no goal, or a mistake in the goal */
    DIO_SEARCH_STOPPED,  /* by its budget, the caller or a problem */
    DIO_SEARCH_FULL,     /* it has used its memory */
    DIO_SEARCH_EXHAUSTED /* without a goal: it has long found nothing new */
} dio_search_status;

typedef struct dio_guided_search {
    /* The caller sets these. */
    const dio_worker_config *config;
    dio_knowledge *knowledge;
    dio_random random;
    size_t jobs;
    int64_t memory;      /* bytes */
    int64_t most_frames; /* in all */
    dio_drawing drawing; /* what the goal needs */
    dio_patience_fn *goes_on;
    void *user;

    /* These add up over all of its starts. */
    int64_t frames, rollouts, states;
    int64_t failures; /* that were passed over on the way to a goal */
    dio_reply first_failure;
    bool has_tested; /* some run has ended with every `always` line tested */

    /* What was found: the reply, the play, and perhaps a shorter play that may do as well. */
    dio_reply reply;
    dio_steps steps, shortcut;
} dio_guided_search;

/* Searches afresh from the opening. It leaves no process, and of the knowledge no plays. */
dio_search_status dio_guided_search_run(dio_guided_search *search, dio_problem *problem);

#endif
