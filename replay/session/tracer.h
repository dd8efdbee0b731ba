/* --trace and --check: each frame of a run is described once, then written, compared or both. */
#ifndef DIO_REPLAY_SESSION_TRACER_H
#define DIO_REPLAY_SESSION_TRACER_H

#include "replay/session/logger.h"
#include "replay/trace/changes.h"
#include "replay/trace/compare.h"

enum { DIO_TRACER_OUTPUTS = 2 };

/* Starts zeroed, and costs nothing if the run wants neither. Failures go to the logger. */
typedef struct dio_tracer {
    dio_logger *logger;
    dio_output *outputs[DIO_TRACER_OUTPUTS];
    dio_trace_reader *reader; /* until the comparison takes it */
    dio_compare *compare;
    /* For the written trace and the checked one; the same, unless the two list different things. */
    dio_changes *written, *checked;
    dio_trace_header header;
    dio_option_list options; /* the header points to them */
    dio_trace_frame frame;
    int64_t frames;
    dio_buffer text;
    dio_words words;
} dio_tracer;

/* Before the app is made. */
bool dio_tracer_open(dio_tracer *tracer, dio_logger *logger);
void dio_tracer_begin(dio_tracer *tracer, const dio_app *app, const dio_stored_list *stored);
void dio_tracer_add(dio_tracer *tracer, const dio_report *report);
/* The input that the checked trace holds. */
dio_source dio_tracer_source(dio_tracer *tracer);
/* After each frame. */
void dio_tracer_step(dio_tracer *tracer, dio_app *app);
/* Stops checking. If `whole`, the trace must end here too. */
void dio_tracer_end_check(dio_tracer *tracer, bool whole);
/* Sends a trace that goes to a pipe or a device as far as it has come. Signal-safe. */
void dio_tracer_flush(dio_tracer *tracer);
/* Unless `keep` is set, it replaces no file. */
void dio_tracer_close(dio_tracer *tracer, bool keep);

#endif
