/* The input manager's state. */
#ifndef DIO_INPUT_STATE_H
#define DIO_INPUT_STATE_H

#include "input/devices.h"

/* Changes are kept twice: since the last frame, and since the last physics step. */
typedef enum dio_period { DIO_PERIOD_FRAME, DIO_PERIOD_PHYSICS, DIO_PERIODS } dio_period;

enum { DIO_EDGE_PRESSED = 1, DIO_EDGE_RELEASED = 2, DIO_EDGE_PRESSED_WITHOUT_KEY = 4 };

typedef struct dio_changes {
    uint8_t edges[DIO_SWITCHES];
    int32_t moved_x, moved_y;
    int32_t wheel;
    int32_t strokes[DIO_KEYS];
} dio_changes;

typedef struct dio_bound_action {
    dio_action action;
    char *names; /* the one block that holds the action's strings */
    float strength;
    bool held_without_key; /* something other than a key holds it */
    dio_key typing_key;    /* is down, and typed one of its characters */
    uint8_t edges[DIO_PERIODS];
    int32_t strokes[DIO_PERIODS];
    int32_t struck_axis_value; /* with which its axis left the dead zone in this frame, or 0 */
} dio_bound_action;

typedef struct dio_input {
    dio_devices devices;   /* follows the queue's a signal at a time, so that no edge is missed */
    bool hidden[DIO_KEYS]; /* pressed for a character, so it holds no action as a key */
    dio_changes changes[DIO_PERIODS];
    dio_period period; /* the one that queries read */
    float dead_zone;
    bool rebound; /* a binding or the dead zone has changed since the last frame began */
    char *text;
    size_t text_length, text_capacity;
    dio_bound_action *actions;
    size_t action_count, action_capacity;
} dio_input;

static inline bool dio_action_has_key(const dio_action *action, dio_key key)
{
    for (size_t i = 0; action && i < DIO_ACTION_BINDINGS; i++)
        if (action->keys[i] == key)
            return true;
    return false;
}

/* The manager, or NULL once its absence has been logged. */
dio_input *dio_input_of(dio_app *app, const char *caller);
/* An axis's value after the dead zone, from -1 to 1. */
float dio_input_axis(const dio_input *input, int32_t value);

#endif
