#include "tests/tui/pty.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool exists(const char *name)
{
    return access(name, F_OK) == 0;
}

static void check_ending(pty *terminal, int exit_status, int signal_number)
{
    const int status = pty_wait(terminal);
    CHECK_THAT(signal_number ? WIFSIGNALED(status) && WTERMSIG(status) == signal_number
                             : WIFEXITED(status) && WEXITSTATUS(status) == exit_status,
               "status %#x:\n%s", status, pty_text(terminal));
    CHECK_TEXT(pty_damage(terminal), "");
}

TEST(the_terminal_and_the_last_words_survive_each_way_that_a_game_ends_itself)
{
    static const struct {
        const char *arguments;
        int status, signal;
    } endings[] = {{"--end quit", 0, 0},           {"--end exit", 3, 0},
                   {"--end abort", 0, SIGABRT},    {"--end fault", 0, SIGSEGV},
                   {"--end overflow", 0, SIGSEGV}, {"--end late", 0, SIGABRT}};
    for (int kind = 0; kind < PTY_KINDS; kind++) {
        for (int i = 0; i < (kind == PTY_KITTY ? 6 : 4); i++) {
            pty *terminal = pty_play(pty_kind(kind, endings[i].arguments));
            pty_type(terminal, PTY_END_KEY);
            check_ending(terminal, endings[i].status, endings[i].signal);
            CHECK_CONTAINS(pty_text(terminal), "printed last words\ncomplained last words\n");
            CHECK_CONTAINS(pty_text(terminal), "logged last words");
            CHECK(!pty_shows(terminal, "ALSA"));
            pty_close(terminal);
        }
    }
}

TEST(a_crash_in_the_terminal_names_its_frame)
{
    pty *terminal = pty_play(pty_kind(0, "--end abort"));
    pty_type(terminal, PTY_END_KEY);
    check_ending(terminal, 0, SIGABRT);
    CHECK_CONTAINS(pty_text(terminal), "game: frame ");
    CHECK_CONTAINS(pty_text(terminal), ": the game crashed: aborted (SIGABRT)");
    pty_close(terminal);
}

TEST(ctrl_c_and_signals_from_outside_let_the_game_hear_that_it_quits)
{
    static const int signals[] = {0, SIGTERM, SIGHUP};
    for (int kind = 0; kind < PTY_KINDS; kind++) {
        for (size_t i = 0; i < 3; i++) {
            pty *terminal = pty_play(pty_kind(kind, NULL));
            if (signals[i])
                kill(terminal->game, signals[i]);
            else
                pty_type(terminal, kind == PTY_KITTY ? "\033[99;5u\033[99;5:3u" : "\003");
            check_ending(terminal, 0, signals[i]);
            CHECK(remove("quit") == 0);
            pty_close(terminal);
        }
    }
}

TEST(a_fatal_signal_in_the_middle_of_a_picture_leaves_the_terminal_whole)
{
    static const int signals[] = {SIGSEGV, SIGQUIT, SIGUSR1};
    for (size_t i = 0; i < 3; i++) {
        pty_setup setup = pty_kind(i ? PTY_KITTY : 1, "--noise --glyphs half");
        pty *terminal = pty_play(setup);
        if (signals[i] == SIGQUIT)
            pty_type(terminal, "\033[92;5u");
        else
            kill(terminal->game, signals[i]);
        check_ending(terminal, 0, signals[i]);
        pty_close(terminal);
    }
}

TEST(the_first_ctrl_c_ends_a_game_that_hangs)
{
    for (int kind = 0; kind < PTY_KINDS; kind += PTY_KITTY) {
        pty *terminal = pty_play(pty_kind(kind, "--end hang"));
        pty_type(terminal, PTY_END_KEY);
        PTY_UNTIL(terminal, remove("ending") == 0);
        pty_type(terminal, kind == PTY_KITTY ? "\033[99;5u" : "\003");
        check_ending(terminal, 0, SIGINT);
        CHECK_CONTAINS(pty_text(terminal), "logged last words");
        pty_close(terminal);
    }
}

TEST(a_script_around_the_game_stops_or_ends_only_once_the_terminal_is_back)
{
    for (int kind = 0; kind < PTY_KINDS; kind += PTY_KITTY) {
        pty_setup setup = pty_kind(kind, NULL);
        setup.wrapped = true;
        pty *terminal = pty_play(setup);
        pty_type(terminal, kind == PTY_KITTY ? "\033[122;5u" : "\032");
        CHECK(pty_stops(terminal));
        CHECK_TEXT(pty_damage(terminal), "");
        pty_resume(terminal);
        PTY_SEE(terminal, "typed [");
        pty_type(terminal, kind == PTY_KITTY ? "\033[99;5u" : "\003");
        check_ending(terminal, 0, SIGINT);
        pty_close(terminal);
    }
}

static void stop_behind(pty *terminal)
{
    pty_type(terminal, "\032");
    CHECK(pty_stops(terminal));
    pty_resume_behind(terminal);
    const int status = pty_wait(terminal);
    CHECK(WIFSTOPPED(status) && WSTOPSIG(status) == SIGTTOU);
    CHECK_TEXT(pty_damage(terminal), "");
}

TEST(in_the_background_a_game_waits_for_fg_and_can_be_killed)
{
    pty *terminal = pty_play((pty_setup){0});
    stop_behind(terminal);
    pty_resume(terminal);
    PTY_SEE(terminal, "typed [");
    stop_behind(terminal);
    kill(terminal->game, SIGTERM);
    pty_resume_behind(terminal);
    check_ending(terminal, 0, SIGTERM);
    CHECK(exists("quit"));
    pty_close(terminal);
}

TEST(a_closed_terminal_ends_the_game_even_with_no_sighup)
{
    pty *terminal = pty_play((pty_setup){0});
    pty_hang_up(terminal);
    CHECK_INT(pty_wait(terminal), 0);
    CHECK(exists("quit"));
    pty_close(terminal);
}

TEST(suspending_gives_the_terminal_back_and_fg_takes_it_again)
{
    for (int kind = 0; kind < PTY_KINDS; kind++) {
        pty *terminal = pty_play(pty_kind(kind, NULL));
        for (int round = 0; round < 2; round++) {
            pty_type(terminal, kind == PTY_KITTY ? "\033[122;5u" : "\032");
            const int status = pty_wait(terminal);
            CHECK(WIFSTOPPED(status) && WSTOPSIG(status) == SIGTSTP);
            CHECK_TEXT(pty_damage(terminal), "");
            pty_resume(terminal);
            PTY_SEE(terminal, "typed [");
            PTY_UNTIL(terminal, terminal->keyboard_depth == (kind == PTY_KITTY));
            CHECK(terminal->modes[1003] && terminal->modes[1004] && terminal->modes[2004]);
        }
        pty_type(terminal, "z");
        PTY_SEE(terminal, "typed [z]");
        pty_finish(terminal);
    }
}

TEST(after_sigstop_the_modes_that_the_shell_changed_are_set_again)
{
    pty *terminal = pty_play(pty_kind(PTY_KITTY, NULL));
    kill(terminal->game, SIGSTOP);
    CHECK(pty_stops(terminal));
    tcsetattr(terminal->slave, TCSANOW, &terminal->original);
    CHECK_INT(write(terminal->slave, "\033[2J", 4), 4);
    PTY_UNTIL(terminal, !pty_shows(terminal, "typed ["));
    pty_resume(terminal);
    PTY_SEE(terminal, "typed [");
    PTY_UNTIL(terminal, terminal->keyboard_depth == 1);
    pty_type(terminal, "\033[122;;122u");
    PTY_SEE(terminal, "typed [z]");
    pty_finish(terminal);
}

TEST(a_game_that_cannot_start_says_why_in_one_line_and_sends_nothing_else)
{
    static const struct {
        pty_setup setup;
        const char *cause;
    } cases[] = {
        {{.term = ""}, "TERM is not set"},
        {{.term = "dumb"}, "TERM=dumb cannot move its cursor"},
        {{.arguments = "--missing"}, "absent.png"},
        {{.arguments = "--missing", .sound = true}, "absent.png"},
        {{.arguments = "--script absent.play"}, "absent.play"},
        {{.arguments = "--glyphs runes"}, "runes"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        pty *terminal = pty_start(cases[i].setup);
        check_ending(terminal, 2, 0);
        CHECK_CONTAINS(terminal->bytes, cases[i].cause);
        CHECK_TEXT(strpbrk(terminal->bytes, "\033\n"), "\n\033[?2099h");
        pty_close(terminal);
    }
}

TEST(without_a_terminal_the_game_says_so)
{
    char complaint[256] = "";
    FILE *output = popen("'" PTY_GAME "' </dev/null 2>&1", "r"); /* NOLINT(cert-env33-c) */
    REQUIRE(output);
    CHECK(fread(complaint, 1, sizeof complaint - 1, output) > 0);
    const int status = pclose(output);
    CHECK(WIFEXITED(status) && WEXITSTATUS(status) == 2);
    CHECK_CONTAINS(complaint, "not a terminal");
    CHECK_TEXT(strchr(complaint, '\n'), "\n");
}

TEST(standard_output_is_all_that_a_game_needs)
{
    pty *terminal = pty_play((pty_setup){.output_only = true});
    pty_type(terminal, PTY_END_KEY);
    check_ending(terminal, 0, 0);
    CHECK(pty_shows(terminal, "printed last words") && !pty_shows(terminal, "complained"));
    pty_close(terminal);
}

TEST(with_no_sound_device_the_screen_stays_clean)
{
    FILE *file = fopen("alsa.conf", "w");
    REQUIRE(file);
    fputs("pcm.!default { type nosuch }\n", file);
    fclose(file);
    char folder[512], variable[600];
    snprintf(variable, sizeof variable, "ALSA_CONFIG_PATH=%s/alsa.conf",
             getcwd(folder, sizeof folder));
    pty *terminal = pty_play((pty_setup){.variables = variable, .sound = true});
    pty_type(terminal, "\003");
    check_ending(terminal, 0, 0);
    CHECK(!strstr(terminal->bytes, "ALSA lib") && !strstr(terminal->bytes, "jack"));
    pty_close(terminal);
}
