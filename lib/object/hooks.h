/* Calling initialize, configure and destroy, so that destroy runs once for each initialize. */
#ifndef DIO_OBJECT_HOOKS_H
#define DIO_OBJECT_HOOKS_H

#include "object/membership.h"

/* Each needs the store locked, and skips an object that a hook has removed. */

/* Initializes an object of that container, unless it is initialized. */
dio_status dio_hooks_initialize(dio_record *record, const dio_container *container);
dio_status dio_hooks_configure(dio_record *record, const dio_container *container);
/* Destroys an object if it is initialized. */
void dio_hooks_destroy(dio_record *record);
/* Initializes some objects, then configures them. */
dio_status dio_hooks_start(dio_record *const *records, size_t count,
                           const dio_container *container);

#endif
