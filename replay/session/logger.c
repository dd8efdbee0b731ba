#include "replay/session/logger.h"

#include "replay/support/heap.h"
#include "replay/text/number.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_HELD = 65536 };

/* How the library begins its message when an allocation fails. */
static const char OUT_OF_MEMORY[] = "out of memory: ";

void dio_logger_start(dio_logger *logger, const dio_session_config *config)
{
    *logger = (dio_logger){.config = config};
    /* Room for the whole log at once, so that a signal handler never finds it being moved. */
    if (!dio_session_config_headless(config))
        logger->held.bytes = dio_heap_reserve(NULL, &logger->held.capacity, MOST_HELD, 1);
}

bool dio_logger_open_file(dio_logger *logger)
{
    dio_problem problem;
    if (!logger->config->files.log)
        return true;
    logger->file = dio_output_open(logger->config->files.log, &problem);
    if (!logger->file)
        return dio_logger_refuse(logger, &problem);
    /* So that `tail -f` can follow it from the start. */
    dio_output_publish(logger->file);
    return true;
}

static void write_file(dio_logger *logger, const dio_buffer *lines)
{
    if (logger->file) {
        dio_output_write(logger->file, lines->bytes, lines->length);
        dio_output_flush(logger->file);
    }
}

static void show(dio_logger *logger, const dio_buffer *lines)
{
    if (dio_session_config_headless(logger->config))
        fputs(lines->bytes, stderr);
    else
        dio_buffer_add(&logger->held, lines->bytes, lines->length);
}

static void print_repeats(dio_logger *logger)
{
    if (logger->repeats == 0)
        return;
    dio_buffer line = {0};
    dio_buffer_printf(&line, "  and %lld more time%s\n", (long long)logger->repeats,
                      dio_plural(logger->repeats));
    logger->repeats = 0;
    if (logger->dropped == 0)
        show(logger, &line);
    dio_buffer_free(&line);
}

void dio_logger_print(dio_logger *logger, const char *text)
{
    dio_buffer lines = {0};
    while (*text) {
        const size_t length = strcspn(text, "\n");
        dio_buffer_add_visible(&lines, text, length);
        dio_buffer_add_char(&lines, '\n');
        text += length + (text[length] == '\n');
    }
    if (logger->config->failures) {
        dio_buffer_add(logger->config->failures, lines.bytes, lines.length);
    } else if (lines.length > 0) {
        print_repeats(logger);
        show(logger, &lines);
        write_file(logger, &lines);
    }
    dio_buffer_free(&lines);
}

bool dio_logger_fail(dio_logger *logger, const dio_failure *failure, const char *text)
{
    if (text) {
        dio_buffer message = {0};
        dio_failure_add_place(&message, failure);
        dio_buffer_add_text(&message, text);
        dio_logger_print(logger, dio_buffer_text(&message));
        dio_buffer_free(&message);
    }
    logger->stopping |= failure->kind != DIO_FAILURE_MISUSE;
    dio_failure *first = &logger->outcome.failure;
    if (first->kind == DIO_FAILURE_NONE) {
        *first = *failure;
        dio_failure_set_summary(first, text ? text : logger->last.text);
    }
    return false;
}

bool dio_logger_fail_input(dio_logger *logger, const char *text)
{
    return dio_logger_fail(logger, &(dio_failure){.kind = DIO_FAILURE_INPUT}, text);
}

bool dio_logger_refuse(dio_logger *logger, const dio_problem *problem)
{
    dio_problem line;
    dio_problem_set(&line, "%s: %s", logger->config->game.program, problem->text);
    return dio_logger_fail_input(logger, line.text);
}

/* A message about misuse begins with the function's name and a colon. */
static uint64_t mark_misuse(const char *message)
{
    return dio_text_hash(message, strcspn(message, ":"));
}

static void show_log_line(dio_logger *logger, const dio_buffer *line, bool repeated)
{
    if (repeated) {
        logger->repeats++;
        return;
    }
    print_repeats(logger);
    if (logger->dropped > 0 || logger->held.length + line->length >= MOST_HELD)
        logger->dropped++;
    else
        show(logger, line);
}

void dio_logger_add(dio_logger *logger, dio_log_level level, const char *where, const char *message)
{
    const char *label = level == DIO_LOG_MISUSE ? "misuse: " : "";
    dio_problem entry;
    dio_problem_set(&entry, "%s%s", level == DIO_LOG_WARNING ? "warning: " : label, message);
    const bool repeated = strcmp(entry.text, logger->last.text) == 0;
    logger->last = entry;

    dio_buffer line = {0};
    dio_buffer_add_visible(&line, where, strlen(where));
    dio_buffer_printf(&line, ": %s\n", entry.text);
    write_file(logger, &line);
    if (logger->config->failures && level >= DIO_LOG_ERROR && !repeated) {
        /* Only the newest can be why the run ends. */
        dio_buffer_cut(logger->config->failures, 0);
        dio_buffer_add(logger->config->failures, line.bytes, line.length);
    } else if (!logger->config->failures && (level != DIO_LOG_INFO || logger->config->game.debug)) {
        show_log_line(logger, &line, repeated);
    }
    dio_buffer_free(&line);
    /* A game that goes on with half of its world would pass, and leave a trace of that. */
    if (level == DIO_LOG_ERROR && !logger->stopping &&
        dio_session_config_headless(logger->config) &&
        strncmp(message, OUT_OF_MEMORY, strlen(OUT_OF_MEMORY)) == 0)
        dio_logger_fail_input(logger, NULL);
    if (level == DIO_LOG_MISUSE)
        dio_logger_fail(logger,
                        &(dio_failure){.kind = DIO_FAILURE_MISUSE,
                                       .mark = mark_misuse(message),
                                       .has_frame = logger->outcome.frames > 0,
                                       .frame = logger->outcome.frames - 1},
                        NULL);
}

void dio_logger_flush(dio_logger *logger)
{
    const size_t length = logger->held.length;
    logger->held.length = 0;
    for (size_t sent = 0; sent < length;) {
        const ssize_t written = write(STDERR_FILENO, logger->held.bytes + sent, length - sent);
        if (written <= 0)
            return;
        sent += (size_t)written;
    }
}

void dio_logger_stop(dio_logger *logger)
{
    dio_problem problem;
    dio_output *file = logger->file;
    logger->file = NULL;
    if (file && !dio_output_close(file, &problem))
        dio_logger_refuse(logger, &problem);
    print_repeats(logger);
    if (logger->dropped > 0)
        dio_buffer_printf(&logger->held, "%s: %lld more message%s did not fit; --log keeps all\n",
                          logger->config->game.program, (long long)logger->dropped,
                          dio_plural(logger->dropped));
    dio_logger_flush(logger);
    dio_buffer_free(&logger->held);
}
