/* The types that a trace has met while it is being made, and which of them it summarizes. */
#ifndef DIO_REPLAY_TRACE_TYPES_H
#define DIO_REPLAY_TRACE_TYPES_H

#include "replay/text/table.h"
#include "replay/trace/summary.h"

enum { DIO_TYPES_CACHED = 61 };

typedef struct dio_traced_type {
    const dio_type *type;
    const char *name; /* with "[2]" and so on, if another type has had it */
    bool declared, crowded;
    dio_summary *summary;
    /* Of this frame: */
    const void **visited;
    size_t visited_count, visited_capacity;
    int64_t apart; /* how many are named or cosmetic */
    struct dio_traced_type *next;
} dio_traced_type;

/* Starts zeroed. */
typedef struct dio_traced_types {
    dio_traced_type *first;                    /* by rising TID */
    dio_traced_type *cached[DIO_TYPES_CACHED]; /* by a remainder of the TID */
    dio_table names;
} dio_traced_types;

void dio_traced_types_free(dio_traced_types *types);
dio_traced_type *dio_traced_type_of(dio_traced_types *types, const dio_type *type);
/* Adds its "type" line, the first time. */
void dio_traced_type_declare(dio_traced_type *type, dio_trace_frame *frame);
/* Notes one of its objects as being left out of any summary in this frame. */
void dio_traced_type_visit(dio_traced_type *type, const dio_subject *subject);
/* Decides, once its named and cosmetic objects have been visited, whether to list the rest. */
bool dio_traced_type_is_listed(dio_traced_type *type, int64_t live);
/* Ends a frame: adds the details of each summary. */
void dio_traced_types_summarize(dio_traced_types *types, dio_app *app, dio_trace_frame *frame);

#endif
