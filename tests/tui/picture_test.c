#include "tests/tui/pty.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NO_COLOR = -1, TRUE_COLOR = -2 };

/* The ground is (250, 10, 20), and fills the last two rows. */
static int ground_color(pty *terminal, int column, int row)
{
    PTY_UNTIL(terminal, pty_cell(terminal, column, row).chars[0] > ' ');
    const VTermColor ink = pty_cell(terminal, column, row).fg;
    if (VTERM_COLOR_IS_DEFAULT_FG(&ink))
        return NO_COLOR;
    if (VTERM_COLOR_IS_INDEXED(&ink))
        return ink.indexed.idx;
    CHECK(ink.rgb.red > 200 && ink.rgb.green < 40 && ink.rgb.blue < 40);
    return TRUE_COLOR;
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

TEST(each_terminal_gets_the_picture_in_the_colours_that_it_has)
{
    static const int expected[PTY_KINDS] = {1, 196, 196, 1, NO_COLOR, TRUE_COLOR, TRUE_COLOR};
    for (int kind = 0; kind < PTY_KINDS; kind++) {
        pty *terminal = pty_play(pty_kind(kind, NULL));
        CHECK_INT(ground_color(terminal, 79, 23), expected[kind]);
        CHECK_CONTAINS(pty_text(terminal), "runner 日本 e\xcc\x81!");
        CHECK_INT(pty_cell(terminal, 13, 0).chars[0], '!');
        PTY_UNTIL(terminal, pty_cell(terminal, 6, 20).chars[0] > ' ');
        CHECK(pty_cell(terminal, 40, 12).chars[0] <= ' ');
        CHECK_INT(strstr(terminal->bytes, "\033[?2026h") != NULL,
                  expected[kind] == TRUE_COLOR || expected[kind] == 196);
        pty_finish(terminal);
    }
}

TEST(the_environment_and_the_options_choose_the_depth)
{
    static const struct {
        pty_setup setup;
        int color;
    } cases[] = {
        {{.variables = "NO_COLOR=1 COLORTERM=truecolor"}, NO_COLOR},
        {{.variables = "NO_COLOR="}, 196},
        {{.variables = "NO_COLOR=1", .arguments = "--colors 8"}, 1},
        {{.variables = "COLORTERM=24bit"}, TRUE_COLOR},
        {{.variables = "COLORTERM=truecolor STY=1.screen"}, 196},
        {{.variables = "COLORTERM=truecolor", .term = "vt100"}, NO_COLOR},
        {{.arguments = "--colors 16"}, 9},
        {{.arguments = "--colors 256", .term = "xterm"}, 196},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        pty *terminal = pty_play(cases[i].setup);
        CHECK_INT(ground_color(terminal, 40, 23), cases[i].color);
        pty_finish(terminal);
    }
}

static bool same_color(VTermColor a, VTermColor b)
{
    return a.type == b.type && a.indexed.idx == b.indexed.idx;
}

static bool look_alike(VTermScreenCell a, VTermScreenCell b)
{
    if (a.chars[0] == (uint32_t)-1) /* the right half of a wide character */
        return b.chars[0] == a.chars[0];
    if (a.chars[0] <= ' ')
        return b.chars[0] <= ' ' && same_color(a.bg, b.bg);
    return a.chars[0] == b.chars[0] && same_color(a.fg, b.fg) && same_color(a.bg, b.bg);
}

/* Holds the fourth picture of noise to what direct drawing gives, as it does where terminfo has
 * only 8 colours. */
static void check_against_direct_drawing(pty_setup setup)
{
    static VTermScreenCell direct[11][40];
    pty_setup setups[2] = {{.term = "xterm"}, setup};
    for (int i = 0; i < 2; i++) {
        setups[i].arguments = "--noise --glyphs quadrant --colors 16 --size 40x12 --pause-at 0";
        pty *terminal = pty_start(setups[i]);
        for (char label[] = "at frame 0"; label[9] < '4'; label[9]++) {
            pty_type(terminal, label[9] == '0' ? "" : ".");
            PTY_SEE(terminal, label);
        }
        CHECK_INT(strstr(terminal->bytes, "\033[?2026h") != NULL, i == 0);
        for (int row = 0; row < 11; row++) {
            for (int column = 0; column < 40; column++) {
                const VTermScreenCell cell = pty_cell(terminal, column, row);
                if (i == 0)
                    direct[row][column] = cell;
                else
                    CHECK_THAT(look_alike(cell, direct[row][column]), "cell %d, %d", column, row);
            }
        }
        pty_finish(terminal);
    }
}

TEST(curses_and_direct_drawing_agree_on_every_cell_of_a_changing_picture)
{
    check_against_direct_drawing((pty_setup){0});
}

TEST(colours_stay_right_when_curses_runs_out_of_pairs)
{
    /* NOLINTNEXTLINE(cert-env33-c) */
    if (system("printf 'few|few pairs,\\n\\tpairs#100, use=xterm-256color,\\n' >few.src && "
               "tic -o terminfo few.src 2>/dev/null") != 0)
        SKIP("tic is not installed");
    check_against_direct_drawing((pty_setup){.term = "few", .variables = "TERMINFO=./terminfo"});
}

TEST(outside_utf8_locales_only_ascii_is_sent)
{
    for (int kind = 1; kind < PTY_KINDS; kind += PTY_TRUE_COLOR - 1) {
        pty_setup setup = pty_kind(kind, "--glyphs braille");
        setup.variables = kind == 1 ? "LC_ALL=C" : "LC_ALL=C COLORTERM=truecolor";
        pty *terminal = pty_play(setup);
        pty_type(terminal, "\033OQ");
        PTY_SEE(terminal, "glyphs: ascii-outline");
        CHECK(!pty_shows(terminal, "fill") && pty_cell(terminal, 0, 0).chars[0] == 'r');
        CHECK(is_ascii(terminal->bytes));
        pty_finish(terminal);
    }
    pty *terminal = pty_play((pty_setup){.variables = "LC_ALL=xx_YY.UTF-8"});
    CHECK_CONTAINS(pty_text(terminal), "日本");
    pty_finish(terminal);
}

TEST(f2_goes_round_the_glyph_modes_and_f1_shows_the_inspector)
{
    static const char *const labels[] = {
        "glyphs: ascii-fill", "glyphs: half",          "glyphs: quadrant", "glyphs: sextant",
        "glyphs: braille",    "glyphs: ascii-outline", "glyphs: pixels",   "glyphs: ascii"};
    pty *terminal = pty_play((pty_setup){0});
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        pty_type(terminal, "\033OQ");
        PTY_SEE(terminal, labels[i]);
        if (i == 4)
            PTY_SEE(terminal, "\xe2\xa3"); /* braille with the two lowest dots */
    }
    pty_type(terminal, "\"\033OP");
    PTY_SEE(terminal, "typed = \"\\\"\"");
    static const char *const lines[] = {"ms a frame",      "bytes a picture",    "objects 0",
                                        "textures 0",      "bottom up: track",   "track (scene)",
                                        "blurred = false", "gates = false false"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        CHECK_CONTAINS(pty_text(terminal), lines[i]);
    pty_type(terminal, "\033OP");
    PTY_UNTIL(terminal, !pty_shows(terminal, "ms a frame"));
    pty_finish(terminal);
}

TEST(the_picture_follows_the_terminals_size_and_says_when_it_is_too_small)
{
    for (int kind = 0; kind < PTY_KINDS; kind++) {
        pty *terminal = pty_play(pty_kind(kind, NULL));
        pty_resize(terminal, 160, 48);
        ground_color(terminal, 159, 47);
        pty_resize(terminal, 39, 12);
        PTY_SEE(terminal, "needs 40x12");
        CHECK_CONTAINS(pty_text(terminal), "Terminal too small");
        pty_resize(terminal, 40, 12);
        PTY_SEE(terminal, "typed [");
        pty_resize(terminal, 80, 24);
        ground_color(terminal, 79, 23);
        pty_finish(terminal);
    }
}

TEST(sizes_from_one_cell_to_half_a_million_are_safe)
{
    for (int kind = 1; kind < PTY_KINDS; kind += PTY_TRUE_COLOR - 1) {
        pty_setup setup = pty_kind(kind, "--frames 3");
        setup.width = setup.height = 1;
        pty *terminal = pty_start(setup);
        CHECK_INT(pty_wait(terminal), 0);
        setup = pty_kind(kind, NULL);
        setup.width = 1000;
        setup.height = 500;
        terminal = pty_start(setup);
        ground_color(terminal, 500, 390);
        pty_finish(terminal);
    }
}

/* Each mark takes a key that reaches the game, and a frame. With Alt it types nothing; two
 * keys take turns, since one would pass for repeats. */
static void await_marks(pty *terminal, int count)
{
    static unsigned turn;
    for (; count > 0; count--) {
        remove("marked");
        pty_type(terminal, turn++ % 2 ? "\033m" : "\033n");
        PTY_UNTIL(terminal, access("marked", F_OK) == 0);
    }
}

TEST(a_still_screen_sends_nothing)
{
    for (int kind = 1; kind < PTY_KINDS; kind += PTY_TRUE_COLOR - 1) {
        pty *terminal = pty_play(pty_kind(kind, NULL));
        ground_color(terminal, 79, 23);
        await_marks(terminal, 2);
        const size_t size = terminal->size;
        await_marks(terminal, 5);
        CHECK_TEXT(terminal->bytes + size, "");
        pty_finish(terminal);
    }
}

static bool is_quiet_for_three_marks(pty *terminal)
{
    const size_t size = terminal->size;
    await_marks(terminal, 3);
    return terminal->size == size;
}

/* How many pictures may be on their way depends on round trips, which link_test.c controls. */
TEST(on_a_slow_link_pictures_wait_for_answers_and_frames_and_keys_go_on)
{
    for (int kind = 0; kind <= PTY_TRUE_COLOR; kind++) {
        pty *terminal = pty_play(pty_kind(kind, "--noise --size 40x12"));
        terminal->read_limit = 1250;
        terminal->hold_answers = true;
        PTY_UNTIL(terminal, terminal->held_answers > 0 && is_quiet_for_three_marks(terminal));
        const size_t size = terminal->size;
        terminal->hold_answers = false;
        pty_release_answers(terminal);
        PTY_UNTIL(terminal, terminal->size > size + 100);
        pty_finish(terminal);
    }
}

TEST(a_terminal_that_neither_answers_nor_reads_does_not_stop_the_game)
{
    for (int kind = 1; kind < PTY_KINDS; kind += PTY_TRUE_COLOR - 1) {
        remove("frame-20");
        pty_setup setup = pty_kind(kind, "--noise --glyphs half");
        setup.mute_terminal = true;
        pty *terminal = pty_start(setup);
        terminal->stalled = true;
        PTY_UNTIL(terminal, access("frame-20", F_OK) == 0);
        await_marks(terminal, 1);
        pty_type(terminal, "m");
        terminal->stalled = false;
        PTY_SEE(terminal, "typed [m]");
        pty_finish(terminal);
    }
}
