/* Entities and their components. */
#ifndef DIO_OBJECT_ENTITY_H
#define DIO_OBJECT_ENTITY_H

#include "object/pool.h"

#include <diorama/entity.h>

const dio_type *dio_entity_type(void);
/* False for NULL, and as misuse for another object, which a void pointer lets through. */
bool dio_entity_is(const void *object, const char *caller);
/* The record of an entity that a game passed in and that can still be changed, or NULL. */
dio_record *dio_entity_check(const dio_entity *entity, const char *caller);
/* Makes a component, without hooks or lists, in a slot that dio_store_reserve() has promised. */
dio_record *dio_entity_attach(dio_record *entity, dio_pool *pool);
/* Removes a component. The caller has locked the store. */
void dio_entity_detach(dio_record *component, const char *caller);
/* Removes an entity and all under it, even if that has begun. The caller has locked the store. */
void dio_entity_tear_down(dio_record *root);

#endif
