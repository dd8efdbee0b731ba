/* Reading all objects: for the state hash, traces, scripts and the inspector. */
#ifndef DIO_OBJECT_TRAVERSAL_H
#define DIO_OBJECT_TRAVERSAL_H

#include "object/state_hash.h"

#include <diorama/object.h>
#include <diorama/state.h>

/* Whether a scene's objects can be named in scripts yet. */
typedef bool dio_scene_test_fn(const dio_scene *scene);

typedef void dio_object_fn(void *user, const void *object);

/* Visits every live object that has fields, in the order of the state hash. */
void dio_objects_each(const dio_app *app, dio_object_fn *visit, void *user);
/* Visits what has a name, in the order named; an entity as its components, oldest first. */
void dio_objects_each_named(const dio_app *app, dio_scene_test_fn *in_play, dio_object_fn *visit,
                            void *user);
/* The types in use, by rising TID: the first after NULL, and NULL after the last. */
const dio_type *dio_objects_next_type(const dio_app *app, const dio_type *previous);
int64_t dio_objects_count(const dio_app *app, const dio_type *type);
/* An entity's components, oldest first: the first after NULL, and NULL after the last. */
const void *dio_entity_next_component(const dio_entity *entity, const void *previous);
const dio_type *dio_object_type(const void *object);
/* An entity's oldest component of one of the game's own types, or NULL. */
const void *dio_entity_first_own(const dio_entity *entity);
dio_subject dio_object_subject(const void *object);

void dio_objects_visit_named(dio_app *app, dio_scene_test_fn *in_play, dio_subject_fn *visit,
                             void *user);

#endif
