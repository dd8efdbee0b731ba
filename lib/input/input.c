/* The input manager: each frame's signals, summed up for a game to poll. */
#include "input/input.h"

#include "base/manager.h"
#include "base/memory.h"
#include "base/status.h"
#include "input/action.h"
#include "input/queue.h"
#include "input/stroke.h"

#include <string.h>

enum { MOST_CHARACTER_BYTES = 4 };

static void stop(dio_app *app)
{
    dio_actions_release(app, app->input);
    dio_memory_free(app, app->input->text);
    dio_memory_free(app, app->input);
    app->input = NULL;
}

static dio_status start(dio_app *app)
{
    dio_input *input = dio_memory_new(app, 1, sizeof *input);
    if (!input)
        return DIO_ERR_MEMORY;
    input->devices = *dio_queue_devices(app);
    input->dead_zone = 0.25f;
    app->input = input;
    const dio_status status = dio_actions_load(app, input);
    if (status != DIO_OK)
        stop(app);
    return status;
}

static const dio_manager_kind manager = {"input", start, stop};

dio_status dio_input_initialize(dio_app *app)
{
    return dio_manager_initialize(app, __func__, &manager);
}

dio_status dio_input_shutdown(dio_app *app)
{
    return dio_manager_shutdown(app, __func__, &manager);
}

dio_input *dio_input_of(dio_app *app, const char *caller)
{
    if (app && !app->input)
        dio_manager_missing(app, caller, manager.name);
    return app ? app->input : NULL;
}

static void forget_changes(dio_input *input, dio_period period)
{
    memset(&input->changes[period], 0, sizeof input->changes[period]);
    for (size_t i = 0; i < input->action_count; i++) {
        dio_bound_action *bound = &input->actions[i];
        bound->edges[period] = 0;
        bound->strokes[period] = 0;
        if (period == DIO_PERIOD_FRAME)
            bound->struck_axis_value = 0;
    }
}

static int32_t add_saturating(int32_t a, int32_t b)
{
    const int64_t sum = (int64_t)a + b;
    return (int32_t)(sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : sum);
}

static void note_change(dio_changes *changes, const dio_devices *before, const dio_signal *event)
{
    const size_t moved = dio_event_switch(event);
    if (moved < DIO_SWITCHES) {
        changes->edges[moved] |= event->down ? DIO_EDGE_PRESSED : DIO_EDGE_RELEASED;
    } else if (event->kind == DIO_SIGNAL_MOUSE_MOVE && before->mouse_seen) {
        changes->moved_x += event->mouse.x - before->mouse_x;
        changes->moved_y += event->mouse.y - before->mouse_y;
    } else if (event->kind == DIO_SIGNAL_MOUSE_WHEEL) {
        changes->wheel = add_saturating(changes->wheel, event->mouse.wheel);
    }
}

static void apply_signal(dio_input *input, const dio_signal *event)
{
    if (event->kind == DIO_SIGNAL_TEXT) {
        const size_t length = strlen(event->text);
        memcpy(input->text + input->text_length, event->text, length + 1);
        input->text_length += length;
    } else if (event->kind == DIO_SIGNAL_STROKE) {
        dio_stroke_count(input, event);
    } else if (event->kind != DIO_SIGNAL_GAME) {
        for (size_t period = 0; period < DIO_PERIODS; period++)
            note_change(&input->changes[period], &input->devices, event);
        dio_actions_count_pushes(input, event);
        dio_devices_apply(&input->devices, event);
        dio_actions_refresh(input);
    }
}

dio_status dio_input_update(dio_app *app)
{
    dio_input *input = app->input;
    if (!input)
        return dio_queue_deliver(app);

    forget_changes(input, DIO_PERIOD_FRAME);
    input->text_length = 0;
    const size_t events = dio_queue_event_count(app);
    const size_t most_text = events ? events * MOST_CHARACTER_BYTES + 1 : 0;
    if (!DIO_RESERVE(app, input->text, input->text_capacity, most_text))
        return DIO_ERR_MEMORY;
    const dio_status status = dio_queue_deliver(app);

    /* New bindings and a new dead zone take effect here, where every hook sees their edges. */
    if (input->rebound)
        dio_actions_refresh(input);
    input->rebound = false;
    size_t count = 0;
    const dio_signal *signals = dio_input_signals(app, &count);
    for (size_t i = 0; i < count; i++) {
        const dio_signal *event = &signals[i];
        if (event->kind == DIO_SIGNAL_KEY && event->down && i + 1 < count &&
            event[1].kind == DIO_SIGNAL_STROKE && event[1].key == event->key)
            dio_stroke_begin_hold(input, &event[1]);
        apply_signal(input, event);
    }
    return status;
}

void dio_input_begin_physics(dio_app *app)
{
    if (app->input)
        app->input->period = DIO_PERIOD_PHYSICS;
}

void dio_input_end_physics(dio_app *app)
{
    if (!app->input)
        return;
    forget_changes(app->input, DIO_PERIOD_PHYSICS);
    app->input->period = DIO_PERIOD_FRAME;
}

typedef struct switch_state {
    bool down, pressed, released;
} switch_state;

static switch_state read_switch(const dio_input *input, size_t index)
{
    const uint8_t edges = input->changes[input->period].edges[index];
    return (switch_state){input->devices.held[index], (edges & DIO_EDGE_PRESSED) != 0,
                          (edges & DIO_EDGE_RELEASED) != 0};
}

/* The manager, if it is there and so is the thing asked about. */
static const dio_input *checked(dio_app *app, const char *caller, bool exists, const char *what,
                                int32_t value)
{
    const dio_input *input = dio_input_of(app, caller);
    if (input && !exists)
        dio_misuse_log(app, caller, "there is no %s %d", what, (int)value);
    return exists ? input : NULL;
}

static const dio_input *checked_pad(dio_app *app, const char *caller, int32_t pad)
{
    return checked(app, caller, pad >= 0 && pad < DIO_PADS_MAX, "pad", pad);
}

static switch_state read_key(dio_app *app, const char *caller, dio_key key)
{
    const dio_input *input = checked(app, caller, dio_key_name(key) != NULL, "key", (int32_t)key);
    return input ? read_switch(input, (size_t)key) : (switch_state){0};
}

static switch_state read_mouse(dio_app *app, const char *caller, dio_mouse_button button)
{
    const dio_input *input = checked(app, caller, dio_mouse_button_name(button) != NULL,
                                     "mouse button", (int32_t)button);
    return input ? read_switch(input, dio_mouse_switch(button)) : (switch_state){0};
}

static switch_state read_pad(dio_app *app, const char *caller, int32_t pad, dio_pad_button button)
{
    if (!checked_pad(app, caller, pad) ||
        !checked(app, caller, dio_pad_button_name(button) != NULL, "pad button", (int32_t)button))
        return (switch_state){0};
    return read_switch(app->input, dio_pad_switch(pad, button));
}

bool dio_key_down(dio_app *app, dio_key key)
{
    return read_key(app, __func__, key).down;
}

bool dio_key_pressed(dio_app *app, dio_key key)
{
    return read_key(app, __func__, key).pressed;
}

bool dio_key_released(dio_app *app, dio_key key)
{
    return read_key(app, __func__, key).released;
}

int32_t dio_key_strokes(dio_app *app, dio_key key)
{
    const dio_input *input = checked(app, __func__, dio_key_name(key) != NULL, "key", (int32_t)key);
    if (!input || !dio_strokes_required(app, __func__))
        return 0;
    return input->changes[input->period].strokes[key];
}

const char *dio_input_text(dio_app *app)
{
    const dio_input *input = dio_input_of(app, __func__);
    return input && input->text_length > 0 ? input->text : "";
}

bool dio_mouse_down(dio_app *app, dio_mouse_button button)
{
    return read_mouse(app, __func__, button).down;
}

bool dio_mouse_pressed(dio_app *app, dio_mouse_button button)
{
    return read_mouse(app, __func__, button).pressed;
}

bool dio_mouse_released(dio_app *app, dio_mouse_button button)
{
    return read_mouse(app, __func__, button).released;
}

dio_vec2 dio_mouse_position(dio_app *app)
{
    const dio_input *input = dio_input_of(app, __func__);
    if (!input)
        return dio_xy(0, 0);
    return dio_xy((float)input->devices.mouse_x, (float)input->devices.mouse_y);
}

dio_vec2 dio_mouse_movement(dio_app *app)
{
    const dio_input *input = dio_input_of(app, __func__);
    if (!input)
        return dio_xy(0, 0);
    const dio_changes *changes = &input->changes[input->period];
    return dio_xy((float)changes->moved_x, (float)changes->moved_y);
}

int32_t dio_mouse_wheel(dio_app *app)
{
    const dio_input *input = dio_input_of(app, __func__);
    return input ? input->changes[input->period].wheel : 0;
}

bool dio_pad_connected(dio_app *app, int32_t pad)
{
    const dio_input *input = checked_pad(app, __func__, pad);
    return input && input->devices.connected[pad];
}

bool dio_pad_down(dio_app *app, int32_t pad, dio_pad_button button)
{
    return read_pad(app, __func__, pad, button).down;
}

bool dio_pad_pressed(dio_app *app, int32_t pad, dio_pad_button button)
{
    return read_pad(app, __func__, pad, button).pressed;
}

bool dio_pad_released(dio_app *app, int32_t pad, dio_pad_button button)
{
    return read_pad(app, __func__, pad, button).released;
}

float dio_input_axis(const dio_input *input, int32_t value)
{
    const float travel = (float)(value < 0 ? -value : value) / (float)DIO_AXIS_FULL;
    if (travel <= input->dead_zone)
        return 0;
    const float beyond = (travel - input->dead_zone) / (1 - input->dead_zone);
    return value < 0 ? -beyond : beyond;
}

float dio_pad_axis(dio_app *app, int32_t pad, dio_axis axis)
{
    if (!checked_pad(app, __func__, pad) ||
        !checked(app, __func__, dio_axis_name(axis) != NULL, "axis", (int32_t)axis))
        return 0;
    return dio_input_axis(app->input, app->input->devices.axes[pad][axis]);
}

dio_status dio_pad_set_dead_zone(dio_app *app, float dead_zone)
{
    dio_input *input = dio_input_of(app, __func__);
    if (!input)
        return app ? DIO_ERR_STATE : DIO_ERR_ARGUMENT;
    if (!(dead_zone >= 0 && dead_zone < 1))
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "a dead zone is at least 0 and less than 1");
    input->dead_zone = dead_zone;
    input->rebound = true;
    return DIO_OK;
}
