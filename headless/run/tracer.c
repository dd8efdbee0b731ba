#include "headless/run/tracer.h"

#include "headless/text/event.h"

#include <string.h>

static const char SCRATCH_NAME[] = "a temporary file";
#define NOT_UPDATED "--update writes only snapshots; --trace writes a trace"

bool dio_tracer_open(dio_tracer *tracer, const dio_plan *plan, dio_journal *journal)
{
    const dio_options *options = plan->options;
    dio_problem problem;
    *tracer = (dio_tracer){.plan = plan, .journal = journal};
    tracer->header.objects_from = options->objects_from;
    if (plan->check || options->check) {
        dio_lines *lines = plan->check ? dio_lines_borrow(fileno(plan->check), SCRATCH_NAME)
                                       : dio_lines_open(options->check, &problem);
        tracer->reader = dio_trace_reader_open(lines, &problem);
        if (!tracer->reader && options->update)
            dio_problem_set(&problem, "%s (%s)", problem.text, NOT_UPDATED);
        if (!tracer->reader)
            return dio_journal_fail(journal, DIO_FAULT_INPUT, 0, problem.text);
        if (options->objects_from < 0)
            tracer->header.objects_from = dio_trace_reader_header(tracer->reader)->objects_from;
    }
    if (options->trace && !(tracer->outputs[0] = dio_output_open(options->trace, &problem)))
        return dio_journal_refuse(journal, &problem);
    if (plan->trace)
        tracer->outputs[1] = dio_output_borrow(fileno(plan->trace), SCRATCH_NAME);
    if (tracer->reader || options->trace || plan->trace)
        tracer->watch = dio_watch_new();
    return true;
}

static bool is_writing(const dio_tracer *tracer)
{
    return tracer->outputs[0] || tracer->outputs[1];
}

static void close_output(dio_tracer *tracer, size_t index)
{
    dio_problem problem;
    dio_output *output = tracer->outputs[index];
    tracer->outputs[index] = NULL;
    if (output && !dio_output_close(output, &problem))
        dio_journal_refuse(tracer->journal, &problem);
}

static void send_text(dio_tracer *tracer)
{
    for (size_t index = 0; index < DIO_TRACER_OUTPUTS; index++) {
        if (!tracer->outputs[index])
            continue;
        dio_output_write(tracer->outputs[index], tracer->text.bytes, tracer->text.length);
        if (dio_output_failed(tracer->outputs[index]))
            close_output(tracer, index);
    }
    dio_buffer_cut(&tracer->text, 0);
}

void dio_tracer_begin(dio_tracer *tracer, const dio_app *app)
{
    const dio_app_desc *game = dio_app_describe(app);
    dio_trace_header *header = &tracer->header;
    snprintf(header->game, sizeof header->game, "%s", game->name);
    header->seed = game->seed;
    header->frame_rate = game->frame_rate;
    header->physics_rate = game->physics_rate;
    header->width = game->width;
    header->height = game->height;
    dio_trace_format_header(&tracer->text, header);
    send_text(tracer);
    if (!tracer->reader)
        return;
    const dio_plan *plan = tracer->plan;
    const dio_compare_desc desc = {.header = header,
                                   .name = plan->name,
                                   .state_only = plan->options->state_only || plan->undrawn,
                                   .between_runs = plan->check != NULL};
    tracer->compare = dio_compare_new(tracer->reader, &desc);
    tracer->reader = NULL;
}

void dio_tracer_hear(dio_tracer *tracer, const dio_report *report)
{
    if (tracer->reader || tracer->compare || is_writing(tracer))
        dio_trace_frame_report(&tracer->frame, report);
}

bool dio_tracer_replay(dio_tracer *tracer, dio_feed *feed)
{
    const dio_trace_frame *frame = tracer->compare ? dio_compare_peek(tracer->compare) : NULL;
    for (size_t index = 0; frame && index < frame->count; index++) {
        const char *text = dio_detail_value(frame, &frame->details[index]);
        dio_signal event;
        if (frame->details[index].kind == DIO_DETAIL_INPUT &&
            dio_words_split(&tracer->words, text, strlen(text)) &&
            dio_event_parse(&tracer->words, &event) == DIO_READ_ONE)
            dio_feed_post(feed, &event);
    }
    return frame != NULL;
}

/* Holds a frame, or with NULL the end of the run, to the trace. */
static void check(dio_tracer *tracer, const dio_trace_frame *frame)
{
    const dio_difference difference = dio_compare_next(tracer->compare, frame);
    if (difference == DIO_DIFFERENCE_NONE && frame)
        return;
    dio_journal_say(tracer->journal, dio_compare_report(tracer->compare));
    if (difference == DIO_DIFFERENCE_PICTURE && !tracer->plan->check)
        dio_journal_say(tracer->journal,
                        "  --state-only ignores pictures, and --png saves this one");
    if (difference != DIO_DIFFERENCE_NONE && tracer->plan->options->update)
        dio_journal_say(tracer->journal, "  " NOT_UPDATED);
    if (difference != DIO_DIFFERENCE_NONE)
        dio_journal_fail(tracer->journal,
                         difference == DIO_DIFFERENCE_UNREADABLE ? DIO_FAULT_INPUT
                                                                 : DIO_FAULT_DIVERGENCE,
                         difference, NULL);
    dio_compare_free(tracer->compare);
    tracer->compare = NULL;
}

void dio_tracer_step(dio_tracer *tracer, dio_app *app)
{
    if (!tracer->compare && !is_writing(tracer))
        return;
    const dio_plan *plan = tracer->plan;
    const bool wants_picture = is_writing(tracer) || !(plan->options->state_only || plan->undrawn);
    const int64_t objects_from = tracer->header.objects_from;
    dio_trace_frame *frame = &tracer->frame;
    frame->number = tracer->frames++;
    frame->state = dio_app_state_hash(app);
    frame->picture = wants_picture && dio_app_frame(app) ? dio_frame_hash(dio_app_frame(app)) : 0;
    dio_watch_look(tracer->watch, app, objects_from >= 0 && frame->number >= objects_from, frame);
    if (is_writing(tracer)) {
        dio_trace_format_frame(&tracer->text, frame);
        send_text(tracer);
    }
    if (tracer->compare)
        check(tracer, frame);
    dio_trace_frame_clear(frame);
}

void dio_tracer_end_check(dio_tracer *tracer, bool whole)
{
    if (tracer->compare && whole)
        check(tracer, NULL);
    dio_compare_free(tracer->compare);
    tracer->compare = NULL;
}

void dio_tracer_rescue(dio_tracer *tracer)
{
    if (tracer->outputs[0])
        dio_output_flush(tracer->outputs[0]);
}

void dio_tracer_close(dio_tracer *tracer, bool keep)
{
    if (keep) {
        dio_trace_format_end(&tracer->text, tracer->frames);
        send_text(tracer);
    }
    for (size_t index = 0; index < DIO_TRACER_OUTPUTS; index++) {
        if (keep)
            close_output(tracer, index);
        else
            dio_output_abandon(tracer->outputs[index]);
    }
    dio_trace_reader_close(tracer->reader);
    dio_compare_free(tracer->compare);
    dio_watch_free(tracer->watch);
    dio_trace_frame_free(&tracer->frame);
    dio_buffer_free(&tracer->text);
    dio_words_free(&tracer->words);
    *tracer = (dio_tracer){0};
}
