/* Keeping a scene's camera on its target and within its bounds. */
#ifndef DIO_SCENE_CAMERA_H
#define DIO_SCENE_CAMERA_H

#include "scene/scene.h"

#include <diorama/texture.h>

void dio_camera_track(dio_scene *scene);

/* Finds the target, for the functions below. It lasts until dio_camera_end_drawing(). */
void dio_camera_begin_drawing(dio_scene *scene);
void dio_camera_end_drawing(dio_scene *scene);
/* The whole pixel of the world that is drawn at the viewport's corner, in a layer of that parallax.
 */
dio_vec2 dio_camera_corner(const dio_scene *scene, dio_vec2 parallax);
/* Whether an entity is the target or close above or below it in its tree. */
bool dio_camera_follows(const dio_scene *scene, const dio_entity *entity);
/* Where to draw such an entity's sprite so that it moves in the same frames as the view. */
dio_vec2 dio_camera_steady(const dio_scene *scene, dio_vec2 at, const dio_texture_style *style);

#endif
