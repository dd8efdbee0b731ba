#include "replay/script/writer.h"

#include "replay/support/heap.h"
#include "replay/text/number.h"
#include "replay/text/option_values.h"

#include <string.h>

enum { MOST_TYPED = 72, ROOM_FOR_THE_END = 4096 };

void dio_script_writer_free(dio_script_writer *writer)
{
    dio_buffer_free(&writer->text);
    dio_buffer_free(&writer->control);
}

void dio_script_writer_begin(dio_script_writer *writer, uint64_t seed, const dio_option *own,
                             const char *const *values)
{
    dio_buffer *text = &writer->text;
    text->bytes =
        dio_heap_reserve(text->bytes, &text->capacity, text->length + ROOM_FOR_THE_END, 1);
    dio_option_list options = {0};
    dio_option_list_add(&options, own, values);
    dio_option_list_format(text, &options);
    dio_option_list_free(&options);
    dio_buffer_printf(text, "seed %llu\n", (unsigned long long)seed);
}

static void add_line(dio_script_writer *writer, const char *command, const char *control,
                     int64_t frames)
{
    dio_buffer_add_text(&writer->text, command);
    if (control) {
        dio_buffer_add_char(&writer->text, ' ');
        dio_buffer_add_text(&writer->text, control);
    }
    if (frames > 0) {
        dio_buffer_add_char(&writer->text, ' ');
        dio_buffer_add_integer(&writer->text, frames);
    }
    dio_buffer_add_char(&writer->text, '\n');
}

/* Writes what was held back, and the wait for a frame. */
static void catch_up(dio_script_writer *writer, int64_t frame)
{
    int64_t wait = frame - writer->frame;
    if (writer->control.length > 0) {
        const bool tap = writer->held == 1 && wait > 0;
        const char *command = writer->held == 0 ? "press" : "hold";
        add_line(writer, tap ? "tap" : command, writer->control.bytes, tap ? 0 : writer->held);
        wait -= tap;
    }
    for (; wait > 0; wait -= DIO_MOST_FRAMES)
        add_line(writer, "wait", NULL, wait < DIO_MOST_FRAMES ? wait : DIO_MOST_FRAMES);
    dio_buffer_cut(&writer->control, 0);
    writer->held = 0;
    writer->frame = frame;
}

void dio_script_writer_control(dio_script_writer *writer, int64_t frame, const char *control,
                               bool down)
{
    const int64_t elapsed = frame - writer->frame;
    writer->typed_to = 0;
    if (!down && writer->held == 0 && elapsed > 0 && elapsed <= DIO_MOST_FRAMES &&
        strcmp(dio_buffer_text(&writer->control), control) == 0) {
        writer->held = elapsed;
        writer->frame = frame;
        return;
    }
    catch_up(writer, frame);
    if (down)
        dio_buffer_add_text(&writer->control, control);
    else
        add_line(writer, "release", control, 0);
}

void dio_script_writer_type(dio_script_writer *writer, int64_t frame, const char *character)
{
    dio_buffer *text = &writer->text;
    const bool goes_on = frame == writer->frame && writer->typed_to > 0 &&
                         writer->typed_to == text->length &&
                         text->length - writer->typed_from < MOST_TYPED;
    catch_up(writer, frame);
    if (goes_on) {
        dio_buffer_cut(text, text->length - strlen("\"\n"));
    } else {
        writer->typed_from = text->length;
        dio_buffer_add_text(text, "type \"");
    }
    dio_buffer quoted = {0};
    dio_buffer_add_quoted(&quoted, character, strlen(character));
    dio_buffer_printf(text, "%s\n", quoted.bytes + 1);
    dio_buffer_free(&quoted);
    writer->typed_to = text->length;
}

void dio_script_writer_line(dio_script_writer *writer, int64_t frame, const char *line)
{
    catch_up(writer, frame);
    writer->typed_to = 0;
    add_line(writer, line, NULL, 0);
}

void dio_script_writer_end(dio_script_writer *writer, int64_t frames)
{
    catch_up(writer, frames);
}
