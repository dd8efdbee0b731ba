/* The clock of each transition. */
#ifndef DIO_SCENE_TRANSITION_H
#define DIO_SCENE_TRANSITION_H

#include "scene/scene.h"

/* Moves every transition on by a frame, top down, and finishes those whose time is up. */
void dio_transitions_advance(dio_app *app);
/* From 0 to 1, after easing. */
float dio_transition_progress(const dio_scene *outgoing);

#endif
