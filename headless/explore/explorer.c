#include "headless/explore/explorer.h"

#include "replay/session/command.h"
#include "replay/support/heap.h"
#include "replay/support/output.h"
#include "replay/text/number.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    RUN_SECONDS = 30,
    TIMEOUT = 5000,      /* milliseconds */
    LEAST_TIMEOUT = 100, /* while a hang is shrunk, since each success costs this long */
    MOST_JOBS = 256,
    USUAL_COLUMNS = 80
};

void dio_explorer_show(const dio_explorer *explorer, const char *format, ...)
{
    if (!explorer->shows_progress)
        return;
    dio_problem line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    dio_problem_set(&line, "%s", line.text);
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    /* A line that wrapped could not be replaced. No character is wider than it has bytes. */
    size_t length = strnlen(line.text, (size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS) - 1U);
    while (((uint8_t)line.text[length] & 0xc0) == 0x80)
        length--;
    fprintf(stderr, "\r%.*s\x1b[K", (int)length, line.text);
}

void dio_explorer_say(const dio_explorer *explorer, const char *format, ...)
{
    dio_problem line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    dio_problem_set(&line, "%s: %s", explorer->given->program, line.text);
    dio_explorer_show(explorer, "%s", "");
    fprintf(stderr, "%s\n", line.text);
}

void dio_explorer_print_child(const dio_explorer *explorer)
{
    dio_explorer_show(explorer, "%s", "");
    fwrite(dio_buffer_text(&explorer->child.printed), 1, explorer->child.printed.length, stderr);
}

void dio_explorer_print_viewer(const dio_explorer *explorer)
{
    dio_buffer line = {0};
    dio_view_command(&line,
                     &(dio_session_config){.game = dio_game_config_from(explorer->given),
                                           .legacy_keyboard = explorer->given->legacy_keyboard,
                                           .script_path = explorer->name.bytes});
    fputs(dio_buffer_text(&line), stderr);
    dio_buffer_free(&line);
}

bool dio_explorer_fixes_seed(const dio_explorer *explorer)
{
    return explorer->script && (explorer->script->has_seed || explorer->script->runs_frames);
}

int64_t dio_explorer_run_frames(const dio_explorer *explorer)
{
    return explorer->given->frames ? explorer->given->frames
                                   : (int64_t)RUN_SECONDS * explorer->controls->frame_rate;
}

int64_t dio_explorer_runs(const dio_explorer *explorer)
{
    const dio_options *given = explorer->given;
    return (given->explore + given->shard_count - given->shard) / given->shard_count;
}

size_t dio_explorer_jobs(const dio_explorer *explorer)
{
    long cores = 1;
#ifdef _SC_NPROCESSORS_ONLN
    cores = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    const int64_t jobs = explorer->given->jobs ? explorer->given->jobs : cores;
    return jobs < 1 ? 1 : (size_t)(jobs < MOST_JOBS ? jobs : MOST_JOBS);
}

int64_t dio_explorer_hang_timeout(const dio_explorer *explorer)
{
    const int64_t timeout = explorer->game.timeout;
    if (timeout <= LEAST_TIMEOUT)
        return timeout;
    return timeout / 20 > LEAST_TIMEOUT ? timeout / 20 : LEAST_TIMEOUT;
}

char **dio_explorer_split(const char *list, size_t *count)
{
    const size_t size = strlen(list) + 1;
    char **items = dio_heap_new(size, sizeof *items + 1);
    *count = 0;
    for (char *item = memcpy(items + size, list, size), *next = NULL; item; item = next) {
        char *end = item + strcspn(item, ",");
        next = *end ? end + 1 : NULL;
        item += strspn(item, " ");
        while (end > item && end[-1] == ' ')
            end--;
        *end = '\0';
        items[(*count)++] = item;
    }
    return items;
}

/* The script at hand. */

void dio_explorer_begin_script(const dio_explorer *explorer, uint64_t seed,
                               dio_script_writer *writer)
{
    dio_script_writer_begin(writer, seed, explorer->game.desc->options, explorer->game.values);
    if (explorer->script)
        dio_buffer_add(&writer->text, explorer->script->portable.bytes,
                       explorer->script->portable.length);
}

void dio_explorer_take_text(dio_explorer *explorer, dio_script_writer *writer)
{
    dio_buffer_cut(&explorer->text, 0);
    dio_buffer_add(&explorer->text, writer->text.bytes, writer->text.length);
    dio_script_writer_free(writer);
}

size_t dio_explorer_count_lines(const dio_explorer *explorer)
{
    size_t lines = 0;
    for (size_t at = 0; at < explorer->text.length; at++)
        lines += explorer->text.bytes[at] == '\n';
    return lines;
}

dio_script *dio_explorer_read_text(const dio_explorer *explorer, dio_problem *problem)
{
    const char *name = strcmp(explorer->name.bytes, "-") == 0 ? "<stdout>" : explorer->name.bytes;
    return dio_script_read(dio_lines_view(explorer->text.bytes, explorer->text.length, name),
                           explorer->controls->frame_rate, problem);
}

bool dio_explorer_save(dio_explorer *explorer)
{
    if (dio_output_save(explorer->name.bytes, explorer->text.bytes, explorer->text.length,
                        &explorer->problem))
        return true;
    /* It may have taken hours to find. */
    fputs(explorer->text.bytes, stderr);
    return false;
}

/* What the children do. */

static dio_outcome run_text(const void *user, dio_child_shared *shared)
{
    const dio_explorer *self = user;
    dio_problem problem;
    dio_script *script = dio_explorer_read_text(self, &problem);
    if (!script) {
        fprintf(stderr, "%s\n", problem.text);
        return (dio_outcome){.failure.kind = DIO_FAILURE_INPUT};
    }
    dio_session_config config = {.game = self->game,
                                 .legacy_keyboard = self->given->legacy_keyboard,
                                 .script = script,
                                 .progress = &shared->progress};
    /* The text is in no file yet. */
    config.game.viewer = NULL;
    const dio_outcome outcome = dio_run(&config);
    dio_script_free(script);
    return outcome;
}

static void collect_controls(void *controls, dio_app *app)
{
    dio_control_set_collect(controls, app);
}

static dio_outcome run_opening(const void *user, dio_child_shared *shared)
{
    const dio_explorer *self = user;
    return dio_run(&(dio_session_config){.game = self->game,
                                         .has_seed = true,
                                         .seed = self->seed,
                                         .legacy_keyboard = self->given->legacy_keyboard,
                                         .update_snapshots = self->given->update,
                                         .script = self->script,
                                         .progress = &shared->progress,
                                         .inspect = collect_controls,
                                         .user = self->controls});
}

static bool start(dio_explorer *self, dio_child *child,
                  dio_outcome (*run)(const void *, dio_child_shared *))
{
    const dio_child_work work = {.run = run, .user = self, .captured = true, .throwaway = true};
    return !self->problem.text[0] && dio_child_start(child, &work, &self->problem);
}

bool dio_explorer_start_text(dio_explorer *explorer, dio_child *child)
{
    return start(explorer, child, run_text);
}

dio_outcome dio_explorer_run_text(dio_explorer *explorer)
{
    if (!start(explorer, &explorer->child, run_text))
        return (dio_outcome){.failure.kind = DIO_FAILURE_INPUT};
    return dio_child_wait(&explorer->child, 1)->outcome;
}

static dio_exit run_alone(dio_explorer *self)
{
    self->controls = dio_shared_memory_new(sizeof *self->controls);
    if (!self->controls)
        dio_problem_set(&self->problem, "cannot prepare a process: %s", strerror(errno));
    if (!self->controls || !start(self, &self->child, run_opening))
        return DIO_EXIT_USAGE;
    const dio_failure_kind kind = dio_child_wait(&self->child, 1)->outcome.failure.kind;
    if (kind != DIO_FAILURE_NONE && kind != DIO_FAILURE_UNTESTED) {
        dio_explorer_print_child(self);
        return dio_failure_status(kind);
    }
    if (self->controls->count == 0) {
        dio_problem_set(&self->problem, "there is nothing to explore, as the game ends %s",
                        self->script ? "within the script; cut that short of what quits"
                                     : "in its first frame");
        return DIO_EXIT_USAGE;
    }
    if (self->controls->omitted > 0)
        dio_explorer_say(self,
                         "warning: %d action%s left out, past the first %d or with a name of %d "
                         "bytes or more",
                         (int)self->controls->omitted, dio_plural(self->controls->omitted),
                         DIO_MOST_CONTROLS, DIO_CONTROL_NAME_SIZE);
    if (self->given->explore > 0 && dio_explorer_runs(self) == 0)
        dio_explorer_say(self, "warning: shard %lld gets none of the %lld runs, and tests nothing",
                         (long long)self->given->shard, (long long)self->given->explore);
    return DIO_EXIT_SUCCESS;
}

dio_exit dio_explorer_open(dio_explorer *explorer, const dio_options *options)
{
    const char *terminal = getenv("TERM");
    *explorer = (dio_explorer){.given = options, .game = dio_game_config_from(options)};
    explorer->game.timeout = options->timeout ? options->timeout : TIMEOUT;
    explorer->shows_progress = isatty(STDERR_FILENO) && terminal && strcmp(terminal, "dumb") != 0;
    if (options->script_count > 0) {
        dio_problem mistake;
        explorer->script = dio_script_read(dio_lines_open(options->scripts[0], &mistake),
                                           options->game->frame_rate, &mistake);
        if (!explorer->script) {
            fprintf(stderr, "%s\n", mistake.text);
            return DIO_EXIT_USAGE;
        }
    }
    explorer->seed = explorer->script && explorer->script->has_seed ? explorer->script->seed
                                                                    : options->game->seed;
    explorer->seed = options->has_seed ? options->seed : explorer->seed;
    return run_alone(explorer);
}

dio_exit dio_explorer_close(dio_explorer *explorer, dio_exit status)
{
    const bool has_problem = explorer->problem.text[0] != '\0';
    if (has_problem)
        dio_explorer_say(explorer, "%s", explorer->problem.text);
    dio_script_free(explorer->script);
    dio_shared_memory_free(explorer->controls, sizeof *explorer->controls);
    dio_buffer_free(&explorer->name);
    dio_buffer_free(&explorer->text);
    dio_child_free(&explorer->child);
    return has_problem ? DIO_EXIT_USAGE : status;
}
