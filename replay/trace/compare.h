/* Holding a run, or a second trace, to a trace, and explaining the first difference. */
#ifndef DIO_REPLAY_TRACE_COMPARE_H
#define DIO_REPLAY_TRACE_COMPARE_H

#include "replay/support/failure.h"
#include "replay/trace/reader.h"

typedef enum dio_difference {
    DIO_DIFFERENCE_NONE,
    DIO_DIFFERENCE_INPUT,
    DIO_DIFFERENCE_STATE,
    DIO_DIFFERENCE_HIDDEN_STATE, /* in no single object that the traces list */
    DIO_DIFFERENCE_EVENTS,
    DIO_DIFFERENCE_PICTURE,
    DIO_DIFFERENCE_LENGTH,
    DIO_DIFFERENCE_UNREADABLE /* the trace is damaged or cut off */
} dio_difference;

typedef struct dio_compare_desc {
    const dio_trace_header *header; /* of what is held to the trace */
    dio_trace_reader *source;       /* of the same, if that is a trace */
    const char *name;               /* of the same; NULL for "expected" and "found" */
    bool no_pictures, no_sounds;    /* are compared; but of a released trace, sounds always are */
    const char *const *ignored;
    size_t ignored_count;
    bool between_runs; /* the trace is no file of the user's, so cite no line and give no advice */
} dio_compare_desc;

typedef struct dio_compare dio_compare;

/* Takes the reader. */
dio_compare *dio_compare_new(dio_trace_reader *reader, const dio_compare_desc *desc);
void dio_compare_free(dio_compare *compare);

/* Whether the state hashes of the frames that it takes count. */
bool dio_compare_needs_state(const dio_compare *compare);
/* The frame that the next will be held to; NULL at the trace's end or a fault in it. */
const dio_trace_frame *dio_compare_peek(dio_compare *compare);
/* Takes the next frame, or NULL after the last. Call it no more once it has found a difference. */
dio_difference dio_compare_next(dio_compare *compare, const dio_trace_frame *frame);
/* Where the difference is, and its first value. */
const dio_failure *dio_compare_failure(const dio_compare *compare);
/* The lines that follow that place; or, after a last frame with none, what changed harmlessly. */
const char *dio_compare_report(const dio_compare *compare);

#endif
