#include "headless/options.h"

#include "headless/heap.h"
#include "headless/program.h"
#include "headless/text/nearest.h"
#include "headless/text/number.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_JOBS = 256, MOST_RUNS = 1000000000, MOST_TIMEOUT = 86400, HELP_COLUMN = 26 };

typedef struct parser {
    dio_options *options;
    const char *value;
    void *member; /* of the options, where the entry names one */
    bool help, version;
} parser;

/* Each returns NULL, or what the value should have been. */

static const char *take_flag(parser *self)
{
    *(bool *)self->member = true;
    return NULL;
}

static const char *take_file(parser *self)
{
    *(const char **)self->member = self->value;
    return self->value[0] ? NULL : "a file's name";
}

static const char *take_script(parser *self)
{
    self->member = &self->options->scripts[self->options->script_count++];
    return take_file(self);
}

static const char *take_frames(parser *self)
{
    return dio_parse_integer(self->value, 1, DIO_MOST_FRAMES, self->member)
               ? NULL
               : "a whole number from 1 to 100000000";
}

static const char *take_frame(parser *self)
{
    return dio_parse_integer(self->value, 0, DIO_MOST_FRAMES, self->member)
               ? NULL
               : "a whole number from 0 to 100000000";
}

static const char *take_runs(parser *self)
{
    return dio_parse_integer(self->value, 1, MOST_RUNS, self->member)
               ? NULL
               : "a whole number from 1 to 1000000000";
}

static const char *take_jobs(parser *self)
{
    return dio_parse_integer(self->value, 1, MOST_JOBS, self->member)
               ? NULL
               : "a whole number from 1 to 256";
}

static const char *take_seed(parser *self)
{
    self->options->has_seed = true;
    return dio_parse_natural(self->value, &self->options->seed)
               ? NULL
               : "a whole number from 0 to 18446744073709551615";
}

static const char *take_timeout(parser *self)
{
    double seconds = 0;
    if (!dio_parse_real(self->value, &seconds) || seconds < 0.01 || seconds > MOST_TIMEOUT)
        return "seconds from 0.01 to 86400";
    self->options->timeout = (int64_t)(seconds * 1000);
    return NULL;
}

static bool parse_pair(const char *text, const char *separators, const int64_t most[2],
                       int64_t values[2])
{
    char first[24];
    const size_t length = strcspn(text, separators);
    snprintf(first, sizeof first, "%.*s", (int)length, text);
    return length < sizeof first && text[length] &&
           dio_parse_integer(first, 1, most[0], &values[0]) &&
           dio_parse_integer(text + length + 1, 1, most[1], &values[1]);
}

static const char *take_size(parser *self)
{
    int64_t size[2];
    if (!parse_pair(self->value, "xX", (const int64_t[]){DIO_CELLS_MAX_WIDTH, DIO_CELLS_MAX_HEIGHT},
                    size))
        return "COLSxROWS, from 1x1 to 2000x1000";
    self->options->width = (int32_t)size[0];
    self->options->height = (int32_t)size[1];
    return NULL;
}

static const char *take_shard(parser *self)
{
    int64_t shard[2];
    if (!parse_pair(self->value, "/", (const int64_t[]){MOST_RUNS, MOST_RUNS}, shard) ||
        shard[0] > shard[1])
        return "I/N, with I from 1 to N";
    self->options->shard = shard[0];
    self->options->shard_count = shard[1];
    return NULL;
}

static const char *take_glyphs(parser *self)
{
    self->options->has_glyphs = true;
    return dio_glyphs_parse(self->value, &self->options->glyphs)
               ? NULL
               : "ascii, ascii-fill, half, quadrant, sextant or braille";
}

static const char *take_colors(parser *self)
{
    self->options->has_depth = true;
    return dio_depth_parse(self->value, &self->options->depth) ? NULL : "true, 256, 16, 8 or none";
}

static const char *take_keyboard(parser *self)
{
    self->options->headless = true;
    self->options->legacy_keyboard = strcmp(self->value, "legacy") == 0;
    return self->options->legacy_keyboard || strcmp(self->value, "full") == 0 ? NULL
                                                                              : "full or legacy";
}

static const char *take_format(parser *self)
{
    self->options->tap = strcmp(self->value, "tap") == 0;
    return self->options->tap || strcmp(self->value, "text") == 0 ? NULL : "text or tap";
}

static const char *take_help(parser *self)
{
    self->help = true;
    return NULL;
}

static const char *take_version(parser *self)
{
    self->version = true;
    return NULL;
}

#define MEMBER(name) offsetof(dio_options, name)

/* One that has no name is a heading for --help. */
static const struct entry {
    dio_option option;
    const char *(*take)(parser *self);
    size_t member;
} entries[] = {
    {{NULL, NULL, "Playing"}, NULL, 0},
    {{"glyphs", "MODE", "ascii, ascii-fill, half, quadrant, sextant or braille"}, take_glyphs, 0},
    {{"colors", "DEPTH", "true, 256, 16, 8 or none"}, take_colors, 0},
    {{"size", "COLSxROWS", "the size of the picture in cells (headless: 80x24)"}, take_size, 0},
    {{"mute", NULL, "use no sound device"}, take_flag, MEMBER(mute)},
    {{"seed", "N", "seed the random numbers"}, take_seed, 0},
    {{"record", "FILE", "write what is played as a script"}, take_file, MEMBER(record)},
    {{NULL, NULL, "Replaying and testing"}, NULL, 0},
    {{"script", "FILE", "take input from a script; - is standard input"}, take_script, 0},
    {{"headless", NULL, "use no terminal and no sound device, at full speed"},
     take_flag,
     MEMBER(headless)},
    {{"frames", "N", "stop after N frames"}, take_frames, MEMBER(frames)},
    {{"pause-at", "FRAME", "pause a replay in the terminal there"}, take_frame, MEMBER(pause_at)},
    {{"trace", "FILE", "write a trace; - is standard output"}, take_file, MEMBER(trace)},
    {{"trace-objects", "FRAME", "from there on, trace objects without names too"},
     take_frame,
     MEMBER(objects_from)},
    {{"check", "FILE", "compare the run with a trace; alone, replay that"},
     take_file,
     MEMBER(check)},
    {{"state-only", NULL, "ignore pictures in that comparison"}, take_flag, MEMBER(state_only)},
    {{"update", NULL, "write the snapshots that are missing or differ"}, take_flag, MEMBER(update)},
    {{"keyboard", "full|legacy", "simulate a terminal with or without key releases"},
     take_keyboard,
     0},
    {{"format", "text|tap", "how to list the results of scripts"}, take_format, 0},
    {{"verify", NULL, "run again, and report what is not deterministic"},
     take_flag,
     MEMBER(verify)},
    {{NULL, NULL, "Exploring"}, NULL, 0},
    {{"explore", "RUNS", "play at random, and shrink a failure to a script"},
     take_runs,
     MEMBER(explore)},
    {{"jobs", "N", "make N runs at once (one for each core)"}, take_jobs, MEMBER(jobs)},
    {{"shard", "I/N", "make only the Ith of every N runs"}, take_shard, 0},
    {{"timeout", "SECONDS", "a frame that takes longer has hung (exploring: 5)"}, take_timeout, 0},
    {{NULL, NULL, "Saving"}, NULL, 0},
    {{"show", NULL, "print the last frame"}, take_flag, MEMBER(show)},
    {{"png", "FILE", "save the last canvas"}, take_file, MEMBER(png)},
    {{"wav", "FILE", "save the mixed sound"}, take_file, MEMBER(wav)},
    {{"cast", "FILE", "save the run as an asciicast"}, take_file, MEMBER(cast)},
    {{NULL, NULL, "Other"}, NULL, 0},
    {{"debug", NULL, "show every message, and warn of assets left loaded"},
     take_flag,
     MEMBER(debug)},
    {{"log", "FILE", "write every message there too"}, take_file, MEMBER(log)},
    {{"help", NULL, "print this"}, take_help, 0},
    {{"version", NULL, "print the version"}, take_version, 0},
};

enum { ENTRIES = sizeof entries / sizeof *entries };

static bool is_named(const dio_option *option, const char *name, size_t length)
{
    return option->name && strlen(option->name) == length &&
           memcmp(option->name, name, length) == 0;
}

static const dio_option *find_own(const dio_app_desc *game, const char *name, size_t length)
{
    for (const dio_option *own = game->options; own && own->name; own++)
        if (is_named(own, name, length))
            return own;
    return NULL;
}

static void print_option(const dio_option *option)
{
    const int width = printf("  --%s%s%s", option->name, option->argument ? " " : "",
                             option->argument ? option->argument : "");
    printf("%*s%s\n", width + 2 < HELP_COLUMN ? HELP_COLUMN - width : 2, "",
           option->help ? option->help : "");
}

static void print_help(const dio_options *options)
{
    const dio_app_desc *game = options->game;
    printf("Usage: %s [OPTION...] [SCRIPT...]\n", options->program);
    if (game->options && game->options->name)
        printf("\nThis game\n");
    for (const dio_option *own = game->options; own && own->name; own++)
        print_option(own);
    for (const struct entry *entry = entries; entry < entries + ENTRIES; entry++) {
        const char *name = entry->option.name;
        if (!name)
            printf("\n%s\n", entry->option.help);
        else if (!find_own(game, name, strlen(name)))
            print_option(&entry->option);
    }
    printf("\nExit status: 0 success, 1 a failed test or misuse, 2 a bad option or file.\n"
           "See `man 7 diorama-replay`, and `man 5 diorama-script` for scripts.\n");
}

static void print_version(const dio_options *options)
{
    const dio_app_desc *game = options->game;
    printf("%s%s%s (Diorama %s)\n", game->name ? game->name : options->program,
           game->version ? " " : "", game->version ? game->version : "", dio_version());
}

static bool refuse_unknown(const dio_app_desc *game, const char *word, dio_problem *problem)
{
    char unknown[DIO_NEAREST_MOST];
    char known[DIO_NEAREST_MOST];
    snprintf(unknown, sizeof unknown, "%.*s", (int)strcspn(word, "="), word);
    dio_nearest nearest = {.unknown = unknown};
    for (const dio_option *own = game->options; own && own->name; own++) {
        snprintf(known, sizeof known, "--%s", own->name);
        dio_nearest_offer(&nearest, known);
    }
    for (const struct entry *entry = entries; entry < entries + ENTRIES; entry++) {
        snprintf(known, sizeof known, "--%s", entry->option.name ? entry->option.name : "help");
        dio_nearest_offer(&nearest, known);
    }
    return dio_problem_set(problem, "unknown option \"%s\"%s", unknown,
                           nearest.hint[0] ? nearest.hint : "; --help lists them");
}

/* Takes the option at *next, and its value. */
static bool parse_option(parser *self, char ***next, char **end, dio_problem *problem)
{
    dio_options *options = self->options;
    const char *word = *(*next)++;
    const char *name = strcmp(word, "-h") == 0 ? "help" : (word[1] == '-' ? word + 2 : "");
    const size_t length = strcspn(name, "=");
    const dio_option *own = find_own(options->game, name, length);
    const struct entry *entry = entries;
    while (entry < entries + ENTRIES && !is_named(&entry->option, name, length))
        entry++;
    if (!own && entry == entries + ENTRIES)
        return refuse_unknown(options->game, word, problem);

    const dio_option *option = own ? own : &entry->option;
    self->value = name[length] ? name + length + 1 : NULL;
    if (!option->argument && self->value)
        return dio_problem_set(problem, "--%s takes no argument", option->name);
    /* Otherwise a forgotten file name would have the next option become a file. */
    if (option->argument && !self->value &&
        (*next == end || (!own && strncmp(**next, "--", 2) == 0)))
        return dio_problem_set(problem, "--%s needs an argument: %s", option->name,
                               option->argument);
    if (!self->value)
        self->value = option->argument ? *(*next)++ : "";
    if (own) {
        options->game_values[own - options->game->options] = self->value;
        return true;
    }
    self->member = (char *)options + entry->member;
    const char *wanted = entry->take(self);
    return !wanted || dio_problem_set(problem, "--%s takes %s, not \"%.60s\"", option->name, wanted,
                                      self->value);
}

static bool parse_words(parser *self, char **next, char **end, dio_problem *problem)
{
    dio_options *options = self->options;
    for (bool options_ended = false; next < end && !self->help && !self->version;) {
        if (!options_ended && strcmp(*next, "--") == 0) {
            options_ended = true;
            next++;
        } else if (options_ended || (*next)[0] != '-' || (*next)[1] == '\0') {
            options->scripts[options->script_count++] = *next++;
        } else if (!parse_option(self, &next, end, problem)) {
            return false;
        }
    }
    options->several = options->script_count > 1 || options->tap;
    options->headless |= options->several || options->verify || options->explore > 0;
    return true;
}

bool dio_options_parse(dio_options *options, const dio_app_desc *game, bool has_terminal, int argc,
                       char **argv, dio_exit *status)
{
    *status = DIO_EXIT_USAGE;
    if (!game) {
        fputs("dio_main: the descriptor is NULL\n", stderr);
        return false;
    }
    const size_t words = argc > 0 && argv ? (size_t)argc : 0;
    const char *scalar = getenv("DIORAMA_SCALAR");
    size_t own_count = 0;
    while (game->options && game->options[own_count].name)
        own_count++;
    *options = (dio_options){
        .game = game,
        .program = dio_program_name(words ? argv[0] : NULL, "game"),
        .program_folder = dio_program_folder(words ? argv[0] : NULL),
        .game_values = dio_heap_new(own_count, sizeof(const char *)),
        .scripts = dio_heap_new(words, sizeof(const char *)),
        .headless = !has_terminal,
        .scalar_only = scalar && strcmp(scalar, "1") == 0,
        .objects_from = -1,
        .pause_at = -1,
        .shard = 1,
        .shard_count = 1,
    };
    parser self = {.options = options};
    dio_problem problem;
    const bool parsed = words == 0 || parse_words(&self, argv + 1, argv + words, &problem);
    if (self.help || self.version) {
        (self.help ? print_help : print_version)(options);
        *status = dio_options_flush(options) ? DIO_EXIT_SUCCESS : DIO_EXIT_USAGE;
    } else if (parsed && dio_options_check(options, &problem)) {
        *status = DIO_EXIT_SUCCESS;
        return true;
    } else {
        fprintf(stderr, "%s: %s\n", options->program, problem.text);
    }
    dio_options_free(options);
    return false;
}

void dio_options_free(dio_options *options)
{
    free(options->program);
    free(options->program_folder);
    free(options->game_values);
    free(options->scripts);
    *options = (dio_options){0};
}

bool dio_options_flush(const dio_options *options)
{
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    fprintf(stderr, "%s: cannot write standard output: %s\n", options->program,
            strerror(errno ? errno : EIO));
    return false;
}
