/* A container's lifecycle, as the library itself drives it. */
#ifndef DIO_OBJECT_CONTAINER_H
#define DIO_OBJECT_CONTAINER_H

#include "object/contents.h"
#include "object/schedule.h"

/* Initializes it, or fails and leaves it idle. */
dio_status dio_container_start(dio_container *container);
/* Begins an update: from now until the epoch ends, what is added waits for the next. */
void dio_container_freeze(dio_container *container);
/* Destroys and frees its members, and its systems. */
void dio_container_empty(dio_container *container);
/* Empties it, and frees it as soon as the store is unlocked. */
void dio_container_dispose(dio_container *container);

#endif
