#include "replay/trace/compare.h"

#include "replay/support/heap.h"
#include "replay/trace/explain.h"

#include <stdlib.h>
#include <string.h>

struct dio_compare {
    dio_compare_desc desc;
    dio_trace_reader *reader;
    dio_trace_frame expected;
    dio_read read; /* how reading `expected` went */
    bool has_read;
    dio_problem problem;
    dio_history history;
    dio_failure failure;
    dio_buffer report;
};

dio_compare *dio_compare_new(dio_trace_reader *reader, const dio_compare_desc *desc)
{
    dio_compare *compare = dio_heap_new(1, sizeof *compare);
    compare->desc = *desc;
    compare->reader = reader;
    compare->history.sides[DIO_EXPECTED] = (dio_side){
        .name = desc->between_runs ? "the first run" : dio_trace_reader_name(reader),
        .header = *dio_trace_reader_header(reader),
    };
    compare->history.sides[DIO_FOUND] = (dio_side){.name = desc->name, .header = *desc->header};
    return compare;
}

void dio_compare_free(dio_compare *compare)
{
    if (!compare)
        return;
    dio_history_free(&compare->history);
    dio_buffer_free(&compare->report);
    dio_trace_frame_free(&compare->expected);
    dio_trace_reader_close(compare->reader);
    free(compare);
}

const dio_failure *dio_compare_failure(const dio_compare *compare)
{
    return &compare->failure;
}

const char *dio_compare_report(const dio_compare *compare)
{
    return dio_buffer_text(&compare->report);
}

const dio_trace_frame *dio_compare_peek(dio_compare *compare)
{
    if (!compare->has_read)
        compare->read =
            dio_trace_reader_next(compare->reader, &compare->expected, &compare->problem);
    compare->has_read = true;
    return compare->read == DIO_READ_ONE ? &compare->expected : NULL;
}

static void write_report(dio_compare *compare, const dio_trace_frame *where, const char *headline,
                         dio_buffer *lines)
{
    dio_buffer *report = &compare->report;
    dio_failure *failure = &compare->failure;
    failure->kind = DIO_FAILURE_DIVERGENCE;
    if (!compare->desc.between_runs) {
        dio_problem_set(&failure->file, "%s", compare->history.sides[DIO_EXPECTED].name);
        failure->line = where->line;
    }
    failure->has_frame = true;
    failure->frame = where->number;
    dio_buffer_printf(report, "%s\n%s", headline, dio_buffer_text(lines));
    dio_explain_causes(&compare->history, report);
    dio_explain_inputs(&compare->history, report);
    dio_buffer_free(lines);
}

static dio_difference compare_frame(dio_compare *compare, const dio_trace_frame *found)
{
    static const char *const headlines[] = {
        [DIO_DIFFERENCE_INPUT] = "the input differs",
        [DIO_DIFFERENCE_STATE] = "the state differs",
        [DIO_DIFFERENCE_HIDDEN_STATE] = "the state differs",
        [DIO_DIFFERENCE_EVENTS] = "the state is the same, but not what happened",
        [DIO_DIFFERENCE_PICTURE] = "only the picture differs; the state is the same",
    };
    const dio_trace_frame *expected = &compare->expected;
    dio_buffer lines = {0};
    const bool input = dio_explain_events(&compare->history, true, &lines);
    const bool state = expected->state != found->state;
    const bool explained = state && dio_explain_state(&compare->history, &compare->failure, &lines);
    const bool events = dio_explain_events(&compare->history, false, &lines);

    dio_difference difference = DIO_DIFFERENCE_NONE;
    if (input)
        difference = DIO_DIFFERENCE_INPUT;
    else if (state)
        difference = explained || events ? DIO_DIFFERENCE_STATE : DIO_DIFFERENCE_HIDDEN_STATE;
    else if (events)
        difference = DIO_DIFFERENCE_EVENTS;
    else if (expected->picture != found->picture && !compare->desc.state_only)
        difference = DIO_DIFFERENCE_PICTURE;
    if (difference == DIO_DIFFERENCE_HIDDEN_STATE)
        dio_explain_hidden_state(&compare->history, compare->desc.between_runs, &lines);
    compare->failure.mark = difference;
    if (difference != DIO_DIFFERENCE_NONE)
        write_report(compare, expected, headlines[difference], &lines);
    return difference;
}

static dio_difference unreadable(dio_compare *compare)
{
    dio_buffer_printf(&compare->report, "%s\n", compare->problem.text);
    compare->failure.kind = DIO_FAILURE_INPUT;
    return DIO_DIFFERENCE_UNREADABLE;
}

static dio_difference compare_length(dio_compare *compare, bool found_is_longer)
{
    const dio_trace_frame where = {.number = compare->expected.number,
                                   .line = compare->expected.line};
    while (dio_compare_peek(compare))
        compare->has_read = false;
    if (compare->read == DIO_READ_FAILED)
        return unreadable(compare);
    dio_buffer counts[DIO_SIDES] = {{0}};
    dio_buffer_printf(&counts[DIO_EXPECTED], "%lld", (long long)compare->expected.number);
    dio_buffer_printf(&counts[DIO_FOUND], "%s%lld", found_is_longer ? "more than " : "",
                      (long long)where.number);
    dio_buffer lines = {0};
    dio_explain_pair(&compare->history, &lines, "frames", counts[DIO_EXPECTED].bytes,
                     counts[DIO_FOUND].bytes);
    write_report(compare, &where, "the lengths differ; all is the same before this frame", &lines);
    dio_buffer_free(&counts[DIO_EXPECTED]);
    dio_buffer_free(&counts[DIO_FOUND]);
    compare->failure.mark = DIO_DIFFERENCE_LENGTH;
    return DIO_DIFFERENCE_LENGTH;
}

static void report_harmless_changes(dio_compare *compare)
{
    dio_buffer causes = {0};
    if (!compare->desc.state_only)
        dio_explain_causes(&compare->history, &causes);
    if (causes.length > 0) {
        const char *name = compare->history.sides[DIO_EXPECTED].name;
        dio_buffer_add_visible(&compare->report, name, strlen(name));
        dio_buffer_printf(&compare->report, ": warning: every frame is the same, although\n%s",
                          causes.bytes);
    }
    dio_buffer_free(&causes);
}

dio_difference dio_compare_next(dio_compare *compare, const dio_trace_frame *frame)
{
    const dio_trace_frame *expected = dio_compare_peek(compare);
    if (compare->read == DIO_READ_FAILED)
        return unreadable(compare);
    if (!expected && !frame) {
        report_harmless_changes(compare);
        return DIO_DIFFERENCE_NONE;
    }
    if (!expected || !frame)
        return compare_length(compare, frame != NULL);
    compare->has_read = false;
    dio_history_add(&compare->history, expected, frame);
    return compare_frame(compare, frame);
}
