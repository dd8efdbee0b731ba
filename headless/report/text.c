#include "headless/report/formatter.h"

#include "replay/support/heap.h"

#include <stdlib.h>
#include <string.h>

typedef struct totals {
    size_t passed, failed;
} totals;

static void add(void *self, const dio_result *result)
{
    totals *counts = self;
    const bool passed = result->outcome.failure.kind == DIO_FAILURE_NONE;
    ++*(passed ? &counts->passed : &counts->failed);
    dio_buffer name = {0};
    dio_buffer_add_visible(&name, result->name, strlen(result->name));
    printf("%s %s\n", passed ? "PASS" : "FAIL", dio_buffer_text(&name));
    dio_buffer_free(&name);
    fflush(stdout);
    fwrite(dio_buffer_text(result->printed), 1, result->printed->length, stderr);
}

static bool end(void *self, dio_problem *problem)
{
    (void)problem;
    const totals *counts = self;
    printf("%zu passed, %zu failed\n", counts->passed, counts->failed);
    free(self);
    return true;
}

dio_formatter dio_formatter_text(void)
{
    return (dio_formatter){.self = dio_heap_new(1, sizeof(totals)), .add = add, .end = end};
}
