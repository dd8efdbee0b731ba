#include "replay/session/recorder.h"

#include "replay/script/binding.h"
#include "replay/script/writer.h"
#include "replay/support/heap.h"
#include "replay/text/event.h"

#include <stdlib.h>

struct dio_recorder {
    dio_logger *logger;
    dio_output *output;
    dio_script_writer writer;
    dio_buffer line;
    bool published;
};

dio_recorder *dio_recorder_open(dio_logger *logger, uint64_t seed, const dio_stored_list *stored)
{
    dio_problem problem;
    dio_output *output = dio_output_open(logger->config->files.record, &problem);
    if (!output) {
        dio_logger_refuse(logger, &problem);
        return NULL;
    }
    dio_recorder *recorder = dio_heap_new(1, sizeof *recorder);
    *recorder = (dio_recorder){.logger = logger, .output = output};
    const dio_game_config *game = &logger->config->game;
    dio_script_writer_begin(&recorder->writer, seed, game->desc->options, game->values);
    dio_stored_format(&recorder->writer.text, stored);
    return recorder;
}

void dio_recorder_add(dio_recorder *recorder, dio_app *app, const dio_signal *event)
{
    if (!recorder)
        return;
    const int64_t frame = recorder->logger->outcome.frames - 1;
    dio_buffer *line = &recorder->line;
    dio_buffer_cut(line, 0);
    if (event->kind == DIO_SIGNAL_TEXT) {
        dio_script_writer_type(&recorder->writer, frame, event->text);
    } else if (dio_control_name(event)) {
        if (dio_binding_is_ambiguous(app, event))
            dio_buffer_add_text(line, event->kind == DIO_SIGNAL_KEY ? "key " : "button ");
        dio_control_format(line, event);
        dio_script_writer_control(&recorder->writer, frame, line->bytes, event->down);
    } else {
        dio_event_format(line, event);
        dio_script_writer_line(&recorder->writer, frame, line->bytes);
    }
}

/* At once and in place, so that even SIGKILL leaves nearly all of the play. */
static void send_lines(dio_recorder *recorder)
{
    dio_buffer *text = &recorder->writer.text;
    dio_output_write(recorder->output, text->bytes, text->length);
    dio_buffer_cut(text, 0);
    dio_output_publish(recorder->output);
    recorder->published = true;
}

static void close_output(dio_recorder *recorder)
{
    dio_problem problem;
    dio_output *output = recorder->output;
    recorder->output = NULL;
    if (output && !dio_output_close(output, &problem))
        dio_logger_refuse(recorder->logger, &problem);
}

void dio_recorder_step(dio_recorder *recorder)
{
    if (!recorder || !recorder->output || recorder->writer.text.length == 0)
        return;
    send_lines(recorder);
    /* The run ends, so that nobody plays on in the belief that it is being kept. */
    if (dio_output_failed(recorder->output))
        close_output(recorder);
}

void dio_recorder_flush(dio_recorder *recorder)
{
    if (!recorder || !recorder->output || recorder->logger->outcome.frames == 0)
        return;
    send_lines(recorder);
    dio_script_writer_end(&recorder->writer, recorder->logger->outcome.frames);
    send_lines(recorder);
}

void dio_recorder_close(dio_recorder *recorder, bool keep)
{
    if (!recorder)
        return;
    if (keep || recorder->published) {
        dio_recorder_flush(recorder);
        close_output(recorder);
    } else {
        dio_output_abandon(recorder->output);
    }
    dio_script_writer_free(&recorder->writer);
    dio_buffer_free(&recorder->line);
    free(recorder);
}
