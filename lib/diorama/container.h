/* Containers: they own objects and entities, call their hooks, and find them by key and name. */
#ifndef DIORAMA_CONTAINER_H
#define DIORAMA_CONTAINER_H

#include <diorama/object.h>

DIO_BEGIN_DECLS

/* The app's container, which outlives scenes. */
DIO_API dio_container *dio_app_container(dio_app *app);
/* Makes a container that the game drives itself. */
DIO_API dio_container *dio_container_new(dio_app *app);
/* Calls every object's initialize, then every object's configure. */
DIO_API dio_status dio_container_initialize(dio_container *container);
/* Calls the update hooks in the order added, then the systems. */
DIO_API void dio_container_update(dio_container *container, float dt);
/* Destroys and frees the objects, newest first, and leaves the container ready for reuse. */
DIO_API void dio_container_destroy(dio_container *container);
/* Destroys a container's objects, and frees it. */
DIO_API void dio_container_free(dio_container *container);

/* Gives a container an object that needs neither key nor name. */
DIO_API dio_status dio_container_push(dio_container *container, void *object);
/* Gives a container the one object under a key, replacing any other; NULL only removes that. */
DIO_API dio_status dio_container_push_singleton(dio_container *container, const dio_type *key,
                                                void *object);
/* The singleton under a key, or NULL. */
DIO_API void *dio_container_resolve_singleton(const dio_container *container, const dio_type *key);
/* Gives a container one of many objects under a key, with a name of its own, which is copied. */
DIO_API dio_status dio_container_push_transient(dio_container *container, const dio_type *key,
                                                const char *name, void *object);
/* The transient with that key and name, or NULL. */
DIO_API void *dio_container_resolve_transient(const dio_container *container, const dio_type *key,
                                              const char *name);
/* A key's transients in the order added: the first after NULL, and NULL after the last. */
DIO_API void *dio_container_next_transient(const dio_container *container, const dio_type *key,
                                           const void *previous);
/* Removes and destroys a transient, and gives it to the caller to free; NULL if there is none. */
DIO_API void *dio_container_pop_transient(dio_container *container, const dio_type *key,
                                          const char *name);

DIO_END_DECLS

#endif
