/* Running systems over pools, and keeping the bitmaps that tell them what to visit. */
#ifndef DIO_OBJECT_SYSTEM_H
#define DIO_OBJECT_SYSTEM_H

#include "object/pool.h"

#include <diorama/system.h>

struct dio_system {
    dio_pool *pool;
    dio_system_fn *function;
    void *user;
};

/* Sets whether systems visit a component: no longer from now on, or from their next pass. */
void dio_system_set_active(dio_record *component, bool active);
/* Runs a frozen container's systems. The caller has locked the store. */
void dio_systems_run(dio_container *container, float dt);

#endif
