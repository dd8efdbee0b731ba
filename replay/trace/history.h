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

/* Starts zeroed, but for each side's name and header. */
typedef struct dio_history {
    dio_side sides[DIO_SIDES];
    dio_buffer inputs[DIO_INPUTS_KEPT]; /* a ring, of the found side's */
    size_t input_count;
    dio_buffer changed_assets[DIO_ASSETS_KEPT]; /* their names, in quotes */
    size_t changed_asset_count;
} dio_history;

void dio_history_free(dio_history *history);
/* The frames must last until the next call, or until a difference in them has been explained. */
void dio_history_add(dio_history *history, const dio_trace_frame *expected,
                     const dio_trace_frame *found);

#endif
