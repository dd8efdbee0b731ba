/* The rules that the four managers share: one of each, shut down in reverse order. */
#ifndef DIO_BASE_MANAGER_H
#define DIO_BASE_MANAGER_H

#include "base/app.h"

struct dio_manager_kind {
    const char *name;                  /* as in dio_NAME_initialize */
    dio_status (*start)(dio_app *app); /* sets the manager's pointer in the app, or fails whole */
    void (*stop)(dio_app *app);        /* frees the manager and clears that pointer */
};

/* The bodies of dio_NAME_initialize() and dio_NAME_shutdown(), which pass __func__. */
dio_status dio_manager_initialize(dio_app *app, const char *caller, const dio_manager_kind *kind);
dio_status dio_manager_shutdown(dio_app *app, const char *caller, const dio_manager_kind *kind);
/* Stops whichever are running, newest first. */
void dio_manager_shutdown_all(dio_app *app);
/* Logs the use of a manager that is not initialized, and returns DIO_ERR_STATE. */
dio_status dio_manager_missing(dio_app *app, const char *caller, const char *name);

#endif
