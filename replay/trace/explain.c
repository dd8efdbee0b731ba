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

static void add_pair(const dio_history *history, dio_buffer *lines, const char *what,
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

void dio_findings_add(dio_findings *findings, const char *path, const char *traced_as,
                      const char *expected, const char *found)
{
    if (findings->count++ >= MOST_FIELDS)
        return;
    if (!findings->failure->path[0])
        dio_failure_set_values(findings->failure, path, expected ? expected : "nothing",
                               found ? found : "nothing");
    dio_buffer *lines = &findings->lines;
    add_pair(findings->history, lines, path, expected, found);
    if (traced_as && strcmp(traced_as, path) != 0) {
        dio_buffer_cut(lines, lines->length - 1);
        dio_buffer_add_text(lines, " (traced as ");
        add_visible(lines, traced_as);
        dio_buffer_add_text(lines, ")\n");
    }
}

void dio_findings_finish(dio_findings *findings)
{
    if (findings->count > MOST_FIELDS)
        dio_buffer_printf(&findings->lines, "  and %zu more\n", findings->count - MOST_FIELDS);
    findings->count = 0;
}

static bool same_text(const char *one, const char *other)
{
    return one && other ? strcmp(one, other) == 0 : one == other;
}

static const char *next_event(const dio_trace_frame *frame, size_t *index, uint32_t kinds,
                              dio_buffer *text)
{
    while (*index < frame->count) {
        const dio_detail *detail = &frame->details[(*index)++];
        if (!(kinds & 1U << detail->kind))
            continue;
        if (detail->kind == DIO_DETAIL_INPUT)
            return dio_detail_value(frame, detail);
        dio_buffer_cut(text, 0);
        dio_detail_format(text, frame, detail);
        return text->bytes;
    }
    return NULL;
}

bool dio_find_event(dio_findings *findings, uint32_t kinds)
{
    size_t indexes[DIO_SIDES] = {0};
    dio_buffer texts[DIO_SIDES] = {{0}};
    const char *events[DIO_SIDES] = {0};
    do {
        for (size_t which = 0; which < DIO_SIDES; which++)
            events[which] = next_event(findings->history->sides[which].frame, &indexes[which],
                                       kinds, &texts[which]);
    } while (events[DIO_EXPECTED] && same_text(events[DIO_EXPECTED], events[DIO_FOUND]));
    const bool differ = events[DIO_EXPECTED] || events[DIO_FOUND];
    if (differ)
        dio_findings_add(findings, kinds & 1U << DIO_DETAIL_INPUT ? "input" : "event", NULL,
                         events[DIO_EXPECTED], events[DIO_FOUND]);
    dio_buffer_free(&texts[DIO_EXPECTED]);
    dio_buffer_free(&texts[DIO_FOUND]);
    return differ;
}

/* Only a field that one side changed in this frame can have begun to differ in it. */
void dio_find_fields(dio_findings *findings, bool lone)
{
    const dio_side *sides = findings->history->sides;
    const bool uneven = !dio_history_lists_alike(findings->history);
    dio_table listed = {0};
    for (const dio_side *one = sides; one < sides + DIO_SIDES; one++) {
        for (size_t index = 0; index < one->frame->count; index++) {
            const dio_detail *detail = &one->frame->details[index];
            const char *path = dio_detail_name(one->frame, detail);
            if (detail->kind != DIO_DETAIL_SET && detail->kind != DIO_DETAIL_GONE)
                continue;
            const char *expected = dio_table_text(&sides[DIO_EXPECTED].fields, path);
            const char *found = dio_table_text(&sides[DIO_FOUND].fields, path);
            const bool wanted =
                lone ? !(expected && found) && !(uneven && strchr(path, '@')) : expected && found;
            if (wanted && !same_text(expected, found) &&
                dio_table_enter(&listed, path)->number++ == 0)
                dio_findings_add(findings, path, NULL, expected, found);
        }
    }
    dio_table_free(&listed);
}

void dio_find_random(dio_findings *findings)
{
    const dio_side *sides = findings->history->sides;
    const char *expected = dio_buffer_text(&sides[DIO_EXPECTED].random);
    const char *found = dio_buffer_text(&sides[DIO_FOUND].random);
    if (strcmp(expected, found) == 0)
        return;
    dio_findings_add(findings, "random", NULL, expected, found);
    if (findings->count <= MOST_FIELDS) {
        dio_buffer_cut(&findings->lines, findings->lines.length - 1);
        dio_buffer_add_text(&findings->lines, " (the app's random generator)\n");
    }
}

static void add_setting(const dio_history *history, dio_buffer *lines, const char *what,
                        uint64_t expected, uint64_t found)
{
    dio_buffer texts[DIO_SIDES] = {{0}};
    if (expected == found)
        return;
    dio_buffer_add_natural(&texts[DIO_EXPECTED], expected);
    dio_buffer_add_natural(&texts[DIO_FOUND], found);
    add_pair(history, lines, what, texts[DIO_EXPECTED].bytes, texts[DIO_FOUND].bytes);
    dio_buffer_free(&texts[DIO_EXPECTED]);
    dio_buffer_free(&texts[DIO_FOUND]);
}

void dio_explain_causes(const dio_history *history, dio_buffer *lines)
{
    const dio_trace_header *one = &history->sides[DIO_EXPECTED].header;
    const dio_trace_header *other = &history->sides[DIO_FOUND].header;
    if (strcmp(one->game, other->game) != 0)
        add_pair(history, lines, "game", one->game, other->game);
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

static const char *describe_option(const dio_option_value *option)
{
    return !option ? NULL : option->value ? option->value : "on";
}

void dio_explain_options(const dio_history *history, dio_buffer *lines)
{
    const dio_option_list *lists[DIO_SIDES] = {history->sides[DIO_EXPECTED].header.options,
                                               history->sides[DIO_FOUND].header.options};
    /* The release did not keep them. */
    for (size_t side = 0; history->by_path && side < DIO_SIDES; side++) {
        for (size_t index = 0; lists[side] && index < lists[side]->count; index++) {
            const char *name = lists[side]->items[index].name;
            const char *expected = describe_option(dio_option_list_find(lists[DIO_EXPECTED], name));
            const char *found = describe_option(dio_option_list_find(lists[DIO_FOUND], name));
            dio_problem what;
            dio_problem_set(&what, "option --%s", name);
            if (!same_text(expected, found) && (side == DIO_EXPECTED || !expected))
                add_pair(history, lines, what.text, expected, found);
        }
    }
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
