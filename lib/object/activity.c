#include "object/activity.h"

void dio_activity_cut_batches(dio_slot component)
{
    for (struct dio_running_system *running = component.chunk->pool->app->objects->running; running;
         running = running->outer) {
        const int32_t index = (int32_t)component.index - running->start;
        if (running->chunk == component.chunk && index >= running->batch.next &&
            index < running->batch.count)
            running->batch.count = index;
    }
}

void dio_activity_mark_fresh(dio_slot component)
{
    dio_chunk *chunk = component.chunk;
    const uint64_t pass = chunk->pool->container->pass;
    if (chunk->fresh_pass != pass)
        memset(chunk->fresh, 0, (chunk->capacity + 63) / 64 * sizeof *chunk->fresh);
    chunk->fresh_pass = pass;
    chunk->fresh[component.index / 64] |= dio_bit(component.index);
}
