/* A game with real pixels on a pty. The tests give the replies about images, as libvterm has none.
 */
#include "tests/pixels/decode.h"
#include "tests/tui/pty.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define KITTY_OK "\033_Gi=31;OK\033\\"
#define CELL_SIZE "\033[6;16;8t"
#define PLAIN "\033[?62;22c"
#define WITH_SIXEL "\033[?63;1;4;22c"
#define QUESTION "a=q"
#define F2 "\033OQ"

static int count_of(const char *bytes, const char *part)
{
    int count = 0;
    for (; (bytes = strstr(bytes, part)); bytes++)
        count++;
    return count;
}

static pty *start_asking(const char *arguments)
{
    char words[128];
    snprintf(words, sizeof words, "--glyphs pixels %s", arguments);
    pty *terminal = pty_start((pty_setup){.arguments = words, .mute_terminal = true});
    terminal->setup.arguments = arguments;
    PTY_UNTIL(terminal, strstr(terminal->bytes, "\033[c"));
    return terminal;
}

/* From here on libvterm answers, beginning with the status requests that it has passed over. */
static void unmute(pty *terminal)
{
    terminal->setup.mute_terminal = false;
    terminal->held_answers = terminal->requests;
    pty_release_answers(terminal);
}

static void reply_as(pty *terminal, dio_protocol protocol, const char *more)
{
    const size_t from = terminal->size;
    pty_type(terminal, protocol == DIO_PROTOCOL_KITTY ? KITTY_OK CELL_SIZE : CELL_SIZE);
    if (protocol == DIO_PROTOCOL_SIXEL) {
        pty_type(terminal, WITH_SIXEL);
        PTY_UNTIL(terminal, strstr(terminal->bytes + from, "S\033[c"));
    }
    pty_type(terminal, more);
    pty_type(terminal, protocol == DIO_PROTOCOL_SIXEL ? WITH_SIXEL : PLAIN);
    unmute(terminal);
    PTY_UNTIL(terminal, find_image(terminal->bytes + from, protocol));
}

/* The game has had every byte that was typed before, and a frame. */
static void await_mark(pty *terminal)
{
    static unsigned turn;
    remove("marked");
    pty_type(terminal, turn++ % 2 ? "\033m" : "\033n");
    PTY_UNTIL(terminal, access("marked", F_OK) == 0);
}

static bool is_quiet(pty *terminal)
{
    const size_t size = terminal->size;
    for (int i = 0; i < 3; i++)
        await_mark(terminal);
    return terminal->size == size;
}

static bool shows_blocks(pty *terminal)
{
    return pty_shows(terminal, "▄") || pty_shows(terminal, "▀");
}

TEST(each_protocol_is_found_and_shows_the_canvas_and_then_nothing_more)
{
    for (dio_protocol protocol = DIO_PROTOCOL_KITTY; protocol <= DIO_PROTOCOL_SIXEL; protocol++) {
        pty *terminal = start_asking("--record keys.play");
        reply_as(terminal, protocol,
                 protocol == DIO_PROTOCOL_SIXEL ? "\033[?1;0;256S\033[?2;0;330;900S" : "");
        CHECK_INT(strstr(terminal->bytes, "\033[?1;1;0S") != NULL, protocol == DIO_PROTOCOL_SIXEL);
        if (can_decode(protocol)) {
            const decoded *image = decode_image(terminal->bytes, protocol);
            CHECK_INT(image->width, protocol == DIO_PROTOCOL_SIXEL ? 320 : 640);
            CHECK(color_error(image->pixels[image->width * image->height - 1], 0xfa0a14) <= 2);
        }
        PTY_UNTIL(terminal, is_quiet(terminal));
        CHECK(!strstr(terminal->bytes, "1016h"));
        pty_finish(terminal);

        /* No reply has become a key. */
        char line[256];
        FILE *script = fopen("keys.play", "r");
        REQUIRE(script);
        while (fgets(line, sizeof line, script))
            CHECK_THAT(!strstr(line, "escape") && !strstr(line, "type") && !strstr(line, " g\n"),
                       "%s", line);
        fclose(script);
    }
}

TEST(characters_are_drawn_until_replies_come_however_late)
{
    pty *terminal = start_asking("");
    PTY_UNTIL(terminal, shows_blocks(terminal) && pty_shows(terminal, "typed []"));
    pty_type(terminal, "x");
    PTY_SEE(terminal, "typed [x]");
    reply_as(terminal, DIO_PROTOCOL_SIXEL, "");
    PTY_UNTIL(terminal, !shows_blocks(terminal) && pty_shows(terminal, "typed [x]"));
    CHECK_CONTAINS(pty_text(terminal), "escapes 0");
    pty_finish(terminal);
}

TEST(refusals_and_odd_replies_leave_characters_and_press_no_keys)
{
    static const char *const replies[] = {
        "\033_Gi=31;EINVAL:no\033\\" CELL_SIZE PLAIN,
        "\033_Gi=32;OK\033\\" CELL_SIZE "\033[?4;14;44c",
        KITTY_OK PLAIN,
        KITTY_OK "\033[6;0;0t\033[6;99999999999;8t" PLAIN,
        CELL_SIZE PLAIN KITTY_OK WITH_SIXEL WITH_SIXEL,
        CELL_SIZE WITH_SIXEL "\033[?2;0;3;3S" WITH_SIXEL,
    };
    for (size_t i = 0; i < sizeof replies / sizeof *replies; i++) {
        pty *terminal = start_asking("");
        pty_type(terminal, replies[i]);
        unmute(terminal);
        pty_type(terminal, "x");
        PTY_UNTIL(terminal, shows_blocks(terminal) && pty_shows(terminal, "typed [x]"));
        CHECK_CONTAINS(pty_text(terminal), "escapes 0");
        CHECK_THAT(!strstr(terminal->bytes, "a=T") && !strstr(terminal->bytes, "\033P"),
                   "reply %zu", i);
        pty_finish(terminal);
    }
    pty *terminal = start_asking("");
    reply_as(terminal, DIO_PROTOCOL_SIXEL,
             "\033[?1;3;0S\033[?1;0;1S\033[?2;0;0;0S\033[?2;2S\033[?;S");
    CHECK_CONTAINS(terminal->bytes, "\"1;1;480;288#0;2;0;0;0#1;");
    pty_finish(terminal);
}

TEST(nothing_is_asked_in_a_multiplexer_or_until_pixels_are_wanted)
{
    static const pty_setup setups[] = {
        {.arguments = "--glyphs pixels", .variables = "TMUX=/tmp/x,1,0"},
        {.arguments = "--glyphs pixels", .term = "tmux-256color"},
        {.arguments = "--glyphs pixels", .variables = "NO_COLOR=1"},
        {.arguments = "--glyphs ascii-outline"},
        {.arguments = "--glyphs pixels", .variables = "STY=1.screen"},
    };
    for (size_t i = 0; i < sizeof setups / sizeof *setups; i++) {
        pty *terminal = pty_play(setups[i]);
        CHECK(!strstr(terminal->bytes, "\033_") && !strstr(terminal->bytes, "\033[c"));
        PTY_UNTIL(terminal, shows_blocks(terminal) || i == 3);
        if (i == 3) {
            terminal->setup.mute_terminal = true;
            pty_type(terminal, F2);
            PTY_UNTIL(terminal, strstr(terminal->bytes, "\033[c"));
            reply_as(terminal, DIO_PROTOCOL_KITTY, "");
        }
        pty_finish(terminal);
    }
}

/* Whether the bytes end a transfer that may be open, and then delete every image, before `next`. */
static bool cleans_up(const char *bytes, dio_protocol protocol, const char *next)
{
    const char *ending = strstr(bytes, protocol == DIO_PROTOCOL_KITTY
                                           ? "\033\\\033_Gm=0,q=2;\033\\\033_Ga=d,d=A,q=2\033\\"
                                           : "\033\\\033[?2026l\033[r");
    return ending && strstr(ending, "\033[2J") && strstr(ending, next);
}

TEST(no_way_of_ending_leaves_an_image)
{
    static const char *const endings[] = {"--end quit", "--end exit", "--end abort", "--noise"};
    for (int i = 0; i < 8; i++) {
        const dio_protocol protocol = i < 4 ? DIO_PROTOCOL_KITTY : DIO_PROTOCOL_SIXEL;
        pty *terminal = start_asking(endings[i % 4]);
        reply_as(terminal, protocol, "");
        if (i % 4 == 3)
            kill(terminal->game, SIGTERM);
        else
            pty_type(terminal, PTY_END_KEY);
        pty_wait(terminal);
        CHECK_THAT(cleans_up(terminal->bytes, protocol, "\033[?1049l"), "ending %d", i);
        CHECK(!find_image(strstr(terminal->bytes, "\033[?1049l"), protocol));
        CHECK_TEXT(pty_damage(terminal), "");
        pty_close(terminal);
    }
}

TEST(a_resize_a_suspend_and_another_mode_each_remove_the_image)
{
    const dio_protocol kitty = DIO_PROTOCOL_KITTY;
    pty *terminal = start_asking("");
    reply_as(terminal, kitty, "\033[?1016;2$y");
    size_t from = terminal->size;
    ioctl(terminal->master, TIOCSWINSZ, &(struct winsize){24, 80, 800, 480});
    PTY_UNTIL(terminal, find_image(terminal->bytes + from, kitty));
    CHECK(cleans_up(terminal->bytes + from, kitty, "a=T"));
    CHECK_INT(decode_image(terminal->bytes + from, kitty)->width, 800);

    from = terminal->size;
    pty_type(terminal, "\032");
    CHECK(pty_stops(terminal) && cleans_up(terminal->bytes + from, kitty, "\033[?1049l"));
    CHECK_TEXT(pty_damage(terminal), "");
    from = terminal->size;
    terminal->setup.mute_terminal = true;
    pty_resume(terminal);
    PTY_UNTIL(terminal, strstr(terminal->bytes + from, "\033[c"));
    reply_as(terminal, kitty, "\033[?1016;2$y");
    CHECK(terminal->modes[1016] && count_of(terminal->bytes, QUESTION) == 2);

    from = terminal->size;
    pty_type(terminal, F2);
    PTY_SEE(terminal, "glyphs: ascii");
    CHECK(cleans_up(terminal->bytes + from, kitty, "glyphs: ascii"));
    CHECK(!terminal->modes[1016] && terminal->modes[1006]);
    pty_finish(terminal);
}

TEST(the_mouse_points_at_single_pixels_where_the_terminal_can)
{
    pty *terminal = start_asking("");
    pty_type(terminal, "\033[?1016;2$y");
    reply_as(terminal, DIO_PROTOCOL_SIXEL, "");
    PTY_UNTIL(terminal, terminal->modes[1016] && is_quiet(terminal));
    /* The picture is 480x288, from 80,48. */
    pty_type(terminal, "\033[?1016;1$y\033[<35;111;79M");
    PTY_SEE(terminal, "mouse 10,10 ");
    pty_type(terminal, "\033[<0;110;82M");
    PTY_SEE(terminal, "mouse 9,11 clicks 1");
    pty_finish(terminal);
}

TEST(on_a_slow_link_images_are_dropped_and_frames_go_on)
{
    pty *terminal = start_asking("--noise --size 40x12");
    reply_as(terminal, DIO_PROTOCOL_SIXEL, "");
    terminal->hold_answers = true;
    PTY_UNTIL(terminal, terminal->held_answers > 0 && is_quiet(terminal));
    const size_t from = terminal->size;
    terminal->hold_answers = false;
    pty_release_answers(terminal);
    PTY_UNTIL(terminal, find_image(terminal->bytes + from, DIO_PROTOCOL_SIXEL));
    pty_finish(terminal);
}
