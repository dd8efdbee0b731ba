/* For frontends: presses and releases made up for a terminal that reports no key releases. */
#ifndef DIORAMA_FALLBACK_H
#define DIORAMA_FALLBACK_H

#include <diorama/keys.h>

DIO_BEGIN_DECLS

/* Guesses key releases from a terminal's key strokes. It reads no clock: times are the caller's, in
 * milliseconds from any start. It posts key events to its app, whose actions say which keys latch
 * and which end others. */
typedef struct dio_fallback dio_fallback;

/* Makes a fallback, which must be freed before its app. */
DIO_API dio_fallback *dio_fallback_new(dio_app *app);
/* Frees a fallback, and posts nothing. */
DIO_API void dio_fallback_free(dio_fallback *fallback);
/* Tells a fallback that the terminal has sent a key, which may be a press or a repeat. */
DIO_API dio_status dio_fallback_key(dio_fallback *fallback, dio_key key, int64_t milliseconds);
/* Posts the key events that have become due; call it before each frame. */
DIO_API dio_status dio_fallback_advance(dio_fallback *fallback, int64_t milliseconds);
/* Releases every key, as when focus is lost. What was learnt of the repeat timing stays. */
DIO_API dio_status dio_fallback_release(dio_fallback *fallback);

DIO_END_DECLS

#endif
