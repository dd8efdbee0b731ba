/* Drawing the stack of scenes, and the transitions between them. */
#ifndef DIO_SCENE_DRAWING_H
#define DIO_SCENE_DRAWING_H

#include "scene/scene.h"

/* Draws the scenes bottom up on the canvas. There is a graphics manager. */
dio_status dio_scenes_draw(dio_app *app);

#endif
