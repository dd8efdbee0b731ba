/* The indented lines that say how the newest frames of two traces differ. */
#ifndef DIO_REPLAY_TRACE_EXPLAIN_H
#define DIO_REPLAY_TRACE_EXPLAIN_H

#include "replay/trace/history.h"

/* One line: what differs, and its value on each side, where NULL is none. */
void dio_explain_pair(const dio_history *history, dio_buffer *lines, const char *what,
                      const char *expected, const char *found);
/* The first input or, if not `input`, the first scene or sound that differs; false if none does. */
bool dio_explain_events(const dio_history *history, bool input, dio_buffer *lines);
/* Returns whether anything that the traces list accounts for a difference of state. The
 * failure gets the first field that differs. */
bool dio_explain_state(const dio_history *history, dio_failure *failure, dio_buffer *lines);
/* Where to look if nothing does. */
void dio_explain_hidden_state(const dio_history *history, bool between_runs, dio_buffer *lines);
/* What is no difference by itself, but may be the cause of one. */
void dio_explain_causes(const dio_history *history, dio_buffer *lines);
/* The last few inputs. */
void dio_explain_inputs(const dio_history *history, dio_buffer *lines);

#endif
