#include "tests/input/events.h"

#include <math.h>
#include <string.h>

#define CHECK_SWITCH(subject, app, expected_down, expected_pressed, expected_released, ...) \
    do { \
        CHECK_INT(dio_##subject##_down(app, __VA_ARGS__), expected_down); \
        CHECK_INT(dio_##subject##_pressed(app, __VA_ARGS__), expected_pressed); \
        CHECK_INT(dio_##subject##_released(app, __VA_ARGS__), expected_released); \
    } while (0)

TEST(an_edge_lasts_one_frame_and_a_hold_until_the_release)
{
    fixture test;
    dio_app *app = start_idle(&test, NULL);
    static const bool expected[4][3] = {{1, 1, 0}, {1, 0, 0}, {0, 0, 1}, {0, 0, 0}};
    for (int frame = 0; frame < 4; frame++) {
        /* The second press and the second release change nothing. */
        post_key(app, DIO_KEY_F12, frame < 2);
        post_click(app, DIO_MOUSE_RIGHT, frame < 2);
        post_pad(app, 7, DIO_PAD_GUIDE, frame < 2);
        CHECK_INT(dio_key_down(app, DIO_KEY_F12), frame == 1 || frame == 2);
        fixture_step(&test, 1);
        const bool *state = expected[frame];
        CHECK_SWITCH(key, app, state[0], state[1], state[2], DIO_KEY_F12);
        CHECK_SWITCH(mouse, app, state[0], state[1], state[2], DIO_MOUSE_RIGHT);
        CHECK_SWITCH(pad, app, state[0], state[1], state[2], 7, DIO_PAD_GUIDE);
        CHECK_SWITCH(pad, app, false, false, false, 6, DIO_PAD_GUIDE);
    }
    FIXTURE_END(&test);
}

TEST(a_press_and_release_inside_one_frame_show_both_edges)
{
    fixture test;
    dio_app *app = start_idle(&test, NULL);
    post_key(app, DIO_KEY_A, true);
    post_key(app, DIO_KEY_A, false);
    fixture_step(&test, 1);
    CHECK_SWITCH(key, app, false, true, true, DIO_KEY_A);
    FIXTURE_END(&test);
}

typedef struct observations {
    int key_presses, key_releases, action_presses, action_releases, wheel, moved;
} observations;

static observations in_physics, in_tick;

static void look(dio_app *app, observations *seen)
{
    seen->key_presses += dio_key_pressed(app, DIO_KEY_SPACE);
    seen->key_releases += dio_key_released(app, DIO_KEY_SPACE);
    seen->action_presses += dio_action_pressed(app, "jump");
    seen->action_releases += dio_action_released(app, "jump");
    seen->wheel += dio_mouse_wheel(app);
    seen->moved += (int)dio_mouse_movement(app).x;
}

static void look_in_physics(dio_app *app, dio_scene *scene, float dt)
{
    (void)scene, (void)dt;
    look(app, &in_physics);
}

static void look_in_tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)scene, (void)dt;
    look(app, &in_tick);
}

TEST(physics_sees_each_edge_once_however_many_steps_a_frame_has)
{
    static const dio_scene_desc scene = {
        .name = "looker", .ontick = look_in_tick, .onphystick = look_in_physics};
    static const dio_action actions[] = {{.name = "jump", .keys = {DIO_KEY_SPACE}}, {0}};
    static const int physics_rates[] = {180, 60, 45, 20};
    for (size_t i = 0; i < sizeof physics_rates / sizeof *physics_rates; i++) {
        fixture test;
        dio_app *app = fixture_start(&test, &(dio_app_desc){.first_scene = &scene,
                                                            .actions = actions,
                                                            .physics_rate = physics_rates[i]});
        in_physics = in_tick = (observations){0};
        for (int tap = 0; tap < 6; tap++) {
            post_key(app, DIO_KEY_SPACE, true);
            post_move(app, 10 * tap, 0);
            POST(app, .kind = DIO_SIGNAL_MOUSE_WHEEL, .mouse.wheel = 2);
            fixture_step(&test, 1);
            post_key(app, DIO_KEY_SPACE, false);
            fixture_step(&test, 4);
        }
        const observations expected = {6, 6, 6, 6, 12, 50};
        CHECK_THAT(memcmp(&in_physics, &expected, sizeof expected) == 0, "%d steps a second",
                   physics_rates[i]);
        CHECK(memcmp(&in_tick, &expected, sizeof expected) == 0);
        FIXTURE_END(&test);
    }
}

TEST(typed_text_is_gathered_for_one_frame)
{
    fixture test;
    dio_app *app = start_idle(&test, NULL);
    CHECK_TEXT(dio_input_text(app), "");
    POST(app, .kind = DIO_SIGNAL_TEXT, .text = "a");
    POST(app, .kind = DIO_SIGNAL_TEXT, .text = "é");
    fixture_step(&test, 1);
    CHECK_TEXT(dio_input_text(app), "aé");
    for (int i = 0; i < 1000; i++)
        POST(app, .kind = DIO_SIGNAL_TEXT, .text = "😀");
    fixture_step(&test, 1);
    CHECK_INT(strlen(dio_input_text(app)), 4000);
    fixture_step(&test, 1);
    CHECK_TEXT(dio_input_text(app), "");
    FIXTURE_END(&test);
}

TEST(the_mouse_has_a_position_a_movement_and_a_wheel)
{
    fixture test;
    dio_app *app = start_idle(&test, NULL);
    post_move(app, 100, 50);
    fixture_step(&test, 1);
    CHECK_NEAR(dio_mouse_position(app).x, 100, 0);
    CHECK_NEAR(dio_mouse_movement(app).x, 0, 0);
    post_move(app, 120, 0);
    post_move(app, 103, 46);
    POST(app, .kind = DIO_SIGNAL_MOUSE_WHEEL, .mouse.wheel = -3);
    POST(app, .kind = DIO_SIGNAL_MOUSE_WHEEL, .mouse.wheel = 1);
    fixture_step(&test, 1);
    CHECK_NEAR(dio_mouse_movement(app).x, 3, 0);
    CHECK_NEAR(dio_mouse_movement(app).y, -4, 0);
    CHECK_INT(dio_mouse_wheel(app), -2);
    POST(app, .kind = DIO_SIGNAL_MOUSE_WHEEL, .mouse.wheel = INT32_MAX);
    POST(app, .kind = DIO_SIGNAL_MOUSE_WHEEL, .mouse.wheel = INT32_MAX);
    fixture_step(&test, 1);
    CHECK_NEAR(dio_mouse_position(app).y, 46, 0);
    CHECK_NEAR(dio_mouse_movement(app).y, 0, 0);
    CHECK_INT(dio_mouse_wheel(app), INT32_MAX);
    FIXTURE_END(&test);
}

TEST(an_axis_starts_from_zero_at_the_dead_zone_and_still_reaches_one)
{
    fixture test;
    dio_app *app = start_idle(&test, NULL);
    post_axis(app, 0, DIO_AXIS_LEFT_X, 8191);
    post_axis(app, 0, DIO_AXIS_LEFT_Y, -32767);
    post_axis(app, 1, DIO_AXIS_RIGHT_TRIGGER, 20479);
    fixture_step(&test, 1);
    CHECK_NEAR(dio_pad_axis(app, 0, DIO_AXIS_LEFT_X), 0, 0);
    CHECK_NEAR(dio_pad_axis(app, 0, DIO_AXIS_LEFT_Y), -1, 0);
    CHECK_NEAR(dio_pad_axis(app, 1, DIO_AXIS_RIGHT_TRIGGER), 0.5, 1e-4);
    CHECK_INT(dio_pad_set_dead_zone(app, 0), DIO_OK);
    CHECK_NEAR(dio_pad_axis(app, 0, DIO_AXIS_LEFT_X), 0.25, 1e-4);
    CHECK_INT(dio_pad_set_dead_zone(app, 1), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&test, "dio_pad_set_dead_zone");
    CHECK_INT(dio_pad_set_dead_zone(app, NAN), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&test, "less than 1");
    FIXTURE_END(&test);
}

TEST(losing_a_pad_or_the_focus_releases_what_was_held)
{
    fixture test;
    dio_app *app = start_idle(&test, NULL);
    post_key(app, DIO_KEY_W, true);
    post_click(app, DIO_MOUSE_LEFT, true);
    for (int pad = 0; pad < 2; pad++) {
        post_pad(app, pad, DIO_PAD_SOUTH, true);
        post_axis(app, pad, DIO_AXIS_LEFT_X, 32767);
    }
    fixture_step(&test, 1);
    CHECK(dio_pad_connected(app, 0) && dio_pad_connected(app, 1) && !dio_pad_connected(app, 2));

    POST(app, .kind = DIO_SIGNAL_PAD_DISCONNECT, .pad.index = 1);
    fixture_step(&test, 1);
    CHECK(!dio_pad_connected(app, 1));
    CHECK_SWITCH(pad, app, false, false, true, 1, DIO_PAD_SOUTH);
    CHECK_NEAR(dio_pad_axis(app, 1, DIO_AXIS_LEFT_X), 0, 0);
    CHECK(dio_pad_down(app, 0, DIO_PAD_SOUTH) && dio_key_down(app, DIO_KEY_W));

    POST(app, .kind = DIO_SIGNAL_FOCUS, .focused = false);
    fixture_step(&test, 1);
    CHECK_SWITCH(key, app, false, false, true, DIO_KEY_W);
    CHECK_SWITCH(mouse, app, false, false, true, DIO_MOUSE_LEFT);
    CHECK_SWITCH(pad, app, false, false, true, 0, DIO_PAD_SOUTH);
    CHECK_NEAR(dio_pad_axis(app, 0, DIO_AXIS_LEFT_X), 0, 0);
    CHECK(dio_pad_connected(app, 0));
    FIXTURE_END(&test);
}

TEST(a_manager_that_starts_late_knows_what_is_held)
{
    fixture test;
    dio_app *app =
        fixture_start(&test, &(dio_app_desc){.first_scene = &idle_scene, .manual_managers = true});
    CHECK(!dio_key_down(app, DIO_KEY_A));
    CHECK_MISUSE(&test, "dio_key_down: the input manager is not initialized");
    post_key(app, DIO_KEY_A, true);
    fixture_step(&test, 1);
    CHECK_INT(dio_input_initialize(app), DIO_OK);
    CHECK_SWITCH(key, app, true, false, false, DIO_KEY_A);
    CHECK_INT(dio_input_initialize(app), DIO_ERR_STATE);
    CHECK_MISUSE(&test, "already initialized");
    CHECK_INT(dio_input_shutdown(app), DIO_OK);
    FIXTURE_END(&test);
}

TEST(asking_about_what_does_not_exist_is_misuse)
{
    fixture test;
    dio_app *app = start_idle(&test, NULL);
    CHECK(!dio_key_down(app, 'A'));
    CHECK_MISUSE(&test, "dio_key_down: there is no key 65");
    CHECK(!dio_key_pressed(app, (dio_key)-1));
    CHECK_MISUSE(&test, "no key -1");
    CHECK(!dio_mouse_released(app, 4));
    CHECK_MISUSE(&test, "no mouse button 4");
    CHECK(!dio_pad_down(app, DIO_PADS_MAX, DIO_PAD_SOUTH));
    CHECK_MISUSE(&test, "no pad 8");
    CHECK(!dio_pad_pressed(app, 0, 16));
    CHECK_MISUSE(&test, "no pad button 16");
    CHECK_NEAR(dio_pad_axis(app, 0, 7), 0, 0);
    CHECK_MISUSE(&test, "no axis 7");
    CHECK(!dio_key_down(NULL, DIO_KEY_A) && !dio_action_down(NULL, "x") && !*dio_input_text(NULL));
    FIXTURE_END(&test);
}

TEST(names_follow_their_values_and_differ)
{
    CHECK_TEXT(dio_key_name(DIO_KEY_SLASH), "slash");
    CHECK_TEXT(dio_key_name(DIO_KEY_RIGHT_BRACKET), "right-bracket");
    CHECK_TEXT(dio_key_name(DIO_KEY_DELETE), "delete");
    CHECK_TEXT(dio_key_name(DIO_KEY_ALT), "alt");
    CHECK_TEXT(dio_key_name(DIO_KEY_F12), "f12");
    CHECK_TEXT(dio_mouse_button_name(DIO_MOUSE_RIGHT), "mouse-right");
    CHECK_TEXT(dio_pad_button_name(DIO_PAD_GUIDE), "pad-guide");
    CHECK_TEXT(dio_axis_name(DIO_AXIS_RIGHT_TRIGGER), "right-trigger");
    int count = 0;
    for (int key = 0; key < 256; key++) {
        const char *name = dio_key_name(key);
        count += name != NULL;
        CHECK(!name || name[1] || name[0] == key);
        for (int other = 0; name && other < key; other++)
            CHECK(!dio_key_name(other) || strcmp(dio_key_name(other), name) != 0);
    }
    CHECK_INT(count, 78);
}
