/* Why something failed, in words for the person at the command line, and the exit statuses. */
#ifndef DIO_REPLAY_SUPPORT_PROBLEM_H
#define DIO_REPLAY_SUPPORT_PROBLEM_H

#include <diorama/core.h>

typedef enum dio_exit {
    DIO_EXIT_SUCCESS = 0,
    DIO_EXIT_FAILURE = 1, /* a failed expectation, a divergence or misuse */
    DIO_EXIT_USAGE = 2    /* a bad command line, unreadable input or unwritable output */
} dio_exit;

/* One line without its newline, in which no control character or broken UTF-8 is left. */
typedef struct dio_problem {
    char text[1024];
} dio_problem;

/* Returns false, for the caller to pass on. The problem's own text may be an argument. */
bool dio_problem_set(dio_problem *problem, const char *format, ...) DIO_PRINTF(2, 3);

#endif
