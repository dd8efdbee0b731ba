/* The links of the tree of entities. Nothing here recurses, so depth costs no stack. */
#ifndef DIO_OBJECT_TREE_H
#define DIO_OBJECT_TREE_H

#include "object/parts.h"

/* One coordinate of an entity's world position, summed from the root down. */
typedef struct dio_descent {
    double sum;
    float least, greatest; /* of zero and the sums on the way */
} dio_descent;

/* The component that an entity has while it is in a tree. Its parent is in the entity itself. */
typedef struct dio_node {
    dio_ref first_child, last_child, before, after; /* entities */
    bool ancestor_hidden;

    /* These are position.c's, and good for one stretch of drawing. */
    bool whole; /* every position on the way, but the root's, is in whole numbers */
    uint32_t depth;
    uint64_t stretch;
    const dio_entity *root;
    dio_descent axes[2];
} dio_node;

static inline dio_node *dio_entity_node(const dio_entity *entity)
{
    return entity->node
               ? dio_slot_object(dio_slot_of_ref(dio_chunk_of(entity)->slabs, entity->node))
               : NULL;
}

/* NULL for anything but an entity that has a node. */
static inline dio_node *dio_tree_node(const dio_record *record)
{
    return dio_record_role(record) == DIO_ROLE_ENTITY ? dio_entity_node(dio_record_object(record))
                                                      : NULL;
}

dio_record *dio_tree_parent(const dio_record *entity);
/* Walks from a root, parents first. Without `descend`, it passes over what is under `at`. */
dio_record *dio_tree_next(const dio_record *root, const dio_record *at, bool descend);
dio_record *dio_tree_last_child(const dio_record *entity);
/* Whether an object's entity has a hidden ancestor. */
bool dio_tree_ancestor_hidden(const dio_record *record);
/* Makes a root the last child of an entity. Both have nodes. */
void dio_tree_attach(const dio_record *entity, const dio_record *parent);
/* Detaches an entity from its parent, and returns that. */
dio_record *dio_tree_detach(const dio_record *entity);

#endif
