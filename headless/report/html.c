/* --report: the page of page.html, with the results in it as JSON for its script to show. */
#include "headless/report/against.h"
#include "headless/report/film.h"
#include "headless/report/json.h"
#include "headless/report/page.h"
#include "replay/script/snapshot.h"
#include "replay/support/heap.h"
#include "replay/support/output.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FILMS = 20, MOST_PRINTED = 50000 };
static const char PLACE_OF_DATA[] = "@DATA@";

typedef struct report {
    const dio_options *options;
    dio_output *output;
    json_t *results;
    int32_t films;
} report;

/* A new folder for the recording that --against is given; NULL on failure. */
static char *make_recording_name(dio_buffer *name)
{
    const char *temporary = getenv("TMPDIR");
    dio_buffer_printf(name, "%s/diorama-XXXXXX", temporary && temporary[0] ? temporary : "/tmp");
    if (!mkdtemp(name->bytes))
        return NULL;
    dio_buffer_add_text(name, "/input.play");
    return name->bytes;
}

static void add_film(const dio_options *options, const dio_result *result, json_t *failure)
{
    dio_buffer name = {0};
    char *recording = options->against ? make_recording_name(&name) : NULL;
    json_t *film = dio_film_make(options, result, recording);
    if (film && recording && !json_object_get(failure, "expected"))
        dio_against_ask(options->against, recording,
                        json_integer_value(json_object_get(film, "finished")), failure);
    json_object_set_new(failure, "film", film ? film : json_null());
    if (recording) {
        unlink(recording);
        *strrchr(recording, '/') = '\0';
        rmdir(recording);
    }
    dio_buffer_free(&name);
}

static json_t *describe_failure(report *self, const dio_result *result)
{
    const dio_failure *failure = &result->outcome.failure;
    dio_buffer place = {0};
    dio_failure_add_place(&place, failure);
    json_t *described =
        json_pack("{sssososos[oo]}", "kind", dio_failure_kind_name(failure->kind), "place",
                  dio_json_text(dio_buffer_text(&place)), "summary",
                  dio_json_text(failure->summary.text), "path", dio_json_text(failure->path),
                  "values", dio_json_text(failure->expected), dio_json_text(failure->found));
    dio_buffer_free(&place);
    if (result->outcome.frames == 0 || failure->kind == DIO_FAILURE_INPUT)
        return described;
    dio_saved_frame *saved =
        failure->snapshot.text[0] ? dio_snapshot_read_picture(failure->snapshot.text) : NULL;
    if (saved)
        json_object_set_new(described, "expected", dio_json_frame(&saved->frame));
    dio_saved_frame_free(saved);
    if (result->script && strcmp(result->script, "-") == 0)
        json_object_set_new(
            described, "note",
            json_string("Standard input cannot be read again, so there is no film."));
    else if (self->films++ >= MOST_FILMS)
        json_object_set_new(described, "note",
                            json_sprintf("Only the first %d failures have a film.", MOST_FILMS));
    else
        add_film(self->options, result, described);
    return described;
}

static void add(void *user, const dio_result *result)
{
    report *self = user;
    const dio_buffer *printed = result->printed;
    const size_t skipped = printed->length > MOST_PRINTED ? printed->length - MOST_PRINTED : 0;
    json_t *failure = result->outcome.failure.kind == DIO_FAILURE_NONE
                          ? json_null()
                          : describe_failure(self, result);
    json_array_append_new(
        self->results,
        json_pack("{sosIsIsoso}", "name", dio_json_text(result->name), "frames",
                  (json_int_t)result->outcome.frames, "milliseconds",
                  (json_int_t)(result->duration / DIO_MILLISECOND), "printed",
                  dio_json_bytes(dio_buffer_text(printed) + skipped, printed->length - skipped),
                  "failure", failure));
}

/* With no "<" left in the data, no text of a game can end the element that holds it. */
static int write_data(const char *bytes, size_t size, void *output)
{
    for (const char *end = bytes + size; bytes < end;) {
        const char *bracket = memchr(bytes, '<', (size_t)(end - bytes));
        dio_output_write(output, bytes, (size_t)((bracket ? bracket : end) - bytes));
        if (bracket)
            dio_output_write(output, "\\u003c", strlen("\\u003c"));
        bytes = bracket ? bracket + 1 : end;
    }
    return 0;
}

static bool end(void *user, dio_problem *problem)
{
    report *self = user;
    const char *name = self->options->game->name;
    json_t *data = json_pack("{soso}", "game", dio_json_text(name ? name : self->options->program),
                             "results", self->results);
    const char *page = (const char *)dio_report_page;
    const char *place = strstr(page, PLACE_OF_DATA), *rest = place + strlen(PLACE_OF_DATA);
    dio_output_write(self->output, page, (size_t)(place - page));
    json_dump_callback(data, write_data, self->output, JSON_COMPACT);
    dio_output_write(self->output, rest, strlen(rest));
    json_decref(data);
    const bool written = dio_output_close(self->output, problem);
    free(self);
    return written;
}

bool dio_formatter_html(const dio_options *options, dio_formatter *formatter, dio_problem *problem)
{
    dio_output *output = dio_output_open(options->report, problem);
    if (!output)
        return false;
    report *self = dio_heap_new(1, sizeof *self);
    *self = (report){.options = options, .output = output, .results = json_array()};
    *formatter = (dio_formatter){.self = self, .add = add, .end = end};
    return true;
}
