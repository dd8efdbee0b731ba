/* What two traces that are being compared have said so far, kept to explain a difference. */
#ifndef DIO_REPLAY_TRACE_HISTORY_H
#define DIO_REPLAY_TRACE_HISTORY_H

#include "replay/support/failure.h"
#include "replay/text/table.h"
#include "replay/trace/trace.h"

enum { DIO_EXPECTED, DIO_FOUND, DIO_SIDES };
enum { DIO_ASSETS_KEPT = 8, DIO_INPUTS_KEPT = 3, DIO_MOST_VALUE = 200 };

typedef struct dio_side {
    const char *name; /* NULL for a run, whose values are "found" and the other's "expected" */
    dio_trace_header header;
    const dio_trace_frame *frame; /* the newest */
    dio_table fields;             /* path to value */
    dio_table assets;             /* name to hash */
    dio_buffer random;
} dio_side;

/* Starts zeroed, but for `by_path` and each side's name and header. */
typedef struct dio_history {
    dio_side sides[DIO_SIDES];
    bool by_path;                       /* both traces are; their fields are then kept elsewhere */
    dio_buffer inputs[DIO_INPUTS_KEPT]; /* a ring, of the found side's */
    size_t input_count;
    dio_buffer changed_assets[DIO_ASSETS_KEPT]; /* their names, in quotes */
    size_t changed_asset_count;
} dio_history;

void dio_history_free(dio_history *history);
/* The frames must last until the next call, or until a difference in them has been explained. */
void dio_history_add(dio_history *history, const dio_trace_frame *expected,
                     const dio_trace_frame *found);
/* Whether --trace-objects has a side list every object in its newest frame. */
bool dio_side_lists_all(const dio_side *side);
/* Whether that is so of both sides or of neither. */
bool dio_history_lists_alike(const dio_history *history);

#endif
