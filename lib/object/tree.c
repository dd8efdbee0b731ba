#include "object/tree.h"

#include "base/status.h"
#include "object/container.h"
#include "object/entity.h"
#include "object/group.h"
#include "object/store.h"

typedef struct node {
    struct node *parent, *first_child, *last_child, *before, *after;
    bool ancestor_hidden;
} node;

static const dio_type node_type = {.tid = DIO_TID_NODE, .name = "node", .size = sizeof(node)};

static const dio_field transform_fields[] = {
    {"x", offsetof(dio_transform, position.x), sizeof(float), 0, NULL, DIO_FIELD_FLOAT, 0},
    {"y", offsetof(dio_transform, position.y), sizeof(float), 0, NULL, DIO_FIELD_FLOAT, 0},
    {0},
};

static const dio_type transform_type = {
    .tid = DIO_TID_TRANSFORM,
    .name = "transform",
    .size = sizeof(dio_transform),
    .fields = transform_fields,
};

const dio_type *dio_node_type(void)
{
    return &node_type;
}

const dio_type *dio_transform_type(void)
{
    return &transform_type;
}

static node *node_of(const dio_record *record)
{
    if (dio_record_role(record) != DIO_ROLE_ENTITY)
        return NULL;
    return dio_entity_get(dio_record_object(record), &node_type);
}

static dio_record *record_of(const node *self)
{
    return self ? dio_record_of(self)->entity : NULL;
}

static dio_entity *entity_of(const node *self)
{
    return self ? dio_record_object(record_of(self)) : NULL;
}

dio_record *dio_tree_next(const dio_record *root, const dio_record *at, bool descend)
{
    const node *self = node_of(at);
    if (self && descend && self->first_child)
        return record_of(self->first_child);
    for (; self && record_of(self) != root; self = self->parent)
        if (self->after)
            return record_of(self->after);
    return NULL;
}

dio_record *dio_tree_last_child(const dio_record *entity)
{
    const node *self = node_of(entity);
    return self ? record_of(self->last_child) : NULL;
}

bool dio_tree_related(const dio_record *entity)
{
    const node *self = node_of(entity);
    return self && (self->parent || self->first_child);
}

dio_record *dio_tree_detach(dio_record *entity)
{
    node *self = node_of(entity);
    node *parent = self ? self->parent : NULL;
    if (!parent)
        return NULL;
    *(self->before ? &self->before->after : &parent->first_child) = self->after;
    *(self->after ? &self->after->before : &parent->last_child) = self->before;
    self->parent = self->before = self->after = NULL;
    return record_of(parent);
}

bool dio_tree_ancestor_hidden(const dio_record *record)
{
    const node *self =
        node_of(dio_record_role(record) == DIO_ROLE_COMPONENT ? record->entity : record);
    return self && self->ancestor_hidden;
}

/* Brings one entity in line with its parent, and tells whether that changed it. */
static bool inherit_hidden(dio_record *entity)
{
    node *self = node_of(entity);
    const node *parent = self ? self->parent : NULL;
    const bool ancestor_hidden =
        parent && (parent->ancestor_hidden || dio_record_has(record_of(parent), DIO_FLAG_HIDDEN));
    if (!self || self->ancestor_hidden == ancestor_hidden)
        return false;
    self->ancestor_hidden = ancestor_hidden;
    dio_membership_sync_whole(entity);
    return true;
}

void dio_tree_propagate_hidden(dio_record *root)
{
    for (dio_record *at = dio_tree_next(root, root, true); at;)
        at = dio_tree_next(root, at, inherit_hidden(at));
}

static bool is_within(const dio_record *entity, const dio_record *root)
{
    const node *top = node_of(root);
    /* The search upward need be no longer than the subtree is large, so a long chain builds in
     * linear time.
     */
    const node *at = node_of(entity);
    for (const dio_record *counted = root; at && counted; at = at->parent) {
        if (at == top)
            return true;
        counted = dio_tree_next(root, counted, true);
    }
    return entity == root;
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
        dio_container_pool(dio_record_pool(child)->container, caller, &node_type, &pool);
    if (status != DIO_OK)
        return status;
    if (!dio_store_reserve(pool, 2, 2))
        return DIO_ERR_MEMORY;
    if (!node_of(parent))
        dio_entity_attach(parent, pool);
    if (!node_of(child))
        dio_entity_attach(child, pool);
    return DIO_OK;
}

static void attach_child(node *child, node *parent)
{
    child->parent = parent;
    child->before = parent->last_child;
    *(child->before ? &child->before->after : &parent->first_child) = child;
    parent->last_child = child;
}

/* A child joins its new parent's layer. Failing that, it leaves one that it shared with the old. */
static dio_group *group_under(const dio_record *child, const dio_record *parent)
{
    if (parent && dio_group_of(parent))
        return dio_group_of(parent);
    const node *self = node_of(child);
    dio_group *own = dio_group_of(child);
    return self && self->parent && dio_group_of(record_of(self->parent)) == own ? NULL : own;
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
        attach_child(node_of(child), node_of(above));
    if (inherit_hidden(child))
        dio_tree_propagate_hidden(child);
    dio_group_assign(child, group);
    return DIO_OK;
}

static void *part_of(const dio_entity *entity, const char *caller, const dio_type *type)
{
    return dio_entity_is(entity, caller) ? dio_entity_get(entity, type) : NULL;
}

dio_entity *dio_entity_parent(const dio_entity *entity)
{
    const node *self = part_of(entity, __func__, &node_type);
    return self ? entity_of(self->parent) : NULL;
}

dio_entity *dio_entity_next_child(const dio_entity *entity, const dio_entity *previous)
{
    const node *self = part_of(entity, __func__, &node_type);
    if (!previous)
        return self ? entity_of(self->first_child) : NULL;
    const node *sibling = dio_entity_get(previous, &node_type);
    if (self && sibling && sibling->parent == self)
        return entity_of(sibling->after);
    dio_misuse_log(dio_chunk_of(previous)->pool->app, __func__,
                   "the previous entity is not a child of this one; to remove while walking, get "
                   "the next one first");
    return NULL;
}

dio_vec2 dio_entity_position(const dio_entity *entity)
{
    const dio_transform *transform = part_of(entity, __func__, &transform_type);
    return transform ? transform->position : dio_xy(0, 0);
}

dio_vec2 dio_entity_world_position(const dio_entity *entity)
{
    dio_vec2 sum = {0, 0};
    if (!dio_entity_is(entity, __func__))
        return sum;
    for (; entity; entity = dio_entity_parent(entity))
        sum = dio_vec2_add(sum, dio_entity_position(entity));
    return sum;
}

dio_status dio_entity_set_position(dio_entity *entity, dio_vec2 position)
{
    if (!dio_entity_is(entity, __func__))
        return DIO_ERR_ARGUMENT;
    dio_transform *transform = dio_entity_get(entity, &transform_type);
    if (!transform && !dio_entity_check(entity, __func__))
        return DIO_ERR_ARGUMENT;
    if (!transform)
        transform = dio_entity_add(entity, &transform_type);
    if (!transform)
        return DIO_ERR_MEMORY;
    transform->position = position;
    return DIO_OK;
}
