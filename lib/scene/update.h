/* The parts of a frame in which the scenes' logic runs. */
#ifndef DIO_SCENE_UPDATE_H
#define DIO_SCENE_UPDATE_H

#include "scene/scene.h"

/* Gives one signal to the scenes, top down. */
void dio_scenes_signal(dio_app *app, const dio_signal *signal);
/* One physics step, and then its collision signals. */
dio_status dio_scenes_physics(dio_app *app, float dt);
/* Updates the app's container, then ticks and updates the scenes, top down. */
void dio_scenes_tick(dio_app *app, float dt);
/* Moves the cameras after what they follow. */
void dio_scenes_move_cameras(dio_app *app);

#endif
