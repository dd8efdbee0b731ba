/*
 * Under --view and --watch the game runs in a worker process, which a supervisor replaces when it
 * crashes or is rebuilt. This is the memory that the two share, and that each worker hands on to
 * the next: the terminal, the play and the viewer's place in it.
 */
#ifndef DIO_TUI_VIEWER_SHARED_H
#define DIO_TUI_VIEWER_SHARED_H

#include "replay/session/seeker.h"
#include "tui/terminal/spool.h"
#include "tui/terminal/tty.h"
#include "tui/viewer/view.h"

#include <sys/types.h>

typedef enum dio_worker_state {
    DIO_WORKER_NEW, /* it has yet to reach dio_tui_main() */
    DIO_WORKER_RUNNING,
    DIO_WORKER_LEAVING, /* for another to take its place */
    DIO_WORKER_QUITTING /* it gives the terminal back, and none follows */
} dio_worker_state;

typedef struct dio_shared {
    char version[32]; /* of Diorama, and of this struct; a new build must have the same */
    int descriptor;   /* of this memory */
    pid_t supervisor;
    dio_tty tty;
    dio_spool spool;
    dio_timeline_files files;
    int paths; /* a pipe, by which the worker names the files that the game loads */
    dio_view view;

    /* The supervisor's requests. */
    atomic_bool reload, hung;

    /* What the worker is doing, for when it dies. */
    _Atomic dio_worker_state state;
    _Atomic dio_phase phase;
    atomic_uint phases; /* entered so far */
    bool rerun;         /* the frame ran well in an earlier app of the same process */
    dio_progress progress;
    off_t printed; /* the spool's size when the game crashed; -1 if that is not known */
} dio_shared;

/* Opens the terminal and the files, and holds back what the process prints. NULL on failure. */
dio_shared *dio_shared_new(dio_problem *problem);
/* Prepares to pass it on through exec(). */
void dio_shared_export(const dio_shared *shared);
/* Takes what a supervisor has passed on. NULL if there is none, or with a problem. */
dio_shared *dio_shared_import(dio_problem *problem);

/* The bytes that have been printed and held back. Safe in a signal handler. */
off_t dio_shared_printed(const dio_shared *shared);
/* Keeps only the first of them. */
void dio_shared_cut_printed(const dio_shared *shared, off_t size);

#endif
