/* Reading all objects: for the state hash, traces, scripts and the inspector. */
#ifndef DIO_OBJECT_TRAVERSAL_H
#define DIO_OBJECT_TRAVERSAL_H

#include "base/hash.h"

#include <diorama/state.h>

/* Whether a scene's objects can be named in scripts yet. */
typedef bool dio_scene_test_fn(const dio_scene *scene);

void dio_objects_hash(dio_app *app, dio_hasher *hasher);
void dio_objects_visit_named(dio_app *app, dio_scene_test_fn *in_play, dio_subject_fn *visit,
                             void *user);

#endif
