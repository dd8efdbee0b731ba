/*
 * A worker is a process that holds the game in some state. Over its socket it is told to play some
 * steps, or to fork another like itself. It ends when that socket closes, after its children.
 */
#ifndef DIO_HEADLESS_EXPLORE_WORKER_H
#define DIO_HEADLESS_EXPLORE_WORKER_H

#include "headless/explore/observer.h"
#include "headless/explore/steps.h"

/* What all the workers of a search have in common. */
typedef struct dio_worker_config {
    dio_game_config game;
    bool legacy_keyboard;
    /* It runs for `opening` frames, and then has only its last line left: a wait, or the goal. */
    const dio_script *script;
    int64_t opening;
    bool has_goal;
    bool always_draws;
    const dio_alphabet *alphabet;
    dio_extra_paths watched;
} dio_worker_config;

typedef enum dio_drawing {
    DIO_DRAW_NOTHING,
    DIO_DRAW_FIRST, /* the first frame of each step */
    DIO_DRAW_LAST,
    DIO_DRAW_ALL
} dio_drawing;

typedef enum dio_looking {
    DIO_LOOK_NEVER,
    DIO_LOOK_USUAL, /* after each step, and in a worker's first request before them too */
    DIO_LOOK_SURVEY /* the same, at every variable */
} dio_looking;

/* The table, if there is one, and then the steps follow it. */
typedef struct dio_worker_request {
    uint32_t steps;
    uint32_t table; /* known keys; 0 to keep those that the worker has */
    dio_drawing drawing;
    uint32_t first_drawn; /* the step at which drawing begins */
    dio_looking looking;
    bool forks;       /* and does nothing else; the child's socket comes with the request */
    bool stays_small; /* it stops early once there are far more objects than at its first look, */
    int64_t usual_objects; /* or than this */
    bool finishes;         /* after the steps it ends the run, as the end of a script would */
    bool answered;         /* only this, or the end of the run, gets a reply */
} dio_worker_request;

typedef enum dio_ending {
    DIO_ENDING_NONE,     /* the worker waits for more */
    DIO_ENDING_GOAL,     /* the condition holds */
    DIO_ENDING_OVER,     /* the game has quit, or the run has been finished */
    DIO_ENDING_UNTESTED, /* the same, with an `always` line whose subject never appeared */
    DIO_ENDING_FAILED,
    DIO_ENDING_MISTAKE, /* in the goal's condition */
    DIO_ENDING_NO_FORK  /* there is no such worker; the mark is the cause's errno */
} dio_ending;

enum { DIO_REPLY_SUMMARY_SIZE = 512 };

/* The records follow it. */
typedef struct dio_reply {
    dio_ending ending;
    uint32_t bytes;       /* of records */
    int64_t frames;       /* begun since the opening */
    int64_t most_objects; /* after any step of those */
    int64_t microseconds; /* of CPU time that the worker has used */
    int64_t resident;     /* the most bytes of memory that it has held */
    /* Two failures with the same kind and mark are alike. */
    dio_failure_kind kind;
    uint64_t mark;
    char summary[DIO_REPLY_SUMMARY_SIZE];
} dio_reply;

/* Makes this new process the first worker, and the leader of a group for all the others. */
_Noreturn void dio_worker_main(const dio_worker_config *config, int socket);

/* Each of these moves all of the bytes, or fails. Safe in a signal handler. */
bool dio_socket_write(int socket, const void *bytes, size_t size);
bool dio_socket_read(int socket, void *bytes, size_t size);
/* Sends a request to fork, with the socket that the child is to use. */
bool dio_socket_request_fork(int socket, int child_socket);

#endif
