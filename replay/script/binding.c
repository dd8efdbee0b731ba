#include "replay/script/binding.h"

#include "replay/text/event.h"
#include "replay/text/stroke.h"

#include <string.h>

enum { AXIS_END = 32767, BINDINGS = 3 * DIO_ACTION_BINDINGS };

/* The keys, then the mouse buttons, then the pad buttons; an empty place has no name. */
static dio_signal binding_at(const dio_action *action, size_t place)
{
    const size_t index = place % DIO_ACTION_BINDINGS;
    if (place / DIO_ACTION_BINDINGS == 0)
        return (dio_signal){.kind = DIO_SIGNAL_KEY, .down = true, .key = action->keys[index]};
    if (place / DIO_ACTION_BINDINGS == 1)
        return (dio_signal){.kind = DIO_SIGNAL_MOUSE_BUTTON,
                            .down = true,
                            .mouse.button = action->mouse_buttons[index]};
    return (dio_signal){
        .kind = DIO_SIGNAL_PAD_BUTTON, .down = true, .pad.button = action->pad_buttons[index]};
}

static bool first_from(const dio_action *action, size_t place, dio_signal *control)
{
    uint32_t code = 0;
    if (place == 0 && !action->keys[0] && action->characters && action->characters[0] &&
        dio_utf8_read(action->characters, strlen(action->characters), &code)) {
        *control = dio_stroke_typing(code);
        return true;
    }
    for (; place < BINDINGS; place++) {
        *control = binding_at(action, place);
        if (dio_control_name(control))
            return true;
    }
    *control = (dio_signal){
        .kind = DIO_SIGNAL_PAD_AXIS,
        .pad = {.axis = action->axis, .value = action->axis_negative ? -AXIS_END : AXIS_END},
    };
    return action->axis != DIO_AXIS_NONE;
}

bool dio_binding_first(const dio_action *action, dio_signal *control)
{
    return first_from(action, 0, control);
}

static const dio_action *find_action(dio_app *app, const char *name)
{
    const dio_action *action = dio_action_find(app, name);
    for (size_t index = 0; !action && dio_action_nth(app, index); index++)
        if (dio_same_letters(dio_action_nth(app, index)->name, name))
            action = dio_action_nth(app, index);
    return action;
}

bool dio_binding_is_ambiguous(dio_app *app, const dio_signal *control)
{
    const dio_action *action = find_action(app, dio_control_name(control));
    for (size_t place = 0; action && place < BINDINGS; place++) {
        dio_signal bound = binding_at(action, place);
        bound.pad.index = control->pad.index;
        if (dio_control_same(&bound, control))
            return false;
    }
    return action != NULL;
}

static bool refuse_unknown(dio_app *app, const dio_command *command, dio_problem *problem)
{
    dio_nearest nearest = {.unknown = command->name};
    for (size_t index = 0; command->name_kind != DIO_NAME_KEY && dio_action_nth(app, index);
         index++)
        dio_nearest_offer(&nearest, dio_action_nth(app, index)->name);
    if (command->name_kind != DIO_NAME_ACTION)
        dio_control_offer_all(&nearest);
    const bool is_action = command->name_kind == DIO_NAME_ACTION;
    const bool early = command->name_kind != DIO_NAME_KEY && dio_app_frame_number(app) == 0;
    const bool slip = nearest.hint[0] && nearest.distance <= 1;
    const bool unsure = command->name_kind == DIO_NAME_EITHER && !nearest.hint[0];
    return dio_problem_set(
        problem, "unknown %s \"%.60s\"%s%s", is_action ? "action" : "key", command->name,
        unsure ? "; nor is it a button, or one of the game's actions" : nearest.hint,
        early && !slip ? " (an action that a scene binds needs \"wait 1\" before it)" : "");
}

bool dio_binding_resolve(dio_app *app, const dio_command *command, dio_signal *control,
                         dio_problem *problem)
{
    const char *name = command->name;
    const bool on_pad = command->pad >= 0;
    const dio_action *action = command->name_kind != DIO_NAME_KEY ? find_action(app, name) : NULL;
    const bool is_control =
        command->name_kind != DIO_NAME_ACTION && dio_control_find(name, control);
    /* In "left pad 0" the name can only be an action's, since the key is on no pad. */
    if (is_control && !(on_pad && action && control->kind != DIO_SIGNAL_PAD_BUTTON)) {
        if (command->name_kind == DIO_NAME_EITHER && dio_binding_is_ambiguous(app, control))
            return dio_problem_set(problem,
                                   "\"%s\" is ambiguous, as the game's action of that name is not "
                                   "bound to it; write \"key %s\" or \"action %s\"",
                                   name, name, name);
    } else if (!action) {
        return refuse_unknown(app, command, problem);
    } else if (!first_from(action, on_pad ? BINDINGS - DIO_ACTION_BINDINGS : 0, control)) {
        return dio_problem_set(problem, "the action \"%.60s\" is bound to nothing%s", name,
                               on_pad ? " on a pad" : "");
    }
    if (on_pad && control->kind != DIO_SIGNAL_PAD_BUTTON && control->kind != DIO_SIGNAL_PAD_AXIS)
        return dio_problem_set(problem, "\"%s\" is not on a pad", name);
    control->pad.index = on_pad ? command->pad : 0;
    return true;
}
