#include "object/schedule.h"

#include "object/activity.h"
#include "object/name.h"
#include "object/step.h"
#include "object/store.h"
#include "object/tree.h"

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

void dio_schedule_set_container(dio_membership *membership, dio_container *container)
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

void dio_schedule_drop(dio_record *record)
{
    dio_membership *membership = dio_membership_of(record);
    dio_list_remove(&membership->update);
    dio_list_remove(&membership->draw);
    dio_name_remove(membership->name);
    dio_group_unlink(membership);
    dio_schedule_set_container(membership, NULL);
    dio_record_set(record, DIO_FLAG_MEMBERSHIP, false);
    membership->record = NULL;
    if (!membership->waiting)
        dio_membership_make_spare(dio_record_pool(record)->app->objects, membership);
}

void dio_schedule_kill(dio_record *record)
{
    if (dio_record_has(record, DIO_FLAG_MEMBERSHIP))
        dio_schedule_drop(record);
    dio_store_kill(dio_record_pool(record)->app->objects, dio_slot_of_record(record));
}

/* Whether a flag is set on the object or, for a component, on its entity. */
static bool has_flag(const dio_record *record, dio_flag flag)
{
    return dio_record_has(record, flag) || dio_record_has(dio_record_whole(record), flag);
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
    const dio_class *class = dio_record_pool(record)->class;
    const bool has_work =
        class->animation ? dio_record_has(record, DIO_FLAG_ANIMATING) : class->updates;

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

void dio_schedule_sync(dio_record *record)
{
    const dio_pool *pool = dio_record_pool(record);
    if (pool->role == DIO_ROLE_COMPONENT)
        dio_activity_set(dio_slot_of_record(record), !has_flag(record, DIO_FLAG_PAUSED) &&
                                                         !has_flag(record, DIO_FLAG_REMOVING));
    if (pool->class->listed && dio_record_has(record, DIO_FLAG_MEMBERSHIP))
        sync_lists(dio_membership_of(record));
}

void dio_schedule_sync_whole(dio_record *record)
{
    dio_schedule_sync(record);
    DIO_EACH_PART(part, record)
        dio_schedule_sync(part);
}

void dio_schedule_sync_waiting(dio_app *app, dio_membership *earlier)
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
            dio_membership_make_spare(app->objects, membership);
    }
}

void dio_epoch_freeze(dio_app *app, dio_list *list)
{
    list->frozen_in = app->objects->epoch;
    app->objects->stretch++;
}

void dio_epoch_begin(dio_app *app)
{
    app->objects->in_epoch = true;
}

void dio_epoch_end(dio_app *app)
{
    app->objects->in_epoch = false;
    app->objects->epoch++;
    dio_schedule_sync_waiting(app, NULL);
}
