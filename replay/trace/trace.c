#include "replay/trace/trace.h"

#include "replay/support/heap.h"
#include "replay/text/event.h"
#include "replay/text/number.h"
#include "replay/text/value.h"

#include <stdlib.h>
#include <string.h>

const char *dio_detail_keyword(dio_detail_kind kind)
{
    static const char *const keywords[DIO_DETAIL_KINDS] = {
        [DIO_DETAIL_INPUT] = "input", [DIO_DETAIL_SCENE] = "scene",   [DIO_DETAIL_ASSET] = "asset",
        [DIO_DETAIL_SOUND] = "sound", [DIO_DETAIL_RANDOM] = "random", [DIO_DETAIL_SET] = "set",
        [DIO_DETAIL_GONE] = "gone",   [DIO_DETAIL_TYPE] = "type",     [DIO_DETAIL_NEW] = "new",
        [DIO_DETAIL_DROP] = "drop",
    };
    return keywords[kind];
}

const char *dio_mark_keyword(dio_mark mark)
{
    static const char *const keywords[DIO_MARKS] = {
        [DIO_MARK_NONE] = "",
        [DIO_MARK_FIELDLESS] = "fieldless",
        [DIO_MARK_COSMETIC] = "cosmetic",
        [DIO_MARK_SCENE] = "scene",
        [DIO_MARK_ENTITY] = "entity",
        [DIO_MARK_TRANSIENT] = "transient",
        [DIO_MARK_SINGLETON] = "singleton",
        [DIO_MARK_UNNAMED] = "unnamed",
        [DIO_MARK_SUMMARY] = "summary",
    };
    return keywords[mark];
}

const char *dio_detail_name(const dio_trace_frame *frame, const dio_detail *detail)
{
    return frame->text.bytes + detail->name;
}

const char *dio_detail_value(const dio_trace_frame *frame, const dio_detail *detail)
{
    return frame->text.bytes + detail->value;
}

void dio_detail_format(dio_buffer *buffer, const dio_trace_frame *frame, const dio_detail *detail)
{
    const char *name = dio_detail_name(frame, detail);
    const char *value = dio_detail_value(frame, detail);
    dio_buffer_add_text(buffer, dio_detail_keyword(detail->kind));
    if (detail->kind != DIO_DETAIL_INPUT && detail->kind != DIO_DETAIL_RANDOM) {
        dio_buffer_add_char(buffer, ' ');
        dio_buffer_add_word(buffer, name, strlen(name));
    }
    const bool is_part = detail->kind == DIO_DETAIL_NEW || detail->kind == DIO_DETAIL_DROP;
    if (value[0] && !is_part) {
        dio_buffer_add_text(buffer, detail->kind == DIO_DETAIL_SET ? " = " : " ");
        dio_buffer_add_text(buffer, value);
    }
    if (detail->mark != DIO_MARK_NONE) {
        dio_buffer_add_char(buffer, ' ');
        dio_buffer_add_text(buffer, dio_mark_keyword(detail->mark));
    }
    if (value[0] && is_part) {
        dio_buffer_add_char(buffer, ' ');
        dio_buffer_add_word(buffer, value, strlen(value));
    }
}

void dio_trace_frame_free(dio_trace_frame *frame)
{
    free(frame->details);
    dio_buffer_free(&frame->text);
    *frame = (dio_trace_frame){0};
}

void dio_trace_frame_cut(dio_trace_frame *frame, size_t count)
{
    if (count < frame->count) {
        dio_buffer_cut(&frame->text, frame->details[count].name - 1);
        frame->count = count;
    }
}

dio_buffer *dio_trace_frame_add(dio_trace_frame *frame, dio_detail_kind kind, const char *name)
{
    frame->details =
        dio_heap_reserve(frame->details, &frame->capacity, frame->count + 1, sizeof(dio_detail));
    dio_detail *detail = &frame->details[frame->count++];
    dio_buffer *text = &frame->text;
    dio_buffer_add_char(text, '\0'); /* ends the value before */
    *detail = (dio_detail){.kind = kind, .name = text->length};
    dio_buffer_add_abridged(text, name, strlen(name));
    dio_buffer_add_char(text, '\0');
    detail->value = text->length;
    return text;
}

void dio_trace_frame_add_part(dio_trace_frame *frame, dio_detail_kind kind, const char *owner,
                              dio_mark mark, const char *type)
{
    dio_buffer_add_abridged(dio_trace_frame_add(frame, kind, owner), type, strlen(type));
    frame->details[frame->count - 1].mark = mark;
}

void dio_trace_frame_report(dio_trace_frame *frame, const dio_report *report)
{
    const char *name = report->name ? report->name : "";
    switch (report->kind) {
    case DIO_REPORT_INPUT:
        dio_event_format(dio_trace_frame_add(frame, DIO_DETAIL_INPUT, ""), report->event);
        break;
    case DIO_REPORT_SCENE_INIT:
        dio_buffer_add_text(dio_trace_frame_add(frame, DIO_DETAIL_SCENE, name), "init");
        break;
    case DIO_REPORT_SCENE_START:
        dio_buffer_add_text(dio_trace_frame_add(frame, DIO_DETAIL_SCENE, name), "start");
        break;
    case DIO_REPORT_SCENE_DESTROY:
        dio_buffer_add_text(dio_trace_frame_add(frame, DIO_DETAIL_SCENE, name), "destroy");
        break;
    case DIO_REPORT_ASSET:
        dio_buffer_add_hash(dio_trace_frame_add(frame, DIO_DETAIL_ASSET, name), report->hash);
        break;
    case DIO_REPORT_SOUND:
        dio_trace_frame_add(frame, DIO_DETAIL_SOUND, name);
        break;
    case DIO_REPORT_STORAGE:
        break;
    }
}

void dio_trace_format_header(dio_buffer *buffer, const dio_trace_header *header)
{
    dio_buffer_printf(buffer, "diorama-trace %d\ngame ", DIO_TRACE_VERSION);
    dio_buffer_add_word(buffer, header->game, strlen(header->game));
    dio_buffer_printf(buffer, "\nseed %llu\nframe-rate %lld\nphysics-rate %lld\ncanvas %lld %lld\n",
                      (unsigned long long)header->seed, (long long)header->frame_rate,
                      (long long)header->physics_rate, (long long)header->width,
                      (long long)header->height);
    if (header->by_path)
        dio_buffer_add_text(buffer, "compare by-path\n");
    if (header->objects_from >= 0)
        dio_buffer_printf(buffer, "objects-from %lld\n", (long long)header->objects_from);
    dio_option_list_format(buffer, header->options);
    dio_stored_format(buffer, header->stored);
}

void dio_trace_format_frame(dio_buffer *buffer, const dio_trace_frame *frame)
{
    dio_buffer_add_text(buffer, "frame ");
    dio_buffer_add_integer(buffer, frame->number);
    dio_buffer_add_text(buffer, " state ");
    dio_buffer_add_hash(buffer, frame->state);
    dio_buffer_add_text(buffer, " picture ");
    dio_buffer_add_hash(buffer, frame->picture);
    for (size_t index = 0; index < frame->count; index++) {
        dio_buffer_add_text(buffer, "\n  ");
        dio_detail_format(buffer, frame, &frame->details[index]);
    }
    dio_buffer_add_char(buffer, '\n');
}

void dio_trace_format_end(dio_buffer *buffer, int64_t frames)
{
    dio_buffer_printf(buffer, "end %lld frames\n", (long long)frames);
}
