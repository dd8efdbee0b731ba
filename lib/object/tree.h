/* The tree of entities. Nothing here recurses, so depth costs no stack. */
#ifndef DIO_OBJECT_TREE_H
#define DIO_OBJECT_TREE_H

#include "object/pool.h"

/* Walks from a root, parents first. Without `descend`, it passes over what is under `at`. */
dio_record *dio_tree_next(const dio_record *root, const dio_record *at, bool descend);
dio_record *dio_tree_last_child(const dio_record *entity);
/* Whether it has a parent or a child. */
bool dio_tree_related(const dio_record *entity);
/* Whether an object's entity has a hidden ancestor. */
bool dio_tree_ancestor_hidden(const dio_record *record);
/* Tells an entity's descendants that it has been hidden or shown. */
void dio_tree_propagate_hidden(dio_record *root);
/* Detaches an entity from its parent, and returns that. */
dio_record *dio_tree_detach(dio_record *entity);

#endif
