/* Objects: a game's own structs, made at run time, with a type, IDs and optional hooks. */
#ifndef DIORAMA_OBJECT_H
#define DIORAMA_OBJECT_H

#include <diorama/fields.h>
#include <diorama/ids.h>

DIO_BEGIN_DECLS

typedef struct dio_container dio_container;
typedef struct dio_entity dio_entity;

/* A type of object, known by its address. It must outlive the app. Every hook is optional. */
typedef struct dio_type { /* NOLINT(clang-analyzer-optin.performance.Padding): order is fixed */
    dio_tid tid;          /* from DIO_TID_USER */
    const char *name;
    size_t size;
    const dio_field *fields; /* ends with {0} */
    dio_status (*initialize)(dio_app *app, void *self);
    dio_status (*configure)(dio_app *app, void *self); /* after the initialize hooks */
    void (*update)(dio_app *app, void *self, float dt);
    void (*after_update)(dio_app *app, void *self, float dt);
    void (*draw)(dio_app *app, void *self); /* while it is in a layer */
    void (*destroy)(dio_app *app, void *self);
    bool cosmetic; /* its objects, and entities that hold one, are left out of checks by path */
} dio_type;

/* Makes a zeroed object, which never moves. It is the caller's until a container takes it. */
DIO_API void *dio_object_new(dio_app *app, const dio_type *type);
/* Frees an object that has no owner. */
DIO_API void dio_object_free(dio_app *app, void *object);
/* Takes an object, entity or component from its owner, destroys it and frees it. */
DIO_API void dio_object_remove(void *object);

/* An object's UID, for dio_object_find() and dio_entity_find_object(); not dio_entity_find(). */
DIO_API dio_uid dio_object_uid(const void *object);
/* An object's SID: its number within its type. */
DIO_API dio_sid dio_object_sid(const void *object);
/* The TID of an object's type. */
DIO_API dio_tid dio_object_tid(const void *object);
/* The live object with that UID, or NULL. */
DIO_API void *dio_object_find(dio_app *app, dio_uid uid);
/* The live object with a UID if it has that type; for an entity, its component; or else NULL. */
DIO_API void *dio_object_find_as(dio_app *app, dio_uid uid, const dio_type *type);
/* The live object with that TID and SID, or NULL. */
DIO_API void *dio_object_find_sid(dio_app *app, dio_tid tid, dio_sid sid);

/* The name of a transient or an entity, or NULL. */
DIO_API const char *dio_object_name(const void *object);
/* The container that owns an object or its entity, or NULL. */
DIO_API dio_container *dio_object_container(const void *object);
/* The scene of an object's container, or else of its layer, or NULL. */
DIO_API dio_scene *dio_object_scene(const void *object);
/* A component's entity, or NULL. */
DIO_API dio_entity *dio_object_entity(const void *object);

/* Switches an object's updates on or off; an entity's setting covers its components. */
DIO_API void dio_object_set_updatable(void *object, bool updatable);
/* Whether an object's own updates are switched on, whatever its entity's or layer's are. */
DIO_API bool dio_object_updatable(const void *object);
/* Shows or hides an object; a hidden entity hides its components and its descendants. */
DIO_API void dio_object_set_visible(void *object, bool visible);
/* Whether an object itself is set visible, whatever its entity, ancestors or layer are. */
DIO_API bool dio_object_visible(const void *object);
/* The seconds for which an object has been updated. */
DIO_API float dio_object_elapsed(const void *object);

DIO_END_DECLS

#endif
