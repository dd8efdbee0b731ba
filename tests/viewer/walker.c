#include "tests/viewer/walker.h"

#include "tests/harness/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

void walker_write(const char *name, const char *text)
{
    fixture_write(name, text, strlen(text));
}

void walker_write_script(void)
{
    walker_write("walk.play", "press right\nwait 1000\n");
}

pty *walker_start(const char *arguments)
{
    return pty_start((pty_setup){.program = WALKER, .arguments = arguments});
}

int walker_run(const char *command)
{
    const int status = system(command); /* NOLINT(cert-env33-c) */
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int walker_number(pty *terminal, const char *before)
{
    const char *found = strstr(pty_text(terminal), before);
    return found ? (int)strtol(found + strlen(before), NULL, 10) : -1;
}

bool walker_rests_at(pty *terminal, int frame)
{
    char bar[64], game[64];
    snprintf(bar, sizeof bar, "PAUSED  frame %d of", frame);
    snprintf(game, sizeof game, " at %d: ", frame);
    return pty_shows(terminal, bar) && pty_shows(terminal, game);
}

void walker_quit(pty *terminal, int status)
{
    pty_type(terminal, terminal->keyboard_flags ? "\033[99;5u" : "\003");
    CHECK_THAT(pty_wait(terminal) == status << 8, "status %#x:\n%s", terminal->status,
               pty_text(terminal));
    CHECK_TEXT(pty_damage(terminal), "");
}
