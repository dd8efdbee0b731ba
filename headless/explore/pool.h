/* The search's end of its workers: starting them, asking them to play, and hearing their replies.
 */
#ifndef DIO_HEADLESS_EXPLORE_POOL_H
#define DIO_HEADLESS_EXPLORE_POOL_H

#include "headless/explore/worker.h"

/* Zeroed, it is none. A worker that has died is found out by its missing reply. */
typedef struct dio_worker {
    bool is_open;
    int socket;
} dio_worker;

/* Starts zeroed. */
typedef struct dio_workers {
    pid_t leader;
    dio_worker first; /* stays at the end of the opening */
    dio_problem *problem;
    dio_buffer message;
    dio_buffer records; /* of the last reply */
} dio_workers;

/* Asked ten times a second while a reply is awaited: whether to go on waiting. */
typedef bool dio_patience_fn(void *user);

/* Whatever goes wrong with processes, now or later, is put in the problem. */
bool dio_workers_start(dio_workers *pool, const dio_worker_config *config, dio_problem *problem);
/* All other workers must have been closed. No process is left when it returns. */
void dio_workers_stop(dio_workers *pool);

dio_worker dio_workers_fork(dio_workers *pool, dio_worker parent);
/* The table and the steps are as many as the request says. */
void dio_workers_send(dio_workers *pool, dio_worker worker, const dio_worker_request *request,
                      const uint64_t *table, const dio_step *steps);
/* Has a worker play, unobserved and with no reply. */
void dio_workers_advance(dio_workers *pool, dio_worker worker, const dio_step *steps, size_t count);
/* False if patience ran out, or there is a problem. A worker that vanished counts as a crash. */
bool dio_workers_receive(dio_workers *pool, dio_worker worker, dio_reply *reply,
                         dio_patience_fn *patience, void *user);
void dio_worker_close(dio_worker *worker);

#endif
