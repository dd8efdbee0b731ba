/* --verify: the first run's input is replayed from its trace, with one thing changed at a time. */
#include "headless/verify.h"

#include "headless/run/memory_fill.h"
#include "headless/run/run.h"
#include "replay/text/number.h"
#include "replay/trace/compare.h"

#include <errno.h>
#include <string.h>

typedef struct variation {
    const char *name;
    uint8_t fill;
    bool undrawn;
    const char *verdict, *advice;
} variation;

static const variation REPEATED = {
    "a second", 0x00, false, "the same input gives another run",
    "look for rand(), a clock, an address, or a static variable that outlives the app"};
static const variation REFILLED = {"one with memory filled otherwise", 0xa5, false,
                                   "it depends on what fresh memory holds",
                                   "look for memory that is read before it is written"};
static const variation UNDRAWN = {
    "one without drawing", 0xa5, true, "drawing changes its state",
    "look in ondraw and draw hooks for a changed field or a use of dio_app_random()"};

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

/* The configuration gives the trace to follow, and may ask for a new one. */
static dio_outcome rerun(const dio_session_config *first, dio_session_config config,
                         const variation *way)
{
    config.game = first->game;
    config.state_only = first->state_only;
    config.progress = first->progress;
    config.name = way->name;
    config.undrawn = way->undrawn;
    dio_buffer_cut(config.failures, 0);
    return run_filled(config, way->fill);
}

static bool is_hidden(dio_outcome outcome)
{
    return outcome.failure.kind == DIO_FAILURE_DIVERGENCE &&
           outcome.failure.mark == DIO_DIFFERENCE_HIDDEN_STATE;
}

/* Listing every object is slow, so it is done only from the frame that is known to differ. */
static void name_the_object(const dio_session_config *first, const variation *way, int64_t frame,
                            dio_buffer *report)
{
    FILE *detailed = tmpfile();
    if (!detailed)
        return;
    dio_buffer better = {0};
    rerun(first,
          (dio_session_config){.check = first->trace,
                               .trace = detailed,
                               .lists_objects = true,
                               .objects_from = frame,
                               .failures = &better},
          &REPEATED);
    const dio_outcome outcome =
        rerun(first, (dio_session_config){.check = detailed, .failures = &better}, way);
    if (outcome.failure.kind == DIO_FAILURE_DIVERGENCE && outcome.frames == frame + 1) {
        dio_buffer_cut(report, 0);
        dio_buffer_add(report, better.bytes, better.length);
    }
    dio_buffer_free(&better);
    fclose(detailed);
}

static dio_outcome try_variations(const dio_session_config *first, dio_buffer *report,
                                  const variation **way)
{
    const dio_session_config config = {.check = first->trace, .failures = report};
    dio_outcome outcome = rerun(first, config, *way = &REFILLED);
    if (outcome.failure.kind == DIO_FAILURE_NONE)
        return rerun(first, config, *way = &UNDRAWN);
    /* The memory is to blame only if nothing else will do. */
    dio_buffer control = {0};
    const dio_outcome again =
        rerun(first, (dio_session_config){.check = first->trace, .failures = &control}, &REPEATED);
    if (again.failure.kind != DIO_FAILURE_NONE) {
        dio_buffer_cut(report, 0);
        dio_buffer_add(report, control.bytes, control.length);
        outcome = again;
        *way = &REPEATED;
    }
    dio_buffer_free(&control);
    return outcome;
}

static dio_outcome repeat(const dio_session_config *first, bool quiet)
{
    const variation *way = NULL;
    dio_buffer report = {0};
    dio_outcome outcome = try_variations(first, &report, &way);
    if (is_hidden(outcome))
        name_the_object(first, way, outcome.frames - 1, &report);
    if (outcome.failure.kind != DIO_FAILURE_NONE) {
        fprintf(stderr, "%s: the game is not deterministic: %s\n%s  %s\n", first->game.program,
                way->verdict, dio_buffer_text(&report), way->advice);
        outcome.failure.kind = DIO_FAILURE_DIVERGENCE;
    } else if (!quiet) {
        fprintf(stderr, "%s: deterministic over %lld frame%s\n", first->game.program,
                (long long)outcome.frames, dio_plural(outcome.frames));
    }
    dio_buffer_free(&report);
    return outcome;
}

dio_outcome dio_verify(const dio_session_config *config, bool quiet)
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
        const dio_outcome repeated = repeat(&first, quiet);
        outcome = outcome.failure.kind == DIO_FAILURE_NONE ? repeated : outcome;
    }
    fclose(first.trace);
    return outcome;
}
