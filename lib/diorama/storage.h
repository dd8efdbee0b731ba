/* Saved data: named values that outlast a play, and that a recording of it carries. */
#ifndef DIORAMA_STORAGE_H
#define DIORAMA_STORAGE_H

#include <diorama/fields.h>

DIO_BEGIN_DECLS

#define DIO_STORAGE_NAME_MAX 64        /* bytes in a value's name */
#define DIO_STORAGE_VALUE_MAX 16777216 /* bytes in one value */
#define DIO_STORAGE_TOTAL_MAX 67108864 /* bytes in all values */
#define DIO_STORAGE_COUNT_MAX 4096     /* values */

/* A value's bytes and a NUL, until it is next written or removed; NULL if there is none. */
DIO_API const void *dio_storage_read(dio_app *app, const char *name, size_t *size);
/* Copies bytes into a value. In live play, they are on the disk when this returns. */
DIO_API dio_status dio_storage_write(dio_app *app, const char *name, const void *bytes,
                                     size_t size);
/* Removes a value, if there is one. */
DIO_API dio_status dio_storage_remove(dio_app *app, const char *name);
/* Writes the listed fields of the struct at data as one value, each under its name. */
DIO_API dio_status dio_storage_save(dio_app *app, const char *name, const dio_field *fields,
                                    const void *data);
/* Sets each listed field that a saved struct has; DIO_ERR_FILE, not logged, if there is none. */
DIO_API dio_status dio_storage_load(dio_app *app, const char *name, const dio_field *fields,
                                    void *data);

DIO_END_DECLS

#endif
