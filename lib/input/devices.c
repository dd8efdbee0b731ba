#include "input/devices.h"

#include <string.h>
#include <utf8proc.h>

/* Far outside any canvas, and exact as a float. */
enum { MOST_COORDINATE = 1 << 24 };
enum { MOST_GRID_SIDE = 10000 };

size_t dio_event_switch(const dio_signal *event)
{
    switch (event->kind) {
    case DIO_SIGNAL_KEY:
        return (size_t)event->key;
    case DIO_SIGNAL_MOUSE_BUTTON:
        return dio_mouse_switch(event->mouse.button);
    case DIO_SIGNAL_PAD_BUTTON:
        return dio_pad_switch(event->pad.index, event->pad.button);
    default:
        return DIO_SWITCHES;
    }
}

static bool within(int32_t value, int32_t low, int32_t high)
{
    return value >= low && value <= high;
}

static const char *clean_text(const dio_signal *event, dio_signal *clean)
{
    const size_t length = strnlen(event->text, sizeof event->text);
    utf8proc_int32_t code = 0;
    if (length == 0 ||
        utf8proc_iterate((const utf8proc_uint8_t *)event->text, (utf8proc_ssize_t)length, &code) !=
            (utf8proc_ssize_t)length)
        return "the text is not one UTF-8 character";
    memcpy(clean->text, event->text, length);
    return NULL;
}

static const char *clean_stroke(const dio_signal *event, dio_signal *clean)
{
    clean->key = event->key;
    clean->modifiers = event->modifiers;
    if (event->key && !dio_key_name(event->key))
        return "there is no such key";
    if (dio_key_modifier(event->key))
        return "Shift, Control and Alt give no strokes of their own";
    if (event->modifiers > (DIO_MODIFIER_SHIFT | DIO_MODIFIER_CONTROL | DIO_MODIFIER_ALT))
        return "there is no such modifier";
    return event->text[0] ? clean_text(event, clean) : NULL;
}

static const char *clean_pad(const dio_signal *event, dio_signal *clean)
{
    clean->pad.index = event->pad.index;
    if (!within(event->pad.index, 0, DIO_PADS_MAX - 1))
        return "there is no such pad";
    if (event->kind == DIO_SIGNAL_PAD_BUTTON) {
        clean->pad.button = event->pad.button;
        clean->down = event->down;
        return dio_pad_button_name(event->pad.button) ? NULL : "there is no such pad button";
    }
    if (event->kind == DIO_SIGNAL_PAD_AXIS) {
        clean->pad.axis = event->pad.axis;
        clean->pad.value = event->pad.value;
        if (!dio_axis_name(event->pad.axis))
            return "there is no such axis";
        const int32_t least = event->pad.axis >= DIO_AXIS_LEFT_TRIGGER ? 0 : -DIO_AXIS_FULL;
        if (!within(event->pad.value, least, DIO_AXIS_FULL))
            return "the axis value is out of range";
    }
    return NULL;
}

const char *dio_event_clean(const dio_signal *event, dio_signal *clean)
{
    memset(clean, 0, sizeof *clean);
    clean->kind = event->kind;
    switch (event->kind) {
    case DIO_SIGNAL_KEY:
        clean->key = event->key;
        clean->down = event->down;
        return dio_key_name(event->key) ? NULL : "there is no such key";
    case DIO_SIGNAL_TEXT:
        return clean_text(event, clean);
    case DIO_SIGNAL_STROKE:
        return clean_stroke(event, clean);
    case DIO_SIGNAL_RESIZE:
        clean->grid = event->grid;
        return within(event->grid.width, 1, MOST_GRID_SIDE) &&
                       within(event->grid.height, 1, MOST_GRID_SIDE)
                   ? NULL
                   : "the size is out of range";
    case DIO_SIGNAL_MOUSE_MOVE:
        clean->mouse.x = event->mouse.x;
        clean->mouse.y = event->mouse.y;
        return within(event->mouse.x, -MOST_COORDINATE, MOST_COORDINATE) &&
                       within(event->mouse.y, -MOST_COORDINATE, MOST_COORDINATE)
                   ? NULL
                   : "the mouse position is out of range";
    case DIO_SIGNAL_MOUSE_BUTTON:
        clean->mouse.button = event->mouse.button;
        clean->down = event->down;
        return dio_mouse_button_name(event->mouse.button) ? NULL : "there is no such mouse button";
    case DIO_SIGNAL_MOUSE_WHEEL:
        clean->mouse.wheel = event->mouse.wheel;
        return NULL;
    case DIO_SIGNAL_PAD_CONNECT:
    case DIO_SIGNAL_PAD_DISCONNECT:
    case DIO_SIGNAL_PAD_BUTTON:
    case DIO_SIGNAL_PAD_AXIS:
        return clean_pad(event, clean);
    case DIO_SIGNAL_FOCUS:
        clean->focused = event->focused;
        return NULL;
    case DIO_SIGNAL_QUIT:
        return NULL;
    case DIO_SIGNAL_GAME:
        clean->game = event->game;
        return NULL;
    case DIO_SIGNAL_COLLISION_ENTER:
    case DIO_SIGNAL_COLLISION_EXIT:
        return "a collision is not input";
    }
    return "there is no such kind of event";
}

void dio_devices_apply(dio_devices *devices, const dio_signal *event)
{
    const size_t moved = dio_event_switch(event);
    if (moved < DIO_SWITCHES) {
        devices->held[moved] = event->down;
    } else if (event->kind == DIO_SIGNAL_MOUSE_MOVE) {
        devices->mouse_x = event->mouse.x;
        devices->mouse_y = event->mouse.y;
        devices->mouse_seen = true;
    } else if (event->kind == DIO_SIGNAL_RESIZE) {
        devices->columns = event->grid.width;
        devices->rows = event->grid.height;
    } else if (event->kind == DIO_SIGNAL_PAD_AXIS) {
        devices->axes[event->pad.index][event->pad.axis] = event->pad.value;
    } else if (event->kind == DIO_SIGNAL_PAD_CONNECT || event->kind == DIO_SIGNAL_PAD_DISCONNECT) {
        devices->connected[event->pad.index] = event->kind == DIO_SIGNAL_PAD_CONNECT;
    }
}

size_t dio_devices_most_signals(size_t events)
{
    /* Each event may bring a connection before it and a release or a stroke after it, and all that
     * is held already may be released. */
    return events > 0 ? 3 * events + DIO_SWITCHES + (size_t)DIO_PADS_MAX * DIO_AXES : 0;
}

typedef struct translation {
    dio_devices *devices;
    dio_signal *next;
} translation;

static bool changes_nothing(const dio_devices *devices, const dio_signal *event)
{
    const size_t moved = dio_event_switch(event);
    if (moved < DIO_SWITCHES)
        return devices->held[moved] == event->down;
    switch (event->kind) {
    case DIO_SIGNAL_MOUSE_WHEEL:
        return event->mouse.wheel == 0;
    case DIO_SIGNAL_STROKE:
        return !event->key && !event->text[0];
    case DIO_SIGNAL_RESIZE:
        return devices->columns == event->grid.width && devices->rows == event->grid.height;
    case DIO_SIGNAL_PAD_AXIS:
        return devices->axes[event->pad.index][event->pad.axis] == event->pad.value;
    case DIO_SIGNAL_PAD_CONNECT:
        return devices->connected[event->pad.index];
    case DIO_SIGNAL_PAD_DISCONNECT:
        return !devices->connected[event->pad.index];
    default:
        return false;
    }
}

static void emit(translation *self, const dio_signal *event)
{
    if (changes_nothing(self->devices, event))
        return;
    dio_devices_apply(self->devices, event);
    *self->next = *event;
    if (event->kind == DIO_SIGNAL_MOUSE_BUTTON || event->kind == DIO_SIGNAL_MOUSE_WHEEL) {
        self->next->mouse.x = self->devices->mouse_x;
        self->next->mouse.y = self->devices->mouse_y;
    }
    self->next++;
}

static void release_pad(translation *self, int32_t pad)
{
    for (int32_t button = 1; button < DIO_PAD_BUTTONS; button++)
        emit(self, &(dio_signal){.kind = DIO_SIGNAL_PAD_BUTTON,
                                 .pad = {.index = pad, .button = (dio_pad_button)button}});
    for (int32_t axis = 1; axis < DIO_AXES; axis++)
        emit(self, &(dio_signal){.kind = DIO_SIGNAL_PAD_AXIS,
                                 .pad = {.index = pad, .axis = (dio_axis)axis}});
}

static void release_all(translation *self)
{
    for (int32_t key = 1; key < DIO_KEYS; key++)
        emit(self, &(dio_signal){.kind = DIO_SIGNAL_KEY, .key = (dio_key)key});
    for (int32_t button = 1; button < DIO_MOUSE_BUTTONS; button++)
        emit(self, &(dio_signal){.kind = DIO_SIGNAL_MOUSE_BUTTON,
                                 .mouse.button = (dio_mouse_button)button});
    for (int32_t pad = 0; pad < DIO_PADS_MAX; pad++)
        release_pad(self, pad);
}

size_t dio_devices_translate(dio_devices *devices, const dio_signal *event, dio_signal *signals)
{
    if (changes_nothing(devices, event))
        return 0;
    translation self = {devices, signals};
    if (event->kind == DIO_SIGNAL_FOCUS && !event->focused)
        release_all(&self);
    else if (event->kind == DIO_SIGNAL_PAD_DISCONNECT)
        release_pad(&self, event->pad.index);
    else if (event->kind == DIO_SIGNAL_PAD_BUTTON || event->kind == DIO_SIGNAL_PAD_AXIS)
        emit(&self, &(dio_signal){.kind = DIO_SIGNAL_PAD_CONNECT, .pad.index = event->pad.index});
    emit(&self, event);
    return (size_t)(self.next - signals);
}
