#include "headless/suite.h"

#include "headless/run/child.h"
#include "headless/verify.h"

#include <string.h>

enum { FILES = 7 };

typedef struct test {
    const dio_options *options;
    const char *script;
} test;

static void expand(dio_buffer *path, const char *pattern, const char *script)
{
    for (const char *mark = NULL; (mark = strstr(pattern, "%s")); pattern = mark + 2) {
        dio_buffer_add(path, pattern, (size_t)(mark - pattern));
        dio_script_add_stem(path, script);
    }
    dio_buffer_add_text(path, pattern);
}

dio_outcome dio_script_run(const dio_options *options, const char *script, dio_progress *progress)
{
    dio_session_config config = dio_session_config_from(options);
    config.script_path = script;
    config.progress = progress;
    dio_file_names *own = &config.files;
    const char **files[FILES] = {&own->record, &own->trace, &own->check, &own->png,
                                 &own->wav,    &own->cast,  &own->log};
    dio_buffer paths[FILES] = {{0}};
    for (size_t index = 0; script && index < FILES; index++) {
        if (*files[index]) {
            expand(&paths[index], *files[index], script);
            *files[index] = dio_buffer_text(&paths[index]);
        }
    }
    dio_problem problem;
    dio_outcome outcome = {.failure.kind = DIO_FAILURE_INPUT};
    if (!dio_options_check_files(script, own, &problem))
        fprintf(stderr, "%s: %s\n", options->program, problem.text);
    else
        outcome = options->verify ? dio_verify(&config, options->several) : dio_run(&config);
    for (size_t index = 0; index < FILES; index++)
        dio_buffer_free(&paths[index]);
    return outcome;
}

static dio_outcome run_test(const void *user, dio_child_shared *shared)
{
    const test *self = user;
    return dio_script_run(self->options, self->script, &shared->progress);
}

/* In TAP a "#" would begin a directive, and let a failure's name excuse it. */
static void print_name(const char *script, bool tap)
{
    dio_buffer name = {0};
    dio_buffer_add_visible(&name, script, strlen(script));
    for (size_t at = 0; at < name.length; at++)
        printf("%s%c", tap && (name.bytes[at] == '#' || name.bytes[at] == '\\') ? "\\" : "",
               name.bytes[at]);
    putchar('\n');
    dio_buffer_free(&name);
}

static void print_as_comments(const dio_buffer *printed)
{
    dio_buffer line = {0};
    for (size_t at = 0; at < printed->length;) {
        const char *end = memchr(printed->bytes + at, '\n', printed->length - at);
        const size_t length = end ? (size_t)(end - printed->bytes) - at : printed->length - at;
        dio_buffer_cut(&line, 0);
        dio_buffer_add_visible(&line, printed->bytes + at, length);
        printf("# %s\n", dio_buffer_text(&line));
        at += length + 1;
    }
    dio_buffer_free(&line);
}

static void print_result(const dio_options *options, size_t index, const dio_child *child)
{
    const bool passed = child->outcome.failure.kind == DIO_FAILURE_NONE;
    if (options->tap)
        printf("%s %zu - ", passed ? "ok" : "not ok", index + 1);
    else
        printf("%s ", passed ? "PASS" : "FAIL");
    print_name(options->script_count > 0 ? options->scripts[index] : options->program,
               options->tap);
    if (options->tap)
        print_as_comments(&child->printed);
    else
        fputs(dio_buffer_text(&child->printed), stderr);
}

dio_exit dio_suite_run(const dio_options *options)
{
    const size_t count = options->script_count > 0 ? options->script_count : 1;
    dio_exit worst = DIO_EXIT_SUCCESS;
    dio_child child = {0};
    size_t failed = 0;
    if (options->tap)
        printf("1..%zu\n", count);
    for (size_t index = 0; index < count; index++) {
        const test self = {options, options->script_count > 0 ? options->scripts[index] : NULL};
        const dio_child_work work = {.run = run_test, .user = &self, .captured = options->tap};
        dio_problem problem;
        if (dio_child_start(&child, &work, &problem)) {
            dio_child_wait(&child, 1);
        } else {
            child.outcome = (dio_outcome){.failure.kind = DIO_FAILURE_INPUT};
            dio_buffer_cut(&child.printed, 0);
            dio_buffer_printf(&child.printed, "%s: %s\n", options->program, problem.text);
        }
        print_result(options, index, &child);
        const dio_exit status = dio_failure_status(child.outcome.failure.kind);
        worst = status > worst ? status : worst;
        failed += status != DIO_EXIT_SUCCESS;
    }
    if (!options->tap)
        printf("%zu passed, %zu failed\n", count - failed, failed);
    dio_child_free(&child);
    return worst;
}
