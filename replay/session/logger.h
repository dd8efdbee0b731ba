/* What a run has to say, where that goes, and how the run has turned out. */
#ifndef DIO_REPLAY_SESSION_LOGGER_H
#define DIO_REPLAY_SESSION_LOGGER_H

#include "replay/session/config.h"
#include "replay/support/output.h"

typedef struct dio_logger {
    const dio_session_config *config;
    dio_outcome outcome;
    bool stopping;    /* there has been a failure other than misuse */
    dio_buffer held;  /* while the screen is up */
    int64_t dropped;  /* lines of the log that did not fit there */
    dio_output *file; /* --log */
    dio_problem last; /* the newest line of the log */
    int64_t repeats;  /* of that line, not yet told */
} dio_logger;

void dio_logger_start(dio_logger *logger, const dio_session_config *config);
/* Opens the file of --log, if there is one. */
bool dio_logger_open_file(dio_logger *logger);
/* Prints what was held back, and releases the rest. */
void dio_logger_stop(dio_logger *logger);
/* Prints what was held back; safe in a signal handler. */
void dio_logger_flush(dio_logger *logger);

/* Lines for the user, with or without the last newline. Other control characters are spelt out. */
void dio_logger_print(dio_logger *logger, const char *text);
/* Prints its place and the text, unless that is NULL, and keeps the first failure. Returns false.
 */
bool dio_logger_fail(dio_logger *logger, const dio_failure *failure, const char *text);
/* A DIO_FAILURE_INPUT, with a text that names its own place, or NULL if it has been logged. */
bool dio_logger_fail_input(dio_logger *logger, const char *text);
/* The same, printed as "PROGRAM: PROBLEM". */
bool dio_logger_refuse(dio_logger *logger, const dio_problem *problem);
/* A message of the game or the library; `where` is such as "level.play:8: frame 31". */
void dio_logger_add(dio_logger *logger, dio_log_level level, const char *where,
                    const char *message);

#endif
