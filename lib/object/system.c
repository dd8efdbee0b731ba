#include "object/system.h"

#include "base/memory.h"
#include "base/status.h"
#include "object/container.h"
#include "object/store.h"

#include <string.h>

/* A batch that a system is walking. Removing one of its components cuts it short there. */
struct dio_sweep {
    dio_batch batch;
    const dio_chunk *chunk;
    int32_t start; /* the slot of the batch's first */
    struct dio_sweep *outer;
};

static bool in_pass(const dio_container *container)
{
    return container->sweeps > 0 || container->updates.frozen_in == container->app->objects->round;
}

static void cut_batches(const dio_record *component)
{
    const dio_chunk *chunk = dio_chunk_of(component);
    for (struct dio_sweep *sweep = chunk->pool->app->objects->sweeps; sweep; sweep = sweep->outer) {
        const int32_t index = (int32_t)dio_record_slot(component) - sweep->start;
        if (sweep->chunk == chunk && index >= sweep->batch.next && index < sweep->batch.count)
            sweep->batch.count = index;
    }
}

void dio_system_show(dio_record *component, bool shown)
{
    dio_chunk *chunk = dio_chunk_of(component);
    const dio_container *container = chunk->pool->container;
    const size_t word = dio_record_slot(component) / 64;
    const uint64_t bit = UINT64_C(1) << dio_record_slot(component) % 64;
    if (!shown) {
        chunk->active_count -= (chunk->active[word] & bit) != 0;
        chunk->active[word] &= ~bit;
        if (container->sweeps > 0)
            cut_batches(component);
        return;
    }
    if (chunk->active[word] & bit)
        return;
    if (in_pass(container)) {
        if (chunk->fresh_pass != container->pass)
            memset(chunk->fresh, 0, (chunk->capacity + 63) / 64 * sizeof *chunk->fresh);
        chunk->fresh_pass = container->pass;
        chunk->fresh[word] |= bit;
    }
    chunk->active[word] |= bit;
    chunk->active_count++;
}

static size_t lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (size_t)__builtin_ctzll(bits);
#else
    size_t at = 0;
    for (; !(bits & 1); bits >>= 1)
        at++;
    return at;
#endif
}

/* Of a word's slots that became active during this pass, those whose UID is `horizon` or more. */
static uint64_t newcomers(const dio_chunk *chunk, size_t word, dio_uid horizon)
{
    uint64_t bits = chunk->fresh[word];
    for (uint64_t rest = horizon > 0 ? bits : 0; rest; rest &= rest - 1)
        if (chunk->records[word * 64 + lowest_bit(rest)].ids[DIO_ID_UID] < horizon)
            bits &= ~(UINT64_C(1) << lowest_bit(rest));
    return bits;
}

/* The first slot from `from` that is due a visit, or that is not; `used` if there is none. */
static size_t seek(const dio_chunk *chunk, size_t from, bool due, dio_uid horizon)
{
    const bool fresh = chunk->fresh_pass == chunk->pool->container->pass;
    /* Most chunks are all due or all not, and their bitmaps need not be fetched. */
    if (chunk->active_count == 0 || (chunk->active_count == chunk->used && !fresh))
        return due == (chunk->active_count > 0) ? from : chunk->used;
    const uint64_t invert = due ? 0 : UINT64_MAX;
    uint64_t mask = UINT64_MAX << from % 64;
    for (size_t word = from / 64; word * 64 < chunk->used; word++, mask = UINT64_MAX) {
        const uint64_t waiting = fresh ? newcomers(chunk, word, horizon) : 0;
        const uint64_t bits = ((chunk->active[word] & ~waiting) ^ invert) & mask;
        if (bits)
            return word * 64 + lowest_bit(bits);
    }
    return chunk->used;
}

/* The processor cannot guess the leap to the next header. Fetching its objects too is slower. */
static void fetch_next(const dio_chunk *chunk)
{
#ifdef __GNUC__
    if (chunk->next) {
        __builtin_prefetch(chunk->next);
        __builtin_prefetch(&chunk->next->next);
    }
#else
    (void)chunk;
#endif
}

static bool walked_rightly(const dio_pool *pool, const dio_batch *batch)
{
    if (batch->walked_size == batch->size)
        return true;
    dio_misuse_log(pool->app, "DIO_EACH", "its type has %zu bytes, but the system's %s has %zu",
                   batch->walked_size, pool->type->name, pool->type->size);
    return false;
}

static void sweep_pool(struct dio_system system, dio_uid horizon, float dt)
{
    dio_app *app = system.pool->app;
    struct dio_sweep sweep = {.outer = app->objects->sweeps};
    app->objects->sweeps = &sweep;
    system.pool->container->sweeps++;
    bool fitting = true;
    for (const dio_chunk *chunk = system.pool->first; chunk; chunk = chunk->next) {
        sweep.chunk = chunk;
        fetch_next(chunk);
        for (size_t at = seek(chunk, 0, true, horizon); fitting && at < chunk->used;
             at = seek(chunk, at, true, horizon)) {
            sweep.start = (int32_t)at;
            sweep.batch = (dio_batch){.first = chunk->objects + at * chunk->stride,
                                      .count = (int32_t)(seek(chunk, at, false, horizon) - at),
                                      .size = chunk->stride,
                                      .walked_size = chunk->stride,
                                      .user = system.user};
            system.function(app, &sweep.batch, dt);
            fitting = walked_rightly(system.pool, &sweep.batch);
            /* A system that pauses its first component only while it runs must still move on. */
            at += (size_t)(sweep.batch.count > 0 ? sweep.batch.count : 1);
        }
    }
    system.pool->container->sweeps--;
    app->objects->sweeps = sweep.outer;
}

void dio_systems_run(dio_container *container, float dt)
{
    /* Those added meanwhile wait. If one destroys the container, the rest find nothing to visit. */
    for (size_t i = 0, count = container->system_count; i < count; i++)
        sweep_pool(container->systems[i], 0, dt);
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
    dio_store_hold(app);
    if (!in_pass(container))
        container->pass++;
    sweep_pool(system, app->objects->uids.next, dt);
    dio_store_release(app);
}
