/* What a suite hands to each way of listing its results. */
#ifndef DIO_HEADLESS_REPORT_FORMATTER_H
#define DIO_HEADLESS_REPORT_FORMATTER_H

#include "replay/session/config.h"
#include "replay/support/clock.h"

/* How one script fared. Its pointers last only for the call that gets it. */
typedef struct dio_result {
    size_t number;        /* from 1 */
    const char *name;     /* the script's path or, for a run without one, the program's name */
    const char *script;   /* NULL for such a run */
    dio_file_names files; /* with "%s" replaced; `check` may be the trace beside the script */
    dio_time duration;
    dio_outcome outcome;
    const dio_buffer *printed; /* all its output, in any bytes, unless that has been shown */
} dio_result;

/* Each function gets `self` first, and results come in the order of their numbers. */
typedef struct dio_formatter {
    void *self;
    void (*begin)(void *self, size_t count); /* may be NULL */
    void (*add)(void *self, const dio_result *result);
    /* Finishes, and frees `self`. May be NULL. */
    bool (*end)(void *self, dio_problem *problem);
} dio_formatter;

/* PASS or FAIL for each script, and the totals. */
dio_formatter dio_formatter_text(void);
/* The Test Anything Protocol, with each failure as YAML. */
dio_formatter dio_formatter_tap(void);
/* JUnit's XML, on standard output. */
dio_formatter dio_formatter_junit(const char *program);
/* The web page of --report. It runs each script that failed once more, for a film of its end. */
bool dio_formatter_html(const dio_options *options, dio_formatter *formatter, dio_problem *problem);

#endif
