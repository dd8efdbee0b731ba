#include "storage/storage.h"

#include "base/app.h"
#include "base/memory.h"
#include "base/status.h"

#include <string.h>

typedef struct value {
    char name[DIO_STORAGE_NAME_MAX + 1];
    uint8_t *bytes;
    size_t size;
} value;

typedef struct dio_storage {
    value *values; /* sorted by name */
    size_t count, capacity;
    size_t total; /* of their sizes */
} dio_storage;

/* The value of that name or, if there is none, NULL; and where it is or belongs. */
static value *find(const dio_storage *storage, const char *name, size_t *index)
{
    size_t low = 0, high = storage->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(storage->values[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < storage->count && strcmp(storage->values[low].name, name) == 0
               ? &storage->values[low]
               : NULL;
}

static dio_status check_name(dio_app *app, const char *caller, const char *name)
{
    if (!app || !name || !name[0])
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "the name is NULL or empty");
    return DIO_OK;
}

static dio_status check_change(dio_app *app, const char *caller, const char *name)
{
    if (app && app->drawing)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE, "not allowed while drawing");
    return check_name(app, caller, name);
}

static dio_status check_limits(dio_app *app, const char *name, const value *old, size_t size)
{
    const dio_storage *storage = app->storage;
    if (strlen(name) > DIO_STORAGE_NAME_MAX)
        return DIO_ERROR(app, DIO_ERR_LIMIT,
                         "cannot save \"%.64s...\": a name has at most %d bytes", name,
                         DIO_STORAGE_NAME_MAX);
    if (size > DIO_STORAGE_VALUE_MAX)
        return DIO_ERROR(app, DIO_ERR_LIMIT,
                         "cannot save \"%s\": it has %zu bytes; the limit is %d MiB", name, size,
                         DIO_STORAGE_VALUE_MAX >> 20);
    if (storage->total - (old ? old->size : 0) + size > DIO_STORAGE_TOTAL_MAX)
        return DIO_ERROR(app, DIO_ERR_LIMIT,
                         "cannot save \"%s\": all values together have at most %d MiB", name,
                         DIO_STORAGE_TOTAL_MAX >> 20);
    if (!old && storage->count == DIO_STORAGE_COUNT_MAX)
        return DIO_ERROR(app, DIO_ERR_LIMIT, "cannot save \"%s\": there can be at most %d values",
                         name, DIO_STORAGE_COUNT_MAX);
    return DIO_OK;
}

/* The name and the bytes may lie in the value that they replace, so *result is the one to use. */
static dio_status set(dio_app *app, const dio_stored *wanted, dio_stored *result)
{
    dio_storage *storage = app->storage;
    size_t index = 0;
    const value *old = find(storage, wanted->name, &index);
    const dio_status status = check_limits(app, wanted->name, old, wanted->size);
    if (status != DIO_OK)
        return status;
    if (!old && !DIO_RESERVE(app, storage->values, storage->capacity, storage->count + 1))
        return DIO_ERR_MEMORY;
    value made = {.bytes = dio_memory_new(app, wanted->size + 1, 1), .size = wanted->size};
    if (!made.bytes)
        return DIO_ERR_MEMORY;
    memcpy(made.name, wanted->name, strlen(wanted->name) + 1);
    if (made.size > 0)
        memcpy(made.bytes, wanted->bytes, made.size);
    value *place = &storage->values[index];
    if (old) {
        storage->total -= place->size;
        dio_memory_free(app, place->bytes);
    } else {
        memmove(place + 1, place, (storage->count++ - index) * sizeof *place);
    }
    *place = made;
    storage->total += made.size;
    *result = (dio_stored){place->name, place->bytes, place->size};
    return DIO_OK;
}

static void report(dio_app *app, const dio_stored *changed)
{
    dio_app_report(app, &(dio_report){.kind = DIO_REPORT_STORAGE, .stored = changed});
}

dio_status dio_storage_start(dio_app *app)
{
    app->storage = dio_memory_new(app, 1, sizeof *app->storage);
    dio_status status = app->storage ? DIO_OK : DIO_ERR_MEMORY;
    dio_stored copy;
    for (size_t i = 0; status == DIO_OK && i < app->host.stored_count; i++)
        status = set(app, &app->host.stored[i], &copy);
    return status;
}

void dio_storage_stop(dio_app *app)
{
    dio_storage *storage = app->storage;
    if (!storage)
        return;
    for (size_t i = 0; i < storage->count; i++)
        dio_memory_free(app, storage->values[i].bytes);
    dio_memory_free(app, storage->values);
    dio_memory_free(app, storage);
    app->storage = NULL;
}

dio_status dio_storage_get(dio_app *app, const char *caller, const char *name,
                           const uint8_t **bytes, size_t *size)
{
    const dio_status status = check_name(app, caller, name);
    size_t index = 0;
    const value *found = status == DIO_OK ? find(app->storage, name, &index) : NULL;
    *bytes = found ? found->bytes : NULL;
    *size = found ? found->size : 0;
    return status;
}

dio_status dio_storage_put(dio_app *app, const char *caller, const char *name, const void *bytes,
                           size_t size)
{
    dio_status status = check_change(app, caller, name);
    if (status != DIO_OK)
        return status;
    if (!bytes && size > 0)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "the bytes are NULL");
    dio_stored written;
    status = set(app, &(dio_stored){name, bytes, size}, &written);
    if (status == DIO_OK)
        report(app, &written);
    return status;
}

const void *dio_storage_read(dio_app *app, const char *name, size_t *size)
{
    const uint8_t *bytes = NULL;
    size_t unwanted = 0;
    dio_storage_get(app, __func__, name, &bytes, size ? size : &unwanted);
    return bytes;
}

dio_status dio_storage_write(dio_app *app, const char *name, const void *bytes, size_t size)
{
    return dio_storage_put(app, __func__, name, bytes, size);
}

dio_status dio_storage_remove(dio_app *app, const char *name)
{
    const dio_status status = check_change(app, __func__, name);
    size_t index = 0;
    value *found = status == DIO_OK ? find(app->storage, name, &index) : NULL;
    if (!found)
        return status;
    dio_storage *storage = app->storage;
    report(app, &(dio_stored){.name = found->name});
    storage->total -= found->size;
    dio_memory_free(app, found->bytes);
    memmove(found, found + 1, (--storage->count - index) * sizeof *found);
    return DIO_OK;
}
