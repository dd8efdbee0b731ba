/* The indented lines that say how the newest frames of two traces differ. */
#ifndef DIO_REPLAY_TRACE_EXPLAIN_H
#define DIO_REPLAY_TRACE_EXPLAIN_H

#include "replay/trace/history.h"

/* The differences of one frame. The first few become lines, and the very first is the failure's. */
typedef struct dio_findings {
    const dio_history *history;
    dio_failure *failure;
    dio_buffer lines;
    size_t count;
} dio_findings;

/* NULL is no value. `traced_as` may be the expected side's other spelling of the path. */
void dio_findings_add(dio_findings *findings, const char *path, const char *traced_as,
                      const char *expected, const char *found);
/* Adds a line for those that have had none. */
void dio_findings_finish(dio_findings *findings);

/* Adds the first detail of some kinds that differs. `kinds` has a bit for each. */
bool dio_find_event(dio_findings *findings, uint32_t kinds);
/* Of traces that are not both by path: adds each path with two values or, if `lone`, with one. */
void dio_find_fields(dio_findings *findings, bool lone);
/* Adds the app's generator, if its state differs. */
void dio_find_random(dio_findings *findings);

/* What is no difference by itself, but may be the cause of one. */
void dio_explain_causes(const dio_history *history, dio_buffer *lines);
/* The same for the game's own options. */
void dio_explain_options(const dio_history *history, dio_buffer *lines);
/* The last few inputs. */
void dio_explain_inputs(const dio_history *history, dio_buffer *lines);

#endif
