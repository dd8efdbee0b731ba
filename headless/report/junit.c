/* Results as JUnit's XML, which begins with the totals and so is printed at the end. */
#include "headless/report/formatter.h"

#include "replay/support/heap.h"

#include <stdlib.h>
#include <string.h>

typedef struct junit {
    const char *program;
    dio_buffer cases;
    size_t count, failures, errors;
    dio_time duration;
} junit;

/* XML has no way to write most control characters, so they are spelt out as in other messages. */
static void add_escaped(dio_buffer *xml, const char *bytes, size_t length)
{
    dio_buffer text = {0};
    dio_buffer_add_visible_lines(&text, bytes, length);
    for (const char *at = dio_buffer_text(&text); *at; at++) {
        const bool no_character =
            strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0;
        if (strchr("<>&\"'\n", *at))
            dio_buffer_printf(xml, "&#%d;", *at);
        else if (no_character)
            dio_buffer_add_text(xml, "\xef\xbf\xbd");
        else
            dio_buffer_add_char(xml, *at);
        at += no_character ? 2 : 0;
    }
    dio_buffer_free(&text);
}

static void add_attribute(dio_buffer *xml, const char *name, const char *value)
{
    dio_buffer_printf(xml, " %s=\"", name);
    add_escaped(xml, value, strlen(value));
    dio_buffer_add_char(xml, '"');
}

static void add_time(dio_buffer *xml, dio_time duration)
{
    dio_buffer_printf(xml, " time=\"%lld.%03d\"", (long long)(duration / DIO_SECOND),
                      (int)(duration % DIO_SECOND / DIO_MILLISECOND));
}

static void add(void *user, const dio_result *result)
{
    junit *self = user;
    dio_buffer *xml = &self->cases;
    const dio_failure *failure = &result->outcome.failure;
    const bool failed = failure->kind != DIO_FAILURE_NONE;
    const bool error = dio_failure_status(failure->kind) == DIO_EXIT_USAGE;
    const char *element = !failed ? "system-out" : error ? "error" : "failure";
    self->count++;
    self->failures += failed && !error;
    self->errors += error;
    self->duration += result->duration;
    dio_buffer_add_text(xml, "    <testcase");
    add_attribute(xml, "classname", self->program);
    add_attribute(xml, "name", result->name);
    if (result->script)
        add_attribute(xml, "file", result->script);
    add_time(xml, result->duration);
    dio_buffer_add_char(xml, '>');
    if (failed || result->printed->length > 0) {
        dio_buffer_printf(xml, "\n      <%s", element);
        if (failed) {
            dio_buffer message = {0};
            dio_failure_add_place(&message, failure);
            dio_buffer_add_text(&message, failure->summary.text);
            add_attribute(xml, "type", dio_failure_kind_name(failure->kind));
            add_attribute(xml, "message", dio_buffer_text(&message));
            dio_buffer_free(&message);
        }
        dio_buffer_add_char(xml, '>');
        add_escaped(xml, dio_buffer_text(result->printed), result->printed->length);
        dio_buffer_printf(xml, "</%s>\n    ", element);
    }
    dio_buffer_add_text(xml, "</testcase>\n");
}

static bool end(void *user, dio_problem *problem)
{
    (void)problem;
    junit *self = user;
    dio_buffer totals = {0};
    add_attribute(&totals, "name", self->program);
    dio_buffer_printf(&totals, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", self->count,
                      self->failures, self->errors);
    add_time(&totals, self->duration);
    printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites%s>\n  <testsuite%s>\n%s"
           "  </testsuite>\n</testsuites>\n",
           totals.bytes, totals.bytes, dio_buffer_text(&self->cases));
    dio_buffer_free(&totals);
    dio_buffer_free(&self->cases);
    free(self);
    return true;
}

dio_formatter dio_formatter_junit(const char *program)
{
    junit *self = dio_heap_new(1, sizeof *self);
    self->program = program;
    return (dio_formatter){.self = self, .add = add, .end = end};
}
