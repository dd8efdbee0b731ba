/* For the source that `diorama embed` writes: the files that are built into a program. */
#ifndef DIORAMA_EMBEDDED_H
#define DIORAMA_EMBEDDED_H

#include <diorama/core.h>

DIO_BEGIN_DECLS

/* One file that is built into a program. */
typedef struct dio_embedded_file {
    const char *name; /* within the embedded folder, such as "maps/cave.tmx" */
    const char *bytes;
    size_t size;
} dio_embedded_file;

/* A folder that is built into a program. */
typedef struct dio_embedded_folder {
    const char *name;               /* without the folders above it */
    const dio_embedded_file *files; /* in the order of strcmp() on their names */
    size_t count;
} dio_embedded_folder;

/* Every loader looks here first. A program's own definition replaces the library's empty one. */
extern const dio_embedded_folder dio_embedded DIO_API;

DIO_END_DECLS

#endif
