/* --verify: the first run's input is replayed from its trace, with one thing changed at a time. */
#include "headless/verify.h"

#include "headless/fresh.h"
#include "headless/run/memory_fill.h"
#include "headless/run/run.h"
#include "replay/text/number.h"
#include "replay/trace/compare.h"

#include <errno.h>
#include <string.h>

typedef struct variation {
    const char *name;
    uint8_t fill;
    bool undrawn, fresh;
    const char *verdict, *advice;
} variation;

static const variation REPEATED = {
    .name = "a second",
    .verdict = "the same input gives another run",
    .advice = "look for rand(), a clock, an address, a static variable that outlives the app, or "
              "a file that the game writes and reads again"};
static const variation REFILLED = {.name = "one with memory filled otherwise",
                                   .fill = 0xa5,
                                   .verdict = "it depends on what fresh memory holds",
                                   .advice = "look for memory that is read before it is written"};
static const variation UNDRAWN = {
    .name = "one without drawing",
    .fill = 0xa5,
    .undrawn = true,
    .verdict = "drawing changes its state",
    .advice = "look in ondraw and draw hooks for a changed field or a use of dio_app_random()"};
static const variation FRESH = {
    .name = "a fresh process",
    .fresh = true,
    .verdict = "a fresh process gives another run",
    .advice = "look for an address that is hashed, sorted or stored, the process ID, a clock, or a "
              "file that the game writes and reads again"};

typedef struct verifier {
    const dio_options *options;
    const dio_session_config *first;
    bool lacks_fresh; /* the program could not be started again */
} verifier;

static dio_outcome run_filled(dio_session_config config, uint8_t fill)
{
    dio_app_desc game = *config.game.desc;
    dio_memory_fill filler;
    dio_memory_fill_start(&filler, fill, &game);
    config.game.desc = &game;
    const dio_outcome outcome = dio_run(&config);
    dio_memory_fill_stop();
    return outcome;
}

static dio_outcome rerun_here(const dio_options *options, dio_session_config config,
                              const variation *way)
{
    config.game = dio_game_config_from(options);
    config.state_only = options->state_only;
    config.ignored = options->ignored;
    config.ignored_count = options->ignored_count;
    config.name = way->name;
    return run_filled(config, way->fill);
}

static dio_outcome rerun_as_fresh(const dio_options *options, dio_session_config config)
{
    return rerun_here(options, config, &FRESH);
}

void dio_verify_serve(const dio_options *options)
{
    dio_fresh_serve(options, rerun_as_fresh);
}

/* The configuration gives the trace to follow, and may ask for a new one. */
static dio_outcome rerun(verifier *self, dio_session_config config, const variation *way)
{
    config.progress = self->first->progress;
    config.undrawn |= way->undrawn;
    dio_buffer_cut(config.failures, 0);
    if (!way->fresh)
        return rerun_here(self->options, config, way);
    dio_outcome outcome = {.frames = 0};
    self->lacks_fresh = !dio_fresh_run(self->options, &config, &outcome);
    return outcome;
}

static bool is_hidden(dio_outcome outcome)
{
    return outcome.failure.kind == DIO_FAILURE_DIVERGENCE &&
           outcome.failure.mark == DIO_DIFFERENCE_HIDDEN_STATE;
}

/* Listing a swarm is slow, so it is done only from the frame that is known to differ. */
static void name_the_object(verifier *self, const variation *way, dio_outcome *outcome,
                            dio_buffer *report)
{
    FILE *detailed = tmpfile();
    if (!detailed)
        return;
    dio_buffer better = {0};
    rerun(self,
          (dio_session_config){.check = self->first->trace,
                               .trace = detailed,
                               .lists_objects = true,
                               .objects_from = outcome->frames - 1,
                               .failures = &better},
          &REPEATED);
    const dio_outcome again =
        rerun(self, (dio_session_config){.check = detailed, .failures = &better}, way);
    if (again.failure.kind == DIO_FAILURE_DIVERGENCE && again.frames == outcome->frames) {
        *outcome = again;
        dio_buffer_cut(report, 0);
        dio_buffer_add(report, better.bytes, better.length);
    }
    dio_buffer_free(&better);
    fclose(detailed);
}

static dio_outcome try_variations(verifier *self, dio_buffer *report, const variation **way)
{
    dio_session_config config = {.check = self->first->trace, .failures = report};
    dio_outcome outcome = rerun(self, config, *way = &REFILLED);
    if (outcome.failure.kind == DIO_FAILURE_NONE) {
        outcome = rerun(self, config, *way = &UNDRAWN);
        /* Twice, since a few bits of an address may well come out the same once. */
        for (int32_t turn = 0; turn < 2 && outcome.failure.kind == DIO_FAILURE_NONE; turn++) {
            config.undrawn = turn > 0;
            outcome = rerun(self, config, *way = &FRESH);
        }
        return outcome;
    }
    /* The memory is to blame only if nothing else will do. */
    dio_buffer control = {0};
    config.failures = &control;
    const dio_outcome again = rerun(self, config, &REPEATED);
    if (again.failure.kind != DIO_FAILURE_NONE) {
        dio_buffer_cut(report, 0);
        dio_buffer_add(report, control.bytes, control.length);
        outcome = again;
        *way = &REPEATED;
    }
    dio_buffer_free(&control);
    return outcome;
}

static dio_outcome repeat(verifier *self, int64_t frames)
{
    const char *program = self->options->program;
    const variation *way = NULL;
    dio_buffer report = {0};
    dio_outcome outcome = try_variations(self, &report, &way);
    if (is_hidden(outcome))
        name_the_object(self, way, &outcome, &report);
    dio_failure *failure = &outcome.failure;
    if (failure->kind != DIO_FAILURE_NONE) {
        failure->kind = DIO_FAILURE_DIVERGENCE;
        dio_problem_set(&failure->summary, "the game is not deterministic: %s", way->verdict);
        fprintf(stderr, "%s: %s\n%s  %s\n", program, failure->summary.text,
                dio_buffer_text(&report), way->advice);
    } else if (self->lacks_fresh) {
        fprintf(stderr, "%s: warning: no fault was found, but no fresh process could be tried\n",
                program);
    } else if (!self->options->several) {
        fprintf(stderr, "%s: deterministic over %lld frame%s\n", program, (long long)frames,
                dio_plural(frames));
    }
    dio_buffer_free(&report);
    return outcome;
}

dio_outcome dio_verify(const dio_session_config *config, const dio_options *options)
{
    dio_session_config first = *config;
    first.trace = tmpfile();
    if (!first.trace) {
        fprintf(stderr, "%s: cannot make a temporary file: %s\n", config->game.program,
                strerror(errno));
        return (dio_outcome){.failure.kind = DIO_FAILURE_INPUT};
    }
    dio_outcome outcome = run_filled(first, REPEATED.fill);
    /* After a failed test it matters most whether the game is deterministic. */
    const bool is_traced = outcome.failure.kind == DIO_FAILURE_NONE ||
                           outcome.failure.kind == DIO_FAILURE_ASSERTION ||
                           outcome.failure.kind == DIO_FAILURE_DIVERGENCE;
    if (is_traced && outcome.frames > 0) {
        const dio_outcome repeated =
            repeat(&(verifier){.options = options, .first = &first}, outcome.frames);
        if (outcome.failure.kind == DIO_FAILURE_NONE && repeated.failure.kind != DIO_FAILURE_NONE)
            outcome = repeated;
    }
    fclose(first.trace);
    return outcome;
}
