#include "replay/trace/compare.h"

#include "replay/support/heap.h"
#include "replay/text/number.h"
#include "replay/trace/by_path.h"

#include <stdlib.h>
#include <string.h>

/* Reading to the end only to count its frames must not take long. */
enum { MOST_COUNTED = 500000, MOST_COMPRESSED_PATHS = 500000 };

struct dio_compare {
    dio_compare_desc desc;
    dio_trace_reader *reader;
    dio_trace_frame expected;
    dio_read read; /* how reading `expected` went */
    bool has_read;
    dio_problem problem;
    dio_history history;
    dio_ignore ignore;
    dio_by_path paths;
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
    compare->history.by_path = desc->header->by_path && dio_trace_reader_header(reader)->by_path;
    compare->ignore =
        (dio_ignore){desc->ignored, compare->history.by_path ? desc->ignored_count : 0,
                     dio_heap_new(desc->ignored_count, sizeof(bool))};
    for (size_t side = 0; side < DIO_SIDES; side++)
        compare->paths.models[side].ignore = &compare->ignore;
    return compare;
}

void dio_compare_free(dio_compare *compare)
{
    if (!compare)
        return;
    dio_history_free(&compare->history);
    dio_by_path_free(&compare->paths);
    free(compare->ignore.used);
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

bool dio_compare_needs_state(const dio_compare *compare)
{
    return !compare->history.by_path || !compare->desc.no_pictures;
}

const dio_trace_frame *dio_compare_peek(dio_compare *compare)
{
    if (!compare->has_read)
        compare->read =
            dio_trace_reader_next(compare->reader, &compare->expected, &compare->problem);
    compare->has_read = true;
    return compare->read == DIO_READ_ONE ? &compare->expected : NULL;
}

static dio_difference unreadable(dio_compare *compare)
{
    dio_buffer_printf(&compare->report, "%s\n", compare->problem.text);
    compare->failure = (dio_failure){.kind = DIO_FAILURE_INPUT};
    return DIO_DIFFERENCE_UNREADABLE;
}

static dio_difference report(dio_compare *compare, dio_difference difference,
                             const dio_trace_frame *where, const char *headline,
                             const dio_findings *findings)
{
    dio_trace_reader *source = compare->desc.source;
    if (!dio_trace_reader_is_intact(compare->reader, &compare->problem) ||
        (source && !dio_trace_reader_is_intact(source, &compare->problem)))
        return unreadable(compare);
    dio_buffer *text = &compare->report;
    dio_failure *failure = &compare->failure;
    failure->kind = DIO_FAILURE_DIVERGENCE;
    failure->mark = difference;
    if (!compare->desc.between_runs) {
        dio_problem_set(&failure->file, "%s", compare->history.sides[DIO_EXPECTED].name);
        failure->line = where->line;
    }
    failure->has_frame = true;
    failure->frame = where->number;
    dio_buffer_printf(text, "%s\n%s", headline, dio_buffer_text(&findings->lines));
    if (compare->paths.notes.text.length > 0)
        dio_buffer_printf(text, "  note: %s\n", compare->paths.notes.text.bytes);
    dio_explain_options(&compare->history, text);
    dio_explain_causes(&compare->history, text);
    dio_explain_inputs(&compare->history, text);
    return difference;
}

static dio_difference compare_by_path(dio_compare *compare, dio_findings *findings)
{
    dio_by_path_compare(&compare->paths, &compare->history, findings);
    const size_t count = findings->count;
    if (!dio_ignore_matches(&compare->ignore, "random"))
        dio_find_random(findings);
    if (findings->count == 0)
        return DIO_DIFFERENCE_NONE;
    const bool hidden = compare->paths.only_summaries && findings->count == count;
    dio_findings_finish(findings);
    if (compare->paths.only_summaries && !compare->desc.between_runs)
        dio_buffer_printf(&findings->lines,
                          "  there are too many of these to list; to see which differs, trace the "
                          "old build with --trace-objects %lld\n",
                          (long long)compare->expected.number);
    if (compare->paths.decoration) {
        dio_problem line;
        dio_problem_set(
            &line,
            "the cosmetic %s leaves its entity out only as its first component of the game's own",
            compare->paths.decoration->name);
        dio_buffer_printf(&findings->lines, "  %s\n", line.text);
    }
    return hidden ? DIO_DIFFERENCE_HIDDEN_STATE : DIO_DIFFERENCE_STATE;
}

static void add_hashes(dio_failure *failure, const char *what, uint64_t expected, uint64_t found)
{
    dio_buffer texts[DIO_SIDES] = {{0}};
    dio_buffer_add_hash(&texts[DIO_EXPECTED], expected);
    dio_buffer_add_hash(&texts[DIO_FOUND], found);
    if (!failure->path[0])
        dio_failure_set_values(failure, what, texts[DIO_EXPECTED].bytes, texts[DIO_FOUND].bytes);
    dio_buffer_free(&texts[DIO_EXPECTED]);
    dio_buffer_free(&texts[DIO_FOUND]);
}

/* As the first release did, except that a path with two values fails even if the hashes agree. */
static dio_difference compare_by_hash(dio_compare *compare, dio_findings *findings)
{
    const dio_side *sides = compare->history.sides;
    const uint64_t expected = sides[DIO_EXPECTED].frame->state,
                   found = sides[DIO_FOUND].frame->state;
    dio_find_fields(findings, false);
    if (expected == found && findings->count == 0)
        return DIO_DIFFERENCE_NONE;
    dio_find_random(findings);
    const bool explained = findings->count > 0;
    if (expected != found && sides[DIO_EXPECTED].header.by_path == sides[DIO_FOUND].header.by_path)
        dio_find_fields(findings, true);
    dio_findings_finish(findings);
    if (explained)
        return DIO_DIFFERENCE_STATE;
    add_hashes(findings->failure, "state", expected, found);
    dio_buffer_add_text(
        &findings->lines,
        "  no path has two values, but a trace of release 0.1 is held to its state "
        "hash: that also changes\n  with a list of fields, a TID, or an object that "
        "is not listed. A new trace would be compared by path\n");
    return DIO_DIFFERENCE_HIDDEN_STATE;
}

static bool is_readable(dio_compare *compare)
{
    if (compare->paths.uneven)
        return dio_problem_set(&compare->problem,
                               "%s: only one of the traces summarizes %s; write both with the same "
                               "--trace-objects",
                               compare->history.sides[DIO_EXPECTED].name, compare->paths.uneven);
    const dio_trace_reader *readers[DIO_SIDES] = {compare->reader, compare->desc.source};
    for (size_t index = 0; index < DIO_SIDES; index++) {
        const dio_side *side = &compare->history.sides[index];
        const size_t size =
            side->fields.count + side->assets.count + dio_model_size(&compare->paths.models[index]);
        if (readers[index] && size > MOST_COMPRESSED_PATHS &&
            !dio_trace_reader_allows_large(readers[index], "over 500000 paths", &compare->problem))
            return false;
    }
    return true;
}

static const char *headline_of(dio_difference difference, bool same_hash)
{
    if (difference == DIO_DIFFERENCE_EVENTS)
        return same_hash ? "the state is the same, but not what happened"
                         : "no compared value differs, but what happened does";
    if (difference == DIO_DIFFERENCE_PICTURE)
        return same_hash ? "only the picture differs; the state is the same"
                         : "only the picture differs; every compared value is the same";
    return difference == DIO_DIFFERENCE_INPUT ? "the input differs" : "the state differs";
}

static dio_difference compare_frame(dio_compare *compare, const dio_trace_frame *found)
{
    const dio_trace_frame *expected = &compare->expected;
    const bool by_path = compare->history.by_path;
    const uint32_t sounds = by_path && compare->desc.no_sounds ? 0 : 1U << DIO_DETAIL_SOUND;
    dio_findings findings = {.history = &compare->history, .failure = &compare->failure};
    const bool input = dio_find_event(&findings, 1U << DIO_DETAIL_INPUT);
    dio_findings_finish(&findings);
    dio_difference difference =
        by_path ? compare_by_path(compare, &findings) : compare_by_hash(compare, &findings);
    const bool events = dio_find_event(&findings, 1U << DIO_DETAIL_SCENE | sounds);
    if (input) {
        difference = DIO_DIFFERENCE_INPUT;
    } else if (difference == DIO_DIFFERENCE_NONE && events) {
        difference = DIO_DIFFERENCE_EVENTS;
    } else if (difference == DIO_DIFFERENCE_NONE && expected->picture != found->picture &&
               !compare->desc.no_pictures) {
        difference = DIO_DIFFERENCE_PICTURE;
        add_hashes(&compare->failure, "picture", expected->picture, found->picture);
    }
    if (!is_readable(compare))
        difference = unreadable(compare);
    else if (difference != DIO_DIFFERENCE_NONE)
        difference = report(compare, difference, expected,
                            headline_of(difference, expected->state == found->state), &findings);
    dio_buffer_free(&findings.lines);
    return difference;
}

/* Reads on, since a trace that is longer may yet be cut off. Adds its length, or at least part. */
static bool count_frames(dio_trace_reader *reader, int64_t known, dio_buffer *text,
                         dio_problem *problem)
{
    dio_trace_frame frame = {.number = known};
    dio_read read = DIO_READ_ONE;
    while (reader && read == DIO_READ_ONE && frame.number - known < MOST_COUNTED)
        read = dio_trace_reader_next(reader, &frame, problem);
    dio_buffer_printf(text, "%s%lld", read == DIO_READ_END ? "" : "more than ",
                      (long long)frame.number);
    dio_trace_frame_free(&frame);
    return read != DIO_READ_FAILED;
}

static dio_difference compare_length(dio_compare *compare, size_t longer)
{
    const dio_trace_frame *where = &compare->expected;
    dio_buffer counts[DIO_SIDES] = {{0}};
    dio_findings findings = {.history = &compare->history, .failure = &compare->failure};
    dio_buffer_add_integer(&counts[DIO_FOUND - longer], where->number);
    const bool readable =
        count_frames(longer == DIO_EXPECTED ? compare->reader : compare->desc.source, where->number,
                     &counts[longer], &compare->problem);
    dio_findings_add(&findings, "frames", NULL, counts[DIO_EXPECTED].bytes,
                     counts[DIO_FOUND].bytes);
    const dio_difference difference =
        readable ? report(compare, DIO_DIFFERENCE_LENGTH, where,
                          "the lengths differ; all is the same before this frame", &findings)
                 : unreadable(compare);
    dio_buffer_free(&findings.lines);
    dio_buffer_free(&counts[DIO_EXPECTED]);
    dio_buffer_free(&counts[DIO_FOUND]);
    return difference;
}

static void add_remark(dio_compare *compare, const char *kind, const char *text)
{
    const char *name = compare->history.sides[DIO_EXPECTED].name;
    dio_buffer_add_visible(&compare->report, name, strlen(name));
    dio_buffer_printf(&compare->report, ": %s: %s\n", kind, text);
}

static void remark_on_pass(dio_compare *compare)
{
    const bool by_path = compare->history.by_path;
    if (compare->paths.notes.text.length > 0)
        add_remark(compare, "note", compare->paths.notes.text.bytes);
    if (by_path && compare->desc.no_pictures && !compare->paths.has_compared)
        add_remark(compare, "warning", "no value was compared, and no picture");
    if (!by_path && compare->desc.ignored_count > 0)
        add_remark(compare, "warning", "--ignore does nothing for a trace of release 0.1");
    for (size_t index = 0; index < compare->ignore.count; index++) {
        dio_problem text;
        dio_problem_set(&text, "no path matches --ignore %s", compare->ignore.patterns[index]);
        if (!compare->ignore.used[index])
            add_remark(compare, "warning", text.text);
    }
    dio_buffer causes = {0};
    if (!compare->desc.no_pictures)
        dio_explain_causes(&compare->history, &causes);
    if (causes.length > 0) {
        add_remark(compare, "warning", "every frame is the same, although");
        dio_buffer_add(&compare->report, causes.bytes, causes.length);
    }
    dio_buffer_free(&causes);
}

dio_difference dio_compare_next(dio_compare *compare, const dio_trace_frame *frame)
{
    const dio_trace_frame *expected = dio_compare_peek(compare);
    if (compare->read == DIO_READ_FAILED)
        return unreadable(compare);
    if (!expected && !frame) {
        remark_on_pass(compare);
        return DIO_DIFFERENCE_NONE;
    }
    if (!expected || !frame)
        return compare_length(compare, frame ? DIO_FOUND : DIO_EXPECTED);
    compare->has_read = false;
    dio_history_add(&compare->history, expected, frame);
    return compare_frame(compare, frame);
}
