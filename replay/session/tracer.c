#include "replay/session/tracer.h"

#include "replay/text/event.h"

#include <string.h>

static const char SCRATCH_NAME[] = "a temporary file";
#define NOT_UPDATED "--update writes only snapshots; --trace writes a trace"

bool dio_tracer_open(dio_tracer *tracer, dio_logger *logger)
{
    const dio_session_config *config = logger->config;
    dio_problem problem;
    *tracer = (dio_tracer){.logger = logger};
    tracer->header.by_path = true;
    tracer->header.objects_from = config->lists_objects ? config->objects_from : -1;
    if (config->check || config->files.check) {
        dio_lines *lines = config->check ? dio_lines_borrow(fileno(config->check), SCRATCH_NAME)
                                         : dio_lines_open(config->files.check, &problem);
        tracer->reader = dio_trace_reader_open(lines, &problem);
        if (!tracer->reader && config->update_snapshots)
            dio_problem_set(&problem, "%s (%s)", problem.text, NOT_UPDATED);
        if (!tracer->reader)
            return dio_logger_fail_input(logger, problem.text);
        if (!config->lists_objects)
            tracer->header.objects_from = dio_trace_reader_header(tracer->reader)->objects_from;
    }
    if (config->files.trace &&
        !(tracer->outputs[0] = dio_output_open(config->files.trace, &problem)))
        return dio_logger_refuse(logger, &problem);
    if (config->trace)
        tracer->outputs[1] = dio_output_borrow(fileno(config->trace), SCRATCH_NAME);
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
        dio_logger_refuse(tracer->logger, &problem);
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

void dio_tracer_begin(dio_tracer *tracer, const dio_app *app, const dio_stored_list *stored)
{
    const dio_app_desc *game = dio_app_describe(app);
    dio_trace_header *header = &tracer->header;
    snprintf(header->game, sizeof header->game, "%s", game->name);
    header->seed = game->seed;
    header->frame_rate = game->frame_rate;
    header->physics_rate = game->physics_rate;
    header->width = game->width;
    header->height = game->height;
    header->stored = stored;
    dio_option_list_add(&tracer->options, game->options, tracer->logger->config->game.values);
    header->options = &tracer->options;
    dio_trace_format_header(&tracer->text, header);
    send_text(tracer);
    tracer->written = is_writing(tracer) ? dio_changes_new(header) : NULL;
    if (!tracer->reader)
        return;
    /* The run is listed as the trace that it is held to was. */
    dio_trace_header checked = *header;
    checked.by_path = dio_trace_reader_header(tracer->reader)->by_path;
    checked.objects_from = dio_trace_reader_header(tracer->reader)->objects_from;
    const bool alike = checked.by_path && checked.objects_from == header->objects_from;
    tracer->checked = alike && tracer->written ? tracer->written : dio_changes_new(&checked);
    const dio_session_config *config = tracer->logger->config;
    const dio_compare_desc desc = {.header = &checked,
                                   .name = config->name,
                                   .no_pictures = config->state_only || config->undrawn,
                                   .no_sounds = config->state_only,
                                   .ignored = config->ignored,
                                   .ignored_count = config->ignored_count,
                                   .between_runs = config->check != NULL};
    tracer->compare = dio_compare_new(tracer->reader, &desc);
    tracer->reader = NULL;
}

void dio_tracer_add(dio_tracer *tracer, const dio_report *report)
{
    if (tracer->reader || tracer->compare || is_writing(tracer))
        dio_trace_frame_report(&tracer->frame, report);
}

static bool post_input(void *self, dio_app *app, dio_feed *feed)
{
    (void)app;
    dio_tracer *tracer = self;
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

dio_source dio_tracer_source(dio_tracer *tracer)
{
    return (dio_source){.self = tracer, .advance = post_input};
}

/* Holds a frame, or with NULL the end of the run, to the trace. */
static void check(dio_tracer *tracer, const dio_trace_frame *frame)
{
    const dio_difference difference = dio_compare_next(tracer->compare, frame);
    if (difference == DIO_DIFFERENCE_NONE && frame)
        return;
    const char *report = dio_compare_report(tracer->compare);
    if (difference == DIO_DIFFERENCE_NONE)
        dio_logger_print(tracer->logger, report);
    else
        dio_logger_fail(tracer->logger, dio_compare_failure(tracer->compare), report);
    if (difference == DIO_DIFFERENCE_PICTURE && !tracer->logger->config->check)
        dio_logger_print(tracer->logger,
                         "  --state-only ignores pictures, and --png saves this one");
    if (difference != DIO_DIFFERENCE_NONE && tracer->logger->config->update_snapshots)
        dio_logger_print(tracer->logger, "  " NOT_UPDATED);
    dio_compare_free(tracer->compare);
    tracer->compare = NULL;
}

void dio_tracer_step(dio_tracer *tracer, dio_app *app)
{
    if (!tracer->compare && !is_writing(tracer))
        return;
    const dio_session_config *config = tracer->logger->config;
    const bool wants_picture = is_writing(tracer) || !(config->state_only || config->undrawn);
    dio_trace_frame *frame = &tracer->frame;
    const size_t events = frame->count;
    const bool writing = is_writing(tracer);
    frame->number = tracer->frames++;
    frame->state =
        writing || dio_compare_needs_state(tracer->compare) ? dio_app_state_hash(app) : 0;
    frame->picture = wants_picture && dio_app_frame(app) ? dio_frame_hash(dio_app_frame(app)) : 0;
    if (writing) {
        dio_changes_collect(tracer->written, app, frame);
        dio_trace_format_frame(&tracer->text, frame);
        send_text(tracer);
    }
    if (tracer->compare && (!writing || tracer->checked != tracer->written)) {
        dio_trace_frame_cut(frame, events);
        dio_changes_collect(tracer->checked, app, frame);
    }
    if (tracer->compare)
        check(tracer, frame);
    dio_trace_frame_cut(frame, 0);
}

void dio_tracer_end_check(dio_tracer *tracer, bool whole)
{
    if (tracer->compare && whole)
        check(tracer, NULL);
    dio_compare_free(tracer->compare);
    tracer->compare = NULL;
}

void dio_tracer_flush(dio_tracer *tracer)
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
    if (tracer->checked != tracer->written)
        dio_changes_free(tracer->checked);
    dio_changes_free(tracer->written);
    dio_trace_frame_free(&tracer->frame);
    dio_buffer_free(&tracer->text);
    dio_words_free(&tracer->words);
    dio_option_list_free(&tracer->options);
    *tracer = (dio_tracer){0};
}
