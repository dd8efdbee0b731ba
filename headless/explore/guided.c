#include "headless/explore/guided.h"

#include "headless/explore/guides.h"
#include "headless/explore/meter.h"
#include "headless/explore/summary.h"
#include "replay/support/heap.h"
#include "replay/text/number.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SECONDS = 60, /* for --solve, and for shrinking a failure */
    DEFAULT_MEGABYTES = 1024,
    ROLLOUTS_BEFORE_CHECK = 64 /* of the paths of --guide-by */
};

typedef struct guided {
    dio_explorer *explorer;
    dio_alphabet alphabet;
    dio_guides guides;
    dio_knowledge knowledge;
    dio_worker_config config;
    dio_guided_search search;
    dio_script *opening;
    uint64_t game_seed;
    dio_meter meter;
    dio_time deadline;
    int64_t checked_at; /* rollouts */
} guided;

static volatile sig_atomic_t interrupted;

static void on_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

static bool goes_on(void *user)
{
    guided *self = user;
    if (!self->meter.reduction &&
        self->search.rollouts >= self->checked_at + ROLLOUTS_BEFORE_CHECK) {
        self->checked_at = self->search.rollouts;
        dio_guides_check(&self->guides, &self->knowledge.variables, false,
                         &self->explorer->problem);
    }
    return dio_meter_tick(&self->meter) < self->deadline && !interrupted &&
           !self->explorer->problem.text[0];
}

/* Scripts. */

/* Makes the script of a play the text at hand. It ends with the command and the goal, if given. */
static void compose(guided *self, const dio_steps *steps, const char *command)
{
    dio_explorer *explorer = self->explorer;
    dio_script_writer writer = {0};
    dio_buffer_printf(&writer.text, "# Found by %s, with seed %llu%s.\n",
                      self->guides.goal ? "--solve" : "--explore --guided",
                      (unsigned long long)explorer->seed,
                      explorer->given->legacy_keyboard ? " and --keyboard legacy" : "");
    dio_explorer_begin_script(explorer, self->game_seed, &writer);
    dio_steps_write(steps, &self->alphabet, &writer);
    if (command)
        dio_buffer_printf(&writer.text, "%s %s\n", command, self->guides.goal_text.bytes);
    dio_explorer_take_text(explorer, &writer);
}

static dio_outcome replay(guided *self, const dio_steps *steps)
{
    compose(self, steps, self->guides.goal ? "expect" : NULL);
    return dio_explorer_run_text(self->explorer);
}

/* Makes the script that workers follow: the opening, and then a wait for the goal or for ever. */
static bool prepare_opening(guided *self)
{
    dio_explorer *explorer = self->explorer;
    compose(self, &(dio_steps){0}, NULL);
    /* With a seed of its own, a game may fail right there; the search then finds that. */
    self->config.opening = dio_explorer_run_text(explorer).frames;
    if (self->guides.goal)
        dio_buffer_printf(&explorer->text, "until %s within ", self->guides.goal_text.bytes);
    dio_buffer_printf(&explorer->text, "%s%d\n", self->guides.goal ? "" : "wait ", DIO_MOST_FRAMES);
    dio_script_free(self->opening);
    self->config.script = self->opening = dio_explorer_read_text(explorer, &explorer->problem);
    for (size_t index = 0; self->opening && index < self->opening->count; index++) {
        const dio_command *command = &self->opening->commands[index];
        self->config.always_draws |=
            command->kind == DIO_COMMAND_ALWAYS && dio_command_needs_picture(command);
        /* The goal is the last. */
        self->search.drawing =
            dio_command_needs_picture(command) ? DIO_DRAW_LAST : DIO_DRAW_NOTHING;
    }
    return !explorer->problem.text[0];
}

static bool is_failure(dio_failure_kind kind)
{
    return kind != DIO_FAILURE_NONE && kind != DIO_FAILURE_UNTESTED && kind != DIO_FAILURE_CONTROL;
}

/* Whether a fresh replay came to what the search had found. */
static bool confirms(const guided *self, const dio_failure *failure)
{
    return self->guides.goal ? failure->kind == DIO_FAILURE_NONE : is_failure(failure->kind);
}

/* Leaves the text, and what the child printed, as those of the shortest play that is verified. */
static bool shrink(guided *self, const dio_outcome *whole)
{
    dio_explorer *explorer = self->explorer;
    dio_guided_search *search = &self->search;
    dio_steps steps = {0};
    dio_steps_copy(&steps, &search->steps);
    dio_reduction reduction = {.config = &self->config,
                               .variables = &self->knowledge.variables,
                               .wanted = search->reply,
                               .draws = search->drawing != DIO_DRAW_NOTHING,
                               .goes_on = goes_on,
                               .user = self,
                               .steps = &steps,
                               .shortcut = &search->shortcut};
    if (whole->failure.kind == DIO_FAILURE_HANG)
        self->config.game.timeout = dio_explorer_hang_timeout(explorer);
    if (self->deadline == INT64_MAX)
        self->deadline = dio_clock_now() + DEFAULT_SECONDS * DIO_SECOND;
    self->meter.reduction = &reduction;
    if (goes_on(self))
        dio_reduce(&reduction, &explorer->problem);
    self->meter.reduction = NULL;
    /* A play that could not be shrunk is still worth saving. */
    if (explorer->problem.text[0])
        dio_explorer_say(explorer, "warning: %s", explorer->problem.text);
    explorer->problem.text[0] = '\0';
    const dio_failure shrunk = replay(self, &steps).failure;
    dio_steps_free(&steps);
    if (shrunk.kind == whole->failure.kind && shrunk.mark == whole->failure.mark)
        return true;
    const dio_failure again = replay(self, &search->steps).failure;
    return confirms(self, &again);
}

/* Endings. */

static const char *place_of_script(const dio_explorer *explorer)
{
    return strcmp(explorer->name.bytes, "-") == 0 ? "standard output" : explorer->name.bytes;
}

static dio_exit report_solution(guided *self, const dio_outcome *whole)
{
    dio_explorer *explorer = self->explorer;
    dio_meter_report(&self->meter, confirms(self, &whole->failure) ? "solved" : "stopped");
    if (!confirms(self, &whole->failure) || !shrink(self, whole)) {
        dio_explorer_print_child(explorer);
        dio_explorer_say(explorer, "the goal was reached, but a fresh replay of that play fails%s",
                         whole->failure.kind == DIO_FAILURE_UNTESTED ? "" : ", so try --verify");
        return DIO_EXIT_FAILURE;
    }
    dio_explorer_show(explorer, "%s", "");
    if (!dio_explorer_save(explorer))
        return DIO_EXIT_USAGE;
    dio_explorer_say(explorer, "wrote a script of %zu lines and %lld frames to %s",
                     dio_explorer_count_lines(explorer), (long long)explorer->child.outcome.frames,
                     place_of_script(explorer));
    return DIO_EXIT_SUCCESS;
}

static dio_exit report_failure(guided *self, const dio_outcome *whole)
{
    dio_explorer *explorer = self->explorer;
    dio_meter_report(&self->meter, "found a failure");
    /* With every frame drawn, it may have come sooner. */
    if (confirms(self, &whole->failure))
        dio_steps_cut(&self->search.steps, whole->frames - self->config.opening);
    const bool repeats = confirms(self, &whole->failure) && shrink(self, whole);
    if (repeats)
        dio_explorer_print_child(explorer);
    else
        dio_explorer_say(explorer, "%s", self->search.reply.summary);
    if (!dio_explorer_save(explorer))
        return DIO_EXIT_USAGE;
    dio_explorer_say(explorer,
                     repeats
                         ? "this script of %zu lines shows it: %s"
                         : "it does not fail each time, so try --verify; its %zu lines are in %s",
                     dio_explorer_count_lines(explorer), explorer->name.bytes);
    dio_explorer_print_viewer(explorer);
    return DIO_EXIT_FAILURE;
}

static dio_exit report_unsolved(guided *self)
{
    dio_explorer *explorer = self->explorer;
    dio_steps *steps = &self->knowledge.farthest.steps;
    dio_buffer values = {0};
    dio_summary_add_farthest(&values, &self->knowledge);
    dio_meter_report(&self->meter, interrupted ? "not solved: interrupted" : "not solved");
    dio_guides_advise(&self->guides, &self->knowledge.variables, explorer);
    if (values.length > 0)
        dio_explorer_say(explorer, "it came as far as %s", values.bytes);
    dio_buffer_free(&values);
    compose(self, steps, "# Not reached:");
    if (dio_explorer_run_text(explorer).failure.kind != DIO_FAILURE_NONE) {
        dio_explorer_print_child(explorer);
        dio_explorer_say(explorer,
                         "a fresh replay of the farthest play fails, so it was not saved");
    } else if (dio_explorer_save(explorer)) {
        dio_explorer_say(explorer, "wrote the farthest play, of %zu lines, to %s",
                         dio_explorer_count_lines(explorer), place_of_script(explorer));
    }
    return DIO_EXIT_FAILURE;
}

static dio_exit report_no_failure(guided *self, const dio_buffer *untested)
{
    dio_explorer *explorer = self->explorer;
    dio_meter_report(&self->meter, interrupted ? "interrupted" : "stopped");
    if (untested->length > 0 && !self->search.has_tested && self->search.frames > 0) {
        fputs(untested->bytes, stderr);
        dio_explorer_say(explorer, "nor did any run test every \"always\" line");
        return DIO_EXIT_FAILURE;
    }
    const int64_t runs = self->search.frames / dio_explorer_run_frames(explorer);
    const int64_t given = dio_explorer_runs(explorer);
    printf("%lld run%s, %lld frames: no failure\n", (long long)(runs < given ? runs : given),
           dio_plural(runs < given ? runs : given), (long long)self->search.frames);
    return interrupted ? DIO_EXIT_FAILURE : DIO_EXIT_SUCCESS;
}

/* Searching. */

/* Without a goal, a fresh start is on a seed of its own, unless the script counts on one. */
static void vary_game_seed(guided *self)
{
    if (!self->guides.goal && !dio_explorer_fixes_seed(self->explorer))
        self->game_seed = dio_random_bits(&self->search.random) % 1000000000;
}

/* Returns whether something was found, and then stores how a fresh replay of it ended. */
static bool search(guided *self, dio_outcome *whole)
{
    dio_explorer *explorer = self->explorer;
    dio_guided_search *search = &self->search;
    while (prepare_opening(self)) {
        const dio_search_status end = dio_guided_search_run(search, &explorer->problem);
        if (end == DIO_SEARCH_STOPPED)
            return false;
        if (end != DIO_SEARCH_FOUND) {
            vary_game_seed(self);
            continue;
        }
        if (search->reply.ending == DIO_ENDING_MISTAKE)
            return dio_problem_set(&explorer->problem, "--solve: %s", search->reply.summary);
        *whole = replay(self, &search->steps);
        if (confirms(self, &whole->failure) || self->config.always_draws ||
            whole->failure.kind == DIO_FAILURE_UNTESTED)
            return true;
        dio_explorer_say(explorer, "warning: a fresh replay went another way, as if drawing "
                                   "changed the game; searching again with every frame drawn");
        self->config.always_draws = true;
    }
    return false;
}

static void configure(guided *self)
{
    dio_explorer *explorer = self->explorer;
    const dio_options *given = explorer->given;
    const bool solves = self->guides.goal != NULL;
    self->config = (dio_worker_config){.game = explorer->game,
                                       .legacy_keyboard = given->legacy_keyboard,
                                       .has_goal = solves,
                                       .alphabet = &self->alphabet,
                                       .watched = self->guides.watched};
    self->search = (dio_guided_search){
        .config = &self->config,
        .knowledge = &self->knowledge,
        .random = dio_random_seeded(dio_key_join(explorer->seed, (uint64_t)given->shard)),
        .jobs = dio_explorer_jobs(explorer),
        .memory = (given->memory ? given->memory : DEFAULT_MEGABYTES) << 20,
        .most_frames = !solves ? dio_explorer_runs(explorer) * dio_explorer_run_frames(explorer)
                       : given->frames ? given->frames
                                       : INT64_MAX,
        .goes_on = goes_on,
        .user = self};
    self->game_seed = explorer->seed;
    if (given->shard > 1)
        vary_game_seed(self);
    self->knowledge.target = self->guides.target;
    self->knowledge.farthest = (dio_farthest){.distance = (double)INFINITY, .depth = -1};
    self->meter = (dio_meter){explorer, &self->search, .began = dio_clock_now()};
    self->deadline = solves ? self->meter.began + DEFAULT_SECONDS * DIO_SECOND : INT64_MAX;
    if (given->time_limit)
        self->deadline = self->meter.began + given->time_limit * DIO_MILLISECOND;
    if (given->files.record || solves)
        dio_buffer_add_text(&explorer->name, given->files.record ? given->files.record : "-");
    else
        dio_buffer_printf(&explorer->name, "explore-%llu-guided-%lld.play",
                          (unsigned long long)explorer->seed, (long long)given->shard);
}

static dio_exit run(guided *self)
{
    dio_explorer *explorer = self->explorer;
    dio_buffer untested = {0};
    if (explorer->child.outcome.failure.kind == DIO_FAILURE_UNTESTED)
        dio_buffer_add(&untested, explorer->child.printed.bytes, explorer->child.printed.length);
    configure(self);
    dio_variables_start(&self->knowledge.variables, self->guides.watched.guide_count > 0);
    dio_effects_start(&self->knowledge.effects, &self->alphabet);

    dio_outcome whole = {0};
    const bool found = search(self, &whole);
    dio_problem unseen = {{0}};
    if (!explorer->problem.text[0] &&
        !dio_guides_check(&self->guides, &self->knowledge.variables, true, &unseen) && found)
        dio_explorer_say(explorer, "warning: %s", unseen.text);
    dio_exit status = DIO_EXIT_USAGE;
    if (!explorer->problem.text[0] && found)
        status = self->guides.goal ? report_solution(self, &whole) : report_failure(self, &whole);
    else if (!explorer->problem.text[0])
        status = self->guides.goal ? report_unsolved(self) : report_no_failure(self, &untested);
    if (!found && !explorer->problem.text[0])
        explorer->problem = unseen;

    dio_buffer_free(&untested);
    dio_steps_free(&self->search.steps);
    dio_steps_free(&self->search.shortcut);
    dio_steps_free(&self->knowledge.farthest.steps);
    dio_effects_free(&self->knowledge.effects);
    dio_variables_free(&self->knowledge.variables);
    dio_script_free(self->opening);
    return status;
}

dio_exit dio_explore_guided(dio_explorer *explorer)
{
    guided *self = dio_heap_new(1, sizeof *self);
    self->explorer = explorer;
    /* A second Ctrl-C ends the program at once. A worker that has died must not. */
    struct sigaction old_interrupt;
    struct sigaction old_pipe;
    interrupted = 0;
    sigaction(
        SIGINT,
        &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND | SA_RESTART},
        &old_interrupt);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &old_pipe);
    const bool is_valid =
        dio_guides_read(&self->guides, explorer) && dio_alphabet_make(&self->alphabet, explorer);
    const dio_exit status = is_valid ? run(self) : DIO_EXIT_USAGE;
    sigaction(SIGINT, &old_interrupt, NULL);
    sigaction(SIGPIPE, &old_pipe, NULL);
    dio_alphabet_free(&self->alphabet);
    dio_guides_free(&self->guides);
    free(self);
    return status;
}
