/* What is held on the keyboard, the mouse and the pads, and how events change it. */
#ifndef DIO_INPUT_DEVICES_H
#define DIO_INPUT_DEVICES_H

#include <diorama/input.h>
#include <diorama/signal.h>

/* Keys, mouse buttons and pad buttons are all switches, numbered in that order. */
enum {
    DIO_KEYS = DIO_KEY_F12 + 1,
    DIO_MOUSE_BUTTONS = DIO_MOUSE_RIGHT + 1,
    DIO_PAD_BUTTONS = DIO_PAD_GUIDE + 1,
    DIO_SWITCHES = DIO_KEYS + DIO_MOUSE_BUTTONS + DIO_PADS_MAX * DIO_PAD_BUTTONS,
    DIO_AXES = DIO_AXIS_RIGHT_TRIGGER + 1,
    DIO_AXIS_FULL = 32767
};

typedef struct dio_devices {
    bool held[DIO_SWITCHES];
    bool connected[DIO_PADS_MAX];
    int32_t axes[DIO_PADS_MAX][DIO_AXES];
    int32_t mouse_x, mouse_y;
    bool mouse_seen;
    int32_t columns, rows; /* of the last resize; 0 before the first */
} dio_devices;

static inline size_t dio_mouse_switch(dio_mouse_button button)
{
    return DIO_KEYS + (size_t)button;
}

static inline size_t dio_pad_switch(int32_t pad, dio_pad_button button)
{
    return DIO_KEYS + DIO_MOUSE_BUTTONS + (size_t)pad * DIO_PAD_BUTTONS + (size_t)button;
}

/* The switch that an event moves, or DIO_SWITCHES. */
size_t dio_event_switch(const dio_signal *event);
/* Copies just the members that the event's kind names. Returns what is wrong with it, or NULL. */
const char *dio_event_clean(const dio_signal *event, dio_signal *clean);

/* Takes in an event as the game receives it. */
void dio_devices_apply(dio_devices *devices, const dio_signal *event);
/* The most signals that dio_devices_translate() can give for that many more events. */
size_t dio_devices_most_signals(size_t events);
/* Applies a clean event, and writes what the game receives for it: nothing if it changes nothing,
 * and first any releases or connection that it implies. Translating those signals in its place
 * gives them again, which is what lets a recording replay. Returns their number. */
size_t dio_devices_translate(dio_devices *devices, const dio_signal *event, dio_signal *signals);

#endif
