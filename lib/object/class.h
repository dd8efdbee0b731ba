/* A class is what one app knows of a type: that its TID is its own, and its SIDs and pools. */
#ifndef DIO_OBJECT_CLASS_H
#define DIO_OBJECT_CLASS_H

#include "object/pool.h"
#include "object/state.h"

typedef struct dio_class {
    const dio_type *type;
    dio_id_table sids;
    dio_pool plain; /* heads the chain of its pools, oldest first */
    dio_pool *last_pool;
    struct dio_class *next; /* by rising TID */
    bool updates;           /* its objects can have update work */
    bool listed;            /* they can be in an update or a draw list */
    bool hooked;            /* they have an initialize, configure or destroy hook */
    bool animation;         /* see dio_class_register_animation() */
} dio_class;

/* Finds a type's class, checking the type and making the class when it is first seen. */
dio_status dio_class_get(dio_app *app, const char *caller, const dio_type *type, dio_class **class);
/* Lets one of the library's own types, whose TID is below DIO_TID_USER, be used from now on. */
dio_status dio_class_register_builtin(dio_app *app, const dio_type *type);
/* Registers the built-in type of an entity's animation. Its update hook runs only while it has
 * DIO_FLAG_ANIMATING, and between the two update hooks of its entity's last component. */
dio_status dio_class_register_animation(dio_app *app, const dio_type *type);
void dio_classes_release(dio_app *app);

#endif
