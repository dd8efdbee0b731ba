#include "headless/suite.h"

#include "headless/folder.h"
#include "headless/report/formatter.h"
#include "headless/run/child.h"
#include "headless/supervisor.h"
#include "headless/test.h"
#include "replay/support/crash.h"
#include "replay/support/heap.h"
#include "replay/support/jobs.h"

#include <signal.h>
#include <stdlib.h>

enum { MOST_FORMATTERS = 2 };

typedef struct entry {
    dio_test test;
    dio_time time; /* when it began, and once it is done how long it took */
    bool done;
    dio_outcome outcome;
    dio_buffer printed;
} entry;

typedef struct suite {
    const dio_options *options;
    entry *entries;
    size_t count, capacity;
    size_t started, listed;
    dio_child *children;
    entry **running; /* in each child */
    size_t jobs;
    sigset_t mask; /* of signals, as the program had it */
    dio_formatter formatters[MOST_FORMATTERS];
    size_t formatter_count;
    dio_exit worst;
} suite;

/* For the handler of a signal that ends this process. */
static const suite *current;

static void end_children(const char *what)
{
    (void)what;
    for (size_t job = 0; job < current->jobs; job++)
        if (current->children[job].process > 0)
            kill(current->children[job].process, SIGTERM);
}

static void on_exit_call(void)
{
    dio_crash_clean_up(NULL);
}

static void add_test(void *user, const char *script)
{
    suite *self = user;
    self->entries =
        dio_heap_reserve(self->entries, &self->capacity, self->count + 1, sizeof(entry));
    self->entries[self->count++] = (entry){.test = dio_test_make(self->options, script)};
}

static bool gather(suite *self, dio_problem *problem)
{
    const dio_options *options = self->options;
    for (size_t index = 0; index < options->script_count; index++)
        add_test(self, options->scripts[index]);
    if (options->suite)
        return dio_folder_visit_scripts(options->suite, add_test, self, problem);
    if (self->count == 0)
        add_test(self, NULL);
    return true;
}

static bool open_formatters(suite *self, dio_problem *problem)
{
    const dio_options *options = self->options;
    if (options->report &&
        !dio_formatter_html(options, &self->formatters[self->formatter_count++], problem))
        return false;
    self->formatters[self->formatter_count++] = options->junit
                                                    ? dio_formatter_junit(options->program)
                                                : options->tap ? dio_formatter_tap()
                                                               : dio_formatter_text();
    return true;
}

static dio_outcome run_test(const void *test, dio_child_shared *shared)
{
    dio_crash_uninstall();
    sigprocmask(SIG_SETMASK, &current->mask, NULL);
    return dio_test_run(test, &shared->progress);
}

static void start(suite *self, size_t job)
{
    const dio_options *options = self->options;
    entry *next = &self->entries[self->started++];
    const dio_child_work work = {.run = run_test,
                                 .user = &next->test,
                                 .captured = options->tap || options->junit || options->report ||
                                             options->suite || self->jobs > 1};
    dio_problem problem;
    next->time = dio_clock_now();
    self->running[job] = next;
    /* A signal waits until the child is known, or its handler would leave that running. */
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &self->mask);
    const bool started = dio_child_start(&self->children[job], &work, &problem);
    sigprocmask(SIG_SETMASK, &self->mask, NULL);
    if (started)
        return;
    next->outcome.failure = (dio_failure){.kind = DIO_FAILURE_INPUT, .summary = problem};
    dio_buffer_printf(&next->printed, "%s: %s\n", options->program, problem.text);
    next->time = 0;
    next->done = true;
}

static void collect(suite *self, dio_child *child)
{
    entry *ended = self->running[child - self->children];
    ended->time = dio_clock_now() - ended->time;
    ended->outcome = child->outcome;
    ended->printed = child->printed;
    ended->done = true;
    child->printed = (dio_buffer){0};
    /* A child that was cut short has had no chance to say why. */
    dio_failure *failure = &ended->outcome.failure;
    if (failure->kind == DIO_FAILURE_CRASH && !failure->summary.text[0]) {
        dio_failure_set_summary(failure, failure->mark == SIGKILL ? "the game was killed (SIGKILL)"
                                                                  : DIO_ENDED_ABRUPTLY);
        if (failure->mark != SIGKILL) {
            dio_failure_add_place(&ended->printed, failure);
            dio_buffer_printf(&ended->printed, "%s\n", failure->summary.text);
        }
    }
}

/* Results are listed in order, so that they are the same for any number of jobs. */
static void list_finished(suite *self)
{
    for (; self->listed < self->started && self->entries[self->listed].done; self->listed++) {
        entry *one = &self->entries[self->listed];
        const char *script = one->test.script;
        const dio_result result = {.number = self->listed + 1,
                                   .name = script ? script : self->options->program,
                                   .script = script,
                                   .files = one->test.files,
                                   .duration = one->time,
                                   .outcome = one->outcome,
                                   .printed = &one->printed};
        for (size_t index = 0; index < self->formatter_count; index++)
            self->formatters[index].add(self->formatters[index].self, &result);
        dio_buffer_free(&one->printed);
        const dio_exit status = dio_failure_status(one->outcome.failure.kind);
        self->worst = status > self->worst ? status : self->worst;
    }
}

static void run_all(suite *self)
{
    const dio_options *options = self->options;
    self->jobs = options->suite || options->jobs ? dio_jobs_count(options->jobs) : 1;
    self->children = dio_heap_new(self->jobs, sizeof *self->children);
    self->running = dio_heap_new(self->jobs, sizeof(entry *));
    current = self;
    dio_crash_install(&(dio_crash_hooks){.clean_up = end_children, .on_exit = on_exit_call});
    while (self->listed < self->count) {
        for (size_t job = 0; job < self->jobs && self->started < self->count; job++)
            if (!self->children[job].process)
                start(self, job);
        dio_child *ended = dio_child_wait(self->children, self->jobs);
        if (ended)
            collect(self, ended);
        list_finished(self);
    }
    dio_crash_uninstall();
    current = NULL;
    for (size_t job = 0; job < self->jobs; job++)
        dio_child_free(&self->children[job]);
    free(self->children);
    free(self->running);
}

static void refuse(suite *self, const dio_problem *problem)
{
    fprintf(stderr, "%s: %s\n", self->options->program, problem->text);
    self->worst = DIO_EXIT_USAGE;
}

dio_exit dio_suite_run(const dio_options *options)
{
    suite self = {.options = options};
    dio_problem problem;
    if (gather(&self, &problem) && open_formatters(&self, &problem)) {
        const dio_formatter *end = self.formatters + self.formatter_count;
        for (const dio_formatter *one = self.formatters; one < end; one++)
            if (one->begin)
                one->begin(one->self, self.count);
        run_all(&self);
        for (const dio_formatter *one = self.formatters; one < end; one++)
            if (one->end && !one->end(one->self, &problem))
                refuse(&self, &problem);
    } else {
        refuse(&self, &problem);
    }
    for (size_t index = 0; index < self.count; index++)
        dio_test_free(&self.entries[index].test);
    free(self.entries);
    return self.worst;
}
