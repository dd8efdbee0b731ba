/* Entities: objects made of components, in one tree of parents and children. */
#ifndef DIORAMA_ENTITY_H
#define DIORAMA_ENTITY_H

#include <diorama/object.h>

DIO_BEGIN_DECLS

/* In C, a list of types for dio_entity_new(). */
#define DIO_TYPES(...) ((const dio_type *const[]){__VA_ARGS__, NULL})

/* The built-in component that places an entity. Scripts know its fields as x and y. */
typedef struct dio_transform {
    dio_vec2 position; /* relative to the parent */
} dio_transform;

/* The type of dio_transform. */
DIO_API const dio_type *dio_transform_type(void);
/* The type of the opaque component that holds an entity's place in the tree. */
DIO_API const dio_type *dio_node_type(void);

/* Makes an entity with one zeroed component for each type in a list that ends with NULL. */
DIO_API dio_entity *dio_entity_new(dio_container *container, const dio_type *const *types);
/* Destroys and frees an entity, with its descendants and its components. */
DIO_API void dio_entity_destroy(dio_entity *entity);
/* An entity's entity UID. It is not its object UID, which colliders and signals carry. */
DIO_API dio_uid dio_entity_uid(const dio_entity *entity);
/* The live entity with a UID from dio_entity_uid(), or NULL. Given one from dio_object_uid(), it
 * finds the wrong entity: use dio_entity_find_object() for those. */
DIO_API dio_entity *dio_entity_find(dio_app *app, dio_uid uid);
/* The live entity that has a UID from dio_object_uid(), or whose component has it; or else NULL. */
DIO_API dio_entity *dio_entity_find_object(dio_app *app, dio_uid uid);
/* Gives an entity a name that is unique in its container; NULL removes the name. */
DIO_API dio_status dio_entity_set_name(dio_entity *entity, const char *name);
/* The container's entity with that name, or NULL. */
DIO_API dio_entity *dio_entity_find_named(const dio_container *container, const char *name);

/* Makes a zeroed component of a type that the entity lacks. */
DIO_API void *dio_entity_add(dio_entity *entity, const dio_type *type);
/* An entity's component of a type, or NULL. */
DIO_API void *dio_entity_get(const dio_entity *entity, const dio_type *type);
/* Destroys and frees an entity's component of a type, if it has one. */
DIO_API void dio_entity_remove(dio_entity *entity, const dio_type *type);

/* Makes an entity the last child of another in the same container, or with NULL a root. */
DIO_API dio_status dio_entity_set_parent(dio_entity *entity, dio_entity *parent);
/* An entity's parent, or NULL. */
DIO_API dio_entity *dio_entity_parent(const dio_entity *entity);
/* An entity's children in the order added: the first after NULL, and NULL after the last. */
DIO_API dio_entity *dio_entity_next_child(const dio_entity *entity, const dio_entity *previous);
/* An entity's position in the scene: the sum of its own transform and its ancestors'. */
DIO_API dio_vec2 dio_entity_world_position(const dio_entity *entity);
/* An entity's position relative to its parent; (0, 0) if it has no transform. */
DIO_API dio_vec2 dio_entity_position(const dio_entity *entity);
/* Sets an entity's position relative to its parent, adding a transform if it has none. */
DIO_API dio_status dio_entity_set_position(dio_entity *entity, dio_vec2 position);

DIO_END_DECLS

#endif
