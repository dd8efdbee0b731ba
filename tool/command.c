/* What the subcommands that turn one file into another share. */
#include "tool/command.h"

#include "replay/support/output.h"

#include <signal.h>
#include <string.h>
#include <strings.h>

bool dio_command_take_two(int argc, char **argv, const char *usage, const char *names[static 2])
{
    int count = 0;
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        if (!options_ended && strcmp(argv[i], "--") == 0) {
            options_ended = true;
        } else if (!options_ended && argv[i][0] == '-' && argv[i][1]) {
            dio_command_refuse("%s: unknown option \"%s\"", argv[0], argv[i]);
            return false;
        } else if (count++ < 2) {
            names[count - 1] = argv[i];
        }
    }
    if (count != 2)
        dio_command_refuse("%s takes %s", argv[0], usage);
    return count == 2;
}

bool dio_command_ends_in(const char *name, const char *ending)
{
    const size_t length = strlen(name);
    return length >= strlen(ending) && strcasecmp(name + length - strlen(ending), ending) == 0;
}

static void remove_unfinished_and_die(int number)
{
    dio_output_remove_unfinished(); /* NOLINT(bugprone-signal-handler,cert-sig30-c): it is safe */
    signal(number, SIG_DFL);
    raise(number);
}

void dio_command_catch_signals(void)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        if (signal(numbers[i], remove_unfinished_and_die) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
}
