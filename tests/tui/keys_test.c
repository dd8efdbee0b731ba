#include "tests/tui/pty.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TEST(without_releases_a_running_jump_keeps_running_and_the_opposite_stops_it)
{
    pty *terminal = pty_play((pty_setup){0});
    pty_type(terminal, "\033OC\033OC\033OC\033OC ");
    PTY_SEE(terminal, "running, ran 35 of 35 airborne");
    pty_type(terminal, "\033OD");
    PTY_SEE(terminal, "standing");
    pty_finish(terminal);
}

/* Home stalls the game until its file is removed. */
TEST(a_stall_neither_shortens_a_run_nor_loses_keys)
{
    pty *terminal = pty_play((pty_setup){0});
    pty_type(terminal, "\033OC\033OC\033OC\033OC \033OH");
    PTY_UNTIL(terminal, access("stalled", F_OK) == 0);
    pty_type(terminal, "\033[200~kept\033[201~");
    const double end = pty_seconds() + 0.8;
    PTY_UNTIL(terminal, pty_seconds() > end);
    remove("stalled");
    PTY_SEE(terminal, "of 35 airborne");
    CHECK_CONTAINS(pty_text(terminal), "ran 35 of 35");
    CHECK_CONTAINS(pty_text(terminal), "typed [ kept]");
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

TEST(the_mouse_keeps_its_place_across_f2_and_lets_go_across_ctrl_z)
{
    pty *terminal = pty_play((pty_setup){0});
    pty_type(terminal, "\033OQ\033[<0;41;13M");
    PTY_SEE(terminal, "dragging");
    CHECK_CONTAINS(pty_text(terminal), "mouse 81,50");
    pty_type(terminal, "\032");
    pty_wait(terminal);
    pty_resume(terminal);
    PTY_SEE(terminal, "escapes 0.");
    pty_finish(terminal);
}

TEST(a_paste_that_has_lost_its_end_gives_the_keys_back_while_pictures_flow)
{
    pty *terminal = pty_play((pty_setup){.arguments = "--noise --size 40x12 --colors none"});
    pty_type(terminal, "\033[200~a\003b");
    PTY_SEE(terminal, "typed [ab]");
    const double end = pty_seconds() + 1.1;
    PTY_UNTIL(terminal, pty_seconds() > end);
    /* New pictures show that the game has run since then. */
    const int requests = terminal->requests;
    PTY_UNTIL(terminal, terminal->requests > requests + 2);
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

TEST(an_unknown_terminal_is_played_as_xterm_with_a_warning_afterwards)
{
    pty *terminal = pty_play((pty_setup){.term = "nonesuch"});
    pty_type(terminal, "a\033OP");
    PTY_SEE(terminal, "key releases guessed");
    pty_type(terminal, "\003");
    CHECK_INT(pty_wait(terminal), 0);
    CHECK_TEXT(pty_damage(terminal), "");
    CHECK_CONTAINS(strstr(terminal->bytes, "\033[?1049l"), "no terminfo entry for TERM=nonesuch");
    pty_close(terminal);
}

TEST(ctrl_c_and_ctrl_z_go_by_the_letter_and_not_by_the_place)
{
    pty *terminal = pty_play(pty_kind(PTY_KITTY, NULL));
    /* Dvorak's J is in the place of C, and a French W in that of Z. */
    pty_type(terminal, "\033[106::99;5u\033[119::122;5u\033[97u");
    PTY_SEE(terminal, "typed [a]");
    pty_type(terminal, "\033[99::105;5u");
    CHECK_INT(pty_wait(terminal), 0);
    pty_close(terminal);
}

TEST(xterm_alone_is_asked_to_send_alt_as_escape_and_is_put_back)
{
    pty *terminal = pty_play((pty_setup){.variables = "XTERM_VERSION=XTerm(379)"});
    pty_type(terminal, "\003");
    pty_wait(terminal);
    CHECK_CONTAINS(terminal->bytes, "\033[?1036s\033[?1036h");
    CHECK_CONTAINS(terminal->bytes, "\033[?1036r");
    terminal = pty_play((pty_setup){0});
    CHECK(!strstr(terminal->bytes, "1036"));
    pty_finish(terminal);
}
