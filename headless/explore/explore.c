/* Plain --explore: random play in child processes, until a run fails and is shrunk to a script. */
#include "headless/explore/explore.h"

#include "headless/explore/explorer.h"
#include "headless/explore/guided.h"
#include "headless/explore/shrink.h"
#include "replay/support/heap.h"
#include "replay/text/number.h"

#include <stdlib.h>

enum { SHRINK_TESTS = 3000 };

typedef struct random_runs {
    dio_explorer *explorer;
    int64_t opening; /* frames that the script is sure to run */
    int64_t run;     /* the one at hand, from 1 */
    dio_random_play play;
    dio_failure failure;
    int32_t tests;
} random_runs;

/* A run's own generator, which depends on nothing but the seed and the run's number. */
static dio_random run_random(const random_runs *self)
{
    dio_random random = dio_random_seeded(self->explorer->seed);
    random = dio_random_seeded(dio_random_bits(&random) + (uint64_t)self->run);
    return dio_random_seeded(dio_random_bits(&random));
}

/* The game's own seed varies too, unless a script counts on it. */
static uint64_t game_seed(const random_runs *self)
{
    dio_random random = run_random(self);
    return dio_explorer_fixes_seed(self->explorer) ? self->explorer->seed
                                                   : dio_random_bits(&random) % 1000000000;
}

static void choose_run(random_runs *self, int64_t run)
{
    dio_explorer *explorer = self->explorer;
    self->run = run;
    dio_random_play_generate(&self->play, explorer->controls, dio_explorer_run_frames(explorer),
                             run_random(self));
    dio_buffer_cut(&explorer->name, 0);
    if (explorer->given->files.record)
        dio_buffer_add_text(&explorer->name, explorer->given->files.record);
    else
        dio_buffer_printf(&explorer->name, "explore-%llu-%lld.play",
                          (unsigned long long)explorer->seed, (long long)run);
}

static void compose(random_runs *self, const dio_random_play *play)
{
    dio_explorer *explorer = self->explorer;
    dio_script_writer writer = {0};
    dio_buffer_printf(&writer.text, "# Found by run %lld of --explore, with seed %llu%s.\n",
                      (long long)self->run, (unsigned long long)explorer->seed,
                      explorer->given->legacy_keyboard ? " and --keyboard legacy" : "");
    dio_explorer_begin_script(explorer, game_seed(self), &writer);
    dio_random_play_write(play, explorer->controls, &writer);
    dio_explorer_take_text(explorer, &writer);
}

/* Searching. */

typedef struct totals {
    int64_t finished, frames;
    int64_t failed;  /* the lowest run that has, or 0 */
    bool has_tested; /* some run has tested every `always` line */
} totals;

static void count_run(random_runs *self, totals *count, int64_t run, const dio_child *child)
{
    dio_explorer *explorer = self->explorer;
    const dio_failure_kind kind = child->outcome.failure.kind;
    /* Random play may rebind the very actions that it presses. That only ends the run. */
    const bool failed =
        kind != DIO_FAILURE_NONE && kind != DIO_FAILURE_UNTESTED && kind != DIO_FAILURE_CONTROL;
    count->finished++;
    count->frames += child->outcome.frames;
    count->has_tested |= kind == DIO_FAILURE_NONE;
    if (failed ? count->failed != 0 && count->failed < run : count->failed != 0)
        return;
    count->failed = failed ? run : 0;
    self->failure = child->outcome.failure;
    dio_buffer_cut(&explorer->child.printed, 0);
    dio_buffer_add(&explorer->child.printed, child->printed.bytes, child->printed.length);
}

/* Runs that are under way are let finish, so the lowest to fail is found whatever --jobs is. */
static totals search(random_runs *self)
{
    dio_explorer *explorer = self->explorer;
    const dio_options *given = explorer->given;
    const int64_t total = dio_explorer_runs(explorer);
    const size_t jobs = dio_explorer_jobs(explorer);
    dio_child *children = dio_heap_new(jobs, sizeof *children);
    int64_t *runs = dio_heap_new(jobs, sizeof *runs);
    totals count = {0};
    for (int64_t next = given->shard;;) {
        for (size_t job = 0; job < jobs && next <= given->explore && count.failed == 0; job++) {
            if (children[job].process)
                continue;
            choose_run(self, runs[job] = next);
            compose(self, &self->play);
            next = dio_explorer_start_text(explorer, &children[job]) ? next + given->shard_count
                                                                     : INT64_MAX;
        }
        dio_explorer_show(explorer, "exploring: %lld of %lld runs", (long long)count.finished,
                          (long long)total);
        const dio_child *child = dio_child_wait(children, jobs);
        if (!child)
            break;
        count_run(self, &count, runs[child - children], child);
    }
    for (size_t job = 0; job < jobs; job++)
        dio_child_free(&children[job]);
    free(children);
    free(runs);
    return count;
}

/* Shrinking. */

static bool fails_alike(void *user, dio_random_play *play)
{
    random_runs *self = user;
    dio_explorer *explorer = self->explorer;
    dio_explorer_show(explorer, "shrinking run %lld: test %d, %zu presses in %lld frames",
                      (long long)self->run, (int)++self->tests, self->play.count,
                      (long long)self->play.frames);
    compose(self, play);
    const dio_outcome outcome = dio_explorer_run_text(explorer);
    if (explorer->problem.text[0] || outcome.failure.kind != self->failure.kind ||
        outcome.failure.mark != self->failure.mark)
        return false;
    dio_random_play_cut(play, outcome.frames > self->opening ? outcome.frames - self->opening : 0);
    return true;
}

/* Leaves the text, and what the child printed, as those of a play that fails, if any does. */
static bool shrink_failure(random_runs *self)
{
    dio_explorer *explorer = self->explorer;
    if (!fails_alike(self, &self->play))
        return false;
    dio_random_play whole = {0};
    dio_random_play_copy(&whole, &self->play);
    const int64_t timeout = explorer->game.timeout;
    if (self->failure.kind == DIO_FAILURE_HANG)
        explorer->game.timeout = dio_explorer_hang_timeout(explorer);
    dio_shrink(&self->play, fails_alike, self, SHRINK_TESTS);
    explorer->game.timeout = timeout;
    const bool fails = fails_alike(self, &self->play) || fails_alike(self, &whole);
    dio_random_play_free(&whole);
    return fails;
}

static dio_exit report_failure(random_runs *self, int64_t run)
{
    dio_explorer *explorer = self->explorer;
    dio_buffer first_output = explorer->child.printed;
    explorer->child.printed = (dio_buffer){0};
    choose_run(self, run);
    const bool repeats = shrink_failure(self);
    if (!repeats) {
        dio_buffer_cut(&explorer->child.printed, 0);
        dio_buffer_add(&explorer->child.printed, first_output.bytes, first_output.length);
        choose_run(self, run);
        compose(self, &self->play);
    }
    dio_buffer_free(&first_output);
    dio_explorer_print_child(explorer);
    if (!dio_explorer_save(explorer))
        return DIO_EXIT_USAGE;
    dio_explorer_say(explorer,
                     repeats ? "run %lld failed; this script of %zu lines shows it: %s"
                             : "run %lld failed, but not each time, so try --verify; its %zu "
                               "lines are in %s",
                     (long long)run, dio_explorer_count_lines(explorer), explorer->name.bytes);
    dio_explorer_print_viewer(explorer);
    return DIO_EXIT_FAILURE;
}

static dio_exit explore(random_runs *self)
{
    dio_explorer *explorer = self->explorer;
    dio_buffer opening_output = explorer->child.printed;
    explorer->child.printed = (dio_buffer){0};
    const bool untested = explorer->child.outcome.failure.kind == DIO_FAILURE_UNTESTED;
    const totals count = search(self);
    dio_explorer_show(explorer, "%s", "");
    dio_exit status = DIO_EXIT_SUCCESS;
    if (count.failed) {
        status = report_failure(self, count.failed);
    } else if (untested && count.finished > 0 && !count.has_tested) {
        fprintf(stderr, "%s%s: nor did any run test every \"always\" line\n",
                dio_buffer_text(&opening_output), explorer->given->program);
        status = DIO_EXIT_FAILURE;
    } else if (!explorer->problem.text[0]) {
        printf("%lld run%s, %lld frames: no failure\n", (long long)count.finished,
               dio_plural(count.finished), (long long)count.frames);
    }
    dio_buffer_free(&opening_output);
    return status;
}

dio_exit dio_explore(const dio_options *options)
{
    dio_explorer *explorer = dio_heap_new(1, sizeof *explorer);
    dio_exit status = dio_explorer_open(explorer, options);
    if (status == DIO_EXIT_SUCCESS && (options->guided || options->solve)) {
        status = dio_explore_guided(explorer);
    } else if (status == DIO_EXIT_SUCCESS) {
        /* The script's last frame may have been run only for input that was left over. */
        const int64_t frames = explorer->child.outcome.frames;
        random_runs runs = {.explorer = explorer, .opening = frames > 0 ? frames - 1 : 0};
        status = explore(&runs);
        dio_random_play_free(&runs.play);
    }
    status = dio_explorer_close(explorer, status);
    free(explorer);
    return status;
}
