#include "tests/input/events.h"

#include <string.h>

static const dio_action actions[] = {
    {.name = "left",
     .keys = {DIO_KEY_LEFT, DIO_KEY_A},
     .mouse_buttons = {DIO_MOUSE_MIDDLE},
     .pad_buttons = {DIO_PAD_LEFT},
     .axis = DIO_AXIS_LEFT_X,
     .axis_negative = true},
    {.name = "right", .axis = DIO_AXIS_LEFT_X, .opposite = "left"},
    {0},
};

TEST(an_action_lasts_from_its_first_binding_down_to_its_last_up)
{
    fixture test;
    dio_app *app = start_idle(&test, actions);
    post_key(app, DIO_KEY_A, true);
    fixture_step(&test, 1);
    CHECK(dio_action_pressed(app, "left") && !dio_action_down(app, "right"));

    post_click(app, DIO_MOUSE_MIDDLE, true);
    post_key(app, DIO_KEY_A, false);
    post_pad(app, 5, DIO_PAD_LEFT, true);
    post_click(app, DIO_MOUSE_MIDDLE, false);
    fixture_step(&test, 1);
    CHECK(dio_action_down(app, "left"));
    CHECK(!dio_action_pressed(app, "left") && !dio_action_released(app, "left"));

    post_pad(app, 5, DIO_PAD_LEFT, false);
    fixture_step(&test, 1);
    CHECK(!dio_action_down(app, "left") && dio_action_released(app, "left"));

    post_key(app, DIO_KEY_LEFT, true);
    post_key(app, DIO_KEY_LEFT, false);
    fixture_step(&test, 1);
    CHECK(dio_action_pressed(app, "left") && dio_action_released(app, "left"));
    FIXTURE_END(&test);
}

TEST(an_axis_gives_an_action_its_strength)
{
    fixture test;
    dio_app *app = start_idle(&test, actions);
    post_axis(app, 0, DIO_AXIS_LEFT_X, -8000);
    fixture_step(&test, 1);
    CHECK(!dio_action_down(app, "left"));
    post_axis(app, 3, DIO_AXIS_LEFT_X, -20479);
    fixture_step(&test, 1);
    CHECK(dio_action_pressed(app, "left"));
    CHECK_NEAR(dio_action_strength(app, "left"), 0.5, 1e-4);
    CHECK_NEAR(dio_action_strength(app, "right"), 0, 0);
    post_key(app, DIO_KEY_A, true);
    fixture_step(&test, 1);
    CHECK_NEAR(dio_action_strength(app, "left"), 1, 0);
    FIXTURE_END(&test);
}

TEST(a_new_dead_zone_reaches_an_action_in_the_next_frame)
{
    fixture test;
    dio_app *app = start_idle(&test, actions);
    post_axis(app, 0, DIO_AXIS_LEFT_X, -8000);
    fixture_step(&test, 1);
    CHECK_INT(dio_pad_set_dead_zone(app, 0.1f), DIO_OK);
    CHECK(!dio_action_down(app, "left"));
    fixture_step(&test, 1);
    CHECK(dio_action_pressed(app, "left"));
    FIXTURE_END(&test);
}

TEST(rebinding_keeps_an_actions_place_and_ends_what_the_old_key_held)
{
    fixture test;
    dio_app *app = start_idle(&test, actions);
    post_key(app, DIO_KEY_A, true);
    fixture_step(&test, 1);

    dio_action changed = *dio_action_find(app, "left");
    changed.keys[1] = DIO_KEY_H;
    CHECK_INT(dio_action_bind(app, &changed), DIO_OK);
    CHECK_INT(dio_action_bind(app, dio_action_find(app, "right")), DIO_OK);
    char name[] = "fire";
    CHECK_INT(dio_action_bind(app, &(dio_action){.name = name, .keys = {DIO_KEY_F}}), DIO_OK);
    strcpy(name, "gone");
    fixture_step(&test, 1);
    CHECK(dio_action_released(app, "left"));

    post_key(app, DIO_KEY_H, true);
    post_key(app, DIO_KEY_F, true);
    fixture_step(&test, 1);
    CHECK(dio_action_pressed(app, "left") && dio_action_pressed(app, "fire"));
    CHECK_TEXT(dio_action_nth(app, 0)->name, "left");
    CHECK_TEXT(dio_action_nth(app, 1)->opposite, "left");
    CHECK_TEXT(dio_action_nth(app, 2)->name, "fire");
    CHECK(!dio_action_nth(app, 3) && !dio_action_find(app, "gone"));
    FIXTURE_END(&test);
}

TEST(a_senseless_action_is_refused)
{
    static const struct {
        dio_action action;
        const char *message;
    } cases[] = {
        {{.name = ""}, "needs a name"},
        {{.name = "left", .keys = {0, 'A'}}, "a key that does not exist"},
        {{.name = "left", .mouse_buttons = {9}}, "a mouse button"},
        {{.name = "left", .pad_buttons = {99}}, "a pad button"},
        {{.name = "left", .axis = 7}, "an axis"},
        {{.name = "left", .stop_key = 1}, "a stop key"},
        {{.name = "left", .opposite = "left"}, "itself"},
        {{.name = "left", .latch = true}, "a latch, but"},
        {{.name = "left", .tap_seconds = -1}, "tap_seconds"},
    };
    fixture test;
    dio_app *app = start_idle(&test, actions);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CHECK_INT(dio_action_bind(app, &cases[i].action), DIO_ERR_ARGUMENT);
        CHECK_MISUSE(&test, cases[i].message);
    }
    CHECK_INT(dio_action_find(app, "left")->keys[1], DIO_KEY_A);
    CHECK(!dio_action_down(app, "lfet"));
    CHECK_MISUSE(&test, "dio_action_down: there is no action \"lfet\"; the game has \"left\", \"");
    char name[] = "a long name, so that the list of them all is cut: ..";
    for (int i = 0; i < 40; i++) {
        name[sizeof name - 2] = (char)('A' + i);
        CHECK_INT(dio_action_bind(app, &(dio_action){.name = name}), DIO_OK);
    }
    CHECK(dio_action_strength(app, NULL) == 0);
    CHECK_MISUSE(&test, "...");
    FIXTURE_END(&test);
    CHECK(!dio_action_pressed(start_idle(&test, NULL), "jump"));
    CHECK_MISUSE(&test, "the game has none; list them in the app's .actions");
    FIXTURE_END(&test);
}

TEST(a_descriptors_actions_are_checked_as_a_whole)
{
    static const dio_action twice[] = {{.name = "a"}, {.name = "a"}, {0}};
    static const dio_action lonely[] = {{.name = "a", .opposite = "b"}, {0}};
    fixture test = {0};
    CHECK(!fixture_start_with(&test, &(dio_app_desc){.actions = twice}));
    CHECK_MISUSE(&test, "two actions are named \"a\"");
    CHECK(!fixture_start_with(&test, &(dio_app_desc){.actions = lonely}));
    CHECK_MISUSE(&test, "no such action");
    FIXTURE_END(&test);
}
