/* --trace and --check: each frame of a run is described once, then written, compared or both. */
#ifndef DIO_HEADLESS_RUN_TRACER_H
#define DIO_HEADLESS_RUN_TRACER_H

#include "headless/script/feed.h"
#include "headless/session.h"
#include "headless/trace/compare.h"
#include "headless/trace/watch.h"

enum { DIO_TRACER_OUTPUTS = 2 };

/* Starts zeroed, and costs nothing if the plan wants neither. Failures go to the journal. */
typedef struct dio_tracer {
    const dio_plan *plan;
    dio_journal *journal;
    dio_output *outputs[DIO_TRACER_OUTPUTS];
    dio_trace_reader *reader; /* until the comparison takes it */
    dio_compare *compare;
    dio_watch *watch; /* NULL if there is nothing to do */
    dio_trace_header header;
    dio_trace_frame frame;
    int64_t frames;
    dio_buffer text;
    dio_words words;
} dio_tracer;

/* Before the app is made. */
bool dio_tracer_open(dio_tracer *tracer, const dio_plan *plan, dio_journal *journal);
void dio_tracer_begin(dio_tracer *tracer, const dio_app *app);
void dio_tracer_hear(dio_tracer *tracer, const dio_report *report);
/* Posts the input of the checked trace's next frame; false if it has none. */
bool dio_tracer_replay(dio_tracer *tracer, dio_feed *feed);
/* After each frame. */
void dio_tracer_step(dio_tracer *tracer, dio_app *app);
/* Stops checking. If `whole`, the trace must end here too. */
void dio_tracer_end_check(dio_tracer *tracer, bool whole);
/* Sends a trace that goes to a pipe or a device as far as it has come. Signal-safe. */
void dio_tracer_rescue(dio_tracer *tracer);
/* Unless `keep` is set, it replaces no file. */
void dio_tracer_close(dio_tracer *tracer, bool keep);

#endif
