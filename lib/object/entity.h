/* Making entities, and giving them components and names. */
#ifndef DIO_OBJECT_ENTITY_H
#define DIO_OBJECT_ENTITY_H

#include "object/parts.h"

/* The record of an entity that a game passed in and that can still be changed, or NULL. */
dio_record *dio_entity_check(const dio_entity *entity, const char *caller);
/* Makes a component, without hooks or lists, in a slot that dio_store_reserve() has promised. */
dio_record *dio_entity_attach(const dio_record *entity, dio_pool *pool);

#endif
