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
} dio_changes;

typedef struct dio_bound_action {
    dio_action action;
    char *names; /* the one block that holds the action's two strings */
    float strength;
    bool held_without_key; /* something other than a key holds it */
    uint8_t edges[DIO_PERIODS];
} dio_bound_action;

typedef struct dio_input {
    dio_devices devices; /* follows the queue's a signal at a time, so that no edge is missed */
    dio_changes changes[DIO_PERIODS];
    dio_period period; /* the one that queries read */
    float dead_zone;
    char *text;
    size_t text_length, text_capacity;
    dio_bound_action *actions;
    size_t action_count, action_capacity;
} dio_input;

/* The manager, or NULL once its absence has been logged. */
dio_input *dio_input_of(dio_app *app, const char *caller);
/* An axis after the dead zone. */
float dio_input_axis(const dio_input *input, int32_t pad, dio_axis axis);

#endif
