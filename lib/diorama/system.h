/* Systems: one function run over all of a container's components of one type, in a tight loop. */
#ifndef DIORAMA_SYSTEM_H
#define DIORAMA_SYSTEM_H

#include <diorama/object.h>

DIO_BEGIN_DECLS

/* Components that lie side by side. Walk them with DIO_EACH, which skips any that are removed. */
typedef struct dio_batch {
    void *first;
    int32_t next, count; /* with 32 bits, gcc's loop needs no counter besides the pointer */
    size_t size;         /* of a component */
    size_t walked_size;  /* of the type that DIO_EACH was given, for the library to check */
    void *user;
} dio_batch;

/* Loops over a batch: DIO_EACH(struct mover, mover, batch) mover->x += mover->speed * dt; */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot have them */
#define DIO_EACH(type, name, batch) \
    for (type *name = ((batch)->walked_size = sizeof(type), \
                      (batch)->count *= (batch)->size == sizeof(type), (type *)NULL); \
         (batch)->next < (batch)->count && \
         ((name) = (type *)(batch)->first + (batch)->next++, true);)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A system: called once a batch, and so any number of times a frame. */
typedef void dio_system_fn(dio_app *app, dio_batch *batch, float dt);

/* Has a system run in each of the container's updates, after those added before it. */
DIO_API dio_status dio_system_add(dio_container *container, const dio_type *type,
                                  dio_system_fn *function, void *user);
/* Runs a system once, now, say from onphystick or ondraw. */
DIO_API void dio_system_run(dio_container *container, const dio_type *type, dio_system_fn *function,
                            void *user, float dt);

DIO_END_DECLS

#endif
