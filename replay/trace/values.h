/* The values of one struct as a trace last gave them, to tell which have changed. */
#ifndef DIO_REPLAY_TRACE_VALUES_H
#define DIO_REPLAY_TRACE_VALUES_H

#include "replay/trace/trace.h"

#include <diorama/fields.h>

typedef struct dio_values dio_values;

/* `prefix` begins each path. Without `elements`, an array is one value: its hash. */
dio_values *dio_values_new(const dio_field *fields, const char *prefix, bool elements);
/* Adds a "set" for each value that has changed since the last call, or at first for all. */
void dio_values_note(dio_values *values, const void *data, dio_trace_frame *frame);
/* Adds a "gone" for each value, unless the frame is NULL. The values may be NULL too. */
void dio_values_free(dio_values *values, dio_trace_frame *frame);

#endif
