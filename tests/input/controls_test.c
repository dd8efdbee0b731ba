/* A terminal's bytes, through the parser and the controls, as the game receives them. */
#include "tests/input/events.h"

#include "replay/text/event.h"
#include "tui/input/controls.h"

#include <stdio.h>

static fixture test;
static dio_controls controls;
static dio_parser parser;
static dio_buffer heard;

static void hear(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    (void)app;
    (void)scene;
    if (received->kind == DIO_SIGNAL_TEXT)
        return;
    dio_event_format(&heard, received);
    dio_buffer_add_text(&heard, "; ");
}

static dio_time now(void)
{
    return dio_app_frame_number(test.app) * DIO_SECOND / 60;
}

static void take(void *user, const dio_token *token)
{
    (void)user;
    dio_controls_take(&controls, token, NULL, now());
}

/* Sends bytes, runs frames, and returns what they heard. */
static const char *play(const char *bytes, int frames)
{
    dio_buffer_cut(&heard, 0);
    dio_parser_feed(&parser, bytes, strlen(bytes));
    for (; frames > 0; frames--) {
        dio_controls_advance(&controls, now());
        fixture_step(&test, 1);
    }
    return dio_buffer_text(&heard);
}

static void start(int kitty_flags, bool strokes, const dio_action *actions)
{
    static const dio_scene_desc scene = {.name = "s", .onsignal = hear};
    fixture_start(&test, &(dio_app_desc){.width = 8,
                                         .height = 8,
                                         .first_scene = &scene,
                                         .strokes = strokes,
                                         .actions = actions});
    REQUIRE(dio_controls_open(&controls, test.app));
    parser = (dio_parser){.emit = take};
    dio_controls_reset(&controls, kitty_flags & 2);
    char reply[16];
    snprintf(reply, sizeof reply, "\033[?%du", kitty_flags);
    play(reply, 1);
}

static void finish(void)
{
    dio_controls_close(&controls);
    FIXTURE_END(&test);
}

TEST(a_key_with_two_switches_is_down_until_both_are_up)
{
    start(31, false, NULL);
    CHECK_TEXT(play("\033[57442;5u\033[57448;5u\033[57442;5:3u", 1), "press control; ");
    CHECK_TEXT(play("\033[57448;1:3u", 1), "release control; ");
    CHECK_TEXT(play("\033[D\033[57417u\033[1;1:3D", 1), "press left; ");
    CHECK_TEXT(play("\033[57417;1:3u", 1), "release left; ");
    CHECK_TEXT(play("\033[13u\033[57414u\033[57414;1:3u", 1), "press enter; ");
    finish();
}

TEST(a_key_comes_up_although_the_layout_or_num_lock_changed_while_it_was_down)
{
    start(31, false, NULL);
    CHECK_TEXT(play("\033[119u\033[1094::119;1:3u", 1), "press w; release w; ");
    CHECK_TEXT(play("\033[57403;129u\033[57417;1:3u", 1), "press 4; release 4; ");
    CHECK_TEXT(play("\033[57404;129u\033[1;1:3E", 1), "press 5; release 5; ");
    CHECK_TEXT(play("\033[57443;3u\033[57446;1:3u\033[97u", 1),
               "press alt; release alt; press a; ");
    CHECK_TEXT(play("\033[97u\033[97;1:2u", 1), "release a; press a; ");
    finish();
}

/* Each press is as a terminal with those flags sends it, and has a release only if that must. */
TEST(no_key_sticks_and_no_stroke_is_lost_under_any_flags)
{
    for (int flags = 0; flags < 32; flags++) {
        const bool all = flags & 8, releases = flags & 2;
        start(flags, true, NULL);
        dio_buffer bytes = {0};
        dio_buffer_add_text(&bytes, all ? "\033[100u\033[13u\033[57441;2u" : "d\r");
        dio_buffer_add_text(&bytes,
                            all && releases ? "\033[100;2:3u\033[13;2:3u\033[57441;1:3u" : "");
        dio_buffer_add_text(&bytes, flags & 9 ? "\033[97;5u" : "\001");
        dio_buffer_add_text(&bytes, all && releases ? "\033[97;5:3u" : "");
        dio_buffer_add_text(&bytes, "x\033OA\033[B");
        const char *found = play(bytes.bytes, 100);
        int strokes = 0;
        for (; (found = strstr(found, "stroke")); found++)
            strokes++;
        CHECK_INT(strokes, 6);
        for (dio_key key = 1; key < 256; key++)
            if (dio_key_name(key))
                CHECK_THAT(dio_key_down(test.app, key) == (releases && key == DIO_KEY_DOWN),
                           "%s under flags %d", dio_key_name(key), flags);
        dio_buffer_free(&bytes);
        finish();
    }
}

TEST(plain_text_neither_taps_nor_lets_go_a_key_that_is_known_to_be_held)
{
    start(31, false, NULL);
    CHECK_TEXT(play("\033[100ud", 30), "press d; ");
    finish();
}

TEST(a_guessed_latch_ends_on_a_key_whose_release_is_reported)
{
    static const dio_action actions[] = {
        {.name = "left", .keys = {DIO_KEY_LEFT}},
        {.name = "right", .keys = {DIO_KEY_D}, .latch = true, .opposite = "left"},
        {0},
    };
    start(3, false, actions);
    CHECK_TEXT(play("d\033[A", 100), "press d; press up; ");
    CHECK_TEXT(play("\033[D", 2), "press left; release d; ");
    finish();
}

TEST(different_strokes_get_frames_of_their_own_and_repeats_share_one)
{
    start(31, true, NULL);
    CHECK_TEXT(play("\033[C\033[1;1:2C\033[1;2:2C\033[1;1:3C\033[13u\033[13;1:2u\033[O", 1),
               "press right; stroke right; stroke right; ");
    CHECK_TEXT(play("", 1), "stroke shift+right; release right; ");
    CHECK_TEXT(play("", 1), "press enter; stroke enter; ");
    CHECK_TEXT(play("", 1), "stroke enter; release enter; focus off; ");
    CHECK_TEXT(play("éà", 1), "stroke \"é\"; ");
    play("ab", 0);
    dio_controls_reset(&controls, true);
    CHECK_CONTAINS(play("", 1), "stroke b; ");
    finish();

    start(31, false, NULL);
    CHECK_TEXT(play("\033[C\033[D", 1), "press right; press left; ");
    finish();
}

TEST(a_long_burst_arrives_whole_and_in_order_within_a_third_of_a_second)
{
    enum { COUNT = 3000 };
    start(0, true, NULL);
    char burst[COUNT + 1] = "", found[COUNT + 2] = "";
    dio_random random = dio_random_seeded(3);
    for (int i = 0; i < COUNT; i++)
        burst[i] = "hjkl"[dio_random_int(&random, 0, 3)];
    const char *next = play(burst, 20);
    for (int i = 0; i <= COUNT && (next = strstr(next, "stroke ")); i++)
        found[i] = *(next += strlen("stroke "));
    CHECK_TEXT(found, burst);
    finish();
}
