/* The `diorama` program: picks a subcommand. */
#include "tool/command.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *arguments;
    const char *summary;
    const char *details; /* whole lines, for its own --help; may be NULL */
} command;

static const command COMMANDS[] = {
    {"new", dio_command_new, "DIR", "Make a small game, with a Makefile, an image and a test.",
     "DIR is made if it is missing. No file is ever overwritten.\n"},
    {"show", dio_command_show, "IMAGE [--glyphs MODE] [--colors DEPTH] [--size COLSxROWS]",
     "Print a PNG, JPEG, BMP or Aseprite image as a game would show it.",
     "  --glyphs MODE     ascii (the default), ascii-outline, ascii-fill, half, quadrant,\n"
     "                    sextant, braille or pixels\n"
     "  --colors DEPTH    true, 256, 16, 8 or none; by default the terminal's, and none in a pipe\n"
     "  --size COLSxROWS  fit the image in that many cells, and not in the terminal\n"},
    {"convert", dio_command_convert, "IN OUT",
     "Save an image, a map or a sound as the loaders read it.",
     "OUT ends in .png (RGBA) for a PNG, JPEG, BMP or Aseprite image or a Tiled map,\n"
     "or in .wav (48 kHz, 16-bit stereo) for a WAV or MP3 sound.\n"},
    {"embed", dio_command_embed, "DIR OUT.c", "Write a source file that builds assets into a game.",
     "Compiled with the game, OUT.c gives every loader the files under DIR.\n"
     "Names that start with a dot are left out.\n"},
    {"diff", dio_command_diff, "A B [--state-only] [--ignore PATTERN]",
     "Explain the first difference between two traces.",
     "  --state-only      ignore pictures and sounds\n"
     "  --ignore PATTERN  leave out the paths that match; * is a wildcard\n\n"
     "The exit status is 0 if they agree, 1 if they differ, and 2 if one is unreadable or cut "
     "off.\n"},
};

enum { COMMAND_COUNT = sizeof COMMANDS / sizeof COMMANDS[0] };

int dio_command_refuse(const char *format, ...)
{
    dio_problem problem;
    char message[2 * sizeof problem.text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    dio_problem_set(&problem, "%s", message);
    fprintf(stderr, "diorama: %s\n", problem.text);
    return DIO_EXIT_USAGE;
}

static int print_help(void)
{
    printf("Usage: diorama COMMAND [ARGUMENT...]\n"
           "Tools for games made with Diorama.\n\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        printf("  diorama %s %s\n      %s\n", COMMANDS[i].name, COMMANDS[i].arguments,
               COMMANDS[i].summary);
    printf("\n"
           "  --help     print this, or after a command that command's help\n"
           "  --version  print the version\n\n"
           "The manual is `man 1 diorama`; `man 7 diorama` introduces the framework.\n");
    return DIO_EXIT_SUCCESS;
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int run(const command *chosen, int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (!asks_for_help(argv[i]))
            continue;
        printf("Usage: diorama %s %s\n%s\n", chosen->name, chosen->arguments, chosen->summary);
        if (chosen->details)
            printf("\n%s", chosen->details);
        return DIO_EXIT_SUCCESS;
    }
    return chosen->run(argc, argv);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2)
        return dio_command_refuse("a command is needed; `diorama --help` lists them");
    if (asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0)
        return print_help();
    if (strcmp(argv[1], "--version") == 0) {
        printf("diorama %s\n", dio_version());
        return DIO_EXIT_SUCCESS;
    }
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(argv[1], COMMANDS[i].name) == 0)
            return run(&COMMANDS[i], argc - 1, argv + 1);
    return dio_command_refuse("unknown %s \"%s\"; `diorama --help` lists them",
                              argv[1][0] == '-' ? "option" : "command", argv[1]);
}

int main(int argc, char **argv)
{
    /* A limit on file size then fails the write, which is reported and tidied up. */
    signal(SIGXFSZ, SIG_IGN);
    const int status = dispatch(argc, argv);
    if (status != DIO_EXIT_USAGE && (fflush(stdout) != 0 || ferror(stdout)))
        return dio_command_refuse("cannot write standard output: %s", strerror(errno));
    return status;
}
