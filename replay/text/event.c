#include "replay/text/event.h"

#include "replay/text/number.h"
#include "replay/text/stroke.h"

#include <math.h>
#include <string.h>

enum {
    CODES = 256,
    CONTROLS = 3 * CODES,
    AXIS_END = 32767,
    MOST_PIXELS = 1000000,
    MOST_CELLS = 10000
};

/* Every key, then every mouse button, then every pad button; most places hold none. */
static dio_signal control_at(int32_t place)
{
    const int32_t code = place % CODES;
    if (place < CODES)
        return (dio_signal){.kind = DIO_SIGNAL_KEY, .down = true, .key = (dio_key)code};
    if (place < 2 * CODES)
        return (dio_signal){
            .kind = DIO_SIGNAL_MOUSE_BUTTON, .down = true, .mouse.button = (dio_mouse_button)code};
    return (dio_signal){
        .kind = DIO_SIGNAL_PAD_BUTTON, .down = true, .pad.button = (dio_pad_button)code};
}

static const char *name_at(int32_t place)
{
    if (place < CODES)
        return dio_key_name((dio_key)place);
    return place < 2 * CODES ? dio_mouse_button_name((dio_mouse_button)(place % CODES))
                             : dio_pad_button_name((dio_pad_button)(place % CODES));
}

const char *dio_control_name(const dio_signal *event)
{
    if (event->kind == DIO_SIGNAL_KEY)
        return dio_key_name(event->key);
    if (event->kind == DIO_SIGNAL_MOUSE_BUTTON)
        return dio_mouse_button_name(event->mouse.button);
    return event->kind == DIO_SIGNAL_PAD_BUTTON ? dio_pad_button_name(event->pad.button) : NULL;
}

bool dio_control_find(const char *name, dio_signal *control)
{
    for (int32_t place = 0; place < CONTROLS; place++) {
        const char *known = name_at(place);
        if (known && dio_same_letters(known, name)) {
            *control = control_at(place);
            return true;
        }
    }
    return false;
}

void dio_control_offer_all(dio_nearest *nearest)
{
    /* What key caps and other libraries call them, where the spelling is too far off to tell. */
    static const char *const others[][2] = {
        {"enter", "return ret cr"},
        {"control", "ctrl ctl lctrl rctrl"},
        {"alt", "option meta"},
        {"backspace", "bs bksp"},
        {"keypad-5", "kp5 kp-5 numpad5 numpad-5 begin"},
        {"page-up", "pgup prior"},
        {"page-down", "pgdn pgdown next"},
        {"up", "arrowup arrow-up up-arrow"},
        {"down", "arrowdown arrow-down down-arrow"},
        {"left", "arrowleft arrow-left left-arrow"},
        {"right", "arrowright arrow-right right-arrow"},
        {"apostrophe", "' quote"},
        {"backquote", "` grave backtick"},
        {"backslash", "\\"},
        {"comma", ","},
        {"equals", "="},
        {"left-bracket", "["},
        {"right-bracket", "]"},
        {"minus", "- dash hyphen"},
        {"period", ". dot"},
        {"semicolon", ";"},
        {"slash", "/"},
        {"mouse-left", "click left-click lmb mouse1"},
        {"mouse-right", "right-click rmb"},
        {"mouse-middle", "middle-click mmb"},
        {"pad-south", "south pad-a"},
        {"pad-east", "east pad-b"},
        {"pad-west", "west pad-x"},
        {"pad-north", "north pad-y"},
        {"pad-start", "start"},
        {"pad-select", "select"},
    };
    for (size_t index = 0; index < sizeof others / sizeof *others; index++)
        dio_nearest_offer_as(nearest, others[index][0], others[index][1]);
    for (int32_t place = 0; place < CONTROLS; place++)
        dio_nearest_offer(nearest, name_at(place));
}

bool dio_control_same(const dio_signal *one, const dio_signal *other)
{
    return one->kind == other->kind && one->key == other->key &&
           one->mouse.button == other->mouse.button && one->pad.index == other->pad.index &&
           one->pad.button == other->pad.button && one->pad.axis == other->pad.axis &&
           one->modifiers == other->modifiers && strcmp(one->text, other->text) == 0;
}

dio_signal dio_control_released(const dio_signal *control)
{
    if (control->kind == DIO_SIGNAL_STROKE)
        return (dio_signal){.kind = DIO_SIGNAL_STROKE};
    dio_signal released = *control;
    released.down = false;
    released.pad.value = 0;
    return released;
}

static void format_pad(dio_buffer *buffer, int32_t pad)
{
    dio_buffer_add_text(buffer, " pad ");
    dio_buffer_add_integer(buffer, pad);
}

void dio_control_format(dio_buffer *buffer, const dio_signal *event)
{
    const char *name = dio_control_name(event);
    dio_buffer_add_text(buffer, name ? name : "unknown");
    if (event->pad.index != 0)
        format_pad(buffer, event->pad.index);
}

bool dio_event_parse_pad(dio_words *words, int32_t *pad)
{
    int64_t index = 0;
    const bool parsed = !dio_words_accept(words, "pad") ||
                        dio_words_integer(words, "a pad's number", 0, DIO_PADS_MAX - 1, &index);
    *pad = (int32_t)index;
    return parsed;
}

size_t dio_event_parse_character(const char *text, size_t length, dio_signal *event)
{
    uint32_t code = 0;
    const size_t size = dio_utf8_read(text, length, &code);
    if (size == 0 || code < 0x20 || (code >= 0x7f && code <= 0x9f))
        return 0;
    *event = (dio_signal){.kind = DIO_SIGNAL_TEXT};
    memcpy(event->text, text, size);
    return size;
}

static bool parse_button(dio_words *words, dio_signal *event)
{
    const bool down = event->down;
    if (!dio_control_find(dio_words_peek(words, 0)->text, event))
        return dio_words_expected(words, "a key or a button");
    words->next++;
    event->down = down;
    return event->kind != DIO_SIGNAL_PAD_BUTTON || dio_event_parse_pad(words, &event->pad.index);
}

static bool parse_type(dio_words *words, dio_signal *event)
{
    const dio_word *word = dio_words_peek(words, 0);
    if (word->length == 0 ||
        dio_event_parse_character(word->text, word->length, event) != word->length)
        return dio_words_expected(words, "one character");
    words->next++;
    return true;
}

static bool parse_count(dio_words *words, const char *what, int32_t *count)
{
    int64_t value = 0;
    const bool parsed = dio_words_integer(words, what, -MOST_PIXELS, MOST_PIXELS, &value);
    *count = (int32_t)value;
    return parsed;
}

static bool parse_mouse(dio_words *words, dio_signal *event)
{
    return parse_count(words, "an x in pixels", &event->mouse.x) &&
           parse_count(words, "a y in pixels", &event->mouse.y);
}

static bool parse_wheel(dio_words *words, dio_signal *event)
{
    return parse_count(words, "a number of notches", &event->mouse.wheel);
}

static bool parse_resize(dio_words *words, dio_signal *event)
{
    int64_t columns = 0, rows = 0;
    const bool parsed = dio_words_integer(words, "a number of columns", 1, MOST_CELLS, &columns) &&
                        dio_words_integer(words, "a number of rows", 1, MOST_CELLS, &rows);
    event->grid.width = (int32_t)columns;
    event->grid.height = (int32_t)rows;
    return parsed;
}

static bool parse_plug(dio_words *words, dio_signal *event)
{
    return dio_event_parse_pad(words, &event->pad.index);
}

static int32_t axis_steps(double travel)
{
    return (int32_t)lround(travel * AXIS_END);
}

static bool parse_axis(dio_words *words, dio_signal *event)
{
    const char *name = dio_words_name(words, "an axis, such as left-x,");
    if (!name)
        return false;
    dio_nearest nearest = {.unknown = name};
    for (int32_t code = 0; code < CODES && !event->pad.axis; code++) {
        const char *known = dio_axis_name((dio_axis)code);
        if (known && dio_same_letters(known, name))
            event->pad.axis = (dio_axis)code;
        else
            dio_nearest_offer(&nearest, known);
    }
    if (!event->pad.axis)
        return dio_problem_set(&words->problem, "unknown axis \"%.60s\"%s", name, nearest.hint);
    const bool trigger =
        event->pad.axis == DIO_AXIS_LEFT_TRIGGER || event->pad.axis == DIO_AXIS_RIGHT_TRIGGER;
    double travel = 0;
    if (!dio_parse_real(dio_words_peek(words, 0)->text, &travel) || travel > 1 ||
        travel < (trigger ? 0 : -1))
        return dio_words_expected(words,
                                  trigger ? "a number from 0 to 1" : "a number from -1 to 1");
    words->next++;
    event->pad.value = axis_steps(travel);
    return dio_event_parse_pad(words, &event->pad.index);
}

static bool parse_focus(dio_words *words, dio_signal *event)
{
    event->focused = dio_words_accept(words, "on");
    return event->focused || dio_words_accept(words, "off") ||
           dio_words_expected(words, "\"on\" or \"off\"");
}

static bool parse_post(dio_words *words, dio_signal *event)
{
    event->game.name = dio_words_name(words, "a signal's name");
    if (!event->game.name)
        return false;
    const dio_word *data = dio_words_peek(words, 0);
    words->next += dio_words_left(words) > 0;
    event->game.data = data->text;
    event->game.size = data->length;
    if (strlen(event->game.name) > DIO_SIGNAL_NAME_MAX || data->length > DIO_SIGNAL_DATA_MAX)
        return dio_problem_set(&words->problem,
                               "a signal has at most %d bytes of name and %d bytes of data",
                               DIO_SIGNAL_NAME_MAX, DIO_SIGNAL_DATA_MAX);
    return true;
}

static const struct form {
    const char *keyword;
    bool (*parse)(dio_words *words, dio_signal *event);
    dio_signal_kind kind;
    bool down;
} forms[] = {
    {"press", parse_button, DIO_SIGNAL_KEY, true},
    {"release", parse_button, DIO_SIGNAL_KEY, false},
    {"type", parse_type, DIO_SIGNAL_TEXT, false},
    {"stroke", dio_stroke_parse, DIO_SIGNAL_STROKE, false},
    {"resize", parse_resize, DIO_SIGNAL_RESIZE, false},
    {"mouse", parse_mouse, DIO_SIGNAL_MOUSE_MOVE, false},
    {"wheel", parse_wheel, DIO_SIGNAL_MOUSE_WHEEL, false},
    {"connect", parse_plug, DIO_SIGNAL_PAD_CONNECT, false},
    {"disconnect", parse_plug, DIO_SIGNAL_PAD_DISCONNECT, false},
    {"axis", parse_axis, DIO_SIGNAL_PAD_AXIS, false},
    {"focus", parse_focus, DIO_SIGNAL_FOCUS, false},
    {"post", parse_post, DIO_SIGNAL_GAME, false},
    {"quit", NULL, DIO_SIGNAL_QUIT, false},
};

enum { FORMS = sizeof forms / sizeof *forms };

dio_read dio_event_parse(dio_words *words, dio_signal *event)
{
    for (const struct form *form = forms; form < forms + FORMS; form++) {
        if (!dio_words_accept(words, form->keyword))
            continue;
        *event = (dio_signal){.kind = form->kind, .down = form->down};
        return !form->parse || form->parse(words, event) ? DIO_READ_ONE : DIO_READ_FAILED;
    }
    return DIO_READ_END;
}

void dio_event_offer_all(dio_nearest *nearest)
{
    for (const struct form *form = forms; form < forms + FORMS; form++)
        dio_nearest_offer(nearest, form->keyword);
}

static void format_axis(dio_buffer *buffer, const dio_signal *event)
{
    const char *name = dio_axis_name(event->pad.axis);
    dio_buffer_printf(buffer, " %s ", name ? name : "unknown");
    /* Five decimals tell any two steps apart; most positions that people write need fewer. */
    double travel = 0;
    for (int32_t scale = 1; scale <= 100000 && axis_steps(travel) != event->pad.value; scale *= 10)
        travel = round((double)event->pad.value * scale / AXIS_END) / scale;
    dio_buffer_add_real(buffer, travel, false);
    if (event->pad.index != 0)
        format_pad(buffer, event->pad.index);
}

static void format_post(dio_buffer *buffer, const dio_signal *event)
{
    dio_buffer_add_char(buffer, ' ');
    dio_buffer_add_word(buffer, event->game.name, strlen(event->game.name));
    if (event->game.size > 0) {
        dio_buffer_add_char(buffer, ' ');
        dio_buffer_add_quoted(buffer, event->game.data, event->game.size);
    }
}

void dio_event_format(dio_buffer *buffer, const dio_signal *event)
{
    if (dio_control_name(event)) {
        dio_buffer_add_text(buffer, event->down ? "press " : "release ");
        dio_control_format(buffer, event);
        return;
    }
    for (const struct form *form = forms; form < forms + FORMS; form++)
        if (form->kind == event->kind)
            dio_buffer_add_text(buffer, form->keyword);
    switch (event->kind) {
    case DIO_SIGNAL_TEXT:
        dio_buffer_add_char(buffer, ' ');
        dio_buffer_add_quoted(buffer, event->text, strlen(event->text));
        break;
    case DIO_SIGNAL_STROKE:
        dio_buffer_add_char(buffer, ' ');
        dio_stroke_format(buffer, event);
        break;
    case DIO_SIGNAL_RESIZE:
        dio_buffer_printf(buffer, " %d %d", (int)event->grid.width, (int)event->grid.height);
        break;
    case DIO_SIGNAL_MOUSE_MOVE:
        dio_buffer_printf(buffer, " %d %d", (int)event->mouse.x, (int)event->mouse.y);
        break;
    case DIO_SIGNAL_MOUSE_WHEEL:
        dio_buffer_printf(buffer, " %d", (int)event->mouse.wheel);
        break;
    case DIO_SIGNAL_PAD_CONNECT:
    case DIO_SIGNAL_PAD_DISCONNECT:
        format_pad(buffer, event->pad.index);
        break;
    case DIO_SIGNAL_PAD_AXIS:
        format_axis(buffer, event);
        break;
    case DIO_SIGNAL_FOCUS:
        dio_buffer_add_text(buffer, event->focused ? " on" : " off");
        break;
    case DIO_SIGNAL_GAME:
        format_post(buffer, event);
        break;
    default:
        break;
    }
}
