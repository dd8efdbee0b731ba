/*
 * The stack of scenes. It changes only here, and never while the frame is walking it: what a hook
 * asks for is checked at once, queued, and carried out by dio_stack_apply_requests().
 */
#ifndef DIO_SCENE_STACK_H
#define DIO_SCENE_STACK_H

#include "scene/scene.h"

dio_status dio_scenes_start(dio_app *app);
/* Ends the scenes on the stack, top down. */
void dio_scenes_end_stacked(dio_app *app);
/* Frees those that never came into play. */
void dio_scenes_clear(dio_app *app);
void dio_scenes_stop(dio_app *app);
/* Whether the caller is inside a hook of a scene or an object, or the app is ending. */
bool dio_scenes_in_hook(const dio_app *app);

/* Refuses a scene that is not the game's to give, and any change asked for while drawing. */
dio_status dio_stack_check_new(dio_app *app, const char *caller, const dio_scene *scene);
/* Takes a checked scene for the top or, if it has a partner, as a transition's incoming end. */
dio_status dio_stack_accept(dio_scene *scene);
/* Pushes the descriptor's first scene, in time for this frame's tick. */
dio_status dio_stack_push_first(dio_app *app);
/* Carries out the requests, and those that their hooks add. Returns the first failure. */
dio_status dio_stack_apply_requests(dio_app *app);
/* Ends a transition: the incoming scene takes the outgoing one's place. */
void dio_stack_replace(dio_scene *outgoing);

#endif
