/* Running systems over pools. */
#ifndef DIO_OBJECT_SYSTEM_H
#define DIO_OBJECT_SYSTEM_H

#include <diorama/system.h>

/* Runs a frozen container's systems. The caller has locked the store. */
void dio_systems_run(dio_container *container, float dt);

#endif
