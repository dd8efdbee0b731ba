#include "tests/viewer/walker.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static pty *view_walk(const char *arguments)
{
    static char all[256];
    snprintf(all, sizeof all, "--view walk.play %s", arguments);
    walker_write_script();
    return walker_start(all);
}

TEST(keys_step_and_jump_in_both_directions)
{
    pty *terminal = view_walk("");
    WALKER_GO(terminal, "", 0);
    PTY_SEE(terminal, ", . frame");
    CHECK_CONTAINS(pty_text(terminal), "of 999  0:00.00  press right");
    WALKER_GO(terminal, "...", 3);
    WALKER_GO(terminal, ",", 2);
    CHECK_CONTAINS(pty_text(terminal), "x 3,");
    WALKER_GO(terminal, KEY_RIGHT KEY_RIGHT, 122);
    WALKER_GO(terminal, ">", 722);
    WALKER_GO(terminal, KEY_LEFT, 662);
    WALKER_GO(terminal, "<", 62);
    WALKER_GO(terminal, KEY_END ".", 999);
    PTY_SEE(terminal, "this is the last frame");
    WALKER_GO(terminal, "g2.5s\r", 150);
    WALKER_GO(terminal, "4188\177\r", 418);
    CHECK_CONTAINS(pty_text(terminal), "x 419,");
    pty_type(terminal, "g1q\r");
    PTY_SEE(terminal, "\"1q\" is not a frame");
    WALKER_GO(terminal, KEY_HOME ",", 0);
    pty_type(terminal, "?");
    PTY_SEE(terminal, "slower, or faster");
    pty_type(terminal, "q\t");
    PTY_UNTIL(terminal, !pty_shows(terminal, "PAUSED") && !pty_shows(terminal, "slower"));
    pty_type(terminal, "q");
    CHECK_INT(pty_wait(terminal), 0);
    CHECK_TEXT(pty_damage(terminal), "");
    /* Of all those runs, only the first has printed. */
    const char *printed = strstr(terminal->bytes, "the walk begins");
    CHECK(printed && !strstr(printed + 1, "the walk begins"));
    pty_close(terminal);
}

TEST(the_viewer_works_in_every_kind_of_terminal)
{
    walker_write_script();
    for (int kind = 0; kind < PTY_KINDS; kind++) {
        pty_setup setup = pty_kind(kind, "--view walk.play --from 2s");
        setup.program = WALKER;
        pty *terminal = pty_start(setup);
        WALKER_GO(terminal, "", 120);
        PTY_UNTIL(terminal, kind != PTY_KITTY || terminal->keyboard_depth == 1);
        WALKER_GO(terminal, kind == PTY_KITTY ? "\033[44;;44u\033[44;1:3u" : ",", 119);
        pty_resize(terminal, 3, 2);
        pty_type(terminal, "i?");
        PTY_UNTIL(terminal, !pty_shows(terminal, "PAUSED"));
        pty_resize(terminal, 100, 30);
        WALKER_GO(terminal, "x,", 118);
        pty_type(terminal, "q");
        CHECK_INT(pty_wait(terminal), 0);
        pty_close(terminal);
    }
}

TEST(the_mouse_scrubs)
{
    pty *terminal = view_walk("");
    WALKER_GO(terminal, "", 0);
    WALKER_GO(terminal, "\033[<0;79;22M", 999);
    WALKER_GO(terminal, "\033[<32;13;5M", 143);
    WALKER_GO(terminal, "\033[<0;13;5m\033[<35;60;22M\033[<64;9;9M", 142);
    WALKER_GO(terminal, "\033[<0;60;9M\033[<0;60;9m\033[<65;9;9M", 143);
    pty_finish(terminal);
}

TEST(playback_changes_speed_and_pauses_at_the_end)
{
    pty *terminal = view_walk("");
    WALKER_GO(terminal, "", 0);
    pty_type(terminal, "-- ");
    PTY_UNTIL(terminal, walker_number(terminal, "PLAYING  frame ") > 0);
    CHECK_CONTAINS(pty_text(terminal), "1/4x");
    WALKER_GO(terminal, "+++++++++", 999);
    CHECK_CONTAINS(pty_text(terminal), "32x");
    pty_finish(terminal);
}

TEST(a_failed_check_opens_on_the_failure_by_the_command_that_it_prints)
{
    walker_write("walk.play", "wait 200\npress right\nwait 300\n");
    REQUIRE(walker_run("'" WALKER_REBUILT
                       "' --headless walk.play --trace walk.trace.gz --state-only "
                       ">/dev/null 2>&1") == 0);
    pty *terminal = walker_start("--headless --check walk.trace.gz --state-only");
    CHECK_INT(pty_wait(terminal), 1 << 8);
    CHECK_CONTAINS(terminal->bytes,
                   "  to see it: " WALKER " --view --check walk.trace.gz --state-only\r\n");

    terminal = walker_start("--view --check walk.trace.gz --state-only");
    WALKER_GO(terminal, "", 200);
    CHECK_CONTAINS(pty_text(terminal), "frame 200: the state differs");
    CHECK_CONTAINS(pty_text(terminal), "walk.x: expected 2, found 1");
    WALKER_GO(terminal, ",", 199);
    CHECK_CONTAINS(pty_text(terminal), "walk.x = 0");
    WALKER_GO(terminal, "f", 200);
    walker_quit(terminal, 1);
    CHECK_CONTAINS(pty_text(terminal), "expected 2, found 1");
    CHECK(!pty_shows(terminal, "to see it"));
    pty_close(terminal);
}

TEST(a_failing_script_opens_on_its_failure_and_a_bad_one_not_at_all)
{
    walker_write("wrong.play", "wait 30\nalways walk.coins < 3\nwait 500\n");
    pty *terminal = walker_start("--view wrong.play");
    WALKER_GO(terminal, "", 270);
    CHECK_CONTAINS(pty_text(terminal), "wrong.play:2: frame 270: expected walk.coins < 3");
    CHECK_CONTAINS(pty_text(terminal), "walk.coins = 3");
    walker_quit(terminal, 1);

    walker_write("bad.play", "wiat 30\n");
    terminal = walker_start("--view bad.play");
    CHECK_INT(pty_wait(terminal), 2 << 8);
    CHECK_CONTAINS(terminal->bytes, "bad.play:1: unknown command");
    CHECK(!strstr(terminal->bytes, "\033[?1049h"));
    pty_close(terminal);
}

TEST(a_crash_opens_on_the_frame_before)
{
    static const char *const ways[][2] = {
        {"--bug crash --record again.play", "frame 150: the game crashed: aborted"},
        {"--bug exit", "frame 150: the game called exit()"},
        {"--bug hang --timeout 0.5", "frame 150: the game hangs"}};
    for (size_t way = 0; way < 3; way++) {
        pty *terminal = view_walk(ways[way][0]);
        WALKER_GO(terminal, "", 149);
        CHECK_CONTAINS(pty_text(terminal), ways[way][1]);
        CHECK(way != 0 || pty_shows(terminal, "last printed: too many coins"));
        pty_type(terminal, ".");
        PTY_SEE(terminal, "the game gets no further");
        WALKER_GO(terminal, ",", 148);
        walker_quit(terminal, 1);
        CHECK_CONTAINS(pty_text(terminal), ways[way][1]);
        pty_close(terminal);
    }
    CHECK_INT(walker_run("grep -qx 'wait 151' again.play"), 0);
}

TEST(a_game_that_crashes_as_it_ends_can_still_be_viewed)
{
    pty *terminal = view_walk("--bug late --pause-at 40");
    WALKER_GO(terminal, "", 40);
    WALKER_GO(terminal, ",", 39);
    CHECK_CONTAINS(pty_text(terminal), "as its app was freed, the game crashed");
    pty_type(terminal, "q");
    CHECK(pty_dies_by(terminal, SIGABRT));
    CHECK_TEXT(pty_damage(terminal), "");
    pty_close(terminal);
}

TEST(taking_over_in_the_past_records_the_play_as_it_now_stands)
{
    walker_write("old.play", "press right\nwait 20\ntype \"a\"\nwait 20\ntype \"b\"\nwait 900\n");
    pty *terminal = walker_start("--view old.play --record new.play --trace new.trace");
    WALKER_GO(terminal, "", 0);
    WALKER_GO(terminal, "nnn", 40);
    PTY_SEE(terminal, "there is no later input");
    WALKER_GO(terminal, "p", 20);
    CHECK_CONTAINS(pty_text(terminal), "0:00.33  type \"a\"");
    WALKER_GO(terminal, "30\r", 30);
    pty_type(terminal, "\rz");
    PTY_SEE(terminal, "typed [az]");
    PTY_UNTIL(terminal, walker_number(terminal, "LIVE  frame ") > 45);
    CHECK_CONTAINS(pty_text(terminal), "x 31,");
    /* Looking back changes nothing. */
    WALKER_GO(terminal, KEY_F3 KEY_HOME, 0);
    pty_finish(terminal);
    CHECK_INT(walker_run("grep -q '\"z\"' new.play && ! grep -q '\"b\"' new.play"), 0);
    CHECK_INT(walker_run("echo 'expect walk.typed == \"az\"' >>new.play"), 0);
    CHECK_INT(walker_run(WALKER_HEADLESS "new.play --check new.trace"), 0);
}

TEST(live_play_is_rewound_across_a_save_and_a_resize)
{
    pty *terminal = pty_start((pty_setup){.program = WALKER,
                                          .variables = "CELLS=1",
                                          .arguments = "--view --storage saves --record live.play "
                                                       "--trace live.trace"});
    PTY_SEE(terminal, "saved -1, grid 80x21");
    PTY_UNTIL(terminal, walker_number(terminal, "LIVE  frame ") > 1);
    pty_resize(terminal, 100, 30);
    PTY_SEE(terminal, "grid 100x27");
    pty_type(terminal, "as");
    PTY_SEE(terminal, "saved 2");
    CHECK_INT(access("saves/x.save", F_OK), 0);
    WALKER_GO(terminal, "," KEY_HOME ".", 1);
    CHECK_CONTAINS(pty_text(terminal), "saved -1, grid 80x21");
    pty_type(terminal, KEY_END);
    PTY_SEE(terminal, "saved 2, grid 100x27");
    CHECK_INT(access("saves/x.save", F_OK), 0);
    pty_type(terminal, " b");
    PTY_SEE(terminal, "typed [asb]");

    WALKER_GO(terminal, KEY_F3 KEY_HOME, 0);
    pty_type(terminal, "\rc");
    PTY_SEE(terminal, "typed [c]");
    CHECK_CONTAINS(pty_text(terminal), "saved -1, grid 100x27");
    CHECK_INT(access("saves/x.save", F_OK), -1);
    pty_finish(terminal);
    CHECK_INT(walker_run("tail -2 live.play | grep -q quit"), 0);
    CHECK_INT(walker_run("CELLS=1 " WALKER_HEADLESS "live.play --check live.trace"), 0);
}

TEST(a_failed_save_is_shown_until_one_succeeds)
{
    for (int viewed = 0; viewed < 2; viewed++) {
        REQUIRE(walker_run("rm -rf saves && touch saves") == 0);
        pty *terminal = walker_start(viewed ? "--storage saves --view" : "--storage saves");
        PTY_SEE(terminal, "typed [");
        pty_type(terminal, "s");
        PTY_SEE(terminal, "not saved: Not a directory");
        unlink("saves");
        pty_type(terminal, "s");
        PTY_UNTIL(terminal, pty_shows(terminal, "typed [ss]") && !pty_shows(terminal, "not saved"));
        pty_finish(terminal);
    }
}

TEST(a_game_that_counts_strokes_keeps_its_comma_and_a_pause_releases_keys)
{
    pty *terminal = pty_play((pty_setup){
        .program = WALKER, .variables = "STROKES=1", .arguments = "--view", .kitty_flags = 31});
    pty_type(terminal, "\033[44;;44u\033[44;1:3u\033[C");
    PTY_UNTIL(terminal, pty_shows(terminal, "typed [,]") && walker_number(terminal, ": x ") > 0);
    pty_type(terminal, "\033[13~");
    PTY_UNTIL(terminal, walker_rests_at(terminal, walker_number(terminal, "PAUSED  frame ")));
    const int frame = walker_number(terminal, "PAUSED  frame "),
              x = walker_number(terminal, ": x ");
    pty_type(terminal, "\033[1;1:3C\033[13u");
    PTY_UNTIL(terminal, walker_number(terminal, "build 1 at ") > frame + 2);
    CHECK_INT(walker_number(terminal, ": x "), x);
    pty_finish(terminal);
}

TEST(a_crash_in_live_play_is_rewound_and_avoided)
{
    pty *terminal = walker_start("--view --bug crash --from 100 --pause-at 100");
    WALKER_GO(terminal, "", 100);
    pty_type(terminal, "\ra!");
    PTY_SEE(terminal, "the game crashed");
    PTY_SEE(terminal, "PAUSED");
    WALKER_GO(terminal, "20\r", 20);
    pty_type(terminal, "\rb");
    PTY_SEE(terminal, "typed [b]");
    CHECK(!pty_shows(terminal, "crashed"));
    walker_quit(terminal, 1);
    pty_close(terminal);
}

TEST(the_inspector_scrolls_marks_changes_and_finds_them)
{
    pty *terminal = pty_start((pty_setup){
        .program = WALKER, .width = 130, .arguments = (walker_write_script(), "--view walk.play")});
    WALKER_GO(terminal, "", 0);
    WALKER_GO(terminal, "g200\ri", 200);
    PTY_SEE(terminal, ">*x ");
    PTY_SEE(terminal, "a frame ago: 200");
    CHECK(pty_shows(terminal, "foe:0") && !pty_shows(terminal, "foe:39"));
    pty_type(terminal, KEY_DOWN);
    PTY_SEE(terminal, "> coins ");
    WALKER_GO(terminal, "[", 170);
    PTY_SEE(terminal, ">*coins ");
    WALKER_GO(terminal, "[", 70);
    pty_type(terminal, "[");
    PTY_SEE(terminal, "walk.coins does not change before this frame");
    WALKER_GO(terminal, "]]]", 370);
    CHECK_CONTAINS(pty_text(terminal), "walk.coins = 4");
    WALKER_GO(terminal, "970\r]", 970);
    PTY_SEE(terminal, "does not change after");

    pty_type(terminal, KEY_PAGE_DOWN KEY_PAGE_DOWN KEY_PAGE_DOWN KEY_PAGE_DOWN KEY_PAGE_DOWN);
    PTY_SEE(terminal, "foe:39.hp = 139");
    pty_type(terminal, KEY_UP);
    PTY_SEE(terminal, "foe:38.hp = 138");
    CHECK(pty_shows(terminal, "foe:39") && !pty_shows(terminal, "coins"));
    pty_type(terminal, "/foe:2\r");
    PTY_SEE(terminal, "Fields with \"foe:2\"");
    CHECK(!pty_shows(terminal, "foe:39"));
    pty_type(terminal, "/oe:17\r\033[<0;110;3M");
    PTY_SEE(terminal, "foe:17.hp = 117");
    pty_finish(terminal);
}

TEST(the_inspector_opens_on_an_object_that_should_not_be_there)
{
    walker_write("walk.play", "wait 20\n");
    REQUIRE(walker_run(WALKER_HEADLESS "walk.play --trace walk.trace") == 0);
    pty *terminal = walker_start("--view --check walk.trace --bug extra");
    WALKER_GO(terminal, "", 5);
    pty_type(terminal, "i");
    PTY_SEE(terminal, ">*hp ");
    CHECK(pty_shows(terminal, "777"));
    walker_quit(terminal, 1);
    pty_close(terminal);
}

TEST(a_long_value_is_cut_between_characters)
{
    walker_write("wide.play", "type \"日本語日本語日本語日\"\nwait 1\n");
    pty *terminal = walker_start("--view wide.play");
    WALKER_GO(terminal, "", 0);
    pty_type(terminal, "i");
    PTY_SEE(terminal, "  typed       \"日本語日本語日本..");
    pty_finish(terminal);
}

TEST(a_game_that_does_not_replay_the_same_is_caught)
{
    static const char *const bugs[][3] = {
        {"--bug static", "frame 5 differs in one process", "noise 295."},
        {"--bug once", "frame 5 differs in one process", "noise 0."},
        {"--bug drawing", "unless it is drawn", "noise 300."},
        {"--bug clock", "frame 5 differs, even in a new process", ""}};
    for (size_t bug = 0; bug < 4; bug++) {
        pty *terminal = view_walk(bugs[bug][0]);
        WALKER_GO(terminal, "", 0);
        WALKER_GO(terminal, "300\r", 300);
        WALKER_GO(terminal, ",", 299);
        CHECK_CONTAINS(pty_text(terminal), "The game does not replay the same");
        CHECK_CONTAINS(pty_text(terminal), bugs[bug][1]);
        CHECK_CONTAINS(pty_text(terminal), bugs[bug][2]);
        pty_finish(terminal);
    }
}

TEST(signals_to_the_supervisor_reach_the_game)
{
    pty *terminal = walker_start("--view --record live.play");
    PTY_SEE(terminal, "LIVE");
    for (int way = 0; way < 2; way++) {
        if (way == 0)
            pty_type(terminal, "\032");
        else
            kill(terminal->game, SIGTSTP);
        CHECK(pty_stops(terminal));
        CHECK_TEXT(pty_damage(terminal), "");
        pty_resume(terminal);
        PTY_SEE(terminal, "LIVE");
    }
    kill(terminal->game, SIGTERM);
    CHECK(pty_dies_by(terminal, SIGTERM));
    CHECK_TEXT(pty_damage(terminal), "");
    CHECK_INT(walker_run("grep -q quit live.play"), 0);

    terminal = walker_start("--view");
    PTY_SEE(terminal, "LIVE");
    kill(terminal->game, SIGKILL);
    PTY_UNTIL(terminal, pty_shows(terminal, "earlier output"));
    pty_close(terminal);
}

TEST(from_shows_nothing_earlier_in_the_terminal)
{
    walker_write_script();
    pty *terminal = walker_start("walk.play --from 15s --pause-at 901");
    PTY_SEE(terminal, "paused at frame 901");
    CHECK(strstr(terminal->bytes, "at 90") == strstr(terminal->bytes, "build 1 ") + 8);
    pty_finish(terminal);
}
