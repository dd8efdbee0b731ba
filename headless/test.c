#include "headless/test.h"

#include "headless/run/run.h"
#include "headless/verify.h"
#include "replay/support/heap.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *expand(dio_buffer *path, const char *pattern, const char *script)
{
    dio_buffer_cut(path, 0);
    for (const char *mark = NULL; (mark = strstr(pattern, "%s")); pattern = mark + 2) {
        dio_buffer_add(path, pattern, (size_t)(mark - pattern));
        dio_script_add_stem(path, script);
    }
    dio_buffer_add_text(path, pattern);
    return dio_buffer_text(path);
}

/* A link that leads nowhere counts, so that the check fails and is not left out. */
static bool is_there(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static void find_trace(dio_test *test, dio_buffer *path)
{
    const bool compressed = is_there(expand(path, "%s.trace.gz", test->script));
    const bool plain = is_there(expand(path, "%s.trace", test->script));
    test->two_traces = plain && compressed;
    if (plain || compressed)
        test->files.check = expand(path, plain ? "%s.trace" : "%s.trace.gz", test->script);
}

dio_test dio_test_make(const dio_options *options, const char *script)
{
    dio_test test = {.options = options, .files = options->files};
    if (!script)
        return test;
    test.script = dio_heap_copy(script, strlen(script));
    dio_file_names *own = &test.files;
    const char **files[DIO_TEST_FILES] = {&own->check, &own->record,     &own->trace,
                                          &own->png,   &own->wav,        &own->cast,
                                          &own->log,   &own->screenshot, &own->gif};
    for (size_t index = 0; index < DIO_TEST_FILES; index++)
        if (*files[index])
            *files[index] = expand(&test.names[index], *files[index], script);
    if (options->suite && !own->check && !own->trace)
        find_trace(&test, &test.names[0]);
    return test;
}

void dio_test_free(dio_test *test)
{
    for (size_t index = 0; index < DIO_TEST_FILES; index++)
        dio_buffer_free(&test->names[index]);
    free(test->script);
}

static bool check_files(const dio_test *test, dio_problem *problem)
{
    const char *check = test->files.check;
    if (test->two_traces)
        return dio_problem_set(problem, "there are both %s and %s.gz; remove the older", check,
                               check);
    if (check && test->options->no_draw && !test->options->state_only)
        return dio_problem_set(problem, "--no-draw needs --state-only, as %s has pictures", check);
    return dio_options_check_files(test->script, &test->files, problem);
}

static bool check_undrawn(const dio_script *script, dio_problem *problem)
{
    for (size_t index = 0; index < script->count; index++)
        if (dio_command_needs_picture(&script->commands[index]))
            return dio_problem_set(problem, "%s:%lld: this needs a picture; leave out --no-draw",
                                   script->name, (long long)script->commands[index].line);
    return true;
}

static bool has_assertion(const dio_script *script)
{
    for (size_t index = 0; index < script->count; index++)
        if (dio_command_is_assertion(&script->commands[index]))
            return true;
    return false;
}

static void warn_if_idle(const dio_test *test, const dio_script *script)
{
    const dio_options *options = test->options;
    const dio_file_names *files = &test->files;
    dio_problem warning = {""};
    if (script->count == 0 && options->frames == 0)
        dio_problem_set(&warning, "%s: warning: the script does nothing", script->name);
    else if (options->suite && !files->check && !files->trace && !options->verify &&
             !has_assertion(script))
        dio_problem_set(&warning,
                        "%s: warning: with no assertion and no trace beside it, only a crash or "
                        "misuse can fail this",
                        script->name);
    if (warning.text[0])
        fprintf(stderr, "%s\n", warning.text);
}

static dio_outcome refuse(const char *program, const dio_problem *problem)
{
    fprintf(stderr, "%s%s%s\n", program ? program : "", program ? ": " : "", problem->text);
    return (dio_outcome){.failure = {.kind = DIO_FAILURE_INPUT, .summary = *problem}};
}

dio_outcome dio_test_run(const dio_test *test, dio_progress *progress)
{
    const dio_options *options = test->options;
    dio_problem problem;
    if (!check_files(test, &problem))
        return refuse(options->program, &problem);
    dio_script *script = NULL;
    if (test->script) {
        script = dio_script_read(dio_lines_open(test->script, &problem), options->game->frame_rate,
                                 &problem);
        if (!script || (options->no_draw && !check_undrawn(script, &problem))) {
            dio_script_free(script);
            return refuse(NULL, &problem);
        }
        warn_if_idle(test, script);
    }
    dio_session_config config = dio_session_config_from(options);
    config.script = script;
    config.script_path = test->script;
    config.files = test->files;
    config.progress = progress;
    const dio_outcome outcome = options->verify ? dio_verify(&config, options) : dio_run(&config);
    dio_script_free(script);
    return outcome;
}
