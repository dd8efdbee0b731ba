/* Objects of the library's own that hold memory from the start, such as tile maps. */
#ifndef DIO_SCENE_RESOURCE_H
#define DIO_SCENE_RESOURCE_H

#include <diorama/object.h>

/* Gives a scene a new object of a built-in type that is a copy of `built`, with a name unless that
 * is NULL. Its destroy hook runs even if the scene never starts. NULL for want of memory. */
void *dio_resource_new(dio_scene *scene, const dio_type *type, const char *name, const void *built);

#endif
