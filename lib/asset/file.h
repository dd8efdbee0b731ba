/* Finding and reading an asset's file. */
#ifndef DIO_ASSET_FILE_H
#define DIO_ASSET_FILE_H

#include <diorama/core.h>

#include <limits.h>

#ifndef PATH_MAX
#define PATH_MAX 4096
#endif

typedef struct dio_file {
    int descriptor;
    size_t size;
    const char *name;    /* as the game gave it, for messages */
    char path[PATH_MAX]; /* the same for every name of one file */
} dio_file;

/* Opens a regular file that is not empty, looking in the asset folders for a relative name. */
dio_status dio_file_open(dio_app *app, const char *name, dio_file *file);
/* Reads the first `size` bytes. */
dio_status dio_file_read(dio_app *app, const dio_file *file, uint8_t *bytes, size_t size);
void dio_file_close(const dio_file *file);

#endif
