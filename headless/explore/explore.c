#include "headless/explore/explore.h"

#include "headless/explore/shrink.h"
#include "headless/run/child.h"
#include "replay/support/heap.h"
#include "replay/support/output.h"
#include "replay/text/number.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    RUN_SECONDS = 30,
    TIMEOUT = 5000,      /* milliseconds */
    LEAST_TIMEOUT = 100, /* while a hang is shrunk, since each success costs this long */
    SHRINK_TESTS = 3000,
    MOST_JOBS = 256
};

_Static_assert(sizeof(dio_control_set) <= DIO_CHILD_REPLY_SIZE,
               "a child replies with the controls");

/* Every run is the text of a script, so what is saved is just what was seen to fail. */
typedef struct explorer {
    const dio_options *given;
    dio_game_config game;
    dio_script *script; /* that each begins with, or NULL */
    uint64_t seed;
    dio_control_set controls;
    int64_t opening; /* frames that the script is sure to run */
    int64_t frames;  /* of random play in each run */
    bool shows_progress;
    dio_problem problem; /* has a text once exploring cannot go on */

    int64_t run; /* the one at hand, from 1 */
    dio_random_play play;
    dio_buffer name, text;
    dio_failure failure;
    dio_child child;
    int32_t tests;
} explorer;

DIO_PRINTF(2, 3) static void show_progress(const explorer *self, const char *format, ...)
{
    if (!self->shows_progress)
        return;
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\r%s\x1b[K", line);
}

/* A run's own generator, which depends on nothing but the seed and the run's number. */
static dio_random run_random(const explorer *self)
{
    dio_random random = dio_random_seeded(self->seed);
    random = dio_random_seeded(dio_random_bits(&random) + (uint64_t)self->run);
    return dio_random_seeded(dio_random_bits(&random));
}

/* The game's own seed varies too, unless a script counts on it. */
static uint64_t game_seed(const explorer *self)
{
    dio_random random = run_random(self);
    const bool fixed = self->script && (self->script->has_seed || self->script->runs_frames);
    return fixed ? self->seed : dio_random_bits(&random) % 1000000000;
}

static void choose_run(explorer *self, int64_t run)
{
    self->run = run;
    dio_random_play_generate(&self->play, &self->controls, self->frames, run_random(self));
    dio_buffer_cut(&self->name, 0);
    if (self->given->files.record)
        dio_buffer_add_text(&self->name, self->given->files.record);
    else
        dio_buffer_printf(&self->name, "explore-%llu-%lld.play", (unsigned long long)self->seed,
                          (long long)run);
}

static void compose(explorer *self, const dio_random_play *play)
{
    dio_script_writer writer = {0};
    dio_buffer_printf(&writer.text, "# Found by run %lld of --explore, with seed %llu%s.\n",
                      (long long)self->run, (unsigned long long)self->seed,
                      self->given->legacy_keyboard ? " and --keyboard legacy" : "");
    dio_script_writer_begin(&writer, game_seed(self), self->game.desc->options, self->game.values);
    if (self->script)
        dio_buffer_add(&writer.text, self->script->portable.bytes, self->script->portable.length);
    dio_random_play_write(play, &self->controls, &writer);
    dio_buffer_cut(&self->text, 0);
    dio_buffer_add(&self->text, writer.text.bytes, writer.text.length);
    dio_script_writer_free(&writer);
}

/* What the children do. */

static dio_outcome run_text(const void *user, dio_child_shared *shared)
{
    const explorer *self = user;
    dio_problem problem;
    dio_script *script =
        dio_script_read(dio_lines_view(self->text.bytes, self->text.length, self->name.bytes),
                        self->controls.frame_rate, &problem);
    if (!script) {
        fprintf(stderr, "%s\n", problem.text);
        return (dio_outcome){.failure.kind = DIO_FAILURE_INPUT};
    }
    const dio_outcome outcome =
        dio_run(&(dio_session_config){.game = self->game,
                                      .legacy_keyboard = self->given->legacy_keyboard,
                                      .script = script,
                                      .progress = &shared->progress});
    dio_script_free(script);
    return outcome;
}

static void reply_with_controls(void *user, dio_app *app)
{
    dio_control_set controls;
    dio_control_set_collect(&controls, app);
    memcpy(user, &controls, sizeof controls);
}

static dio_outcome run_opening(const void *user, dio_child_shared *shared)
{
    const explorer *self = user;
    return dio_run(&(dio_session_config){.game = self->game,
                                         .has_seed = true,
                                         .seed = self->seed,
                                         .legacy_keyboard = self->given->legacy_keyboard,
                                         .update_snapshots = self->given->update,
                                         .script = self->script,
                                         .progress = &shared->progress,
                                         .inspect = reply_with_controls,
                                         .user = shared->reply});
}

static bool start(explorer *self, dio_child *child,
                  dio_outcome (*run)(const void *, dio_child_shared *))
{
    const dio_child_work work = {.run = run, .user = self, .captured = true, .throwaway = true};
    return !self->problem.text[0] && dio_child_start(child, &work, &self->problem);
}

static void print_child(const explorer *self)
{
    show_progress(self, "%s", "");
    fwrite(dio_buffer_text(&self->child.printed), 1, self->child.printed.length, stderr);
}

/* Runs the script alone, to see that it passes and to learn the game's actions. */
static dio_exit open_game(explorer *self)
{
    if (!start(self, &self->child, run_opening))
        return DIO_EXIT_USAGE;
    const dio_outcome outcome = dio_child_wait(&self->child, 1)->outcome;
    if (outcome.failure.kind != DIO_FAILURE_NONE && outcome.failure.kind != DIO_FAILURE_UNTESTED) {
        print_child(self);
        return dio_failure_status(outcome.failure.kind);
    }
    memcpy(&self->controls, self->child.shared->reply, sizeof self->controls);
    if (self->controls.count == 0) {
        dio_problem_set(&self->problem, "there is nothing to explore, as the game ends %s",
                        self->script ? "within the script; cut that short of what quits"
                                     : "in its first frame");
        return DIO_EXIT_USAGE;
    }
    /* Its last frame may have been run only for input that was left over. */
    self->opening = outcome.frames > 0 ? outcome.frames - 1 : 0;
    self->frames = self->given->frames ? self->given->frames
                                       : (int64_t)RUN_SECONDS * self->controls.frame_rate;
    return DIO_EXIT_SUCCESS;
}

/* Searching. */

typedef struct totals {
    int64_t finished, frames;
    int64_t failed;  /* the lowest run that has, or 0 */
    bool has_tested; /* some run has tested every `always` line */
} totals;

static size_t count_jobs(const dio_options *options)
{
    long cores = 1;
#ifdef _SC_NPROCESSORS_ONLN
    cores = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    const int64_t jobs = options->jobs ? options->jobs : cores;
    return jobs < 1 ? 1 : (size_t)(jobs < MOST_JOBS ? jobs : MOST_JOBS);
}

static void count_run(explorer *self, totals *count, int64_t run, const dio_child *child)
{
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
    dio_buffer_cut(&self->child.printed, 0);
    dio_buffer_add(&self->child.printed, child->printed.bytes, child->printed.length);
}

/* Runs that are under way are let finish, so the lowest to fail is found whatever --jobs is. */
static totals search(explorer *self)
{
    const dio_options *given = self->given;
    const int64_t total = (given->explore + given->shard_count - given->shard) / given->shard_count;
    const size_t jobs = count_jobs(given);
    dio_child *children = dio_heap_new(jobs, sizeof *children);
    int64_t *runs = dio_heap_new(jobs, sizeof *runs);
    totals count = {0};
    for (int64_t next = given->shard;;) {
        for (size_t job = 0; job < jobs && next <= given->explore && count.failed == 0; job++) {
            if (children[job].process)
                continue;
            choose_run(self, runs[job] = next);
            compose(self, &self->play);
            next = start(self, &children[job], run_text) ? next + given->shard_count : INT64_MAX;
        }
        show_progress(self, "exploring: %lld of %lld runs", (long long)count.finished,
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
    explorer *self = user;
    show_progress(self, "shrinking run %lld: test %d, %zu presses in %lld frames",
                  (long long)self->run, (int)++self->tests, self->play.count,
                  (long long)self->play.frames);
    compose(self, play);
    if (!start(self, &self->child, run_text))
        return false;
    const dio_outcome outcome = dio_child_wait(&self->child, 1)->outcome;
    if (outcome.failure.kind != self->failure.kind || outcome.failure.mark != self->failure.mark)
        return false;
    dio_random_play_cut(play, outcome.frames > self->opening ? outcome.frames - self->opening : 0);
    return true;
}

/* Leaves the text, and what the child printed, as those of a play that fails, if any does. */
static bool shrink_failure(explorer *self)
{
    if (!fails_alike(self, &self->play))
        return false;
    dio_random_play whole = {0};
    dio_random_play_copy(&whole, &self->play);
    const int64_t timeout = self->game.timeout;
    if (self->failure.kind == DIO_FAILURE_HANG && timeout > LEAST_TIMEOUT)
        self->game.timeout = timeout / 20 > LEAST_TIMEOUT ? timeout / 20 : LEAST_TIMEOUT;
    dio_shrink(&self->play, fails_alike, self, SHRINK_TESTS);
    self->game.timeout = timeout;
    const bool fails = fails_alike(self, &self->play) || fails_alike(self, &whole);
    dio_random_play_free(&whole);
    return fails;
}

static size_t count_lines(const dio_buffer *text)
{
    size_t lines = 0;
    for (size_t at = 0; at < text->length; at++)
        lines += text->bytes[at] == '\n';
    return lines;
}

static dio_exit report_failure(explorer *self, int64_t run)
{
    dio_buffer first_output = self->child.printed;
    self->child.printed = (dio_buffer){0};
    choose_run(self, run);
    const bool repeats = shrink_failure(self);
    if (!repeats) {
        dio_buffer_cut(&self->child.printed, 0);
        dio_buffer_add(&self->child.printed, first_output.bytes, first_output.length);
        choose_run(self, run);
        compose(self, &self->play);
    }
    dio_buffer_free(&first_output);
    print_child(self);
    if (!dio_output_save(self->name.bytes, self->text.bytes, self->text.length, &self->problem)) {
        /* It may have taken hours to find. */
        fputs(self->text.bytes, stderr);
        return DIO_EXIT_USAGE;
    }
    dio_problem line;
    dio_problem_set(&line,
                    repeats ? "%s: run %lld failed; this script of %zu lines shows it: %s"
                            : "%s: run %lld failed, but not each time, so try --verify; its %zu "
                              "lines are in %s",
                    self->given->program, (long long)run, count_lines(&self->text),
                    self->name.bytes);
    fprintf(stderr, "%s\n", line.text);
    return DIO_EXIT_FAILURE;
}

static dio_exit explore(explorer *self)
{
    const dio_exit opened = open_game(self);
    if (opened != DIO_EXIT_SUCCESS)
        return opened;
    dio_buffer opening_output = self->child.printed;
    self->child.printed = (dio_buffer){0};
    const bool untested = self->child.outcome.failure.kind == DIO_FAILURE_UNTESTED;
    const totals count = search(self);
    show_progress(self, "%s", "");
    dio_exit status = DIO_EXIT_SUCCESS;
    if (count.failed) {
        status = report_failure(self, count.failed);
    } else if (untested && count.finished > 0 && !count.has_tested) {
        fprintf(stderr, "%s%s: nor did any run test every \"always\" line\n",
                dio_buffer_text(&opening_output), self->given->program);
        status = DIO_EXIT_FAILURE;
    } else if (!self->problem.text[0]) {
        printf("%lld run%s, %lld frames: no failure\n", (long long)count.finished,
               dio_plural(count.finished), (long long)count.frames);
    }
    dio_buffer_free(&opening_output);
    return status;
}

dio_exit dio_explore(const dio_options *options)
{
    const char *terminal = getenv("TERM");
    explorer *self = dio_heap_new(1, sizeof *self);
    self->given = options;
    self->game = dio_game_config_from(options);
    self->game.timeout = options->timeout ? options->timeout : TIMEOUT;
    self->shows_progress = isatty(STDERR_FILENO) && terminal && strcmp(terminal, "dumb") != 0;
    if (options->script_count > 0)
        self->script = dio_script_read(dio_lines_open(options->scripts[0], &self->problem),
                                       options->game->frame_rate, &self->problem);
    self->seed = self->script && self->script->has_seed ? self->script->seed : options->game->seed;
    self->seed = options->has_seed ? options->seed : self->seed;

    const bool has_mistake = options->script_count > 0 && !self->script;
    dio_exit status = has_mistake ? DIO_EXIT_USAGE : explore(self);
    if (self->problem.text[0]) {
        fprintf(stderr, "%s%s%s\n", has_mistake ? "" : options->program, has_mistake ? "" : ": ",
                self->problem.text);
        status = DIO_EXIT_USAGE;
    }
    dio_script_free(self->script);
    dio_random_play_free(&self->play);
    dio_buffer_free(&self->name);
    dio_buffer_free(&self->text);
    dio_child_free(&self->child);
    free(self);
    return status;
}
