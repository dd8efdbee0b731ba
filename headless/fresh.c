/*
 * The request is in the environment: two descriptors, and whether to draw. The first is the trace.
 * The second gets one byte at once, and at the end the outcome and the text of the failure.
 */
#include "headless/fresh.h"

#include "headless/run/child.h"
#include "replay/text/words.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char VARIABLE[] = "DIORAMA_REPEAT";

typedef struct request {
    const dio_options *options;
    const dio_session_config *config;
    FILE *reply;
} request;

static dio_outcome execute(const void *user, dio_child_shared *shared)
{
    (void)shared;
    const request *self = user;
    char *const *words = self->options->words;
    char text[64];
    snprintf(text, sizeof text, "%d %d %d", fileno(self->config->check), fileno(self->reply),
             self->config->undrawn);
    if (words[0] && setenv(VARIABLE, text, 1) == 0) {
        execv("/proc/self/exe", words);
        execvp(words[0], words);
    }
    return (dio_outcome){.failure.kind = DIO_FAILURE_INPUT};
}

static bool read_reply(const request *self, const dio_child *child, dio_outcome *outcome)
{
    rewind(self->reply);
    if (fgetc(self->reply) == EOF)
        return false;
    dio_buffer *failures = self->config->failures;
    if (fread(outcome, sizeof *outcome, 1, self->reply) != 1) {
        *outcome = (dio_outcome){.failure.kind = DIO_FAILURE_CRASH};
        dio_buffer_add(failures, child->printed.bytes, child->printed.length);
        return true;
    }
    char bytes[4096];
    for (size_t size = 1; size > 0;) {
        size = fread(bytes, 1, sizeof bytes, self->reply);
        dio_buffer_add(failures, bytes, size);
    }
    return true;
}

bool dio_fresh_run(const dio_options *options, const dio_session_config *config,
                   dio_outcome *outcome)
{
    const request self = {options, config, tmpfile()};
    const dio_child_work work = {
        .run = execute, .user = &self, .captured = true, .throwaway = true};
    dio_child child = {0};
    dio_problem problem;
    const bool ran = self.reply && dio_child_start(&child, &work, &problem) &&
                     dio_child_wait(&child, 1) && read_reply(&self, &child, outcome);
    dio_child_free(&child);
    if (self.reply)
        fclose(self.reply);
    return ran;
}

void dio_fresh_serve(const dio_options *options, dio_fresh_fn *run)
{
    const char *text = options->verify ? getenv(VARIABLE) : NULL;
    if (!text)
        return;
    dio_words words = {0};
    int64_t numbers[3] = {-1, -1, 0};
    bool parsed = dio_words_split(&words, text, strlen(text));
    for (size_t index = 0; parsed && index < sizeof numbers / sizeof *numbers; index++)
        parsed = dio_words_integer(&words, VARIABLE, 0, INT32_MAX, &numbers[index]);
    dio_words_free(&words);
    unsetenv(VARIABLE);
    FILE *trace = fdopen((int)numbers[0], "r");
    FILE *reply = fdopen((int)numbers[1], "w");
    if (!parsed || !trace || !reply || fputc('\n', reply) == EOF || fflush(reply) != 0) {
        fprintf(stderr, "%s: %s is for --verify's own use; unset it\n", options->program, VARIABLE);
        _exit(DIO_EXIT_USAGE);
    }
    dio_buffer failures = {0};
    const dio_outcome outcome = run(
        options,
        (dio_session_config){.check = trace, .undrawn = numbers[2] != 0, .failures = &failures});
    fwrite(&outcome, sizeof outcome, 1, reply);
    fwrite(dio_buffer_text(&failures), 1, failures.length, reply);
    _exit(fflush(reply) == 0 ? DIO_EXIT_SUCCESS : DIO_EXIT_USAGE);
}
