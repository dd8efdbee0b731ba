/* What a run has to say, where that goes, and how the run has turned out. */
#ifndef DIO_HEADLESS_JOURNAL_H
#define DIO_HEADLESS_JOURNAL_H

#include "headless/buffer.h"
#include "headless/options.h"
#include "headless/output.h"

/* After each: what an outcome's mark holds, to tell one failure of the kind from another. */
typedef enum dio_fault {
    DIO_FAULT_NONE,
    DIO_FAULT_INPUT,      /* a mistake in a script, or a file that cannot be read or written */
    DIO_FAULT_CONTROL,    /* the line of a script that names no control, as the game is bound */
    DIO_FAULT_ASSERTION,  /* the script's line */
    DIO_FAULT_UNTESTED,   /* the line of an `always` whose subject never appeared */
    DIO_FAULT_DIVERGENCE, /* a dio_difference */
    DIO_FAULT_MISUSE,     /* a hash of the function's name */
    DIO_FAULT_GAME,       /* the status of the step that failed, negated */
    DIO_FAULT_CRASH,      /* the signal, or 256 plus the exit status */
    DIO_FAULT_HANG
} dio_fault;

typedef struct dio_outcome {
    dio_fault fault; /* the first */
    uint64_t mark;
    int64_t frames; /* begun */
} dio_outcome;

typedef struct dio_journal {
    const dio_options *options;
    dio_outcome outcome;
    bool stopping;        /* there has been a fault other than misuse */
    dio_buffer *diverted; /* gets the failures, and then nothing is printed; may be NULL */
    dio_buffer held;      /* while the screen is up */
    int64_t dropped;      /* lines of the log that did not fit there */
    dio_output *file;     /* --log */
    dio_problem last;     /* the newest line of the log */
    int64_t repeats;      /* of that line, not yet told */
} dio_journal;

dio_exit dio_outcome_status(dio_outcome outcome);

void dio_journal_start(dio_journal *journal, const dio_options *options, dio_buffer *diverted);
/* Opens the file of --log, if there is one. */
bool dio_journal_open_file(dio_journal *journal);
/* Prints what was held back, and releases the rest. */
void dio_journal_stop(dio_journal *journal);
/* Prints what was held back; safe in a signal handler. */
void dio_journal_rescue(dio_journal *journal);

/* Lines for the user, with or without the last newline. Other control characters are spelt out. */
void dio_journal_say(dio_journal *journal, const char *text);
/* Says the text, unless it is NULL, and keeps the fault if it is the first. Returns false. */
bool dio_journal_fail(dio_journal *journal, dio_fault fault, uint64_t mark, const char *text);
/* The same for "PROGRAM: PROBLEM" and DIO_FAULT_INPUT. */
bool dio_journal_refuse(dio_journal *journal, const dio_problem *problem);
/* A message of the game or the library; `where` is such as "level.play:8: frame 31". */
void dio_journal_log(dio_journal *journal, dio_log_level level, const char *where,
                     const char *message);

#endif
