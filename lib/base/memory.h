/* Memory from the app's allocator. A failure is logged here: callers return DIO_ERR_MEMORY. */
#ifndef DIO_BASE_MEMORY_H
#define DIO_BASE_MEMORY_H

#include <diorama/core.h>

/* The allocator of an app whose descriptor names none. */
void *dio_memory_standard(void *user, void *block, size_t size);

/* Zeroed room for count items. */
void *dio_memory_new(dio_app *app, size_t count, size_t size);
/* As realloc(), for count items: new room is not zeroed, and on failure the block stays. */
void *dio_memory_resize(dio_app *app, void *block, size_t count, size_t size);
void dio_memory_free(dio_app *app, void *block);
char *dio_memory_copy_string(dio_app *app, const char *text);

/* Grows an array, by doubling, to hold needed items. items is the address of its pointer. */
bool dio_memory_grow(dio_app *app, void *items, size_t *capacity, size_t needed, size_t size);

/* True once the array `items`, with the size_t `capacity`, has room for `needed` items. */
#define DIO_RESERVE(app, items, capacity, needed) \
    ((needed) <= (capacity) || dio_memory_grow(app, &(items), &(capacity), needed, sizeof *(items)))

#define DIO_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
