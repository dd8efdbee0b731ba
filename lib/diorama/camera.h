/* A scene's camera: which part of its world the viewport shows. */
#ifndef DIORAMA_CAMERA_H
#define DIORAMA_CAMERA_H

#include <diorama/object.h>

DIO_BEGIN_DECLS

/* The point of the world at the viewport's top left corner: (0, 0) at first. */
DIO_API dio_vec2 dio_camera_position(const dio_scene *scene);
/* Moves a scene's camera, within its bounds. */
DIO_API dio_status dio_camera_set_position(dio_scene *scene, dio_vec2 position);
/* Keeps a scene's view inside a rectangle of the world; all zero removes the limit. */
DIO_API dio_status dio_camera_set_bounds(dio_scene *scene, dio_rect bounds);
/* Keeps an entity no farther than slack from the middle of the view; NULL stops following. */
DIO_API dio_status dio_camera_follow(dio_scene *scene, const dio_entity *entity, dio_vec2 slack);
/* Moves what a scene draws as if its camera were further by an offset, as for a shake. */
DIO_API dio_status dio_camera_set_offset(dio_scene *scene, dio_vec2 offset);
/* The point of the world that a point of the canvas, such as the mouse, lies over. */
DIO_API dio_vec2 dio_camera_to_world(const dio_scene *scene, dio_vec2 point);

DIO_END_DECLS

#endif
