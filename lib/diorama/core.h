/* What every other header needs: the version, status codes and the log. */
#ifndef DIORAMA_CORE_H
#define DIORAMA_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DIO_VERSION "0.2.0"

/* clang-format off */
#ifdef __cplusplus
#define DIO_BEGIN_DECLS extern "C" {
#define DIO_END_DECLS }
#else
#define DIO_BEGIN_DECLS
#define DIO_END_DECLS
#endif
/* clang-format on */

#ifdef __GNUC__
#define DIO_API __attribute__((__visibility__("default")))
#define DIO_PRINTF(string, first) __attribute__((__format__(__printf__, string, first)))
#else
#define DIO_API
#define DIO_PRINTF(string, first)
#endif

DIO_BEGIN_DECLS

typedef struct dio_app dio_app;
typedef struct dio_scene dio_scene;

typedef enum dio_status {
    DIO_OK = 0,
    DIO_ERR_ARGUMENT = -1, /* misuse: a NULL, stale, unknown or invalid argument */
    DIO_ERR_STATE = -2,    /* misuse: the wrong moment or order */
    DIO_ERR_EXISTS = -3,   /* misuse: a name, TID or place that is taken */
    DIO_ERR_MEMORY = -4,   /* out of memory */
    DIO_ERR_FILE = -5,     /* a file that cannot be found or read */
    DIO_ERR_FORMAT = -6,   /* content that is damaged or of another kind */
    DIO_ERR_LIMIT = -7,    /* content beyond a documented limit */
    DIO_ERR_GAME = -8      /* the game's own failure, from dio_fail() */
} dio_status;

typedef enum dio_log_level {
    DIO_LOG_INFO = 1,
    DIO_LOG_WARNING = 2,
    DIO_LOG_ERROR = 3, /* a call failed, and the caller may recover */
    DIO_LOG_MISUSE = 4 /* a fault in the game; it fails a headless run */
} dio_log_level;

/* Receives one message, without a final newline. */
typedef void dio_log_fn(void *user, dio_log_level level, const char *message);

/* The version of the library in use, as DIO_VERSION is that of the headers. */
DIO_API const char *dio_version(void);
/* A few words for a status, such as "out of memory". */
DIO_API const char *dio_status_text(dio_status status);
/* Sends a message to the log. */
DIO_API void dio_log(dio_app *app, dio_log_level level, const char *format, ...) DIO_PRINTF(3, 4);
/* Logs the game's own error, and returns DIO_ERR_GAME for a hook to pass on. */
DIO_API dio_status dio_fail(dio_app *app, const char *format, ...) DIO_PRINTF(2, 3);

DIO_END_DECLS

#endif
