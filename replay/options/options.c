#include "replay/options/options.h"

#include "replay/options/builtins.h"
#include "replay/support/display.h"
#include "replay/support/heap.h"
#include "replay/support/program.h"
#include "replay/text/nearest.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 26 };

static const dio_option *find_own(const dio_app_desc *game, const char *name, size_t length)
{
    for (const dio_option *own = game->options; own && own->name; own++)
        if (dio_option_is_named(own, name, length))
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
    for (size_t index = 0; dio_builtin_nth(index); index++) {
        const dio_option *builtin = dio_builtin_nth(index);
        if (!builtin->name)
            printf("\n%s\n", builtin->help);
        else if (!find_own(game, builtin->name, strlen(builtin->name)))
            print_option(builtin);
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
    for (size_t index = 0; dio_builtin_nth(index); index++) {
        const char *name = dio_builtin_nth(index)->name;
        snprintf(known, sizeof known, "--%s", name ? name : "help");
        dio_nearest_offer(&nearest, known);
    }
    return dio_problem_set(problem, "unknown option \"%s\"%s", unknown,
                           nearest.hint[0] ? nearest.hint : "; --help lists them");
}

/* Takes the option at *next, and its value. */
static bool parse_option(dio_options *options, char ***next, char **end, dio_problem *problem)
{
    const char *word = *(*next)++;
    const char *name = strcmp(word, "-h") == 0 ? "help" : (word[1] == '-' ? word + 2 : "");
    const size_t length = strcspn(name, "=");
    const dio_option *own = find_own(options->game, name, length);
    const dio_option *option = own ? own : dio_builtin_find(name, length);
    if (!option)
        return refuse_unknown(options->game, word, problem);

    const char *value = name[length] ? name + length + 1 : NULL;
    if (!option->argument && value)
        return dio_problem_set(problem, "--%s takes no argument", option->name);
    /* Otherwise a forgotten file name would have the next option become a file. */
    if (option->argument && !value && (*next == end || (!own && strncmp(**next, "--", 2) == 0)))
        return dio_problem_set(problem, "--%s needs an argument: %s", option->name,
                               option->argument);
    if (!value)
        value = option->argument ? *(*next)++ : "";
    if (own)
        options->game_values[own - options->game->options] = value;
    return own || dio_builtin_take(option, value, options, problem);
}

static bool parse_words(dio_options *options, char **next, char **end, dio_problem *problem)
{
    for (bool options_ended = false; next < end && !options->help && !options->version;) {
        if (!options_ended && strcmp(*next, "--") == 0) {
            options_ended = true;
            next++;
        } else if (options_ended || (*next)[0] != '-' || (*next)[1] == '\0') {
            options->scripts[options->script_count++] = *next++;
        } else if (!parse_option(options, &next, end, problem)) {
            return false;
        }
    }
    options->several = options->script_count > 1 || options->tap || options->junit ||
                       options->suite || options->report;
    options->headless |= options->has_keyboard && !options->view && !options->watch;
    options->headless |= options->several || options->no_draw || options->verify ||
                         options->explore > 0 || options->solve;
    return true;
}

bool dio_options_scalar_only(void)
{
    const char *scalar = getenv("DIORAMA_SCALAR");
    return scalar && strcmp(scalar, "1") == 0;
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
    size_t own_count = 0;
    while (game->options && game->options[own_count].name)
        own_count++;
    *options = (dio_options){
        .game = game,
        .program = dio_program_name(words ? argv[0] : NULL, "game"),
        .viewer = has_terminal && words ? argv[0] : NULL,
        .program_folder = dio_program_folder(words ? argv[0] : NULL),
        .words = dio_heap_new(words + 1, sizeof(char *)),
        .game_values = dio_heap_new(own_count, sizeof(const char *)),
        .scripts = dio_heap_new(words, sizeof(const char *)),
        .ignored = dio_heap_new(words, sizeof(const char *)),
        .headless = !has_terminal,
        .scalar_only = dio_options_scalar_only(),
        .objects_from = -1,
        .pause_at = -1,
        .shard = 1,
        .shard_count = 1,
    };
    for (size_t index = 0; index < words; index++)
        options->words[index] = argv[index];
    dio_problem problem;
    const bool parsed = words == 0 || parse_words(options, argv + 1, argv + words, &problem);
    if (options->help || options->version) {
        (options->help ? print_help : print_version)(options);
        *status = dio_options_flush(options) ? DIO_EXIT_SUCCESS : DIO_EXIT_USAGE;
    } else if (parsed && dio_options_check(options, &problem) &&
               dio_display_choose_glyphs(&options->picture.glyphs, options->picture.has_glyphs,
                                         game->glyphs, &problem)) {
        dio_options_warn(options);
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
    free(options->words);
    free(options->game_values);
    free(options->scripts);
    free(options->ignored);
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
