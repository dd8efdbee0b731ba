#include "tests/harness/fixture.h"
#include "tests/tui/pty.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static int run(const char *command)
{
    const int status = system(command); /* NOLINT(cert-env33-c) */
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

#define HEADLESS "'" PTY_GAME "' --headless "

static void play_a_little(pty *terminal, bool kitty)
{
    pty_type(terminal, kitty ? "\033[C\033[32;;32u" : "\033OC ");
    PTY_UNTIL(terminal, !pty_shows(terminal, "of 0 airborne"));
    pty_type(terminal, "\033OQ\033OP\033[<0;10;5M\033[<65;12;6M\033[200~\"é#\033[201~");
    PTY_SEE(terminal, "é#\"");
    pty_resize(terminal, 100, 30);
    pty_type(terminal, "\033OP\033[O");
    PTY_SEE(terminal, "blurred.");
}

TEST(recorded_play_replays_to_the_same_trace_headless_and_in_another_terminal)
{
    for (int kind = 0; kind < PTY_KINDS; kind += PTY_KITTY) {
        pty *terminal = pty_play(pty_kind(kind, "--record live.play --trace live.trace"));
        play_a_little(terminal, kind == PTY_KITTY);
        pty_finish(terminal);
        CHECK_INT(run("grep -q 'x = [1-9]\\|x [1-9]' live.trace && grep -q right live.play"), 0);
        CHECK_INT(run("grep -qiw 'f[12]' live.play"), 1);
        CHECK_INT(run(HEADLESS "--script live.play --trace headless.trace"), 0);
        CHECK_INT(run("cmp live.trace headless.trace"), 0);

        terminal = pty_start((pty_setup){.term = "vt100",
                                         .width = 30,
                                         .height = 8,
                                         .arguments = "--script live.play --trace again.trace"});
        CHECK_INT(pty_wait(terminal), 0);
        CHECK_INT(run("cmp live.trace again.trace"), 0);
        pty_close(terminal);
    }
}

TEST(the_recording_of_a_crash_crashes_again)
{
    static const char *const ways[] = {"fault", "abort", "exit"};
    for (size_t i = 0; i < 3; i++) {
        char text[1024];
        snprintf(text, sizeof text, "--record crash.play --end %s", ways[i]);
        pty *terminal = pty_play((pty_setup){.arguments = text});
        pty_type(terminal, "ab");
        PTY_SEE(terminal, "typed [ab]");
        pty_type(terminal, PTY_END_KEY);
        const int status = pty_wait(terminal);
        CHECK(status != 0);

        snprintf(text, sizeof text, "--headless --script crash.play --end %s", ways[i]);
        terminal = pty_start((pty_setup){.arguments = text});
        /* Headless, exit() in a hook is a failure whatever its status. */
        CHECK_INT(pty_wait(terminal), WIFEXITED(status) ? 1 << 8 : status);
        CHECK_CONTAINS(terminal->bytes, "complained last words");
        pty_close(terminal);
        CHECK_INT(remove("crash.play"), 0);
    }
}

TEST(a_replay_pauses_steps_and_is_taken_over)
{
    static const char script[] = "press right\nwait 100000\n";
    fixture_write("run.play", script, strlen(script));
    pty *terminal = pty_play((pty_setup){
        .arguments = "--script run.play --pause-at 4 --record both.play --trace both.trace"});
    PTY_SEE(terminal, "paused at frame 4");
    CHECK_CONTAINS(pty_text(terminal), "x 5, running");
    pty_type(terminal, "x..");
    PTY_SEE(terminal, "paused at frame 6");
    CHECK_CONTAINS(pty_text(terminal), "x 7, running");
    pty_type(terminal, " ");
    PTY_SEE(terminal, "replay: space pauses");
    pty_type(terminal, "y ");
    PTY_SEE(terminal, "paused at frame");
    pty_type(terminal, "\rz");
    PTY_SEE(terminal, "standing, ran 0 of 0");
    PTY_SEE(terminal, "typed [z]");
    pty_finish(terminal);
    CHECK_INT(run(HEADLESS "--script both.play --check both.trace >/dev/null"), 0);
}

TEST(at_the_end_of_a_script_the_player_takes_over)
{
    static const char script[] = "press right\nwait 3\n";
    fixture_write("short.play", script, strlen(script));
    pty *terminal = pty_play((pty_setup){.arguments = "--script short.play"});
    PTY_SEE(terminal, "x 3, standing");
    pty_type(terminal, "z");
    PTY_SEE(terminal, "typed [z]");
    pty_finish(terminal);
}

TEST(a_failed_expectation_is_readable_after_the_screen_is_down)
{
    static const char script[] = "wait 3\nexpect track.x == 9\n";
    fixture_write("wrong.play", script, strlen(script));
    pty *terminal = pty_play((pty_setup){.arguments = "--script wrong.play --pause-at 0"});
    pty_type(terminal, " ");
    CHECK_INT(pty_wait(terminal), 1 << 8);
    CHECK_CONTAINS(pty_text(terminal), "wrong.play:2");
    CHECK_TEXT(pty_damage(terminal), "");
    pty_close(terminal);
}
