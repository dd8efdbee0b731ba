#include "headless/script/scribe.h"

#include "headless/heap.h"
#include "headless/text/number.h"

#include <string.h>

enum { MOST_TYPED = 72, ROOM_FOR_THE_END = 4096 };

void dio_scribe_free(dio_scribe *scribe)
{
    dio_buffer_free(&scribe->text);
    dio_buffer_free(&scribe->control);
}

void dio_scribe_begin(dio_scribe *scribe, uint64_t seed, const dio_options *options)
{
    dio_buffer *text = &scribe->text;
    text->bytes =
        dio_heap_reserve(text->bytes, &text->capacity, text->length + ROOM_FOR_THE_END, 1);
    const dio_option *own = options->game->options;
    for (size_t index = 0; own && own[index].name; index++) {
        const char *value = options->game_values[index];
        if (!value)
            continue;
        dio_buffer_printf(text, "# Replay with --%s", own[index].name);
        if (own[index].argument) {
            dio_buffer_add_char(text, ' ');
            dio_buffer_add_word(text, value, strnlen(value, ROOM_FOR_THE_END));
        }
        dio_buffer_add_char(text, '\n');
    }
    dio_buffer_printf(text, "seed %llu\n", (unsigned long long)seed);
}

static void add_line(dio_scribe *scribe, const char *command, const char *control, int64_t frames)
{
    dio_buffer_add_text(&scribe->text, command);
    if (control) {
        dio_buffer_add_char(&scribe->text, ' ');
        dio_buffer_add_text(&scribe->text, control);
    }
    if (frames > 0) {
        dio_buffer_add_char(&scribe->text, ' ');
        dio_buffer_add_integer(&scribe->text, frames);
    }
    dio_buffer_add_char(&scribe->text, '\n');
}

/* Writes what was held back, and the wait for a frame. */
static void catch_up(dio_scribe *scribe, int64_t frame)
{
    int64_t wait = frame - scribe->frame;
    if (scribe->control.length > 0) {
        const bool tap = scribe->held == 1 && wait > 0;
        const char *command = scribe->held == 0 ? "press" : "hold";
        add_line(scribe, tap ? "tap" : command, scribe->control.bytes, tap ? 0 : scribe->held);
        wait -= tap;
    }
    for (; wait > 0; wait -= DIO_MOST_FRAMES)
        add_line(scribe, "wait", NULL, wait < DIO_MOST_FRAMES ? wait : DIO_MOST_FRAMES);
    dio_buffer_cut(&scribe->control, 0);
    scribe->held = 0;
    scribe->frame = frame;
}

void dio_scribe_control(dio_scribe *scribe, int64_t frame, const char *control, bool down)
{
    const int64_t elapsed = frame - scribe->frame;
    scribe->typed_to = 0;
    if (!down && scribe->held == 0 && elapsed > 0 && elapsed <= DIO_MOST_FRAMES &&
        strcmp(dio_buffer_text(&scribe->control), control) == 0) {
        scribe->held = elapsed;
        scribe->frame = frame;
        return;
    }
    catch_up(scribe, frame);
    if (down)
        dio_buffer_add_text(&scribe->control, control);
    else
        add_line(scribe, "release", control, 0);
}

void dio_scribe_type(dio_scribe *scribe, int64_t frame, const char *character)
{
    dio_buffer *text = &scribe->text;
    const bool goes_on = frame == scribe->frame && scribe->typed_to > 0 &&
                         scribe->typed_to == text->length &&
                         text->length - scribe->typed_from < MOST_TYPED;
    catch_up(scribe, frame);
    if (goes_on) {
        dio_buffer_cut(text, text->length - strlen("\"\n"));
    } else {
        scribe->typed_from = text->length;
        dio_buffer_add_text(text, "type \"");
    }
    dio_buffer quoted = {0};
    dio_buffer_add_quoted(&quoted, character, strlen(character));
    dio_buffer_printf(text, "%s\n", quoted.bytes + 1);
    dio_buffer_free(&quoted);
    scribe->typed_to = text->length;
}

void dio_scribe_line(dio_scribe *scribe, int64_t frame, const char *line)
{
    catch_up(scribe, frame);
    scribe->typed_to = 0;
    add_line(scribe, line, NULL, 0);
}

void dio_scribe_end(dio_scribe *scribe, int64_t frames)
{
    catch_up(scribe, frames);
}
