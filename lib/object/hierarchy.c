#include "object/hierarchy.h"

#include "base/status.h"
#include "object/entity.h"
#include "object/group.h"
#include "object/store.h"
#include "object/tree.h"

/* Brings one entity in line with its parent, and tells whether that changed it. */
static bool inherit_hidden(dio_record *entity)
{
    dio_node *self = dio_tree_node(entity);
    const dio_record *parent = dio_tree_parent(entity);
    const bool ancestor_hidden =
        parent && (dio_tree_ancestor_hidden(parent) || dio_record_has(parent, DIO_FLAG_HIDDEN));
    if (!self || self->ancestor_hidden == ancestor_hidden)
        return false;
    self->ancestor_hidden = ancestor_hidden;
    dio_schedule_sync_whole(entity);
    return true;
}

void dio_tree_propagate_hidden(dio_record *root)
{
    for (dio_record *at = dio_tree_next(root, root, true); at;)
        at = dio_tree_next(root, at, inherit_hidden(at));
}

static bool is_within(const dio_record *entity, const dio_record *root)
{
    /* The search upward need be no longer than the subtree is large, so a long chain builds in
     * linear time.
     */
    const dio_record *at = entity;
    for (const dio_record *counted = root; at && counted; at = dio_tree_parent(at)) {
        if (at == root)
            return true;
        counted = dio_tree_next(root, counted, true);
    }
    return false;
}

static dio_status check_parent(const dio_record *child, const dio_record *parent,
                               const char *caller)
{
    const dio_pool *pool = dio_record_pool(child);
    if (dio_record_pool(parent) != pool)
        return DIO_MISUSE_IN(pool->app, caller, DIO_ERR_ARGUMENT,
                             "the parent is in another container");
    if (is_within(parent, child))
        return DIO_MISUSE_IN(pool->app, caller, DIO_ERR_ARGUMENT,
                             "an entity cannot be its own ancestor");
    return DIO_OK;
}

/* Gives both a node if they lack one, or neither. */
static dio_status give_nodes(dio_record *child, dio_record *parent, const char *caller)
{
    dio_pool *pool = NULL;
    const dio_status status =
        dio_container_pool(dio_record_pool(child)->container, caller, dio_node_type(), &pool);
    if (status != DIO_OK)
        return status;
    if (!dio_store_reserve(pool, 2, 2))
        return DIO_ERR_MEMORY;
    if (!dio_tree_node(parent))
        dio_entity_attach(parent, pool);
    if (!dio_tree_node(child))
        dio_entity_attach(child, pool);
    return DIO_OK;
}

/* A child joins its new parent's layer. Failing that, it leaves one that it shared with the old. */
static dio_group *group_under(const dio_record *child, const dio_record *parent)
{
    if (parent && dio_group_of(parent))
        return dio_group_of(parent);
    const dio_record *former = dio_tree_parent(child);
    dio_group *own = dio_group_of(child);
    return former && dio_group_of(former) == own ? NULL : own;
}

dio_status dio_entity_set_parent(dio_entity *entity, dio_entity *parent)
{
    dio_record *child = dio_entity_check(entity, __func__);
    dio_record *above = child ? dio_entity_check(parent, __func__) : NULL;
    if (!child || (parent && !above))
        return DIO_ERR_ARGUMENT;
    if (dio_entity_parent(entity) == parent)
        return DIO_OK;
    dio_status status = above ? check_parent(child, above, __func__) : DIO_OK;
    dio_group *group = group_under(child, above);
    if (status == DIO_OK && !dio_group_reserve(child, group))
        status = DIO_ERR_MEMORY;
    if (status == DIO_OK && above)
        status = give_nodes(child, above, __func__);
    if (status != DIO_OK)
        return status;
    dio_tree_detach(child);
    if (above)
        dio_tree_attach(child, above);
    if (inherit_hidden(child))
        dio_tree_propagate_hidden(child);
    dio_group_assign(child, group);
    return DIO_OK;
}
