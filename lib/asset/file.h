/* Finding and reading an asset's file. */
#ifndef DIO_ASSET_FILE_H
#define DIO_ASSET_FILE_H

#include "asset/name.h"

typedef struct dio_file {
    int descriptor;
    const char *embedded; /* its bytes, if it is built into the program; it has no descriptor */
    size_t size;
    const char *label;   /* what messages call it */
    char path[PATH_MAX]; /* the same for every name of one file */
} dio_file;

/* Opens a regular file, looking among the embedded files and in the asset folders for a relative
 * name. The label is the name, after the place that refers to it if another file does. */
dio_status dio_file_open(dio_app *app, const char *name, const char *label, dio_file *file);
/* Reads the first `size` bytes. */
dio_status dio_file_read(dio_app *app, const dio_file *file, uint8_t *bytes, size_t size);
void dio_file_close(const dio_file *file);

#endif
