/* Taking objects from their owners, with their destroy hooks. The caller has locked the store. */
#ifndef DIO_OBJECT_REMOVAL_H
#define DIO_OBJECT_REMOVAL_H

#include "object/chunk.h"

/* Takes a plain object from its container and destroys it, but leaves it alive. */
void dio_container_remove_member(dio_record *record);
/* Removes an entity and all under it, even if that has begun. */
void dio_entity_tear_down(dio_record *root);

#endif
