#include "object/presence.h"

#include "base/memory.h"
#include "object/container.h"
#include "object/group.h"
#include "object/name.h"
#include "object/step.h"
#include "object/store.h"
#include "object/system.h"
#include "object/tree.h"

enum { BLOCK_SIZE = 64 };

struct dio_presence_block {
    struct dio_presence_block *older;
    dio_presence presences[BLOCK_SIZE];
};

static void make_spare(dio_objects *objects, dio_presence *presence)
{
    presence->older = objects->spare_presences;
    objects->spare_presences = presence;
}

static bool reserve(dio_app *app, dio_chunk *chunk, size_t count)
{
    dio_objects *objects = app->objects;
    if (!chunk->presences)
        chunk->presences = dio_memory_new(app, chunk->capacity, sizeof *chunk->presences);
    if (!chunk->presences)
        return false;
    for (const dio_presence *spare = objects->spare_presences; spare && count; spare = spare->older)
        count--;
    for (size_t added = 0; added < count; added += BLOCK_SIZE) {
        struct dio_presence_block *block = dio_memory_resize(app, NULL, 1, sizeof *block);
        if (!block)
            return false;
        block->older = objects->presence_blocks;
        objects->presence_blocks = block;
        for (size_t i = BLOCK_SIZE; i-- > 0;)
            make_spare(objects, &block->presences[i]);
    }
    return true;
}

bool dio_presence_reserve(dio_pool *pool, size_t count)
{
    dio_chunk *chunk = pool->free ? dio_chunk_of(pool->free) : pool->filling;
    if (!pool->free && chunk->used == chunk->capacity)
        chunk = chunk->next;
    return reserve(pool->app, chunk, count);
}

dio_presence *dio_presence_need(dio_record *record)
{
    dio_presence *presence = dio_presence_of(record);
    if (presence)
        return presence;
    dio_chunk *chunk = dio_chunk_of(record);
    dio_app *app = chunk->pool->app;
    if (!reserve(app, chunk, 1))
        return NULL;
    presence = app->objects->spare_presences;
    app->objects->spare_presences = presence->older;
    *presence = (dio_presence){.record = record};
    chunk->presences[dio_record_slot(record)] = presence;
    dio_record_set(record, DIO_FLAG_PRESENCE, true);
    return presence;
}

static bool is_frozen(const dio_objects *objects, const dio_list *list)
{
    return list && list->frozen_in == objects->round;
}

static void leave_seat(const dio_objects *objects, dio_seat *seat)
{
    if (objects->in_round && is_frozen(objects, seat->list))
        seat->sits_out = objects->round;
    dio_list_leave(seat);
}

void dio_presence_set_container(dio_presence *presence, dio_container *container)
{
    const dio_pool *pool = dio_record_pool(presence->record);
    if (presence->container && pool->class->updates) {
        if (presence->update.list == &presence->container->updates)
            leave_seat(pool->app->objects, &presence->update);
        presence->container->updates.enrolled--;
    }
    presence->container = container;
    presence->container_rank = ++pool->app->objects->last_rank;
    if (container && pool->class->updates)
        container->updates.enrolled++;
}

void dio_presence_drop(dio_record *record)
{
    dio_presence *presence = dio_presence_of(record);
    dio_list_leave(&presence->update);
    dio_list_leave(&presence->draw);
    dio_name_remove(presence->name);
    dio_group_unlink(presence);
    dio_presence_set_container(presence, NULL);
    dio_record_set(record, DIO_FLAG_PRESENCE, false);
    presence->record = NULL;
    if (!presence->waiting)
        make_spare(dio_record_pool(record)->app->objects, presence);
}

void dio_presences_release(dio_app *app)
{
    while (app->objects->presence_blocks) {
        struct dio_presence_block *block = app->objects->presence_blocks;
        app->objects->presence_blocks = block->older;
        dio_memory_free(app, block);
    }
}

/* A switch of the object's own or, for a component, of its entity. */
static bool switched(const dio_record *record, dio_flag flag)
{
    return dio_record_has(record, flag) ||
           (dio_record_role(record) == DIO_ROLE_COMPONENT && dio_record_has(record->entity, flag));
}

static void wait_for_thaw(dio_objects *objects, dio_presence *presence, dio_seat *seat)
{
    if (seat->list && !seat->stray) {
        seat->stray = true;
        seat->list->strays++;
    }
    if (!presence->waiting) {
        presence->waiting = true;
        presence->next_waiting = objects->waiting;
        objects->waiting = presence;
    }
}

/* Leaving is at once. Joining and moving wait for frozen lists, so each runs just once a round. */
static void take_seat(dio_presence *presence, dio_seat *seat, dio_list *wanted, uint64_t rank,
                      dio_step_fn *run)
{
    dio_objects *objects = dio_record_pool(presence->record)->app->objects;
    if (!wanted) {
        leave_seat(objects, seat);
    } else if (seat->list == wanted && seat->rank == rank) {
        wanted->entries[seat->index].run = run;
    } else if (is_frozen(objects, wanted) || is_frozen(objects, seat->list) ||
               seat->sits_out == objects->round) {
        wait_for_thaw(objects, presence, seat);
    } else {
        dio_list_leave(seat);
        seat->rank = rank;
        dio_list_join(wanted, seat, (dio_entry){run, dio_record_object(presence->record)});
    }
}

static void sync_seats(dio_presence *presence)
{
    const dio_record *record = presence->record;
    const dio_type *type = dio_record_type(record);
    dio_container *container = presence->container;
    dio_group *group = presence->group;
    const bool ready = !switched(record, DIO_FLAG_LEAVING) &&
                       (!container || container->state == DIO_CONTAINER_READY);
    const bool has_work =
        type->update || type->after_update || dio_record_has(record, DIO_FLAG_ANIMATING);

    dio_list *updates = NULL;
    if (ready && has_work && !switched(record, DIO_FLAG_PAUSED) && (group || container))
        updates = group ? &group->updates : &container->updates;
    /*
     * What one scene's update adds to another's waits for the next frame too. A game's own
     * container knows no frames: it can be updated any number of times in one.
     */
    const dio_objects *objects = dio_record_pool(record)->app->objects;
    if (updates && !group && !container->managed)
        presence->update.sits_out = 0;
    else if (updates && !presence->update.list && objects->updating)
        presence->update.sits_out = objects->round;
    take_seat(presence, &presence->update, updates,
              group ? presence->group_rank : presence->container_rank, dio_step_choose(record));

    /* What moves to another layer while drawing must not be drawn with the old one's view. */
    const bool drawn = ready && group && type->draw && !switched(record, DIO_FLAG_HIDDEN) &&
                       !dio_tree_veiled(record);
    if (drawn && presence->draw.list != &group->draws)
        dio_list_leave(&presence->draw);
    take_seat(presence, &presence->draw, drawn ? &group->draws : NULL, presence->group_rank,
              dio_step_draw);
}

void dio_presence_sync(dio_record *record)
{
    const dio_pool *pool = dio_record_pool(record);
    if (pool->role == DIO_ROLE_COMPONENT)
        dio_system_show(record,
                        !switched(record, DIO_FLAG_PAUSED) && !switched(record, DIO_FLAG_LEAVING));
    if (pool->class->listed && dio_record_has(record, DIO_FLAG_PRESENCE))
        sync_seats(dio_presence_of(record));
}

void dio_presence_sync_whole(dio_record *record)
{
    dio_presence_sync(record);
    for (dio_record *part = dio_record_newest_component(record); part; part = part->older)
        dio_presence_sync(part);
}

void dio_presence_sync_waiting(dio_app *app, dio_presence *earlier)
{
    /* Turned round, they join oldest first, which spares the lists a sort. */
    dio_presence *oldest = NULL;
    while (app->objects->waiting != earlier) {
        dio_presence *presence = app->objects->waiting;
        app->objects->waiting = presence->next_waiting;
        presence->next_waiting = oldest;
        oldest = presence;
    }
    while (oldest) {
        dio_presence *presence = oldest;
        oldest = presence->next_waiting;
        presence->waiting = false;
        if (presence->record)
            sync_seats(presence);
        else
            make_spare(app->objects, presence);
    }
}

void dio_round_freeze(dio_app *app, dio_list *list)
{
    list->frozen_in = app->objects->round;
}

void dio_round_begin(dio_app *app)
{
    app->objects->in_round = true;
}

void dio_round_end(dio_app *app)
{
    app->objects->in_round = false;
    app->objects->round++;
    dio_presence_sync_waiting(app, NULL);
}
