/* Keeping a scene's camera on its target and within its bounds. */
#ifndef DIO_SCENE_CAMERA_H
#define DIO_SCENE_CAMERA_H

#include "scene/scene.h"

void dio_camera_track(dio_scene *scene);

#endif
