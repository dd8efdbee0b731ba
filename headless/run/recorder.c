#include "headless/run/recorder.h"

#include "headless/heap.h"
#include "headless/script/binding.h"
#include "headless/script/scribe.h"
#include "headless/text/event.h"

#include <stdlib.h>

struct dio_recorder {
    dio_journal *journal;
    dio_output *output;
    dio_scribe scribe;
    dio_buffer line;
    bool published;
};

dio_recorder *dio_recorder_open(dio_journal *journal, uint64_t seed)
{
    dio_problem problem;
    dio_output *output = dio_output_open(journal->options->record, &problem);
    if (!output) {
        dio_journal_refuse(journal, &problem);
        return NULL;
    }
    dio_recorder *recorder = dio_heap_new(1, sizeof *recorder);
    *recorder = (dio_recorder){.journal = journal, .output = output};
    dio_scribe_begin(&recorder->scribe, seed, journal->options);
    return recorder;
}

void dio_recorder_hear(dio_recorder *recorder, dio_app *app, const dio_signal *event)
{
    if (!recorder)
        return;
    const int64_t frame = recorder->journal->outcome.frames - 1;
    dio_buffer *line = &recorder->line;
    dio_buffer_cut(line, 0);
    if (event->kind == DIO_SIGNAL_TEXT) {
        dio_scribe_type(&recorder->scribe, frame, event->text);
    } else if (dio_control_name(event)) {
        if (dio_binding_is_ambiguous(app, event))
            dio_buffer_add_text(line, event->kind == DIO_SIGNAL_KEY ? "key " : "button ");
        dio_control_format(line, event);
        dio_scribe_control(&recorder->scribe, frame, line->bytes, event->down);
    } else {
        dio_event_format(line, event);
        dio_scribe_line(&recorder->scribe, frame, line->bytes);
    }
}

/* At once and in place, so that even SIGKILL leaves nearly all of the play. */
static void send_lines(dio_recorder *recorder)
{
    dio_buffer *text = &recorder->scribe.text;
    dio_output_write(recorder->output, text->bytes, text->length);
    dio_buffer_cut(text, 0);
    dio_output_publish(recorder->output);
    recorder->published = true;
}

void dio_recorder_step(dio_recorder *recorder)
{
    if (recorder && recorder->scribe.text.length > 0)
        send_lines(recorder);
}

void dio_recorder_rescue(dio_recorder *recorder)
{
    if (!recorder || recorder->journal->outcome.frames == 0)
        return;
    send_lines(recorder);
    dio_scribe_end(&recorder->scribe, recorder->journal->outcome.frames);
    send_lines(recorder);
}

void dio_recorder_close(dio_recorder *recorder, bool keep)
{
    if (!recorder)
        return;
    dio_problem problem;
    if (keep || recorder->published) {
        dio_recorder_rescue(recorder);
        if (!dio_output_close(recorder->output, &problem))
            dio_journal_refuse(recorder->journal, &problem);
    } else {
        dio_output_abandon(recorder->output);
    }
    dio_scribe_free(&recorder->scribe);
    dio_buffer_free(&recorder->line);
    free(recorder);
}
