#include "replay/trace/explain.h"

#include "replay/text/number.h"

#include <string.h>

enum { MOST_FIELDS = 12 };

static void add_visible(dio_buffer *buffer, const char *text)
{
    const size_t start = buffer->length;
    dio_buffer_add_visible(buffer, text, strlen(text));
    dio_buffer_shorten(buffer, start, DIO_MOST_VALUE);
}

void dio_explain_pair(const dio_history *history, dio_buffer *lines, const char *what,
                      const char *expected, const char *found)
{
    const char *values[DIO_SIDES] = {expected, found};
    const bool named = history->sides[DIO_FOUND].name != NULL;
    dio_buffer_add_text(lines, "  ");
    add_visible(lines, what);
    for (size_t which = 0; which < DIO_SIDES; which++) {
        dio_buffer_add_text(lines, which == DIO_EXPECTED ? ": " : ", ");
        if (!named)
            dio_buffer_add_text(lines, which == DIO_EXPECTED ? "expected " : "found ");
        add_visible(lines, values[which] ? values[which] : "nothing");
        if (named) {
            dio_buffer_add_text(lines, " in ");
            add_visible(lines, history->sides[which].name);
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

bool dio_explain_events(const dio_history *history, bool input, dio_buffer *lines)
{
    size_t indexes[DIO_SIDES] = {0};
    dio_buffer texts[DIO_SIDES] = {{0}};
    const char *events[DIO_SIDES] = {0};
    do {
        for (size_t which = 0; which < DIO_SIDES; which++)
            events[which] =
                next_event(history->sides[which].frame, &indexes[which], input, &texts[which]);
    } while (events[DIO_EXPECTED] && same_text(events[DIO_EXPECTED], events[DIO_FOUND]));
    const bool differ = events[DIO_EXPECTED] || events[DIO_FOUND];
    if (differ)
        dio_explain_pair(history, lines, input ? "input" : "event", events[DIO_EXPECTED],
                         events[DIO_FOUND]);
    dio_buffer_free(&texts[DIO_EXPECTED]);
    dio_buffer_free(&texts[DIO_FOUND]);
    return differ;
}

static bool lists_unnamed(const dio_side *one)
{
    return one->header.objects_from >= 0 && one->frame->number >= one->header.objects_from;
}

/* Only a field that one side changed in this frame can have begun to differ in it. */
static size_t list_fields(const dio_history *history, dio_failure *failure, dio_buffer *lines)
{
    const dio_side *sides = history->sides;
    const bool uneven = lists_unnamed(&sides[DIO_EXPECTED]) != lists_unnamed(&sides[DIO_FOUND]);
    dio_table listed = {0};
    for (const dio_side *one = sides; one < sides + DIO_SIDES; one++) {
        for (size_t index = 0; index < one->frame->count; index++) {
            const dio_detail *detail = &one->frame->details[index];
            const char *path = dio_detail_name(one->frame, detail);
            if ((detail->kind != DIO_DETAIL_SET && detail->kind != DIO_DETAIL_GONE) ||
                (uneven && strchr(path, '@')) || dio_table_find(&listed, path))
                continue;
            const char *expected = dio_table_text(&sides[DIO_EXPECTED].fields, path);
            const char *found = dio_table_text(&sides[DIO_FOUND].fields, path);
            if (same_text(expected, found))
                continue;
            dio_table_enter(&listed, path);
            if (listed.count == 1)
                dio_failure_set_values(failure, path, expected, found);
            if (listed.count <= MOST_FIELDS)
                dio_explain_pair(history, lines, path, expected, found);
        }
    }
    const size_t count = listed.count;
    if (count > MOST_FIELDS)
        dio_buffer_printf(lines, "  and %zu more\n", count - MOST_FIELDS);
    dio_table_free(&listed);
    return count;
}

bool dio_explain_state(const dio_history *history, dio_failure *failure, dio_buffer *lines)
{
    const bool fields_differ = list_fields(history, failure, lines) > 0;
    const bool random_differs = !same_text(dio_buffer_text(&history->sides[DIO_EXPECTED].random),
                                           dio_buffer_text(&history->sides[DIO_FOUND].random));
    if (random_differs &&
        history->sides[DIO_EXPECTED].header.seed == history->sides[DIO_FOUND].header.seed)
        dio_buffer_add_text(lines, "  the app's random generator has been used a different number "
                                   "of times\n");
    return fields_differ || random_differs;
}

void dio_explain_hidden_state(const dio_history *history, bool between_runs, dio_buffer *lines)
{
    if (lists_unnamed(&history->sides[DIO_EXPECTED]) && lists_unnamed(&history->sides[DIO_FOUND]))
        dio_buffer_add_text(
            lines, "  no field differs, so the scenes or objects that exist do, or a type's TID\n");
    else if (between_runs)
        dio_buffer_add_text(lines, "  no named field differs, so an object without a name does\n");
    else
        dio_buffer_printf(lines,
                          "  no named field differs; to see the objects without names, trace both "
                          "the old build and the new with --trace-objects %lld\n",
                          (long long)history->sides[DIO_EXPECTED].frame->number);
}

static void add_setting(const dio_history *history, dio_buffer *lines, const char *what,
                        uint64_t expected, uint64_t found)
{
    dio_buffer texts[DIO_SIDES] = {{0}};
    if (expected == found)
        return;
    dio_buffer_add_natural(&texts[DIO_EXPECTED], expected);
    dio_buffer_add_natural(&texts[DIO_FOUND], found);
    dio_explain_pair(history, lines, what, texts[DIO_EXPECTED].bytes, texts[DIO_FOUND].bytes);
    dio_buffer_free(&texts[DIO_EXPECTED]);
    dio_buffer_free(&texts[DIO_FOUND]);
}

void dio_explain_causes(const dio_history *history, dio_buffer *lines)
{
    const dio_trace_header *one = &history->sides[DIO_EXPECTED].header;
    const dio_trace_header *other = &history->sides[DIO_FOUND].header;
    if (strcmp(one->game, other->game) != 0)
        dio_explain_pair(history, lines, "game", one->game, other->game);
    add_setting(history, lines, "seed", one->seed, other->seed);
    add_setting(history, lines, "frame rate", (uint64_t)one->frame_rate,
                (uint64_t)other->frame_rate);
    add_setting(history, lines, "physics rate", (uint64_t)one->physics_rate,
                (uint64_t)other->physics_rate);
    add_setting(history, lines, "canvas width", (uint64_t)one->width, (uint64_t)other->width);
    add_setting(history, lines, "canvas height", (uint64_t)one->height, (uint64_t)other->height);
    for (size_t index = 0; index < history->changed_asset_count; index++)
        dio_buffer_printf(lines, "  the file of asset %s has changed\n",
                          history->changed_assets[index].bytes);
}

void dio_explain_inputs(const dio_history *history, dio_buffer *lines)
{
    const size_t count = history->input_count;
    dio_buffer_add_text(lines, count > 0 ? "  last input: " : "  there has been no input");
    for (size_t at = count > DIO_INPUTS_KEPT ? count - DIO_INPUTS_KEPT : 0; at < count; at++)
        dio_buffer_printf(lines, "%s%s", history->inputs[at % DIO_INPUTS_KEPT].bytes,
                          at + 1 < count ? ", " : "");
    dio_buffer_add_char(lines, '\n');
}
