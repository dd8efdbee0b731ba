#include "object/membership.h"

#include "base/memory.h"
#include "object/container.h"
#include "object/group.h"
#include "object/name.h"
#include "object/step.h"
#include "object/store.h"
#include "object/system.h"
#include "object/tree.h"

enum { BLOCK_SIZE = 64 };

struct dio_membership_block {
    struct dio_membership_block *older;
    dio_membership memberships[BLOCK_SIZE];
};

static void make_spare(dio_objects *objects, dio_membership *membership)
{
    membership->older = objects->spare_memberships;
    objects->spare_memberships = membership;
}

static bool reserve(dio_app *app, dio_chunk *chunk, size_t count)
{
    dio_objects *objects = app->objects;
    if (!chunk->memberships)
        chunk->memberships = dio_memory_new(app, chunk->capacity, sizeof *chunk->memberships);
    if (!chunk->memberships)
        return false;
    for (const dio_membership *spare = objects->spare_memberships; spare && count;
         spare = spare->older)
        count--;
    for (size_t added = 0; added < count; added += BLOCK_SIZE) {
        struct dio_membership_block *block = dio_memory_resize(app, NULL, 1, sizeof *block);
        if (!block)
            return false;
        block->older = objects->membership_blocks;
        objects->membership_blocks = block;
        for (size_t i = BLOCK_SIZE; i-- > 0;)
            make_spare(objects, &block->memberships[i]);
    }
    return true;
}

bool dio_membership_reserve(dio_pool *pool, size_t count)
{
    dio_chunk *chunk = pool->free ? dio_chunk_of(pool->free) : pool->filling;
    if (!pool->free && chunk->used == chunk->capacity)
        chunk = chunk->next;
    return reserve(pool->app, chunk, count);
}

dio_membership *dio_membership_ensure(dio_record *record)
{
    dio_membership *membership = dio_membership_of(record);
    if (membership)
        return membership;
    dio_chunk *chunk = dio_chunk_of(record);
    dio_app *app = chunk->pool->app;
    if (!reserve(app, chunk, 1))
        return NULL;
    membership = app->objects->spare_memberships;
    app->objects->spare_memberships = membership->older;
    *membership = (dio_membership){.record = record};
    chunk->memberships[dio_record_slot(record)] = membership;
    dio_record_set(record, DIO_FLAG_MEMBERSHIP, true);
    return membership;
}

static bool is_frozen(const dio_objects *objects, const dio_list *list)
{
    return list && list->frozen_in == objects->epoch;
}

static void remove_node(const dio_objects *objects, dio_list_node *node)
{
    if (objects->in_epoch && is_frozen(objects, node->list))
        node->deferred_in = objects->epoch;
    dio_list_remove(node);
}

void dio_membership_set_container(dio_membership *membership, dio_container *container)
{
    const dio_pool *pool = dio_record_pool(membership->record);
    if (membership->container && pool->class->updates) {
        if (membership->update.list == &membership->container->updates)
            remove_node(pool->app->objects, &membership->update);
        membership->container->updates.registered--;
    }
    membership->container = container;
    membership->container_rank = ++pool->app->objects->last_rank;
    if (container && pool->class->updates)
        container->updates.registered++;
}

void dio_membership_drop(dio_record *record)
{
    dio_membership *membership = dio_membership_of(record);
    dio_list_remove(&membership->update);
    dio_list_remove(&membership->draw);
    dio_name_remove(membership->name);
    dio_group_unlink(membership);
    dio_membership_set_container(membership, NULL);
    dio_record_set(record, DIO_FLAG_MEMBERSHIP, false);
    membership->record = NULL;
    if (!membership->waiting)
        make_spare(dio_record_pool(record)->app->objects, membership);
}

void dio_memberships_release(dio_app *app)
{
    while (app->objects->membership_blocks) {
        struct dio_membership_block *block = app->objects->membership_blocks;
        app->objects->membership_blocks = block->older;
        dio_memory_free(app, block);
    }
}

/* Whether a flag is set on the object or, for a component, on its entity. */
static bool has_flag(const dio_record *record, dio_flag flag)
{
    return dio_record_has(record, flag) ||
           (dio_record_role(record) == DIO_ROLE_COMPONENT && dio_record_has(record->entity, flag));
}

static void defer_placement(dio_objects *objects, dio_membership *membership, dio_list_node *node)
{
    if (node->list && !node->moving) {
        node->moving = true;
        node->list->moving_count++;
    }
    if (!membership->waiting) {
        membership->waiting = true;
        membership->next_waiting = objects->waiting;
        objects->waiting = membership;
    }
}

/* Removal is immediate. Joining and moving wait for frozen lists, so each runs once an epoch. */
static void place_node(dio_membership *membership, dio_list_node *node, dio_list *wanted,
                       uint64_t rank, dio_step_fn *run)
{
    dio_objects *objects = dio_record_pool(membership->record)->app->objects;
    if (!wanted) {
        remove_node(objects, node);
    } else if (node->list == wanted && node->rank == rank) {
        wanted->entries[node->index].run = run;
    } else if (is_frozen(objects, wanted) || is_frozen(objects, node->list) ||
               node->deferred_in == objects->epoch) {
        defer_placement(objects, membership, node);
    } else {
        dio_list_remove(node);
        node->rank = rank;
        dio_list_add(wanted, node, (dio_entry){run, dio_record_object(membership->record)});
    }
}

static void sync_lists(dio_membership *membership)
{
    const dio_record *record = membership->record;
    const dio_type *type = dio_record_type(record);
    dio_container *container = membership->container;
    dio_group *group = membership->group;
    const bool ready = !has_flag(record, DIO_FLAG_REMOVING) &&
                       (!container || container->state == DIO_CONTAINER_READY);
    const bool has_work =
        type->update || type->after_update || dio_record_has(record, DIO_FLAG_ANIMATING);

    dio_list *updates = NULL;
    if (ready && has_work && !has_flag(record, DIO_FLAG_PAUSED) && (group || container))
        updates = group ? &group->updates : &container->updates;
    /*
     * What one scene's update adds to another's waits for the next frame too. A game's own
     * container knows no frames: it can be updated any number of times in one.
     */
    const dio_objects *objects = dio_record_pool(record)->app->objects;
    if (updates && !group && !container->managed)
        membership->update.deferred_in = 0;
    else if (updates && !membership->update.list && objects->updating)
        membership->update.deferred_in = objects->epoch;
    place_node(membership, &membership->update, updates,
               group ? membership->group_rank : membership->container_rank,
               dio_step_choose(record));

    /* What moves to another layer while drawing must not be drawn with the old one's view. */
    const bool drawn = ready && group && type->draw && !has_flag(record, DIO_FLAG_HIDDEN) &&
                       !dio_tree_ancestor_hidden(record);
    if (drawn && membership->draw.list != &group->draws)
        dio_list_remove(&membership->draw);
    place_node(membership, &membership->draw, drawn ? &group->draws : NULL, membership->group_rank,
               dio_step_draw);
}

void dio_membership_sync(dio_record *record)
{
    const dio_pool *pool = dio_record_pool(record);
    if (pool->role == DIO_ROLE_COMPONENT)
        dio_system_set_active(record, !has_flag(record, DIO_FLAG_PAUSED) &&
                                          !has_flag(record, DIO_FLAG_REMOVING));
    if (pool->class->listed && dio_record_has(record, DIO_FLAG_MEMBERSHIP))
        sync_lists(dio_membership_of(record));
}

void dio_membership_sync_whole(dio_record *record)
{
    dio_membership_sync(record);
    for (dio_record *part = dio_record_newest_component(record); part; part = part->older)
        dio_membership_sync(part);
}

void dio_membership_sync_waiting(dio_app *app, dio_membership *earlier)
{
    /* Reversed, they join oldest first, so the lists need no sort. */
    dio_membership *oldest = NULL;
    while (app->objects->waiting != earlier) {
        dio_membership *membership = app->objects->waiting;
        app->objects->waiting = membership->next_waiting;
        membership->next_waiting = oldest;
        oldest = membership;
    }
    while (oldest) {
        dio_membership *membership = oldest;
        oldest = membership->next_waiting;
        membership->waiting = false;
        if (membership->record)
            sync_lists(membership);
        else
            make_spare(app->objects, membership);
    }
}

void dio_epoch_freeze(dio_app *app, dio_list *list)
{
    list->frozen_in = app->objects->epoch;
}

void dio_epoch_begin(dio_app *app)
{
    app->objects->in_epoch = true;
}

void dio_epoch_end(dio_app *app)
{
    app->objects->in_epoch = false;
    app->objects->epoch++;
    dio_membership_sync_waiting(app, NULL);
}
