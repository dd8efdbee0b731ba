/* Setting up and tearing down all of an app's objects. */
#ifndef DIO_OBJECT_OBJECTS_H
#define DIO_OBJECT_OBJECTS_H

#include <diorama/core.h>

dio_status dio_objects_start(dio_app *app);
/* Empties the containers that are left. */
void dio_objects_empty_all(dio_app *app);
/* Destroys and frees the newest container that is left; false if there is none. */
bool dio_objects_free_newest_container(dio_app *app);
void dio_objects_stop(dio_app *app);

#endif
