/*
 * Workers that stay at places in the tree, so that a rollout need not replay its whole play. Which
 * there are depends on time and memory, and so must never change what the search does.
 */
#ifndef DIO_HEADLESS_EXPLORE_CHECKPOINTS_H
#define DIO_HEADLESS_EXPLORE_CHECKPOINTS_H

#include "headless/explore/pool.h"
#include "headless/explore/tree.h"

enum { DIO_MOST_CHECKPOINTS = 400 };

typedef struct dio_checkpoint {
    dio_worker worker;
    uint32_t node;
    uint16_t parent;     /* the checkpoint that forked it */
    uint16_t generation; /* the forks between it and the first worker */
    uint32_t users;      /* checkpoints and rollouts that it has forked, and that are still there */
    uint64_t used;       /* when, as a count of rollouts */
} dio_checkpoint;

typedef struct dio_checkpoints {
    dio_workers *pool;
    dio_tree *tree;
    dio_checkpoint items[DIO_MOST_CHECKPOINTS + 1]; /* the first is the pool's first worker */
    size_t count, most;
    size_t jobs;
    int64_t memory, resident; /* bytes for all workers, and the most that one has held */
    double step_microseconds;
    uint64_t rollouts;
    dio_steps steps;
} dio_checkpoints;

/* A worker that has been brought to a place. */
typedef struct dio_borrowed {
    dio_worker worker;
    uint16_t checkpoint;
} dio_borrowed;

void dio_checkpoints_start(dio_checkpoints *checkpoints, dio_workers *pool, dio_tree *tree,
                           size_t jobs, int64_t memory);
/* Closes them all but the first. Whatever was borrowed must have been given back. */
void dio_checkpoints_stop(dio_checkpoints *checkpoints);
/* The place must have been kept. */
dio_borrowed dio_checkpoints_borrow(dio_checkpoints *checkpoints, dio_place place);
void dio_checkpoints_give_back(dio_checkpoints *checkpoints, dio_borrowed *borrowed);
/* Learns from a rollout what a step costs and how large a worker is. */
void dio_checkpoints_measure(dio_checkpoints *checkpoints, double step_microseconds,
                             int64_t resident);

#endif
