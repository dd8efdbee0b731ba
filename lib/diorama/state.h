/* For frontends: reading a game's state between frames, without changing it. */
#ifndef DIORAMA_STATE_H
#define DIORAMA_STATE_H

#include <diorama/object.h>

DIO_BEGIN_DECLS

typedef enum dio_subject_kind {
    DIO_SUBJECT_SCENE = 1,
    DIO_SUBJECT_COMPONENT = 2, /* of a named entity */
    DIO_SUBJECT_TRANSIENT = 3,
    DIO_SUBJECT_SINGLETON = 4, /* named after its key */
    DIO_SUBJECT_OTHER = 5      /* an object without a name */
} dio_subject_kind;

/* A struct that has a place in the game's state. Pointers last until the next frame. */
typedef struct dio_subject {
    dio_subject_kind kind;
    const char *name;        /* of the scene, entity or transient; NULL for DIO_SUBJECT_OTHER */
    const char *type_name;   /* of the object's type; for a scene, its name again */
    dio_uid uid;             /* the scene UID, or the object UID (a component's entity's) */
    const dio_field *fields; /* ends with {0}; never NULL */
    const void *data;
    /* Only dio_app_visit_all() sets the rest. */
    const dio_type *type;       /* NULL for a scene */
    const dio_type *owner_type; /* without a name, it or its entity is called TYPE:SID, */
    dio_sid owner_sid;          /* by this type and this SID */
    bool incoming;              /* its scene is not on the stack yet */
    bool cosmetic;              /* checks leave it out */
} dio_subject;

typedef void dio_subject_fn(void *user, const dio_subject *subject);
/* Answers whether a visit should cover a type, which has `count` live objects. */
typedef bool dio_type_test_fn(void *user, const dio_type *type, int64_t count);
/* Receives some objects of one type, and the SID of each. The arrays last until it returns. */
typedef void dio_objects_fn(void *user, const void *const *objects, const dio_sid *sids,
                            size_t count);

typedef struct dio_census {
    int64_t scenes, objects, entities, textures, sounds;
    int64_t objects_made; /* since the app began */
} dio_census;

/* The state hash: the random generator, the scene stack, and every scene's and object's fields. */
DIO_API uint64_t dio_app_state_hash(dio_app *app);
/* Visits the scenes in play bottom up, then what has a name, in the order that it was named. */
DIO_API void dio_app_visit_named(dio_app *app, dio_subject_fn *visit, void *user);
/* Visits every live object that has fields, in the order of the state hash. */
DIO_API void dio_app_visit_objects(dio_app *app, dio_subject_fn *visit, void *user);
/* Visits every scene and object: scenes, what has a name, what is cosmetic, and then the rest of
 * each type that `wanted` accepts, or with NULL of all. An entity's components come together. */
DIO_API void dio_app_visit_all(dio_app *app, dio_type_test_fn *wanted, dio_subject_fn *visit,
                               void *user);
/* Visits every live object of a type, many to a call, in the order of the state hash. */
DIO_API void dio_app_visit_type(dio_app *app, const dio_type *type, dio_objects_fn *visit,
                                void *user);
/* Counts an app's live scenes, objects, entities, textures and sounds. */
DIO_API dio_census dio_app_census(const dio_app *app);

DIO_END_DECLS

#endif
