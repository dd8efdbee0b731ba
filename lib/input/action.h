/* The input manager's named actions. */
#ifndef DIO_INPUT_ACTION_H
#define DIO_INPUT_ACTION_H

#include "input/state.h"

/* Binds the descriptor's actions. The caller releases them after a failure too. */
dio_status dio_actions_load(dio_app *app, dio_input *input);
void dio_actions_release(dio_app *app, dio_input *input);
/* Brings each action up to date with the devices, noting its edges. */
void dio_actions_refresh(dio_input *input);
/* Before an event is applied: counts a button, or a stick that leaves the dead zone, as a stroke.
 */
void dio_actions_count_pushes(dio_input *input, const dio_signal *event);
/* Whether a stick, or a pad's or mouse's button, began the action in the last frame. */
bool dio_action_pressed_without_key(const dio_app *app, const char *name);

#endif
