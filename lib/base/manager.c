#include "base/manager.h"

#include "base/status.h"

static bool is_running(const dio_app *app, const dio_manager_kind *kind)
{
    for (size_t i = 0; i < app->manager_count; i++)
        if (app->managers[i] == kind)
            return true;
    return false;
}

dio_status dio_manager_initialize(dio_app *app, const char *caller, const dio_manager_kind *kind)
{
    if (!app)
        return DIO_ERR_ARGUMENT;
    if (is_running(app, kind))
        return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE, "the %s manager is already initialized",
                             kind->name);
    if (app->drawing)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE, "not allowed while drawing");
    const dio_status status = kind->start(app);
    if (status == DIO_OK)
        app->managers[app->manager_count++] = kind;
    return status;
}

dio_status dio_manager_shutdown(dio_app *app, const char *caller, const dio_manager_kind *kind)
{
    if (!app)
        return DIO_ERR_ARGUMENT;
    if (!is_running(app, kind))
        return dio_manager_missing(app, caller, kind->name);
    if (app->stepping)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE,
                             "not allowed during a frame; do it in the app's ondestroy");
    const dio_manager_kind *newest = app->managers[app->manager_count - 1];
    if (newest != kind)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE,
                             "the %s manager was initialized later; call dio_%s_shutdown first",
                             newest->name, newest->name);
    app->manager_count--;
    kind->stop(app);
    return DIO_OK;
}

void dio_manager_shutdown_all(dio_app *app)
{
    while (app->manager_count > 0)
        app->managers[--app->manager_count]->stop(app);
}

dio_status dio_manager_missing(dio_app *app, const char *caller, const char *name)
{
    return DIO_MISUSE_IN(app, caller, DIO_ERR_STATE,
                         "the %s manager is not initialized; call dio_%s_initialize first", name,
                         name);
}
