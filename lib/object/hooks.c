#include "object/hooks.h"

#include "base/status.h"

static bool belongs(const dio_record *record, const dio_container *container)
{
    return dio_record_in_use(record) && dio_container_of(record) == container;
}

static dio_status call(dio_record *record, dio_status (*hook)(dio_app *, void *), const char *name)
{
    dio_app *app = dio_record_pool(record)->app;
    const uint64_t errors = app->error_count;
    const dio_status status = hook ? hook(app, dio_record_object(record)) : DIO_OK;
    if (status != DIO_OK && app->error_count == errors)
        dio_error_log(app, "the %s hook of type \"%s\" failed: %s", name,
                      dio_record_type(record)->name, dio_status_text(status));
    return status;
}

dio_status dio_hooks_initialize(dio_record *record, const dio_container *container)
{
    if (!belongs(record, container) || dio_record_has(record, DIO_FLAG_INITIALIZED))
        return DIO_OK;
    dio_record_set(record, DIO_FLAG_BUSY, true);
    const dio_status status = call(record, dio_record_type(record)->initialize, "initialize");
    dio_record_set(record, DIO_FLAG_BUSY, false);
    dio_record_set(record, DIO_FLAG_INITIALIZED, status == DIO_OK);
    /* It was removed before it counted as initialized, so the removal did not destroy it. */
    if (!belongs(record, container))
        dio_hooks_destroy(record);
    return status;
}

dio_status dio_hooks_configure(dio_record *record, const dio_container *container)
{
    if (!belongs(record, container) || !dio_record_has(record, DIO_FLAG_INITIALIZED))
        return DIO_OK;
    return call(record, dio_record_type(record)->configure, "configure");
}

void dio_hooks_destroy(dio_record *record)
{
    if (!dio_record_has(record, DIO_FLAG_INITIALIZED))
        return;
    dio_record_set(record, DIO_FLAG_INITIALIZED, false);
    const dio_pool *pool = dio_record_pool(record);
    if (!pool->type->destroy)
        return;
    dio_record_set(record, DIO_FLAG_BUSY, true);
    pool->type->destroy(pool->app, dio_record_object(record));
    dio_record_set(record, DIO_FLAG_BUSY, false);
}

dio_status dio_hooks_start(dio_record *const *records, size_t count, const dio_container *container)
{
    dio_status status = DIO_OK;
    for (size_t i = 0; i < count && status == DIO_OK; i++)
        status = dio_hooks_initialize(records[i], container);
    for (size_t i = 0; i < count && status == DIO_OK; i++)
        status = dio_hooks_configure(records[i], container);
    return status;
}
