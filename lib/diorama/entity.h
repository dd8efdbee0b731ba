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
/* Destroys and frees its descendants, its components and itself. */
DIO_API void dio_entity_destroy(dio_entity *entity);
/* Its entity UID, which is counted apart from its object UID. */
DIO_API dio_uid dio_entity_uid(const dio_entity *entity);
/* The live entity with that entity UID, or NULL. */
DIO_API dio_entity *dio_entity_find(dio_app *app, dio_uid uid);
/* Gives it a name that is unique in its container; NULL takes the name away. */
DIO_API dio_status dio_entity_set_name(dio_entity *entity, const char *name);
/* The container's entity with that name, or NULL. */
DIO_API dio_entity *dio_entity_find_named(const dio_container *container, const char *name);

/* Makes a zeroed component of a type that the entity lacks. */
DIO_API void *dio_entity_add(dio_entity *entity, const dio_type *type);
/* Its component of that type, or NULL. */
DIO_API void *dio_entity_get(const dio_entity *entity, const dio_type *type);
/* Destroys and frees that component, if there is one. */
DIO_API void dio_entity_remove(dio_entity *entity, const dio_type *type);

/* Makes it the last child of an entity in the same container, or with NULL a root. */
DIO_API dio_status dio_entity_set_parent(dio_entity *entity, dio_entity *parent);
/* Its parent, or NULL. */
DIO_API dio_entity *dio_entity_parent(const dio_entity *entity);
/* Its children in the order added: the first after NULL, and NULL after the last. */
DIO_API dio_entity *dio_entity_next_child(const dio_entity *entity, const dio_entity *previous);
/* Its place in the scene: the sum of its own transform and its ancestors'. */
DIO_API dio_vec2 dio_entity_world_position(const dio_entity *entity);
/* Its own transform, which is relative to its parent; (0, 0) if it has none. */
DIO_API dio_vec2 dio_entity_position(const dio_entity *entity);
/* Sets that, adding the component if need be. */
DIO_API dio_status dio_entity_set_position(dio_entity *entity, dio_vec2 position);

DIO_END_DECLS

#endif
