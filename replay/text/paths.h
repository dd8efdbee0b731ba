/* How paths are spelt, and a list of all those of a frame. diorama-trace(5) has the rules. */
#ifndef DIO_REPLAY_TEXT_PATHS_H
#define DIO_REPLAY_TEXT_PATHS_H

#include "replay/text/value.h"

/* What comes before the name of an incoming scene, or of something in one. */
#define DIO_PATH_INCOMING "incoming:"

/* A longer array is listed as one hash. */
enum { DIO_MOST_ELEMENTS = 65536 };

/* The path without that prefix, if it has it. */
const char *dio_path_without_incoming(const char *path);
/* Adds "level", "level[2]" or "foe:12". `place` counts the owners of one name, from 1. */
void dio_path_add_owner(dio_buffer *path, const dio_subject *subject, int64_t place);
/* Whether the subject's type comes between its owner and its fields, as in "foe:12.transform.x". */
bool dio_path_has_type(const dio_subject *subject);
/* Adds ".hp", ".tiles[37]" or ".speed.y". A field with a `count` is spelt as one of its elements.
 */
void dio_path_add_field(dio_buffer *path, const dio_field *field, size_t index, size_t part);

typedef struct dio_path_value {
    const char *path;
    size_t owner_length;   /* of its start, such as "foe:12" */
    size_t subject_length; /* of all before the field's dot, such as "foe:12.transform" */
    const dio_subject *subject;
    const dio_field *field; /* for an element, the array */
    dio_scalar scalar;
} dio_path_value;

typedef void dio_path_fn(void *user, const dio_path_value *value);

/*
 * Visits every value in the order of dio_app_visit_all(), cosmetic ones too. Of a type with more
 * than `most` live objects, it leaves out those that have no name.
 */
void dio_paths_list(dio_app *app, int64_t most, dio_path_fn *visit, void *user);

#endif
