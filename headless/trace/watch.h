/* Finding which fields each frame has changed. */
#ifndef DIO_HEADLESS_TRACE_WATCH_H
#define DIO_HEADLESS_TRACE_WATCH_H

#include "headless/trace/trace.h"

#include <diorama/state.h>

typedef struct dio_watch dio_watch;

dio_watch *dio_watch_new(void);
void dio_watch_free(dio_watch *watch);
/* Adds the "random", "gone" and "set" details since the last call; of every object, if `unnamed`.
 */
void dio_watch_look(dio_watch *watch, dio_app *app, bool unnamed, dio_trace_frame *frame);

/* Whether two subjects are one scene or object, as the components of an entity are. */
bool dio_subject_same_owner(const dio_subject *one, const dio_subject *other);

#endif
