/* Why a run failed, as data that each kind of report prints in its own way. */
#ifndef DIO_REPLAY_SUPPORT_FAILURE_H
#define DIO_REPLAY_SUPPORT_FAILURE_H

#include "replay/support/buffer.h"
#include "replay/support/problem.h"

/* After each: what a failure's mark holds, to tell one failure of the kind from another. */
typedef enum dio_failure_kind {
    DIO_FAILURE_NONE,
    DIO_FAILURE_INPUT,      /* a mistake in a script, or a file that cannot be read or written */
    DIO_FAILURE_CONTROL,    /* the line of a script that names no control, as the game is bound */
    DIO_FAILURE_ASSERTION,  /* the script's line */
    DIO_FAILURE_UNTESTED,   /* the line of an `always` whose subject never appeared */
    DIO_FAILURE_DIVERGENCE, /* a dio_difference */
    DIO_FAILURE_MISUSE,     /* a hash of the function's name */
    DIO_FAILURE_GAME,       /* the status of the step that failed, negated */
    DIO_FAILURE_CRASH,      /* the signal, or 256 plus the exit status */
    DIO_FAILURE_HANG
} dio_failure_kind;

enum { DIO_FAILURE_TEXT_SIZE = 256 };

/* It holds no pointers, as it passes between processes. Whatever is not known is zero. */
typedef struct dio_failure {
    dio_failure_kind kind;
    uint64_t mark;
    dio_problem file; /* the script or trace that was not met */
    int64_t line;
    bool has_frame;
    int64_t frame;
    dio_problem summary;  /* the first line of the message, without its place */
    dio_problem snapshot; /* the file whose picture is not the run's */
    /* The first value that is wrong. */
    char path[DIO_FAILURE_TEXT_SIZE];
    char expected[DIO_FAILURE_TEXT_SIZE];
    char found[DIO_FAILURE_TEXT_SIZE];
} dio_failure;

dio_exit dio_failure_status(dio_failure_kind kind);
/* One lower-case word, for reports that programs read. */
const char *dio_failure_kind_name(dio_failure_kind kind);
/* Keeps the first line of a message as the summary. */
void dio_failure_set_summary(dio_failure *failure, const char *message);
/* Keeps printable copies, shortened to fit. Any of the three may be NULL. */
void dio_failure_set_values(dio_failure *failure, const char *path, const char *expected,
                            const char *found);
/* Adds "level.play:8: frame 31: ", or as much of that as is known. */
void dio_failure_add_place(dio_buffer *text, const dio_failure *failure);

#endif
