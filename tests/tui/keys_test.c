#include "tests/tui/pty.h"

#include <stdlib.h>
#include <string.h>

TEST(without_releases_a_running_jump_keeps_running_and_the_opposite_stops_it)
{
    pty *terminal = pty_play((pty_setup){0});
    pty_type(terminal, "\033OC\033OC\033OC\033OC ");
    PTY_SEE(terminal, "running, ran 35 of 35 airborne");
    pty_type(terminal, "\033OD");
    PTY_SEE(terminal, "standing");
    pty_finish(terminal);
}

TEST(under_the_kitty_protocol_a_key_is_held_until_its_release)
{
    pty *terminal = pty_play(pty_kind(PTY_KITTY, NULL));
    pty_type(terminal, "\033[1;129C");
    PTY_SEE(terminal, "running");
    pty_type(terminal, "\033[1;1:3D\033[97:65;2;65u");
    PTY_SEE(terminal, "typed [A]");
    PTY_UNTIL(terminal, strtol(strstr(pty_text(terminal), "\nx ") + 3, NULL, 10) > 20);
    CHECK_CONTAINS(pty_text(terminal), "running");
    pty_type(terminal, "\033[1;129:3C");
    PTY_SEE(terminal, "standing");

    pty_type(terminal, "\033[C");
    PTY_SEE(terminal, "running");
    pty_type(terminal, "\033[O");
    PTY_SEE(terminal, "blurred");
    CHECK_CONTAINS(pty_text(terminal), "standing");
    pty_finish(terminal);
}

TEST(a_kitty_protocol_without_releases_still_gets_the_fallback)
{
    pty *terminal = pty_play((pty_setup){.kitty_flags = 1});
    pty_type(terminal, "a");
    PTY_SEE(terminal, "typed [a]");
    pty_type(terminal, "\033[C");
    PTY_UNTIL(terminal, !pty_shows(terminal, "x 0,") && pty_shows(terminal, "standing"));
    pty_finish(terminal);
}

TEST(the_mouse_the_wheel_a_paste_and_escape_reach_the_game)
{
    pty *terminal = pty_play((pty_setup){0});
    pty_type(terminal, "\033\033[<0;41;13M\033[<0;41;13m\033[<64;41;13M\033[<64;41;13M");
    PTY_SEE(terminal, "mouse 81,50 clicks 1 wheel 2 escapes 1.");
    pty_type(terminal, "\033[200~é " PTY_END_KEY "x\033[201~\023\033");
    PTY_SEE(terminal, "escapes 2.");
    CHECK_CONTAINS(pty_text(terminal), "typed [é x]");
    CHECK_CONTAINS(pty_text(terminal), "ran 0 of 0");
    pty_finish(terminal);
}

TEST(each_terminals_own_function_keys_work)
{
    static const char *const f1[] = {"\033OP", "\033OP", "\033OP", "\033[[A", "\033OP"};
    for (int kind = 0; kind < 5; kind++) {
        pty *terminal = pty_play(pty_kind(kind, NULL));
        pty_type(terminal, f1[kind]);
        PTY_SEE(terminal, "key releases guessed");
        pty_finish(terminal);
    }
}
