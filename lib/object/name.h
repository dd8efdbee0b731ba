/* How a container finds its singletons, transients and named entities. */
#ifndef DIO_OBJECT_NAME_H
#define DIO_OBJECT_NAME_H

#include "object/membership.h"

/* A singleton's text is empty. An entity's key is the entity type. */
typedef struct dio_name {
    dio_container *container;
    uint64_t hash;
    struct dio_name *older, *newer;  /* among all of the app's */
    struct dio_name *before, *after; /* in the ring of its key's transients */
    /* A lookup reads only these three, so they lie together. */
    const dio_type *key;
    void *object;
    char text[];
} dio_name;

dio_name *dio_name_find(const dio_container *container, const dio_type *key, const char *text);
/* The oldest of a key's transients. */
dio_name *dio_name_first(const dio_container *container, const dio_type *key);
/* Makes a name that is not in use yet, with room for it in the container. */
dio_name *dio_name_new(dio_container *container, const dio_type *key, const char *text);
/* Gives it to an object that has a membership and no name. */
void dio_name_attach(dio_name *name, dio_record *record);
/* Takes it from its object and frees it. NULL is ignored. */
void dio_name_remove(dio_name *name);
/* Lets an unnamed object have another's name in its place. */
void dio_name_transfer(dio_name *name, dio_record *replacement);

#endif
