#include "object/system.h"

#include "base/memory.h"
#include "base/status.h"
#include "object/activity.h"
#include "object/store.h"

struct dio_system {
    dio_pool *pool;
    dio_system_fn *function;
    void *user;
};

/* Of a word's slots that became active during this pass, those whose UID is `first_new_uid` or
 * more. */
static uint64_t new_slots(const dio_chunk *chunk, size_t word, dio_uid first_new_uid)
{
    uint64_t bits = chunk->fresh[word];
    for (uint64_t rest = first_new_uid > 0 ? bits : 0; rest; rest &= rest - 1)
        if (chunk->records[word * 64 + dio_lowest_bit(rest)].ids[DIO_ID_UID] < first_new_uid)
            bits &= ~(UINT64_C(1) << dio_lowest_bit(rest));
    return bits;
}

/* The first slot from `from` that is due a visit, or that is not; `used` if there is none. */
static DIO_INLINE size_t seek(const dio_chunk *chunk, size_t from, bool due, dio_uid first_new_uid)
{
    const bool fresh = chunk->fresh_pass == chunk->pool->container->pass;
    /* Most chunks are all due or all not, and their bitmaps need not be fetched. */
    if (chunk->active_count == 0 || (chunk->active_count == chunk->used && !fresh))
        return due == (chunk->active_count > 0) ? from : chunk->used;
    const uint64_t invert = due ? 0 : UINT64_MAX;
    uint64_t mask = UINT64_MAX << from % 64;
    for (size_t word = from / 64; word * 64 < chunk->used; word++, mask = UINT64_MAX) {
        const uint64_t waiting = fresh ? new_slots(chunk, word, first_new_uid) : 0;
        const uint64_t bits = ((chunk->active[word] & ~waiting) ^ invert) & mask;
        if (bits)
            return word * 64 + dio_lowest_bit(bits);
    }
    return chunk->used;
}

/* The processor does not prefetch the next header. Fetching its objects too is slower. */
static DIO_INLINE void prefetch_next(const dio_chunk *chunk)
{
    if (chunk->next) {
        DIO_PREFETCH(chunk->next);
        DIO_PREFETCH(&chunk->next->next);
    }
}

static bool check_walked_size(const dio_pool *pool, const dio_batch *batch)
{
    if (batch->walked_size == batch->size)
        return true;
    dio_misuse_log(pool->app, "DIO_EACH", "its type has %zu bytes, but the system's %s has %zu",
                   batch->walked_size, pool->type->name, pool->type->size);
    return false;
}

static void run_system(struct dio_system system, dio_uid first_new_uid, float dt)
{
    dio_app *app = system.pool->app;
    struct dio_running_system running = {.outer = app->objects->running};
    app->objects->running = &running;
    system.pool->container->running_systems++;
    bool size_matches = true;
    for (const dio_chunk *chunk = system.pool->first; chunk; chunk = chunk->next) {
        running.chunk = chunk;
        prefetch_next(chunk);
        for (size_t at = seek(chunk, 0, true, first_new_uid); size_matches && at < chunk->used;
             at = seek(chunk, at, true, first_new_uid)) {
            running.start = (int32_t)at;
            running.batch =
                (dio_batch){.first = chunk->objects + at * chunk->stride,
                            .count = (int32_t)(seek(chunk, at, false, first_new_uid) - at),
                            .size = chunk->stride,
                            .walked_size = chunk->stride,
                            .user = system.user};
            system.function(app, &running.batch, dt);
            size_matches = check_walked_size(system.pool, &running.batch);
            /* A system that pauses its first component only while it runs must still move on. */
            at += (size_t)(running.batch.count > 0 ? running.batch.count : 1);
        }
    }
    system.pool->container->running_systems--;
    app->objects->running = running.outer;
}

void dio_systems_run(dio_container *container, float dt)
{
    /* Those added meanwhile wait. If one destroys the container, the rest find nothing to visit. */
    for (size_t i = 0, count = container->system_count; i < count; i++)
        run_system(container->systems[i], 0, dt);
}

static dio_status describe(dio_container *container, const char *caller, const dio_type *type,
                           struct dio_system *system)
{
    if (!container)
        return DIO_ERR_ARGUMENT;
    if (!system->function)
        return DIO_MISUSE_IN(container->app, caller, DIO_ERR_ARGUMENT, "the function is NULL");
    return dio_container_pool(container, caller, type, &system->pool);
}

dio_status dio_system_add(dio_container *container, const dio_type *type, dio_system_fn *function,
                          void *user)
{
    struct dio_system system = {.function = function, .user = user};
    const dio_status status = describe(container, __func__, type, &system);
    if (status != DIO_OK)
        return status;
    if (!DIO_RESERVE(container->app, container->systems, container->system_capacity,
                     container->system_count + 1))
        return DIO_ERR_MEMORY;
    container->systems[container->system_count++] = system;
    return DIO_OK;
}

void dio_system_run(dio_container *container, const dio_type *type, dio_system_fn *function,
                    void *user, float dt)
{
    /* Making a pool here would let a draw hook change the order of the state hash. */
    if (container && type && function && !dio_map_find(&container->pools, (uint64_t)type->tid))
        return;
    struct dio_system system = {.function = function, .user = user};
    if (describe(container, __func__, type, &system) != DIO_OK)
        return;
    dio_app *app = container->app;
    dio_store_lock(app);
    if (!dio_activity_in_pass(container))
        container->pass++;
    run_system(system, app->objects->uids.next, dt);
    dio_store_unlock(app);
}
