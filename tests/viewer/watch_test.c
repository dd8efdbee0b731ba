#include "tests/harness/fixture.h"
#include "tests/viewer/walker.h"

#include <stdio.h>
#include <string.h>

/* As a linker does, since a program that is running cannot be written. */
static void install(const char *program)
{
    char command[1024];
    snprintf(command, sizeof command, "rm -f game && cp '%s' game", program);
    REQUIRE(walker_run(command) == 0);
}

static pty *watch(const char *arguments)
{
    walker_write_script();
    install(WALKER);
    return pty_start((pty_setup){.program = "./game", .arguments = arguments});
}

/* One row of pixels, of which only `kept` bytes are written, unless that is 0. */
static void write_image(int width, size_t kept)
{
    unsigned char bmp[54 + 64] = {'B', 'M', [10] = 54, [14] = 40, [22] = 1, [26] = 1, [28] = 24};
    bmp[2] = 54 + 3 * width;
    bmp[18] = width;
    fixture_write("flag.bmp", bmp, kept ? kept : bmp[2]);
}

static int count(const char *text, const char *part)
{
    int found = 0;
    for (; (text = strstr(text, part)); text++)
        found++;
    return found;
}

TEST(a_rebuild_returns_to_the_same_frame_without_leaving_the_screen)
{
    pty *terminal = watch("--watch walk.play --pause-at 400");
    WALKER_GO(terminal, "", 400);
    WALKER_GO(terminal, ",", 399);
    install(WALKER_REBUILT);
    PTY_SEE(terminal, "build 2 at 399: x 800,");
    PTY_SEE(terminal, "reloaded: game changed");
    WALKER_GO(terminal, ",", 398);
    CHECK(!pty_shows(terminal, "does not replay"));
    install(WALKER);
    PTY_SEE(terminal, "build 1 at 398: x 399,");
    CHECK_INT(count(terminal->bytes, "\033[?1049"), 1);
    pty_finish(terminal);
}

TEST(live_play_goes_on_after_a_reload_and_is_recorded_whole)
{
    install(WALKER);
    pty_setup setup =
        pty_kind(PTY_KITTY, "--watch --record live.play --trace live.trace --bug static");
    setup.program = "./game";
    pty *terminal = pty_play(setup);
    CHECK(!pty_shows(terminal, "LIVE"));
    pty_type(terminal, "\033[97;;97u\033[97;1:3u\033[44;;44u\033[44;1:3u");
    PTY_SEE(terminal, "typed [a,]");
    install(WALKER_REBUILT);
    PTY_SEE(terminal, "build 2");
    PTY_SEE(terminal, "reloaded: game changed");
    pty_type(terminal, "\033[98;;98u\033[98;1:3u");
    PTY_SEE(terminal, "typed [a,b]");
    CHECK(!pty_shows(terminal, "does not replay"));
    pty_finish(terminal);
    CHECK_INT(walker_run("./game --headless live.play --check live.trace >/dev/null"), 0);
}

TEST(a_changed_image_is_loaded_and_a_half_written_one_is_waited_out)
{
    write_image(4, 0);
    pty *terminal = watch("--watch --image flag.bmp --record live.play");
    PTY_SEE(terminal, "image 4,");
    pty_type(terminal, "a");
    PTY_SEE(terminal, "typed [a]");
    write_image(8, 0);
    PTY_SEE(terminal, "image 8,");
    write_image(12, 60);
    PTY_SEE(terminal, "Waiting for the next change");
    CHECK_CONTAINS(pty_text(terminal), "flag.bmp");
    CHECK_INT(walker_run("grep -q '\"a\"' live.play"), 0);
    remove("flag.bmp");
    PTY_SEE(terminal, "no such file");
    write_image(12, 0);
    PTY_SEE(terminal, "image 12,");
    pty_type(terminal, "b");
    PTY_SEE(terminal, "typed [ab]");
    pty_finish(terminal);
}

static void write_map(const char *size, const char *tiles, const char *ending)
{
    char map[512];
    snprintf(map, sizeof map,
             "<map orientation='orthogonal' %s tilewidth='4' tileheight='1'>"
             "<tileset firstgid='1' source='flag.tsx'/>"
             "<layer name='ground' %s><data encoding='csv'>%s</data></layer>%s",
             size, size, tiles, ending);
    walker_write("level.tmx", map);
}

TEST(a_map_and_the_files_that_it_names_are_watched)
{
    write_image(4, 0);
    walker_write("flag.tsx",
                 "<tileset name='flag' tilewidth='4' tileheight='1' tilecount='1' "
                 "columns='1'><image source='flag.bmp' width='4' height='1'/></tileset>");
    write_map("width='2' height='1'", "1,1", "</map>");
    pty *terminal = watch("--watch walk.play --pause-at 77 --map level.tmx");
    WALKER_GO(terminal, "", 77);
    CHECK_CONTAINS(pty_text(terminal), "map 8.");
    write_map("width='3' height='1'", "1,0,1", "");
    PTY_SEE(terminal, "Waiting for the next change");
    CHECK_CONTAINS(pty_text(terminal), "level.tmx");
    write_map("width='3' height='1'", "1,0,1", "</map>");
    PTY_SEE(terminal, "map 12.");
    WALKER_GO(terminal, "", 77);
    REQUIRE(walker_run("echo >>flag.tsx") == 0);
    PTY_SEE(terminal, "reloaded: flag.tsx changed");
    write_image(4, 0);
    PTY_SEE(terminal, "reloaded: flag.bmp changed");
    pty_finish(terminal);
}

TEST(a_game_whose_file_is_missing_at_first_waits_for_it)
{
    pty *terminal = watch("--watch --image flag.bmp");
    PTY_SEE(terminal, "flag.bmp: no such file");
    write_image(4, 0);
    PTY_SEE(terminal, "image 4,");
    pty_type(terminal, "a");
    PTY_SEE(terminal, "typed [a]");
    pty_finish(terminal);
}

TEST(a_build_that_crashes_hangs_or_ends_early_loses_no_play)
{
    static const char *const ways[][2] = {{"main", "the program did not start"},
                                          {"crash", "frame 150: the game crashed"},
                                          {"quit", "The game now ends with frame 150"}};
    pty *terminal = watch("--watch --from 300 --record live.play");
    PTY_SEE(terminal, "build 1");
    pty_type(terminal, "a");
    PTY_SEE(terminal, "typed [a]");
    for (size_t way = 0; way < 3; way++) {
        walker_write(ways[way][0], "");
        install(WALKER_REBUILT);
        PTY_SEE(terminal, ways[way][1]);
        PTY_SEE(terminal, "Waiting for the next change");
        remove(ways[way][0]);
        CHECK_INT(walker_run("grep -q '\"a\"' live.play"), 0);
    }
    REQUIRE(walker_run("rm game && echo half >game && chmod +x game") == 0);
    PTY_SEE(terminal, "cannot run");
    install(WALKER_REBUILT);
    PTY_SEE(terminal, "typed [a]");

    walker_write("hang", "");
    pty_type(terminal, "!");
    PTY_UNTIL(terminal, walker_run("test -e hanging") == 0);
    install(WALKER);
    PTY_SEE(terminal, "typed [a!]");
    pty_type(terminal, "b");
    PTY_SEE(terminal, "typed [a!b]");
    pty_finish(terminal);
}

TEST(live_play_that_crashes_before_it_is_shown_goes_on_once_mended)
{
    pty *terminal = watch("--watch --from 300 --bug crash");
    WALKER_GO(terminal, "", 149);
    install(WALKER_REBUILT);
    PTY_SEE(terminal, "build 2");
    pty_type(terminal, "a");
    PTY_SEE(terminal, "typed [a]");
    CHECK(walker_number(terminal, "build 2 at ") > 150);
    pty_finish(terminal);
}

TEST(a_script_is_run_again_so_that_a_mended_failure_goes)
{
    walker_write("far.play", "press right\nwait 10\nexpect walk.x == 20\nwait 90\n");
    pty *terminal = watch("--watch far.play");
    WALKER_GO(terminal, "", 9);
    CHECK_CONTAINS(pty_text(terminal), "expected walk.x == 20");
    install(WALKER_REBUILT);
    PTY_SEE(terminal, "frame 9 of 99");
    CHECK(!pty_shows(terminal, "expected"));
    walker_write("far.play", "press rihgt\n");
    PTY_SEE(terminal, "far.play:1");
    walker_write("far.play", "wait 50\n");
    PTY_SEE(terminal, "frame 9 of 49");
    pty_finish(terminal);
}
