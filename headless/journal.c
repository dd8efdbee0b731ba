#include "headless/journal.h"

#include "headless/heap.h"
#include "headless/text/number.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_HELD = 65536 };

dio_exit dio_outcome_status(dio_outcome outcome)
{
    if (outcome.fault == DIO_FAULT_NONE)
        return DIO_EXIT_SUCCESS;
    const bool usage = outcome.fault == DIO_FAULT_INPUT || outcome.fault == DIO_FAULT_CONTROL;
    return usage ? DIO_EXIT_USAGE : DIO_EXIT_FAILURE;
}

void dio_journal_start(dio_journal *journal, const dio_options *options, dio_buffer *diverted)
{
    *journal = (dio_journal){.options = options, .diverted = diverted};
    /* Room for the whole log at once, so that a signal handler never finds it being moved. */
    if (!options->headless)
        journal->held.bytes = dio_heap_reserve(NULL, &journal->held.capacity, MOST_HELD, 1);
}

bool dio_journal_open_file(dio_journal *journal)
{
    dio_problem problem;
    if (!journal->options->log)
        return true;
    journal->file = dio_output_open(journal->options->log, &problem);
    if (!journal->file)
        return dio_journal_refuse(journal, &problem);
    /* So that `tail -f` can follow it from the start. */
    dio_output_publish(journal->file);
    return true;
}

static void write_file(dio_journal *journal, const dio_buffer *lines)
{
    if (journal->file) {
        dio_output_write(journal->file, lines->bytes, lines->length);
        dio_output_flush(journal->file);
    }
}

static void show(dio_journal *journal, const dio_buffer *lines)
{
    if (journal->options->headless)
        fputs(lines->bytes, stderr);
    else
        dio_buffer_add(&journal->held, lines->bytes, lines->length);
}

static void tell_repeats(dio_journal *journal)
{
    if (journal->repeats == 0)
        return;
    dio_buffer line = {0};
    dio_buffer_printf(&line, "  and %lld more time%s\n", (long long)journal->repeats,
                      dio_plural(journal->repeats));
    journal->repeats = 0;
    if (journal->dropped == 0)
        show(journal, &line);
    dio_buffer_free(&line);
}

void dio_journal_say(dio_journal *journal, const char *text)
{
    dio_buffer lines = {0};
    while (*text) {
        const size_t length = strcspn(text, "\n");
        dio_buffer_add_visible(&lines, text, length);
        dio_buffer_add_char(&lines, '\n');
        text += length + (text[length] == '\n');
    }
    if (journal->diverted) {
        dio_buffer_add(journal->diverted, lines.bytes, lines.length);
    } else if (lines.length > 0) {
        tell_repeats(journal);
        show(journal, &lines);
        write_file(journal, &lines);
    }
    dio_buffer_free(&lines);
}

bool dio_journal_fail(dio_journal *journal, dio_fault fault, uint64_t mark, const char *text)
{
    if (text)
        dio_journal_say(journal, text);
    journal->stopping |= fault != DIO_FAULT_MISUSE;
    if (journal->outcome.fault == DIO_FAULT_NONE) {
        journal->outcome.fault = fault;
        journal->outcome.mark = mark;
    }
    return false;
}

bool dio_journal_refuse(dio_journal *journal, const dio_problem *problem)
{
    dio_problem line;
    dio_problem_set(&line, "%s: %s", journal->options->program, problem->text);
    return dio_journal_fail(journal, DIO_FAULT_INPUT, 0, line.text);
}

/* A message about misuse begins with the function's name and a colon. */
static uint64_t mark_misuse(const char *message)
{
    return dio_text_hash(message, strcspn(message, ":"));
}

static void show_log_line(dio_journal *journal, const dio_buffer *line, bool repeated)
{
    if (repeated) {
        journal->repeats++;
        return;
    }
    tell_repeats(journal);
    if (journal->dropped > 0 || journal->held.length + line->length >= MOST_HELD)
        journal->dropped++;
    else
        show(journal, line);
}

void dio_journal_log(dio_journal *journal, dio_log_level level, const char *where,
                     const char *message)
{
    const char *label = level == DIO_LOG_MISUSE ? "misuse: " : "";
    dio_problem entry;
    dio_problem_set(&entry, "%s%s", level == DIO_LOG_WARNING ? "warning: " : label, message);
    const bool repeated = strcmp(entry.text, journal->last.text) == 0;
    journal->last = entry;

    dio_buffer line = {0};
    dio_buffer_add_visible(&line, where, strlen(where));
    dio_buffer_printf(&line, ": %s\n", entry.text);
    write_file(journal, &line);
    if (journal->diverted && level >= DIO_LOG_ERROR && !repeated) {
        /* Only the newest can be why the run ends. */
        dio_buffer_cut(journal->diverted, 0);
        dio_buffer_add(journal->diverted, line.bytes, line.length);
    } else if (!journal->diverted && (level != DIO_LOG_INFO || journal->options->debug)) {
        show_log_line(journal, &line, repeated);
    }
    dio_buffer_free(&line);
    if (level == DIO_LOG_MISUSE)
        dio_journal_fail(journal, DIO_FAULT_MISUSE, mark_misuse(message), NULL);
}

void dio_journal_rescue(dio_journal *journal)
{
    const size_t length = journal->held.length;
    journal->held.length = 0;
    for (size_t sent = 0; sent < length;) {
        const ssize_t written = write(STDERR_FILENO, journal->held.bytes + sent, length - sent);
        if (written <= 0)
            return;
        sent += (size_t)written;
    }
}

void dio_journal_stop(dio_journal *journal)
{
    dio_problem problem;
    dio_output *file = journal->file;
    journal->file = NULL;
    if (file && !dio_output_close(file, &problem))
        dio_journal_refuse(journal, &problem);
    tell_repeats(journal);
    if (journal->dropped > 0)
        dio_buffer_printf(&journal->held, "%s: %lld more message%s did not fit; --log keeps all\n",
                          journal->options->program, (long long)journal->dropped,
                          dio_plural(journal->dropped));
    dio_journal_rescue(journal);
    dio_buffer_free(&journal->held);
}
