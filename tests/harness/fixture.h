/* An app under test: what it logged and reported, and an allocator that counts and can fail. */
#ifndef TESTS_HARNESS_FIXTURE_H
#define TESTS_HARNESS_FIXTURE_H

#include "tests/harness/test.h"

#include <diorama/frontend.h>

typedef struct fixture {
    dio_app *app;
    char log[8192];     /* one message a line */
    char reports[8192]; /* "asset:NAME ", "sound:NAME ", "init:NAME " and so on; no input */
    int misuses, errors, warnings;
    long allocations; /* calls that asked for memory */
    long blocks;      /* not yet freed */
    size_t bytes, peak_bytes;
    long fail_at;     /* refuse the call that brings `allocations` to this; 0 for none */
    bool scalar_only; /* set before fixture_start_with() */
} fixture;

/* Zeroes the fixture and makes its app, from the defaults if desc is NULL. */
dio_app *fixture_start(fixture *self, const dio_app_desc *desc);
/* The same, without zeroing; it may return NULL. */
dio_app *fixture_start_with(fixture *self, const dio_app_desc *desc);
/* Runs frames, checking that each succeeds. */
void fixture_step(fixture *self, int frames);
/* Frees the app, and checks that nothing leaked and that all misuse was expected. */
#define FIXTURE_END(self) fixture_end(self, __FILE__, __LINE__)
/* Checks that just one misuse was logged since the last such check, and that it says `part`. */
#define CHECK_MISUSE(self, part) fixture_check_misuse(self, part, __FILE__, __LINE__)
/* Writes a file in the test's folder. */
void fixture_write(const char *name, const void *bytes, size_t size);

void fixture_end(fixture *self, const char *file, int line);
void fixture_check_misuse(fixture *self, const char *part, const char *file, int line);

#endif
