/* Finding what a path such as player.x, level[2].tiles[37] or foe:12.hp names. */
#ifndef DIO_REPLAY_SCRIPT_PATH_H
#define DIO_REPLAY_SCRIPT_PATH_H

#include "replay/text/value.h"

#include <diorama/state.h>

typedef enum dio_path_result {
    DIO_PATH_NO_OWNER,  /* nothing has the name */
    DIO_PATH_NO_FIELD,  /* a scene or an object has the name, but lacks the rest */
    DIO_PATH_NO_PART,   /* the same, but the owner might yet gain the rest */
    DIO_PATH_WHOLE,     /* it names a scene, an object or a component */
    DIO_PATH_VECTOR,    /* it names a vector without .x or .y */
    DIO_PATH_AMBIGUOUS, /* it names several fields */
    DIO_PATH_FOUND
} dio_path_result;

typedef struct dio_path_target {
    const dio_field *field; /* for an element, the array */
    dio_scalar scalar;
    bool hashed; /* the path names a whole array */
} dio_path_target;

/* The target is stored with DIO_PATH_FOUND. */
dio_path_result dio_path_lookup(dio_app *app, const char *path, dio_path_target *target);
/* The same, given all the subjects whose owner the path could name. */
dio_path_result dio_path_lookup_among(const dio_subject *subjects, size_t count, const char *path,
                                      dio_path_target *target);
/* Says why a path gave any other result, and what may have been meant. */
void dio_path_explain(dio_app *app, const char *path, dio_buffer *text);

#endif
