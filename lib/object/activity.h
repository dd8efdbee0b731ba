/* Which components systems visit: two bitmaps in each chunk, and the batches under way. */
#ifndef DIO_OBJECT_ACTIVITY_H
#define DIO_OBJECT_ACTIVITY_H

#include "base/bits.h"
#include "object/contents.h"
#include "object/state.h"

#include <diorama/system.h>

/* A batch that a system is walking. Removing one of its components cuts it short there. */
struct dio_running_system {
    dio_batch batch;
    const dio_chunk *chunk;
    int32_t start; /* the slot of the batch's first */
    struct dio_running_system *outer;
};

void dio_activity_cut_batches(dio_slot component);
/* Keeps a component from the systems of the pass that is under way. */
void dio_activity_mark_fresh(dio_slot component);

static inline bool dio_activity_in_pass(const dio_container *container)
{
    return container->running_systems > 0 ||
           container->updates.frozen_in == container->app->objects->epoch;
}

/* Sets whether systems visit a component: no longer from now on, or from their next pass. */
static inline void dio_activity_set(dio_slot component, bool active)
{
    dio_chunk *chunk = component.chunk;
    uint64_t *word = &chunk->active[component.index / 64];
    if (!active && chunk->pool->container->running_systems > 0)
        dio_activity_cut_batches(component);
    if (((*word & dio_bit(component.index)) != 0) == active)
        return;
    *word ^= dio_bit(component.index);
    chunk->active_count = active ? chunk->active_count + 1 : chunk->active_count - 1;
    if (active && dio_activity_in_pass(chunk->pool->container))
        dio_activity_mark_fresh(component);
}

#endif
