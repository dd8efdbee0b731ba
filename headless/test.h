/* One test: a script, or none, with the files that go with it. */
#ifndef DIO_HEADLESS_TEST_H
#define DIO_HEADLESS_TEST_H

#include "replay/session/config.h"

enum { DIO_TEST_FILES = sizeof(dio_file_names) / sizeof(const char *) };

typedef struct dio_test {
    const dio_options *options;
    char *script; /* may be NULL */
    dio_file_names files;
    dio_buffer names[DIO_TEST_FILES]; /* what those point to */
    bool two_traces;                  /* lie beside the script, one of them compressed */
} dio_test;

/* Replaces "%s" in the options' file names. Under --suite, it finds the trace beside the script. */
dio_test dio_test_make(const dio_options *options, const char *script);
void dio_test_free(dio_test *test);
/* Runs it in this process. The progress may be NULL. */
dio_outcome dio_test_run(const dio_test *test, dio_progress *progress);

#endif
