/* The input manager: keys, text, the mouse, pads and actions, as they stand in this frame. */
#ifndef DIORAMA_INPUT_H
#define DIORAMA_INPUT_H

#include <diorama/keys.h>
#include <diorama/maths.h>
#include <diorama/signal.h>

DIO_BEGIN_DECLS

#define DIO_PADS_MAX 8        /* pads are numbered from 0 */
#define DIO_ACTION_BINDINGS 4 /* of each kind, in one action */

/* Something the player can do, and what does it. A list of these ends with {0}. */
typedef struct dio_action {
    const char *name;
    dio_key keys[DIO_ACTION_BINDINGS];
    dio_mouse_button mouse_buttons[DIO_ACTION_BINDINGS];
    dio_pad_button pad_buttons[DIO_ACTION_BINDINGS]; /* on any pad */
    dio_axis axis;                                   /* on any pad */
    bool axis_negative;                              /* left or up, not right or down */
    /* The next four matter only in terminals that report no key releases. */
    bool latch;           /* stay held until the opposite or stop_key is pressed */
    const char *opposite; /* the action that ends this one's keys */
    dio_key stop_key;     /* ends this action; with one, a run outlasts any number of jumps */
    float tap_seconds;    /* how long one stroke holds it: 0.1 */
    /* With the app's .strokes: UTF-8 characters, such as ">S", each of which does it if typed. */
    const char *characters;
} dio_action;

/* Starts the input manager, with the descriptor's actions. */
DIO_API dio_status dio_input_initialize(dio_app *app);
/* Stops the input manager. */
DIO_API dio_status dio_input_shutdown(dio_app *app);

/* Whether a key is held. */
DIO_API bool dio_key_down(dio_app *app, dio_key key);
/* Whether a key went down in this frame or, from onphystick, since the last step. */
DIO_API bool dio_key_pressed(dio_app *app, dio_key key);
/* Whether a key came up in this frame or, from onphystick, since the last step. */
DIO_API bool dio_key_released(dio_app *app, dio_key key);
/* With the app's .strokes: how many times a key was struck in this frame or, from onphystick, since
 * the last step. The keyboard's repeats count, and none is lost. */
DIO_API int32_t dio_key_strokes(dio_app *app, dio_key key);
/* The UTF-8 text typed in this frame. */
DIO_API const char *dio_input_text(dio_app *app);

/* Whether a mouse button is held. */
DIO_API bool dio_mouse_down(dio_app *app, dio_mouse_button button);
/* Whether a mouse button went down in this frame or, from onphystick, since the last step. */
DIO_API bool dio_mouse_pressed(dio_app *app, dio_mouse_button button);
/* Whether a mouse button came up in this frame or, from onphystick, since the last step. */
DIO_API bool dio_mouse_released(dio_app *app, dio_mouse_button button);
/* Where the mouse is, in canvas pixels. */
DIO_API dio_vec2 dio_mouse_position(dio_app *app);
/* How far the mouse moved in this frame or, from onphystick, since the last step. */
DIO_API dio_vec2 dio_mouse_movement(dio_app *app);
/* The notches that the wheel has just turned; positive is away from the player. */
DIO_API int32_t dio_mouse_wheel(dio_app *app);

/* Whether a pad is plugged in. */
DIO_API bool dio_pad_connected(dio_app *app, int32_t pad);
/* Whether a pad's button is held. */
DIO_API bool dio_pad_down(dio_app *app, int32_t pad, dio_pad_button button);
/* Whether a pad's button went down in this frame or, from onphystick, since the last step. */
DIO_API bool dio_pad_pressed(dio_app *app, int32_t pad, dio_pad_button button);
/* Whether a pad's button came up in this frame or, from onphystick, since the last step. */
DIO_API bool dio_pad_released(dio_app *app, int32_t pad, dio_pad_button button);
/* A stick from -1 to 1, or a trigger from 0 to 1, after the dead zone. */
DIO_API float dio_pad_axis(dio_app *app, int32_t pad, dio_axis axis);
/* Sets the part of an axis's travel that reads as 0; 0.25 at first. */
DIO_API dio_status dio_pad_set_dead_zone(dio_app *app, float dead_zone);

/* Whether anything bound to an action is held. */
DIO_API bool dio_action_down(dio_app *app, const char *name);
/* Whether an action began in this frame or, from onphystick, since the last step. */
DIO_API bool dio_action_pressed(dio_app *app, const char *name);
/* Whether an action ended in this frame or, from onphystick, since the last step. */
DIO_API bool dio_action_released(dio_app *app, const char *name);
/* With the app's .strokes: how many times an action's keys, characters, buttons or axis were struck
 * in this frame or, from onphystick, since the last step. */
DIO_API int32_t dio_action_strokes(dio_app *app, const char *name);
/* With the app's .strokes: whether a signal of this frame is one of an action's strokes. */
DIO_API bool dio_action_struck(dio_app *app, const char *name, const dio_signal *received);
/* How hard an action is held, from 0 to 1: only an axis gives the values between. */
DIO_API float dio_action_strength(dio_app *app, const char *name);
/* Adds an action, or replaces the bindings of the one with its name. */
DIO_API dio_status dio_action_bind(dio_app *app, const dio_action *action);
/* An action as it is bound now, or NULL. It lasts until the next dio_action_bind(). */
DIO_API const dio_action *dio_action_find(dio_app *app, const char *name);
/* The action at an index, from 0, in the order added; NULL after the last. It lasts until the next
 * dio_action_bind(). */
DIO_API const dio_action *dio_action_nth(dio_app *app, size_t index);

DIO_END_DECLS

#endif
