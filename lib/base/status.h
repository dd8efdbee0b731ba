/* Failing with a message. Formats in lib/ hold no %f or %g, which follow the locale. */
#ifndef DIO_BASE_STATUS_H
#define DIO_BASE_STATUS_H

#include <diorama/core.h>

/* Logs an error that is not the game's fault, and keeps it for dio_app_error(). */
void dio_error_log(dio_app *app, const char *format, ...) DIO_PRINTF(2, 3);
/* Logs misuse, after the name of the public function. A NULL app is ignored. */
void dio_misuse_log(dio_app *app, const char *caller, const char *format, ...) DIO_PRINTF(3, 4);

/* Each logs, and has the value of its status: return DIO_MISUSE(app, DIO_ERR_STATE, "...") */
#define DIO_ERROR(app, status, ...) (dio_error_log(app, __VA_ARGS__), (status))
#define DIO_MISUSE(app, status, ...) DIO_MISUSE_IN(app, __func__, status, __VA_ARGS__)
#define DIO_MISUSE_IN(app, caller, status, ...) (dio_misuse_log(app, caller, __VA_ARGS__), (status))

#endif
