#include "base/status.h"

#include "base/app.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *dio_version(void)
{
    return DIO_VERSION;
}

const char *dio_status_text(dio_status status)
{
    switch (status) {
    case DIO_OK:
        return "success";
    case DIO_ERR_ARGUMENT:
        return "invalid argument";
    case DIO_ERR_STATE:
        return "wrong moment or order";
    case DIO_ERR_EXISTS:
        return "already taken";
    case DIO_ERR_MEMORY:
        return "out of memory";
    case DIO_ERR_FILE:
        return "unreadable file";
    case DIO_ERR_FORMAT:
        return "damaged or unsupported content";
    case DIO_ERR_LIMIT:
        return "beyond a limit";
    case DIO_ERR_GAME:
        return "the game failed";
    }
    return "unknown status";
}

/* Ends an overlong message with dots, between two UTF-8 characters. */
static void mark_cut(char message[static DIO_MESSAGE_SIZE])
{
    size_t end = DIO_MESSAGE_SIZE - sizeof "...";
    while (end > 0 && ((uint8_t)message[end] & 0xc0) == 0x80)
        end--;
    memcpy(message + end, "...", sizeof "...");
}

DIO_PRINTF(4, 0)
static void emit(dio_app *app, dio_log_level level, const char *caller, const char *format,
                 va_list arguments)
{
    if (!app || !format)
        return;
    /* Formatted apart from app->error, which may be one of the arguments. */
    char message[DIO_MESSAGE_SIZE] = "";
    const size_t start = caller ? (size_t)snprintf(message, sizeof message, "%.80s: ", caller) : 0;
    const int length = vsnprintf(message + start, sizeof message - start, format, arguments);
    if (length > 0 && (size_t)length >= sizeof message - start)
        mark_cut(message);
    if (level >= DIO_LOG_ERROR) {
        memcpy(app->error, message, sizeof message);
        app->error_count++;
    }
    if (app->desc.log)
        app->desc.log(app->desc.user, level, message);
    if (app->host.log)
        app->host.log(app->host.user, level, message);
}

void dio_log(dio_app *app, dio_log_level level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit(app, level, NULL, format, arguments);
    va_end(arguments);
}

dio_status dio_fail(dio_app *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit(app, DIO_LOG_ERROR, NULL, format, arguments);
    va_end(arguments);
    return DIO_ERR_GAME;
}

void dio_error_log(dio_app *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit(app, DIO_LOG_ERROR, NULL, format, arguments);
    va_end(arguments);
}

void dio_misuse_log(dio_app *app, const char *caller, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit(app, DIO_LOG_MISUSE, caller, format, arguments);
    va_end(arguments);
}

const char *dio_app_error(const dio_app *app)
{
    return app ? app->error : "there is no app";
}
