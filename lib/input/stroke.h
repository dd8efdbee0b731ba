/* Strokes: what a key press implies, and which actions a stroke strikes. */
#ifndef DIO_INPUT_STROKE_H
#define DIO_INPUT_STROKE_H

#include "input/state.h"

/* Gives a stroke without text the character that it would type on a US keyboard, if any. */
void dio_stroke_complete(dio_signal *stroke);
/* Makes the stroke that a press stands for. False if the event is no press of a key, the key is a
 * modifier, or `next`, which may be NULL, is that stroke already. */
bool dio_stroke_implied(const dio_devices *devices, const dio_signal *event, const dio_signal *next,
                        dio_signal *stroke);
/* Before a key's press is applied: lets the key hold the actions of the character that it typed. */
void dio_stroke_begin_hold(dio_input *input, const dio_signal *stroke);
/* Adds a stroke to the counts of its key and its actions. */
void dio_stroke_count(dio_input *input, const dio_signal *stroke);
/* Whether a stroke is for an action, by its character or else by its key. */
bool dio_stroke_strikes(const dio_input *input, const dio_signal *stroke, const dio_action *action);
/* Whether a signal of this frame is the text of the stroke that came just before it. */
bool dio_stroke_echoed_by(const dio_app *app, const dio_signal *received);
/* Whether the app has asked for strokes. If not, the call is logged as misuse. */
bool dio_strokes_required(dio_app *app, const char *caller);

#endif
