/* A type with too many objects to list, as a count and a hash of each field. */
#ifndef DIO_REPLAY_TRACE_SUMMARY_H
#define DIO_REPLAY_TRACE_SUMMARY_H

#include "replay/trace/trace.h"

#include <diorama/state.h>

/* A type is summarized from above the first number of objects until it is down to the second. */
enum { DIO_SUMMARY_BEGINS = 1024, DIO_SUMMARY_ENDS = 512 };

/* Spreads bits, so that a sum of the results changes with any of the numbers. */
static inline uint64_t dio_summary_mix(uint64_t bits)
{
    bits = (bits + 1) * UINT64_C(0x9e3779b97f4a7c15);
    return bits ^ bits >> 29;
}

typedef struct dio_summary dio_summary;

/* `name` is the type's in the trace. */
dio_summary *dio_summary_new(const dio_type *type, const char *name);
/* Adds the details of what has changed. It covers all live objects but those that are given. */
void dio_summary_note(dio_summary *summary, dio_app *app, const void *const *others, size_t count,
                      dio_trace_frame *frame);
/* Adds the details of its end, unless the frame is NULL. The summary may be NULL too. */
void dio_summary_free(dio_summary *summary, dio_trace_frame *frame);

#endif
