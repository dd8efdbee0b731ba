#include "replay/trace/history.h"

#include "replay/text/number.h"

#include <string.h>

void dio_history_free(dio_history *history)
{
    for (dio_side *one = history->sides; one < history->sides + DIO_SIDES; one++) {
        dio_table_free(&one->fields);
        dio_table_free(&one->assets);
        dio_buffer_free(&one->random);
    }
    for (size_t index = 0; index < DIO_INPUTS_KEPT; index++)
        dio_buffer_free(&history->inputs[index]);
    for (size_t index = 0; index < DIO_ASSETS_KEPT; index++)
        dio_buffer_free(&history->changed_assets[index]);
}

static void replace(dio_buffer *buffer, const char *text)
{
    dio_buffer_cut(buffer, 0);
    dio_buffer_add_text(buffer, text);
}

bool dio_side_lists_all(const dio_side *side)
{
    return side->header.objects_from >= 0 && side->frame->number >= side->header.objects_from;
}

bool dio_history_lists_alike(const dio_history *history)
{
    return dio_side_lists_all(&history->sides[DIO_EXPECTED]) ==
           dio_side_lists_all(&history->sides[DIO_FOUND]);
}

static void absorb(dio_side *one, bool fields)
{
    const dio_trace_frame *frame = one->frame;
    for (size_t index = 0; index < frame->count; index++) {
        const dio_detail *detail = &frame->details[index];
        const char *name = dio_detail_name(frame, detail);
        const char *value = dio_detail_value(frame, detail);
        if (fields && detail->kind == DIO_DETAIL_SET)
            replace(&dio_table_enter(&one->fields, name)->text, value);
        else if (fields && detail->kind == DIO_DETAIL_GONE)
            dio_table_remove(&one->fields, name);
        else if (detail->kind == DIO_DETAIL_ASSET)
            replace(&dio_table_enter(&one->assets, name)->text, value);
        else if (detail->kind == DIO_DETAIL_RANDOM)
            replace(&one->random, value);
    }
}

static void note_asset(dio_history *history, const char *name)
{
    const char *expected = dio_table_text(&history->sides[DIO_EXPECTED].assets, name);
    dio_entry *found = dio_table_find(&history->sides[DIO_FOUND].assets, name);
    if (!expected || !found || found->number || strcmp(expected, found->text.bytes) == 0 ||
        history->changed_asset_count == DIO_ASSETS_KEPT)
        return;
    found->number = 1;
    dio_buffer_add_quoted(&history->changed_assets[history->changed_asset_count++], name,
                          strlen(name));
}

static void note_details(dio_history *history, const dio_trace_frame *frame)
{
    for (size_t index = 0; index < frame->count; index++) {
        const dio_detail *detail = &frame->details[index];
        if (detail->kind == DIO_DETAIL_ASSET)
            note_asset(history, dio_detail_name(frame, detail));
        if (detail->kind == DIO_DETAIL_INPUT && frame == history->sides[DIO_FOUND].frame) {
            dio_buffer *input = &history->inputs[history->input_count++ % DIO_INPUTS_KEPT];
            replace(input, dio_detail_value(frame, detail));
            dio_buffer_shorten(input, 0, DIO_MOST_VALUE);
            dio_buffer_add_text(input, " in frame ");
            dio_buffer_add_integer(input, frame->number);
        }
    }
}

void dio_history_add(dio_history *history, const dio_trace_frame *expected,
                     const dio_trace_frame *found)
{
    history->sides[DIO_EXPECTED].frame = expected;
    history->sides[DIO_FOUND].frame = found;
    absorb(&history->sides[DIO_EXPECTED], !history->by_path);
    absorb(&history->sides[DIO_FOUND], !history->by_path);
    note_details(history, expected);
    note_details(history, found);
}
