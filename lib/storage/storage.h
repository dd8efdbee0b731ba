/* The app's named values. They are only memory: a frontend fills them, and hears of each change. */
#ifndef DIO_STORAGE_STORAGE_H
#define DIO_STORAGE_STORAGE_H

#include <diorama/storage.h>

/* Copies the host's values. After a failure too, dio_storage_stop() frees what there is. */
dio_status dio_storage_start(dio_app *app);
void dio_storage_stop(dio_app *app);

/* `caller` is the public function, for misuse. Without a value, *bytes is NULL. */
dio_status dio_storage_get(dio_app *app, const char *caller, const char *name,
                           const uint8_t **bytes, size_t *size);
dio_status dio_storage_put(dio_app *app, const char *caller, const char *name, const void *bytes,
                           size_t size);

#endif
