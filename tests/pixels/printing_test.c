/* `diorama show` and --show with real pixels, and how the glyph mode is chosen. */
#include "replay/options/options.h"
#include "replay/support/display.h"
#include "tests/pixels/decode.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

static char output[1 << 20];

/* Runs a program on a pty of 40x12 cells, which gives the same replies to each round of questions.
 */
static void run_on_terminal(char *const *arguments, const char *replies)
{
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    const int slave = open(ptsname(master), O_RDWR | O_NOCTTY);
    REQUIRE(slave >= 0 && ioctl(slave, TIOCSWINSZ, &(struct winsize){12, 40, 320, 192}) == 0);
    const pid_t child = fork();
    if (child == 0) {
        dup2(slave, STDOUT_FILENO);
        setenv("TERM", "xterm-256color", 1);
        setenv("LC_ALL", "C.UTF-8", 1);
        unsetenv("TMUX");
        unsetenv("STY");
        unsetenv("NO_COLOR");
        execv(arguments[0], arguments);
        _exit(127);
    }
    int status = -1;
    size_t size = 0, answered = 0;
    output[0] = '\0';
    for (const time_t start = time(NULL); !strstr(output, "\001");) {
        REQUIRE(time(NULL) < start + 60);
        if (status < 0 && waitpid(child, &status, WNOHANG) == child)
            REQUIRE(write(slave, "\001", 1) == 1);
        if (poll(&(struct pollfd){.fd = master, .events = POLLIN}, 1, 5) <= 0)
            continue;
        const ssize_t got = read(master, output + size, sizeof output - size - 1);
        REQUIRE(got > 0);
        output[size += got] = '\0';
        if (strstr(output + answered, "\033[c")) {
            answered = size;
            REQUIRE(write(master, replies, strlen(replies)) >= 0);
        }
    }
    struct termios modes;
    CHECK(status == 0 && tcgetattr(slave, &modes) == 0 && (modes.c_lflag & ECHO) &&
          (modes.c_lflag & ICANON));
    close(slave);
    close(master);
}

TEST(show_prints_an_image_by_whichever_protocol_answers_and_else_blocks)
{
    char program[] = TEST_BUILD "/diorama", image[] = TEST_SOURCE "/examples/demo/assets/moon.png";
    char *const show[] = {program, "show", image, "--glyphs=pixels", "--size=200x90", NULL};
    run_on_terminal(show, "\033_Gi=31;OK\033\\\033[?62;c");
    const decoded *found = decode_image(output, DIO_PROTOCOL_KITTY);
    CHECK(found->height <= 11 * 16 && found->height > 8 * 16 && !strstr(output, "OK\033"));
    run_on_terminal(show, "x\033[?2;0;70;70S\033[?63;4c");
    CHECK(find_image(output, DIO_PROTOCOL_SIXEL));
    CHECK(!can_decode(DIO_PROTOCOL_SIXEL) || decode_image(output, DIO_PROTOCOL_SIXEL)->width <= 70);
    for (int silent = 0; silent < 2; silent++) {
        run_on_terminal(show, silent ? "" : "\033[?1;2c");
        CHECK(!strstr(output, "a=T") && !strstr(output, "\033P") && strstr(output, "\xe2\x96"));
    }
}

TEST(a_headless_run_shows_its_last_frame_as_an_image_with_its_text)
{
    char program[] = TEST_BUILD "/tests/headless/game";
    run_on_terminal(
        (char *[]){program, "--headless", "--frames=2", "--show", "--glyphs=pixels", NULL},
        "\033_Gi=31;OK\033\\\033[?62;c");
    CHECK_CONTAINS(decode_image(output, DIO_PROTOCOL_KITTY)->keys, "z=-1");
    CHECK_CONTAINS(output, "Coins");
}

static int glyphs_chosen(const char *of_game, const char *variable, const char *option)
{
    const dio_app_desc game = {.glyphs = of_game};
    char *arguments[] = {"game", (char *)option, NULL};
    dio_options options;
    dio_exit status = DIO_EXIT_SUCCESS;
    setenv("DIORAMA_GLYPHS", variable, 1);
    const bool parsed =
        dio_options_parse(&options, &game, true, option ? 2 : 1, arguments, &status);
    unsetenv("DIORAMA_GLYPHS");
    REQUIRE(parsed);
    const dio_glyphs glyphs = options.picture.glyphs;
    dio_options_free(&options);
    return glyphs;
}

TEST(the_option_comes_before_the_environment_and_that_before_the_game)
{
    CHECK_INT(glyphs_chosen(NULL, "", NULL), DIO_GLYPHS_ASCII);
    CHECK_INT(glyphs_chosen("ascii-outline", "", NULL), DIO_GLYPHS_ASCII_OUTLINE);
    CHECK_INT(glyphs_chosen("ascii-outline", "pixels", NULL), DIO_GLYPHS_PIXELS);
    CHECK_INT(glyphs_chosen("ascii-outline", "runes", "--glyphs=ascii"), DIO_GLYPHS_ASCII);

    dio_glyphs glyphs = DIO_GLYPHS_ASCII;
    dio_problem problem;
    CHECK(!dio_display_choose_glyphs(&glyphs, true, "dots", &problem));
    CHECK_TEXT(problem.text, "dio_app_desc.glyphs takes " DIO_GLYPHS_LIST ", not \"dots\"");
    for (; dio_glyphs_name(glyphs); glyphs++)
        CHECK_CONTAINS(DIO_GLYPHS_LIST, dio_glyphs_name(glyphs));
}
