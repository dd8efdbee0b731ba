/* Comparing two traces by which objects exist, and by every value that both list. */
#ifndef DIO_REPLAY_TRACE_BY_PATH_H
#define DIO_REPLAY_TRACE_BY_PATH_H

#include "replay/trace/explain.h"
#include "replay/trace/match.h"

/* Starts zeroed, but for each model's `ignore`. */
typedef struct dio_by_path {
    dio_model models[DIO_SIDES];
    dio_notes notes;
    bool has_compared;                /* some value */
    bool only_summaries;              /* differ in the newest frame */
    const dio_model_type *decoration; /* of an entity that differs there */
    const char *uneven; /* a type that only one side summarizes, because of --trace-objects */
} dio_by_path;

void dio_by_path_free(dio_by_path *self);
/* Takes the history's newest frames, and adds what differs in them. */
void dio_by_path_compare(dio_by_path *self, const dio_history *history, dio_findings *findings);

#endif
