/* Finding which fields each frame has changed. */
#ifndef DIO_REPLAY_TRACE_CHANGES_H
#define DIO_REPLAY_TRACE_CHANGES_H

#include "replay/trace/trace.h"

#include <diorama/state.h>

typedef struct dio_changes dio_changes;

dio_changes *dio_changes_new(void);
void dio_changes_free(dio_changes *changes);
/* Adds the "random", "gone" and "set" details since the last call; of every object, if `unnamed`.
 */
void dio_changes_collect(dio_changes *changes, dio_app *app, bool unnamed, dio_trace_frame *frame);

#endif
