#include "replay/script/script.h"

#include "replay/script/duration.h"
#include "replay/support/heap.h"
#include "replay/text/event.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COMMANDS = 10000000, MOST_SNAPSHOT_NAME = 100 };

typedef struct parser {
    dio_script *script;
    dio_words words;
    dio_line line;
    int32_t frame_rate;
    const char *portable; /* what stands for this line in another script */
} parser;

void dio_script_free(dio_script *script)
{
    if (!script)
        return;
    for (size_t index = 0; index < script->count; index++) {
        free(script->commands[index].name);
        free(script->commands[index].event);
        dio_condition_free(script->commands[index].condition);
    }
    free(script->commands);
    dio_stored_free(&script->stored);
    dio_option_list_free(&script->options);
    dio_buffer_free(&script->portable);
    free(script->name);
    free(script);
}

void dio_script_add_stem(dio_buffer *buffer, const char *path)
{
    if (strcmp(path, "-") == 0 || strcmp(path, "<stdin>") == 0)
        path = "stdin";
    dio_buffer_add(buffer, path,
                   strlen(path) - (dio_name_has_ending(path, ".play") ? strlen(".play") : 0));
}

bool dio_command_is_assertion(const dio_command *command)
{
    return command->condition || command->kind == DIO_COMMAND_SNAPSHOT;
}

bool dio_command_needs_picture(const dio_command *command)
{
    return command->condition ? command->condition->kind == DIO_CONDITION_TEXT ||
                                    command->condition->kind == DIO_CONDITION_CELL
                              : command->kind == DIO_COMMAND_SNAPSHOT;
}

static dio_command *add(parser *self, dio_command_kind kind)
{
    dio_script *script = self->script;
    script->commands = dio_heap_reserve(script->commands, &script->capacity, script->count + 1,
                                        sizeof(dio_command));
    dio_command *command = &script->commands[script->count++];
    *command = (dio_command){.kind = kind, .line = self->line.number, .pad = -1};
    return command;
}

static void add_wait(parser *self, int64_t frames)
{
    add(self, DIO_COMMAND_WAIT)->frames = frames;
    self->script->runs_frames |= frames > 0;
}

static void add_event(parser *self, const dio_signal *event)
{
    dio_command *command = add(self, DIO_COMMAND_EVENT);
    command->event = dio_heap_new(1, sizeof *event);
    *command->event = *event;
    if (event->kind != DIO_SIGNAL_GAME)
        return;
    const size_t name_size = strlen(event->game.name) + 1;
    command->name = dio_heap_new(name_size + event->game.size, 1);
    command->event->game.name = memcpy(command->name, event->game.name, name_size);
    command->event->game.data =
        memcpy(command->name + name_size, event->game.data, event->game.size);
}

static bool is_pad_word(const dio_word *word)
{
    return !word->quoted && dio_same_letters(word->text, "pad");
}

/* `after` is how many words the command needs after the control. */
static bool parse_control(parser *self, dio_command_kind kind, size_t after)
{
    dio_words *words = &self->words;
    dio_command *command = add(self, kind);
    /* An action may itself be called "key" or "action". */
    if (dio_words_left(words) > 1 + after && !is_pad_word(dio_words_peek(words, 1))) {
        if (dio_words_accept(words, "key") || dio_words_accept(words, "button"))
            command->name_kind = DIO_NAME_KEY;
        else if (dio_words_accept(words, "action"))
            command->name_kind = DIO_NAME_ACTION;
    }
    const char *name = dio_words_name(words, "a key, a button or an action");
    if (!name)
        return false;
    command->name = dio_heap_copy(name, strlen(name));
    return !is_pad_word(dio_words_peek(words, 0)) || dio_event_parse_pad(words, &command->pad);
}

static bool parse_press(parser *self)
{
    return parse_control(self, DIO_COMMAND_PRESS, 0);
}

static bool parse_release(parser *self)
{
    return parse_control(self, DIO_COMMAND_RELEASE, 0);
}

static bool parse_tap(parser *self)
{
    if (!parse_press(self))
        return false;
    add_wait(self, 1);
    add(self, DIO_COMMAND_RELEASE_LAST);
    add_wait(self, 1);
    return true;
}

static bool parse_wait(parser *self)
{
    int64_t frames = 0;
    if (!dio_duration_parse(&self->words, self->frame_rate, &frames))
        return false;
    add_wait(self, frames);
    return true;
}

static bool parse_hold(parser *self)
{
    if (!parse_control(self, DIO_COMMAND_PRESS, 1) || !parse_wait(self))
        return false;
    add(self, DIO_COMMAND_RELEASE_LAST);
    return true;
}

static bool parse_type(parser *self)
{
    const dio_word *word = dio_words_take(&self->words, "some text in quotes");
    for (size_t at = 0; word && at < word->length;) {
        dio_signal event;
        uint32_t code = 0;
        const size_t size = dio_event_parse_character(word->text + at, word->length - at, &event);
        if (size == 0)
            return dio_problem_set(&self->words.problem,
                                   dio_utf8_read(word->text + at, word->length - at, &code)
                                       ? "a control character cannot be typed; tap its key instead"
                                       : "the text is not UTF-8");
        add_event(self, &event);
        at += size;
    }
    return word != NULL;
}

static bool parse_seed(parser *self)
{
    dio_script *script = self->script;
    if (script->has_seed || script->runs_frames)
        return dio_problem_set(&self->words.problem,
                               "\"seed\" can come only once, and before any frame has run");
    script->has_seed = true;
    self->portable = NULL;
    return dio_words_seed(&self->words, &script->seed);
}

static bool parse_storage(parser *self)
{
    if (self->script->runs_frames)
        return dio_problem_set(&self->words.problem,
                               "\"storage\" can come only before any frame has run");
    return dio_stored_parse(&self->words, &self->script->stored);
}

static bool parse_option(parser *self)
{
    if (self->script->runs_frames)
        return dio_problem_set(&self->words.problem,
                               "\"option\" can come only before any frame has run");
    return dio_option_list_parse(&self->words, self->line.number, &self->script->options);
}

static bool parse_assertion(parser *self, dio_command_kind kind)
{
    dio_command *command = add(self, kind);
    command->condition = dio_condition_parse(&self->words);
    self->script->runs_frames |= kind != DIO_COMMAND_ALWAYS;
    return command->condition != NULL;
}

static bool parse_expect(parser *self)
{
    return parse_assertion(self, DIO_COMMAND_EXPECT);
}

static bool parse_always(parser *self)
{
    return parse_assertion(self, DIO_COMMAND_ALWAYS);
}

static bool parse_until(parser *self)
{
    if (!parse_assertion(self, DIO_COMMAND_UNTIL))
        return false;
    if (dio_words_left(&self->words) == 0)
        return dio_problem_set(&self->words.problem,
                               "\"until\" needs a limit, such as \"within 2s\"");
    return dio_words_keyword(&self->words, "within") &&
           dio_duration_parse(&self->words, self->frame_rate,
                              &self->script->commands[self->script->count - 1].frames);
}

static bool parse_snapshot(parser *self)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    const char *name = dio_words_name(&self->words, "a name");
    if (!name)
        return false;
    const size_t length = strlen(name);
    if (strspn(name, allowed) != length || length > MOST_SNAPSHOT_NAME)
        return dio_problem_set(&self->words.problem,
                               "a snapshot's name is up to %d ASCII letters, digits, -, _ and dots",
                               MOST_SNAPSHOT_NAME);
    /* Letter case aside, as some file systems ignore it. */
    for (size_t index = 0; index < self->script->count; index++) {
        const dio_command *other = &self->script->commands[index];
        if (other->kind == DIO_COMMAND_SNAPSHOT && dio_same_letters(other->name, name))
            return dio_problem_set(&self->words.problem, "line %lld already has a snapshot \"%s\"",
                                   (long long)other->line, name);
    }
    add(self, DIO_COMMAND_SNAPSHOT)->name = dio_heap_copy(name, length);
    self->portable = self->script->runs_frames ? NULL : "wait 1";
    self->script->runs_frames = true;
    return true;
}

static bool parse_command(parser *self)
{
    static const struct {
        const char *keyword;
        bool (*parse)(parser *self);
    } forms[] = {
        {"wait", parse_wait},         {"press", parse_press}, {"release", parse_release},
        {"tap", parse_tap},           {"hold", parse_hold},   {"type", parse_type},
        {"expect", parse_expect},     {"until", parse_until}, {"always", parse_always},
        {"snapshot", parse_snapshot}, {"seed", parse_seed},   {"storage", parse_storage},
        {"option", parse_option},
    };
    dio_words *words = &self->words;
    for (size_t index = 0; index < sizeof forms / sizeof *forms; index++)
        if (dio_words_accept(words, forms[index].keyword))
            return forms[index].parse(self);
    dio_signal event;
    const dio_read read = dio_event_parse(words, &event);
    if (read == DIO_READ_ONE)
        add_event(self, &event);
    if (read != DIO_READ_END)
        return read == DIO_READ_ONE;

    if (dio_words_accept(words, "diorama-trace"))
        return dio_problem_set(&words->problem,
                               "this is a trace, not a script; give it to --check");
    dio_nearest nearest = {.unknown = dio_words_peek(words, 0)->text};
    for (size_t index = 0; index < sizeof forms / sizeof *forms; index++)
        dio_nearest_offer(&nearest, forms[index].keyword);
    dio_event_offer_all(&nearest);
    dio_nearest_offer_as(&nearest, "wait", "sleep delay pause");
    dio_nearest_offer_as(&nearest, "expect", "assert check");
    dio_nearest_offer_as(&nearest, "tap mouse-left", "click");
    return dio_problem_set(&words->problem, "unknown command \"%.60s\"%s", nearest.unknown,
                           nearest.hint);
}

static bool parse_line(parser *self)
{
    self->portable = self->line.text;
    if (!parse_command(self) || !dio_words_finish(&self->words))
        return false;
    if (self->portable) {
        dio_buffer_add_text(&self->script->portable, self->portable);
        dio_buffer_add_char(&self->script->portable, '\n');
    }
    return self->script->count <= MOST_COMMANDS ||
           dio_problem_set(&self->words.problem, "the script has over %d commands", MOST_COMMANDS);
}

dio_script *dio_script_read(dio_lines *lines, int32_t frame_rate, dio_problem *problem)
{
    if (!lines)
        return NULL;
    parser self = {.script = dio_heap_new(1, sizeof(dio_script)), .frame_rate = frame_rate};
    self.script->name = dio_heap_copy(dio_lines_name(lines), strlen(dio_lines_name(lines)));
    dio_read read = DIO_READ_ONE;
    while (read == DIO_READ_ONE) {
        read = dio_words_read(&self.words, lines, &self.line);
        if (read == DIO_READ_ONE && !parse_line(&self)) {
            dio_lines_add_place(lines, &self.words.problem);
            read = DIO_READ_FAILED;
        }
    }
    if (read == DIO_READ_FAILED) {
        *problem = self.words.problem;
        dio_script_free(self.script);
        self.script = NULL;
    }
    dio_words_free(&self.words);
    dio_lines_close(lines);
    return self.script;
}
