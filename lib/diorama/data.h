/* Data files of any kind, found as images and sounds are. */
#ifndef DIORAMA_DATA_H
#define DIORAMA_DATA_H

#include <diorama/core.h>

DIO_BEGIN_DECLS

/* A loaded data file. All zero is none: unloading it does nothing. */
typedef struct dio_data {
    uint64_t id;
    const char *bytes; /* aligned as by malloc(), and followed by a NUL that size leaves out */
    size_t size;
} dio_data;

/* Reads any file whole, or adds a reference if it is loaded already. Traces hold its hash. */
DIO_API dio_status dio_data_load(dio_app *app, const char *name, dio_data *data);
/* Drops a reference to a data file, and frees its bytes after the last. */
DIO_API void dio_data_unload(dio_app *app, dio_data data);

DIO_END_DECLS

#endif
