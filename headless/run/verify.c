/* --verify: the first run's input is replayed from its trace, with one thing changed at a time. */
#include "headless/run/filler.h"
#include "headless/run/plan.h"
#include "headless/text/number.h"
#include "headless/trace/compare.h"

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

static dio_outcome run_filled(dio_plan plan, dio_options options, uint8_t fill)
{
    dio_app_desc game = *options.game;
    dio_filler filler;
    dio_filler_start(&filler, fill, &game);
    options.game = &game;
    plan.options = &options;
    const dio_outcome outcome = dio_plan_run(&plan);
    dio_filler_stop();
    return outcome;
}

/* The plan gives the trace to follow, and may ask for a new one. */
static dio_outcome rerun(const dio_plan *first, dio_plan plan, const variation *way,
                         int64_t objects_from)
{
    const dio_options *given = first->options;
    const dio_options options = {.game = given->game,
                                 .program = given->program,
                                 .program_folder = given->program_folder,
                                 .game_values = given->game_values,
                                 .headless = true,
                                 .scalar_only = given->scalar_only,
                                 .state_only = given->state_only,
                                 .timeout = given->timeout,
                                 .objects_from = objects_from};
    plan.name = way->name;
    plan.undrawn = way->undrawn;
    plan.progress = first->progress;
    dio_buffer_cut(plan.failures, 0);
    return run_filled(plan, options, way->fill);
}

static bool is_hidden(dio_outcome outcome)
{
    return outcome.fault == DIO_FAULT_DIVERGENCE && outcome.mark == DIO_DIFFERENCE_HIDDEN_STATE;
}

/* Listing every object is slow, so it is done only from the frame that is known to differ. */
static void name_the_object(const dio_plan *first, const variation *way, int64_t frame,
                            dio_buffer *report)
{
    FILE *detailed = tmpfile();
    if (!detailed)
        return;
    dio_buffer better = {0};
    rerun(first, (dio_plan){.check = first->trace, .trace = detailed, .failures = &better},
          &REPEATED, frame);
    const dio_outcome outcome =
        rerun(first, (dio_plan){.check = detailed, .failures = &better}, way, -1);
    if (outcome.fault == DIO_FAULT_DIVERGENCE && outcome.frames == frame + 1) {
        dio_buffer_cut(report, 0);
        dio_buffer_add(report, better.bytes, better.length);
    }
    dio_buffer_free(&better);
    fclose(detailed);
}

static dio_outcome try_variations(const dio_plan *first, dio_buffer *report, const variation **way)
{
    const dio_plan plan = {.check = first->trace, .failures = report};
    dio_outcome outcome = rerun(first, plan, *way = &REFILLED, -1);
    if (outcome.fault == DIO_FAULT_NONE)
        return rerun(first, plan, *way = &UNDRAWN, -1);
    /* The memory is to blame only if nothing else will do. */
    dio_buffer control = {0};
    const dio_outcome again =
        rerun(first, (dio_plan){.check = first->trace, .failures = &control}, &REPEATED, -1);
    if (again.fault != DIO_FAULT_NONE) {
        dio_buffer_cut(report, 0);
        dio_buffer_add(report, control.bytes, control.length);
        outcome = again;
        *way = &REPEATED;
    }
    dio_buffer_free(&control);
    return outcome;
}

static dio_outcome repeat(const dio_plan *first)
{
    const dio_options *options = first->options;
    const variation *way = NULL;
    dio_buffer report = {0};
    dio_outcome outcome = try_variations(first, &report, &way);
    if (is_hidden(outcome))
        name_the_object(first, way, outcome.frames - 1, &report);
    if (outcome.fault != DIO_FAULT_NONE) {
        fprintf(stderr, "%s: the game is not deterministic: %s\n%s  %s\n", options->program,
                way->verdict, dio_buffer_text(&report), way->advice);
        outcome.fault = DIO_FAULT_DIVERGENCE;
    } else if (!options->several) {
        fprintf(stderr, "%s: deterministic over %lld frame%s\n", options->program,
                (long long)outcome.frames, dio_plural(outcome.frames));
    }
    dio_buffer_free(&report);
    return outcome;
}

dio_outcome dio_verify(const dio_plan *plan)
{
    dio_plan first = *plan;
    first.trace = tmpfile();
    if (!first.trace) {
        fprintf(stderr, "%s: cannot make a temporary file: %s\n", plan->options->program,
                strerror(errno));
        return (dio_outcome){.fault = DIO_FAULT_INPUT};
    }
    dio_outcome outcome = run_filled(first, *plan->options, REPEATED.fill);
    /* After a failed test it matters most whether the game is deterministic. */
    const bool is_traced = outcome.fault == DIO_FAULT_NONE ||
                           outcome.fault == DIO_FAULT_ASSERTION ||
                           outcome.fault == DIO_FAULT_DIVERGENCE;
    if (is_traced && outcome.frames > 0) {
        const dio_outcome repeated = repeat(&first);
        outcome = outcome.fault == DIO_FAULT_NONE ? repeated : outcome;
    }
    fclose(first.trace);
    return outcome;
}
