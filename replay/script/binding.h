/* The control that a script means by a name, which may be a key, a button or an action. */
#ifndef DIO_REPLAY_SCRIPT_BINDING_H
#define DIO_REPLAY_SCRIPT_BINDING_H

#include "replay/script/script.h"

#include <diorama/input.h>

/* For DIO_COMMAND_PRESS and DIO_COMMAND_RELEASE; stores the event that presses it. */
bool dio_binding_resolve(dio_app *app, const dio_command *command, dio_signal *control,
                         dio_problem *problem);
/* An action's first key, mouse button, pad button or axis; false if it has none. */
bool dio_binding_first(const dio_action *action, dio_signal *control);
/* Whether a key's or button's name is also that of an action which it does not trigger. */
bool dio_binding_is_ambiguous(dio_app *app, const dio_signal *control);

#endif
