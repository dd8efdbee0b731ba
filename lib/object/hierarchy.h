/* Changing the tree of entities, and what descendants inherit: a layer, and being hidden. */
#ifndef DIO_OBJECT_HIERARCHY_H
#define DIO_OBJECT_HIERARCHY_H

#include "object/chunk.h"

/* Tells an entity's descendants that it has been hidden or shown. */
void dio_tree_propagate_hidden(dio_record *root);

#endif
