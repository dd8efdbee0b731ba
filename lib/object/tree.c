#include "object/tree.h"

#include "base/status.h"

static const dio_type node_type = {.tid = DIO_TID_NODE, .name = "node", .size = sizeof(dio_node)};

const dio_type *dio_node_type(void)
{
    return &node_type;
}

/* An entity that is named in the node of another. */
static dio_record *relative(const dio_node *node, dio_ref ref)
{
    return dio_ref_record(dio_chunk_of(node)->slabs, ref);
}

dio_record *dio_tree_parent(const dio_record *entity)
{
    const dio_entity *self = dio_record_object(entity);
    return self->parent ? dio_record_of(self->parent) : NULL;
}

dio_record *dio_tree_next(const dio_record *root, const dio_record *at, bool descend)
{
    const dio_node *node = dio_tree_node(at);
    if (!node)
        return NULL;
    if (descend && node->first_child)
        return relative(node, node->first_child);
    for (; at && at != root; at = dio_tree_parent(at))
        if (dio_tree_node(at)->after)
            return relative(node, dio_tree_node(at)->after);
    return NULL;
}

dio_record *dio_tree_last_child(const dio_record *entity)
{
    const dio_node *node = dio_tree_node(entity);
    return node ? relative(node, node->last_child) : NULL;
}

bool dio_tree_ancestor_hidden(const dio_record *record)
{
    const dio_node *node = dio_tree_node(dio_record_whole(record));
    return node && node->ancestor_hidden;
}

void dio_tree_attach(const dio_record *entity, const dio_record *parent)
{
    dio_node *node = dio_tree_node(entity), *above = dio_tree_node(parent);
    const dio_record *before = relative(above, above->last_child);
    ((dio_entity *)dio_record_object(entity))->parent = dio_record_object(parent);
    node->before = above->last_child;
    above->last_child = dio_record_ref(entity);
    *(before ? &dio_tree_node(before)->after : &above->first_child) = above->last_child;
}

dio_record *dio_tree_detach(const dio_record *entity)
{
    dio_record *parent = dio_tree_parent(entity);
    if (!parent)
        return NULL;
    dio_node *node = dio_tree_node(entity), *above = dio_tree_node(parent);
    const dio_record *before = relative(node, node->before), *after = relative(node, node->after);
    *(before ? &dio_tree_node(before)->after : &above->first_child) = node->after;
    *(after ? &dio_tree_node(after)->before : &above->last_child) = node->before;
    node->before = node->after = 0;
    ((dio_entity *)dio_record_object(entity))->parent = NULL;
    return parent;
}

dio_entity *dio_entity_parent(const dio_entity *entity)
{
    return dio_entity_is(entity, __func__) ? entity->parent : NULL;
}

dio_entity *dio_entity_next_child(const dio_entity *entity, const dio_entity *previous)
{
    const dio_node *node = dio_entity_is(entity, __func__) ? dio_entity_node(entity) : NULL;
    const dio_record *next = NULL;
    if (!previous)
        next = node ? relative(node, node->first_child) : NULL;
    else if (dio_entity_is(previous, __func__) && node && previous->parent == entity)
        next = relative(node, dio_entity_node(previous)->after);
    else
        dio_misuse_log(dio_chunk_of(previous)->pool->app, __func__,
                       "the previous entity is not a child of this one; to remove while walking, "
                       "get the next one first");
    return next ? dio_record_object(next) : NULL;
}
