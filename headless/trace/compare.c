#include "headless/trace/compare.h"

#include "headless/heap.h"
#include "headless/text/number.h"
#include "headless/text/table.h"

#include <stdlib.h>
#include <string.h>

enum { EXPECTED, FOUND, SIDES };
enum { MOST_FIELDS = 12, MOST_ASSETS = 8, INPUTS_KEPT = 3, MOST_VALUE = 200 };

/* What one side has said so far. */
typedef struct side {
    const char *name;
    dio_trace_header header;
    const dio_trace_frame *frame;
    dio_table fields; /* path to value */
    dio_table assets; /* name to hash */
    dio_buffer random;
} side;

struct dio_compare {
    dio_compare_desc desc;
    dio_trace_reader *reader;
    dio_trace_frame expected;
    dio_read read; /* how reading `expected` went */
    bool has_read;
    dio_problem problem;
    side sides[SIDES];
    dio_buffer inputs[INPUTS_KEPT]; /* a ring */
    size_t input_count;
    dio_buffer changed_assets[MOST_ASSETS];
    size_t changed_asset_count;
    dio_buffer report;
};

dio_compare *dio_compare_new(dio_trace_reader *reader, const dio_compare_desc *desc)
{
    dio_compare *compare = dio_heap_new(1, sizeof *compare);
    compare->desc = *desc;
    compare->reader = reader;
    compare->sides[EXPECTED] = (side){
        .name = desc->between_runs ? "the first run" : dio_trace_reader_name(reader),
        .header = *dio_trace_reader_header(reader),
        .frame = &compare->expected,
    };
    compare->sides[FOUND] = (side){.name = desc->name, .header = *desc->header};
    return compare;
}

void dio_compare_free(dio_compare *compare)
{
    if (!compare)
        return;
    for (side *one = compare->sides; one < compare->sides + SIDES; one++) {
        dio_table_free(&one->fields);
        dio_table_free(&one->assets);
        dio_buffer_free(&one->random);
    }
    for (size_t index = 0; index < INPUTS_KEPT; index++)
        dio_buffer_free(&compare->inputs[index]);
    for (size_t index = 0; index < MOST_ASSETS; index++)
        dio_buffer_free(&compare->changed_assets[index]);
    dio_buffer_free(&compare->report);
    dio_trace_frame_free(&compare->expected);
    dio_trace_reader_close(compare->reader);
    free(compare);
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

/* Keeping up with each side. */

static void replace(dio_buffer *buffer, const char *text)
{
    dio_buffer_cut(buffer, 0);
    dio_buffer_add_text(buffer, text);
}

static void absorb(side *one)
{
    const dio_trace_frame *frame = one->frame;
    for (size_t index = 0; index < frame->count; index++) {
        const dio_detail *detail = &frame->details[index];
        const char *name = dio_detail_name(frame, detail);
        const char *value = dio_detail_value(frame, detail);
        if (detail->kind == DIO_DETAIL_SET)
            replace(&dio_table_enter(&one->fields, name)->text, value);
        else if (detail->kind == DIO_DETAIL_GONE)
            dio_table_remove(&one->fields, name);
        else if (detail->kind == DIO_DETAIL_ASSET)
            replace(&dio_table_enter(&one->assets, name)->text, value);
        else if (detail->kind == DIO_DETAIL_RANDOM)
            replace(&one->random, value);
    }
}

static const char *look_up(const dio_table *table, const char *name)
{
    const dio_entry *entry = dio_table_find(table, name);
    return entry ? dio_buffer_text(&entry->text) : NULL;
}

static void note_asset(dio_compare *compare, const char *name)
{
    const char *expected = look_up(&compare->sides[EXPECTED].assets, name);
    dio_entry *found = dio_table_find(&compare->sides[FOUND].assets, name);
    if (!expected || !found || found->number || strcmp(expected, found->text.bytes) == 0 ||
        compare->changed_asset_count == MOST_ASSETS)
        return;
    found->number = 1;
    dio_buffer_add_quoted(&compare->changed_assets[compare->changed_asset_count++], name,
                          strlen(name));
}

static void note_history(dio_compare *compare, const dio_trace_frame *frame)
{
    for (size_t index = 0; index < frame->count; index++) {
        const dio_detail *detail = &frame->details[index];
        if (detail->kind == DIO_DETAIL_ASSET)
            note_asset(compare, dio_detail_name(frame, detail));
        if (detail->kind == DIO_DETAIL_INPUT && frame != &compare->expected) {
            dio_buffer *input = &compare->inputs[compare->input_count++ % INPUTS_KEPT];
            replace(input, dio_detail_value(frame, detail));
            dio_buffer_shorten(input, 0, MOST_VALUE);
            dio_buffer_add_text(input, " in frame ");
            dio_buffer_add_integer(input, frame->number);
        }
    }
}

/* Writing the report. */

static void add_visible(dio_buffer *buffer, const char *text)
{
    const size_t start = buffer->length;
    dio_buffer_add_visible(buffer, text, strlen(text));
    dio_buffer_shorten(buffer, start, MOST_VALUE);
}

/* One line: what differs, and its value on each side, where NULL is none. */
static void add_pair(const dio_compare *compare, dio_buffer *lines, const char *what,
                     const char *expected, const char *found)
{
    const char *values[SIDES] = {expected, found};
    const bool named = compare->sides[FOUND].name != NULL;
    dio_buffer_add_text(lines, "  ");
    add_visible(lines, what);
    for (size_t which = 0; which < SIDES; which++) {
        dio_buffer_add_text(lines, which == EXPECTED ? ": " : ", ");
        if (!named)
            dio_buffer_add_text(lines, which == EXPECTED ? "expected " : "found ");
        add_visible(lines, values[which] ? values[which] : "nothing");
        if (named) {
            dio_buffer_add_text(lines, " in ");
            add_visible(lines, compare->sides[which].name);
        }
    }
    dio_buffer_add_char(lines, '\n');
}

static bool same_text(const char *one, const char *other)
{
    return one && other ? strcmp(one, other) == 0 : one == other;
}

/* The next input or, if not `input`, the next thing that scenes and sounds did, as text. */
static const char *next_event(const dio_trace_frame *frame, size_t *index, bool input,
                              dio_buffer *text)
{
    while (*index < frame->count) {
        const dio_detail *detail = &frame->details[(*index)++];
        if (input && detail->kind == DIO_DETAIL_INPUT)
            return dio_detail_value(frame, detail);
        if (!input && (detail->kind == DIO_DETAIL_SCENE || detail->kind == DIO_DETAIL_SOUND)) {
            dio_buffer_cut(text, 0);
            dio_detail_format(text, frame, detail);
            return text->bytes;
        }
    }
    return NULL;
}

static bool events_differ(const dio_compare *compare, bool input, dio_buffer *lines)
{
    size_t indexes[SIDES] = {0};
    dio_buffer texts[SIDES] = {{0}};
    const char *events[SIDES] = {0};
    do {
        for (size_t which = 0; which < SIDES; which++)
            events[which] =
                next_event(compare->sides[which].frame, &indexes[which], input, &texts[which]);
    } while (events[EXPECTED] && same_text(events[EXPECTED], events[FOUND]));
    const bool differ = events[EXPECTED] || events[FOUND];
    if (differ)
        add_pair(compare, lines, input ? "input" : "event", events[EXPECTED], events[FOUND]);
    dio_buffer_free(&texts[EXPECTED]);
    dio_buffer_free(&texts[FOUND]);
    return differ;
}

static bool lists_unnamed(const side *one)
{
    return one->header.objects_from >= 0 && one->frame->number >= one->header.objects_from;
}

/* Only a field that one side changed in this frame can have begun to differ in it. */
static size_t list_fields(const dio_compare *compare, dio_buffer *lines)
{
    const side *sides = compare->sides;
    const bool uneven = lists_unnamed(&sides[EXPECTED]) != lists_unnamed(&sides[FOUND]);
    dio_table listed = {0};
    for (const side *one = sides; one < sides + SIDES; one++) {
        for (size_t index = 0; index < one->frame->count; index++) {
            const dio_detail *detail = &one->frame->details[index];
            const char *path = dio_detail_name(one->frame, detail);
            if ((detail->kind != DIO_DETAIL_SET && detail->kind != DIO_DETAIL_GONE) ||
                (uneven && strchr(path, '@')) || dio_table_find(&listed, path))
                continue;
            const char *expected = look_up(&sides[EXPECTED].fields, path);
            const char *found = look_up(&sides[FOUND].fields, path);
            if (same_text(expected, found))
                continue;
            dio_table_enter(&listed, path);
            if (listed.count <= MOST_FIELDS)
                add_pair(compare, lines, path, expected, found);
        }
    }
    const size_t count = listed.count;
    if (count > MOST_FIELDS)
        dio_buffer_printf(lines, "  and %zu more\n", count - MOST_FIELDS);
    dio_table_free(&listed);
    return count;
}

/* Returns whether anything that the traces list accounts for the difference. */
static bool explain_state(const dio_compare *compare, dio_buffer *lines)
{
    const bool fields_differ = list_fields(compare, lines) > 0;
    const bool random_differs = !same_text(dio_buffer_text(&compare->sides[EXPECTED].random),
                                           dio_buffer_text(&compare->sides[FOUND].random));
    if (random_differs && compare->sides[EXPECTED].header.seed == compare->sides[FOUND].header.seed)
        dio_buffer_add_text(lines, "  the app's random generator has been used a different number "
                                   "of times\n");
    return fields_differ || random_differs;
}

static void explain_hidden_state(const dio_compare *compare, dio_buffer *lines)
{
    if (lists_unnamed(&compare->sides[EXPECTED]) && lists_unnamed(&compare->sides[FOUND]))
        dio_buffer_add_text(lines, "  no field differs, so the scenes or objects that exist do\n");
    else if (compare->desc.between_runs)
        dio_buffer_add_text(lines, "  no named field differs, so an object without a name does\n");
    else
        dio_buffer_printf(lines,
                          "  no named field differs; to see the objects without names, make both "
                          "with --trace-objects %lld\n",
                          (long long)compare->expected.number);
}

static void add_setting(const dio_compare *compare, dio_buffer *lines, const char *what,
                        uint64_t expected, uint64_t found)
{
    dio_buffer texts[SIDES] = {{0}};
    if (expected == found)
        return;
    dio_buffer_add_natural(&texts[EXPECTED], expected);
    dio_buffer_add_natural(&texts[FOUND], found);
    add_pair(compare, lines, what, texts[EXPECTED].bytes, texts[FOUND].bytes);
    dio_buffer_free(&texts[EXPECTED]);
    dio_buffer_free(&texts[FOUND]);
}

/* What is no difference by itself, but may be the cause of one. */
static void add_causes(const dio_compare *compare, dio_buffer *lines)
{
    const dio_trace_header *one = &compare->sides[EXPECTED].header;
    const dio_trace_header *other = &compare->sides[FOUND].header;
    if (strcmp(one->game, other->game) != 0)
        add_pair(compare, lines, "game", one->game, other->game);
    add_setting(compare, lines, "seed", one->seed, other->seed);
    add_setting(compare, lines, "frame rate", (uint64_t)one->frame_rate,
                (uint64_t)other->frame_rate);
    add_setting(compare, lines, "physics rate", (uint64_t)one->physics_rate,
                (uint64_t)other->physics_rate);
    add_setting(compare, lines, "canvas width", (uint64_t)one->width, (uint64_t)other->width);
    add_setting(compare, lines, "canvas height", (uint64_t)one->height, (uint64_t)other->height);
    for (size_t index = 0; index < compare->changed_asset_count; index++)
        dio_buffer_printf(lines, "  the file of asset %s has changed\n",
                          compare->changed_assets[index].bytes);
}

static void add_inputs(const dio_compare *compare, dio_buffer *lines)
{
    const size_t count = compare->input_count;
    dio_buffer_add_text(lines, count > 0 ? "  last input: " : "  there has been no input");
    for (size_t at = count > INPUTS_KEPT ? count - INPUTS_KEPT : 0; at < count; at++)
        dio_buffer_printf(lines, "%s%s", compare->inputs[at % INPUTS_KEPT].bytes,
                          at + 1 < count ? ", " : "");
    dio_buffer_add_char(lines, '\n');
}

static void write_report(dio_compare *compare, const dio_trace_frame *where, const char *headline,
                         dio_buffer *lines)
{
    dio_buffer *report = &compare->report;
    if (!compare->desc.between_runs) {
        const char *name = compare->sides[EXPECTED].name;
        dio_buffer_add_visible(report, name, strlen(name));
        dio_buffer_printf(report, ":%lld: ", (long long)where->line);
    }
    dio_buffer_printf(report, "frame %lld: %s\n%s", (long long)where->number, headline,
                      dio_buffer_text(lines));
    add_causes(compare, report);
    add_inputs(compare, report);
    dio_buffer_free(lines);
}

/* Judging. */

static dio_difference judge_frame(dio_compare *compare, const dio_trace_frame *found)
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
    const bool input = events_differ(compare, true, &lines);
    const bool state = expected->state != found->state;
    const bool explained = state && explain_state(compare, &lines);
    const bool events = events_differ(compare, false, &lines);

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
        explain_hidden_state(compare, &lines);
    if (difference != DIO_DIFFERENCE_NONE)
        write_report(compare, expected, headlines[difference], &lines);
    return difference;
}

static dio_difference unreadable(dio_compare *compare)
{
    dio_buffer_printf(&compare->report, "%s\n", compare->problem.text);
    return DIO_DIFFERENCE_UNREADABLE;
}

static dio_difference judge_length(dio_compare *compare, bool found_is_longer)
{
    const dio_trace_frame where = {.number = compare->expected.number,
                                   .line = compare->expected.line};
    while (dio_compare_peek(compare))
        compare->has_read = false;
    if (compare->read == DIO_READ_FAILED)
        return unreadable(compare);
    dio_buffer counts[SIDES] = {{0}};
    dio_buffer_printf(&counts[EXPECTED], "%lld", (long long)compare->expected.number);
    dio_buffer_printf(&counts[FOUND], "%s%lld", found_is_longer ? "more than " : "",
                      (long long)where.number);
    dio_buffer lines = {0};
    add_pair(compare, &lines, "frames", counts[EXPECTED].bytes, counts[FOUND].bytes);
    write_report(compare, &where, "the lengths differ; all is the same before this frame", &lines);
    dio_buffer_free(&counts[EXPECTED]);
    dio_buffer_free(&counts[FOUND]);
    return DIO_DIFFERENCE_LENGTH;
}

static void report_harmless_changes(dio_compare *compare)
{
    dio_buffer causes = {0};
    if (!compare->desc.state_only)
        add_causes(compare, &causes);
    if (causes.length > 0) {
        add_visible(&compare->report, compare->sides[EXPECTED].name);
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
        return judge_length(compare, frame != NULL);
    compare->has_read = false;
    compare->sides[FOUND].frame = frame;
    absorb(&compare->sides[EXPECTED]);
    absorb(&compare->sides[FOUND]);
    note_history(compare, expected);
    note_history(compare, frame);
    return judge_frame(compare, frame);
}
