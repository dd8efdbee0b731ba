#include "object/container.h"

#include "base/memory.h"
#include "base/status.h"
#include "object/hooks.h"
#include "object/removal.h"
#include "object/store.h"
#include "object/system.h"

#include <math.h>

static dio_record *member_at(const dio_container *container, dio_ref ref)
{
    return dio_ref_record(&container->app->objects->slabs, ref);
}

/* The objects whose hooks one initialize calls. Hooks can change the members, but not this. */
struct pending {
    struct entry {
        dio_record *record;
        uint64_t rank; /* tells whether it has since been popped and pushed again */
    } * entries;
    size_t count, capacity;
};

static uint64_t rank_of(const dio_record *record)
{
    const dio_membership *membership = dio_membership_of(record);
    return membership ? membership->container_rank : 0;
}

static bool is_current(struct entry entry)
{
    return rank_of(entry.record) == entry.rank;
}

static bool append(dio_app *app, struct pending *pending, dio_record *record)
{
    if (!dio_record_pool(record)->class->hooked || dio_record_has(record, DIO_FLAG_INITIALIZED))
        return true;
    if (!DIO_RESERVE(app, pending->entries, pending->capacity, pending->count + 1))
        return false;
    pending->entries[pending->count++] = (struct entry){record, rank_of(record)};
    return true;
}

/* Appends the members that are not initialized, gathered newest first and then reversed. */
static bool append_members(const dio_container *container, struct pending *pending)
{
    const size_t start = pending->count;
    for (dio_record *member = member_at(container, container->newest_member); member;
         member = dio_record_older(member)) {
        DIO_EACH_PART(part, member)
            if (dio_record_in_use(member) && !append(container->app, pending, part))
                return false;
        if (!append(container->app, pending, member))
            return false;
    }
    for (size_t low = start, high = pending->count; low + 1 < high; low++) {
        const struct entry entry = pending->entries[low];
        pending->entries[low] = pending->entries[--high];
        pending->entries[high] = entry;
    }
    return true;
}

static void set_state(dio_container *container, dio_container_state state)
{
    container->state = state;
    for (dio_record *member = member_at(container, container->oldest_member); member;
         member = dio_record_newer(member))
        dio_schedule_sync_whole(member);
}

/* Goes on until the hooks have added no more. */
static dio_status initialize_members(dio_container *container, struct pending *pending)
{
    for (size_t done = 0;;) {
        if (!append_members(container, pending))
            return DIO_ERR_MEMORY;
        if (done == pending->count)
            return DIO_OK;
        for (; done < pending->count; done++) {
            const struct entry entry = pending->entries[done];
            const dio_status status =
                is_current(entry) ? dio_hooks_initialize(entry.record, container) : DIO_OK;
            if (status != DIO_OK)
                return status;
        }
    }
}

/* The newest of the members' objects that is initialized, searching from one member downward. */
static dio_record *newest_initialized(dio_record **member)
{
    for (; *member; *member = dio_record_older(*member)) {
        DIO_EACH_PART(part, *member)
            if (dio_record_has(part, DIO_FLAG_INITIALIZED))
                return part;
        if (dio_record_has(*member, DIO_FLAG_INITIALIZED))
            return *member;
    }
    return NULL;
}

/* Destroys whatever is initialized, and keeps it as a member. */
static void roll_back(dio_container *container)
{
    set_state(container, DIO_CONTAINER_IDLE);
    dio_record *member = member_at(container, container->newest_member);
    for (dio_record *record = NULL; (record = newest_initialized(&member));) {
        dio_hooks_destroy(record);
        if (!dio_record_in_use(member) || dio_container_of(member) != container)
            member = member_at(container, container->newest_member);
    }
}

dio_status dio_container_start(dio_container *container)
{
    struct pending pending = {0};
    dio_store_lock(container->app);
    container->starting = true;
    dio_status status = initialize_members(container, &pending);
    if (status == DIO_OK)
        set_state(container, DIO_CONTAINER_READY);
    for (size_t i = 0; i < pending.count && status == DIO_OK; i++)
        if (is_current(pending.entries[i]))
            status = dio_hooks_configure(pending.entries[i].record, container);
    if (status != DIO_OK)
        roll_back(container);
    container->starting = false;
    dio_memory_free(container->app, pending.entries);
    dio_store_unlock(container->app);
    return status;
}

void dio_container_freeze(dio_container *container)
{
    dio_epoch_freeze(container->app, &container->updates);
    container->pass++;
}

void dio_container_empty(dio_container *container)
{
    const bool nested = container->emptying;
    dio_store_lock(container->app);
    container->emptying = true;
    container->state = DIO_CONTAINER_IDLE;
    while (container->newest_member) {
        dio_record *member = member_at(container, container->newest_member);
        if (dio_record_role(member) == DIO_ROLE_ENTITY) {
            dio_entity_tear_down(member);
        } else {
            dio_container_remove_member(member);
            dio_schedule_kill(member);
        }
    }
    container->system_count = 0;
    container->emptying = nested;
    dio_store_unlock(container->app);
}

void dio_container_dispose(dio_container *container)
{
    dio_app *app = container->app;
    dio_store_lock(app);
    container->freed = true;
    dio_container_empty(container);
    dio_container_retire(container);
    dio_store_unlock(app);
}

/* Whether the game may drive this container now. */
static dio_status check_driver(const dio_container *container, const char *caller)
{
    if (!container)
        return DIO_ERR_ARGUMENT;
    const char *fault = NULL;
    if (container->managed)
        fault = "the library drives the app's container and each scene's";
    else if (container->freed)
        fault = "the container has been freed";
    else if (container->starting)
        fault = "the container is being initialized";
    return fault ? DIO_MISUSE_IN(container->app, caller, DIO_ERR_STATE, "%s", fault) : DIO_OK;
}

dio_status dio_container_initialize(dio_container *container)
{
    if (container && container->state == DIO_CONTAINER_READY)
        return DIO_OK;
    const dio_status status = check_driver(container, __func__);
    if (status != DIO_OK)
        return status;
    if (container->emptying)
        return DIO_MISUSE(container->app, DIO_ERR_STATE, "the container is being destroyed");
    return dio_container_start(container);
}

void dio_container_update(dio_container *container, float dt)
{
    if (check_driver(container, __func__) != DIO_OK || container->state != DIO_CONTAINER_READY)
        return;
    dio_app *app = container->app;
    if (container->updating || !isfinite(dt)) {
        dio_misuse_log(app, __func__, "%s",
                       container->updating ? "the container is being updated already"
                                           : "dt is not finite");
        return;
    }
    dio_store_lock(app);
    dio_membership *earlier = app->objects->waiting;
    container->updating = true;
    dio_container_freeze(container);
    dio_list_walk(app, &container->updates, dt);
    dio_systems_run(container, dt);
    container->updates.frozen_in = 0;
    container->updating = false;
    dio_schedule_sync_waiting(app, earlier);
    dio_store_unlock(app);
}

void dio_container_destroy(dio_container *container)
{
    if (check_driver(container, __func__) == DIO_OK)
        dio_container_empty(container);
}

void dio_container_free(dio_container *container)
{
    if (check_driver(container, __func__) == DIO_OK)
        dio_container_dispose(container);
}
