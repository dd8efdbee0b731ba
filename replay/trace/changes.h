/* Finding what each frame has changed: which objects there are, and their values. */
#ifndef DIO_REPLAY_TRACE_CHANGES_H
#define DIO_REPLAY_TRACE_CHANGES_H

#include "replay/trace/trace.h"

typedef struct dio_changes dio_changes;

/* It lists what a trace with that header does. */
dio_changes *dio_changes_new(const dio_trace_header *header);
void dio_changes_free(dio_changes *changes);
/* Adds the details of all that is not as it was at the last call. */
void dio_changes_collect(dio_changes *changes, dio_app *app, dio_trace_frame *frame);

#endif
