#include "input/action.h"

#include "base/app.h"
#include "base/memory.h"
#include "base/status.h"
#include "input/stroke.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

static dio_bound_action *find(const dio_input *input, const char *name)
{
    for (size_t i = 0; name && i < input->action_count; i++)
        if (input->actions[i].action.name[0] == name[0] &&
            strcmp(input->actions[i].action.name, name) == 0)
            return &input->actions[i];
    return NULL;
}

static const char *characters_fault(const dio_app *app, const char *text)
{
    if (text && *text && !app->desc.strokes)
        return "characters, which need the app's .strokes";
    while (text && *text) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        if (size < 0)
            return "characters that are not UTF-8";
        if (code < 0x20 || (code >= 0x7f && code < 0xa0))
            return "a control character; bind its key instead";
        text += size;
    }
    return NULL;
}

static const char *action_fault(const dio_app *app, const dio_action *action)
{
    for (size_t i = 0; i < DIO_ACTION_BINDINGS; i++) {
        if (action->keys[i] && !dio_key_name(action->keys[i]))
            return "a key that does not exist";
        if (action->mouse_buttons[i] && !dio_mouse_button_name(action->mouse_buttons[i]))
            return "a mouse button that does not exist";
        if (action->pad_buttons[i] && !dio_pad_button_name(action->pad_buttons[i]))
            return "a pad button that does not exist";
    }
    if (action->axis && !dio_axis_name(action->axis))
        return "an axis that does not exist";
    if (action->stop_key && !dio_key_name(action->stop_key))
        return "a stop key that does not exist";
    if (action->opposite && strcmp(action->opposite, action->name) == 0)
        return "itself as its opposite";
    if (action->latch && !action->opposite && !action->stop_key)
        return "a latch, but no opposite or stop key to end it";
    if (!(action->tap_seconds >= 0 && action->tap_seconds <= 60))
        return "tap_seconds outside 0 to 60";
    return characters_fault(app, action->characters);
}

/* Points the action at copies of its strings, and returns their block. */
static char *copy_names(dio_app *app, dio_action *action)
{
    const char **const strings[] = {&action->name, &action->opposite, &action->characters};
    size_t sizes[DIO_COUNT(strings)], total = 0;
    for (size_t i = 0; i < DIO_COUNT(strings); i++) {
        sizes[i] = *strings[i] ? strlen(*strings[i]) + 1 : 0;
        total += sizes[i];
    }
    char *names = dio_memory_new(app, total, 1);
    for (size_t i = 0, used = 0; names && i < DIO_COUNT(strings); used += sizes[i++])
        if (*strings[i])
            *strings[i] = memcpy(names + used, *strings[i], sizes[i]);
    return names;
}

static dio_status bind(dio_app *app, dio_input *input, const dio_action *action, const char *caller)
{
    if (!action || !action->name || !action->name[0])
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "an action needs a name");
    const char *fault = action_fault(app, action);
    if (fault)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "the action \"%s\" has %s",
                             action->name, fault);

    /* Copied first, since the argument may be the very action that it replaces. */
    dio_action copy = *action;
    char *names = copy_names(app, &copy);
    if (!names)
        return DIO_ERR_MEMORY;
    dio_bound_action *bound = find(input, copy.name);
    if (!bound) {
        if (!DIO_RESERVE(app, input->actions, input->action_capacity, input->action_count + 1)) {
            dio_memory_free(app, names);
            return DIO_ERR_MEMORY;
        }
        bound = &input->actions[input->action_count++];
        *bound = (dio_bound_action){0};
    }
    dio_memory_free(app, bound->names);
    bound->names = names;
    bound->action = copy;
    bound->typing_key = DIO_KEY_NONE;
    input->rebound = true;
    return DIO_OK;
}

dio_status dio_actions_load(dio_app *app, dio_input *input)
{
    static const char caller[] = "dio_input_initialize";
    for (const dio_action *action = app->desc.actions; action && action->name; action++) {
        if (find(input, action->name))
            return DIO_MISUSE_IN(app, caller, DIO_ERR_EXISTS, "two actions are named \"%s\"",
                                 action->name);
        const dio_status status = bind(app, input, action, caller);
        if (status != DIO_OK)
            return status;
    }
    for (size_t i = 0; i < input->action_count; i++) {
        const dio_action *action = &input->actions[i].action;
        if (action->opposite && !find(input, action->opposite))
            return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT,
                                 "the opposite of \"%s\" is \"%s\", but there is no such action",
                                 action->name, action->opposite);
    }
    return DIO_OK;
}

void dio_actions_release(dio_app *app, dio_input *input)
{
    for (size_t i = 0; i < input->action_count; i++)
        dio_memory_free(app, input->actions[i].names);
    dio_memory_free(app, input->actions);
}

/* How far an axis at this value is pushed the action's way; negative for the other way. */
static float axis_strength(const dio_input *input, const dio_action *action, int32_t value)
{
    const float pushed = dio_input_axis(input, value);
    return action->axis_negative ? -pushed : pushed;
}

/* An empty binding is the switch or axis 0 of its kind, which is never held. */
static float strength_without_keys(const dio_input *input, const dio_action *action)
{
    const bool *held = input->devices.held;
    for (size_t i = 0; i < DIO_ACTION_BINDINGS; i++)
        if (held[dio_mouse_switch(action->mouse_buttons[i])])
            return 1;
    float strength = 0;
    for (int32_t pad = 0; pad < DIO_PADS_MAX; pad++) {
        if (!input->devices.connected[pad])
            continue;
        for (size_t i = 0; i < DIO_ACTION_BINDINGS; i++)
            if (held[dio_pad_switch(pad, action->pad_buttons[i])])
                return 1;
        const float along = axis_strength(input, action, input->devices.axes[pad][action->axis]);
        strength = along > strength ? along : strength;
    }
    return strength;
}

static bool is_held_by_key(const dio_input *input, const dio_bound_action *bound)
{
    for (size_t i = 0; i < DIO_ACTION_BINDINGS; i++)
        if (input->devices.held[bound->action.keys[i]] && !input->hidden[bound->action.keys[i]])
            return true;
    return bound->typing_key != DIO_KEY_NONE;
}

void dio_actions_refresh(dio_input *input)
{
    for (size_t i = 0; i < input->action_count; i++) {
        dio_bound_action *bound = &input->actions[i];
        const bool was_down = bound->strength > 0;
        bound->strength = strength_without_keys(input, &bound->action);
        if (bound->strength > 0 && !bound->held_without_key)
            bound->edges[DIO_PERIOD_FRAME] |= DIO_EDGE_PRESSED_WITHOUT_KEY;
        bound->held_without_key = bound->strength > 0;
        if (!input->devices.held[bound->typing_key])
            bound->typing_key = DIO_KEY_NONE;
        if (is_held_by_key(input, bound))
            bound->strength = 1;
        if (was_down != (bound->strength > 0))
            for (size_t period = 0; period < DIO_PERIODS; period++)
                bound->edges[period] |= was_down ? DIO_EDGE_RELEASED : DIO_EDGE_PRESSED;
    }
}

/* Modifier keys give no stroke signal, and count as buttons do. */
static bool presses_button(const dio_action *action, const dio_signal *event)
{
    for (size_t i = 0; event->down && i < DIO_ACTION_BINDINGS; i++)
        if ((event->kind == DIO_SIGNAL_PAD_BUTTON && event->pad.button == action->pad_buttons[i]) ||
            (event->kind == DIO_SIGNAL_MOUSE_BUTTON &&
             event->mouse.button == action->mouse_buttons[i]) ||
            (dio_key_modifier(event->key) && event->key == action->keys[i]))
            return true;
    return false;
}

static bool moves_axis(const dio_action *action, const dio_signal *event)
{
    return event->kind == DIO_SIGNAL_PAD_AXIS && event->pad.axis == action->axis;
}

void dio_actions_count_pushes(dio_input *input, const dio_signal *event)
{
    const int32_t before = input->devices.axes[event->pad.index][event->pad.axis];
    for (size_t i = 0; i < input->action_count; i++) {
        dio_bound_action *bound = &input->actions[i];
        const dio_action *action = &bound->action;
        const bool pushed = moves_axis(action, event) &&
                            axis_strength(input, action, before) <= 0 &&
                            axis_strength(input, action, event->pad.value) > 0;
        if (pushed)
            bound->struck_axis_value = event->pad.value;
        if (pushed || presses_button(action, event))
            for (size_t period = 0; period < DIO_PERIODS; period++)
                bound->strokes[period]++;
    }
}

bool dio_action_pressed_without_key(const dio_app *app, const char *name)
{
    const dio_bound_action *bound = app->input ? find(app->input, name) : NULL;
    return bound && (bound->edges[DIO_PERIOD_FRAME] & DIO_EDGE_PRESSED_WITHOUT_KEY);
}

static void refuse_name(dio_app *app, const char *name, const char *caller)
{
    const dio_input *input = app->input;
    char known[DIO_MESSAGE_SIZE] = "none; list them in the app's .actions";
    for (size_t i = 0, used = 0; i < input->action_count && used < sizeof known; i++)
        used += (size_t)snprintf(known + used, sizeof known - used, "%s\"%s\"", i ? ", " : "",
                                 input->actions[i].action.name);
    dio_misuse_log(app, caller, "there is no action \"%s\"; the game has %s",
                   name ? name : "(null)", known);
}

static const dio_bound_action *named(dio_app *app, const char *name, const char *caller)
{
    const dio_input *input = dio_input_of(app, caller);
    if (!input)
        return NULL;
    const dio_bound_action *bound = find(input, name);
    if (!bound)
        refuse_name(app, name, caller);
    return bound;
}

bool dio_action_down(dio_app *app, const char *name)
{
    const dio_bound_action *bound = named(app, name, __func__);
    return bound && bound->strength > 0;
}

bool dio_action_pressed(dio_app *app, const char *name)
{
    const dio_bound_action *bound = named(app, name, __func__);
    return bound && (bound->edges[app->input->period] & DIO_EDGE_PRESSED);
}

bool dio_action_released(dio_app *app, const char *name)
{
    const dio_bound_action *bound = named(app, name, __func__);
    return bound && (bound->edges[app->input->period] & DIO_EDGE_RELEASED);
}

int32_t dio_action_strokes(dio_app *app, const char *name)
{
    const dio_bound_action *bound = named(app, name, __func__);
    return bound && dio_strokes_required(app, __func__) ? bound->strokes[app->input->period] : 0;
}

bool dio_action_struck(dio_app *app, const char *name, const dio_signal *received)
{
    const dio_bound_action *bound = named(app, name, __func__);
    if (!bound || !dio_strokes_required(app, __func__) || !received)
        return false;
    if (received->kind == DIO_SIGNAL_STROKE)
        return dio_stroke_strikes(app->input, received, &bound->action);
    if (moves_axis(&bound->action, received))
        return received->pad.value != 0 && received->pad.value == bound->struck_axis_value;
    return presses_button(&bound->action, received);
}

float dio_action_strength(dio_app *app, const char *name)
{
    const dio_bound_action *bound = named(app, name, __func__);
    return bound ? bound->strength : 0;
}

dio_status dio_action_bind(dio_app *app, const dio_action *action)
{
    dio_input *input = dio_input_of(app, __func__);
    if (!input)
        return app ? DIO_ERR_STATE : DIO_ERR_ARGUMENT;
    return bind(app, input, action, __func__);
}

/* Frontends call these two on any app, so one without the manager just has no actions. */

const dio_action *dio_action_find(dio_app *app, const char *name)
{
    const dio_bound_action *bound = app && app->input ? find(app->input, name) : NULL;
    return bound ? &bound->action : NULL;
}

const dio_action *dio_action_nth(dio_app *app, size_t index)
{
    const dio_input *input = app ? app->input : NULL;
    return input && index < input->action_count ? &input->actions[index].action : NULL;
}
