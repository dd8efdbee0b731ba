/* Work done in a child process, which may crash without harm to the rest. */
#ifndef DIO_HEADLESS_RUN_CHILD_H
#define DIO_HEADLESS_RUN_CHILD_H

#include "headless/run/run.h"

#include <sys/types.h>

enum { DIO_CHILD_REPLY_SIZE = 16384 };

/* What a child writes and its parent reads. */
typedef struct dio_child_shared {
    dio_progress progress;
    char reply[DIO_CHILD_REPLY_SIZE];
} dio_child_shared;

typedef struct dio_child_work {
    dio_outcome (*run)(const void *user, dio_child_shared *shared);
    const void *user;
    bool captured;  /* what it prints is kept, and not shown */
    bool throwaway; /* it dumps no core and runs no exit handlers */
} dio_child_work;

/* Starts zeroed, and can do one piece of work after another. */
typedef struct dio_child {
    pid_t process; /* 0 while idle */
    int pipe;
    dio_child_shared *shared;
    dio_buffer printed;
    dio_outcome outcome; /* of the last work */
} dio_child;

bool dio_child_start(dio_child *child, const dio_child_work *work, dio_problem *problem);
/* Waits for one of the busy children to end, and returns it; NULL if all are idle. */
dio_child *dio_child_wait(dio_child *children, size_t count);
/* The child must be idle. */
void dio_child_free(dio_child *child);

/* Zeroed memory that children started later share with this process; NULL, with errno, if none. */
void *dio_shared_memory_new(size_t size);
void dio_shared_memory_free(void *shared, size_t size);

#endif
