/* Fingers on a simulated keyboard whose terminal reports no releases. Times are in ms. */
#include "tests/input/events.h"

enum { FRAME = 10, MOST_FRAMES = 1000 };

typedef struct finger {
    dio_key key;
    int down, up;
} finger;

typedef struct keyboard {
    int delay, interval;
} keyboard;

static const keyboard x11 = {660, 40}, gnome = {500, 30}, mac = {500, 90}, windows = {250, 33};

static const dio_action platformer[] = {
    {.name = "left", .keys = {DIO_KEY_LEFT, DIO_KEY_A}, .opposite = "right"},
    {.name = "right", .keys = {DIO_KEY_RIGHT, DIO_KEY_D}},
    {.name = "jump", .keys = {DIO_KEY_SPACE, DIO_KEY_UP}},
    {.name = "north", .keys = {DIO_KEY_I}, .opposite = "south"},
    {.name = "south", .keys = {DIO_KEY_K}},
    {.name = "run", .keys = {DIO_KEY_R}, .stop_key = DIO_KEY_S},
    {.name = "walk", .keys = {DIO_KEY_W}, .latch = true, .opposite = "left", .stop_key = DIO_KEY_S},
    {.name = "glide", .keys = {DIO_KEY_G}, .tap_seconds = 0.7f},
    {.name = "next", .keys = {DIO_KEY_N}},
    {0},
};

/* What the game saw of one key. */
typedef struct history {
    bool down[MOST_FRAMES];
    int presses;
} history;

static dio_key stroke_at(keyboard board, const finger *fingers, int now)
{
    const finger *last = NULL;
    for (const finger *each = fingers; each->key; each++)
        if (each->down <= now && (!last || each->down > last->down))
            last = each;
    if (!last || now >= last->up)
        return DIO_KEY_NONE;
    const int repeating = now - last->down - board.delay;
    return now == last->down || (repeating >= 0 && repeating % board.interval == 0) ? last->key : 0;
}

static history play(const dio_action *actions, keyboard board, dio_key key, const finger *fingers)
{
    fixture test;
    dio_app *app = start_idle(&test, actions);
    dio_fallback *fallback = dio_fallback_new(app);
    history seen = {0};
    for (int now = 0; now < MOST_FRAMES * FRAME; now++) {
        const dio_key struck = stroke_at(board, fingers, now);
        if (struck)
            CHECK_INT(dio_fallback_key(fallback, struck, now), DIO_OK);
        if (now % FRAME != 0)
            continue;
        dio_fallback_advance(fallback, now);
        fixture_step(&test, 1);
        seen.down[now / FRAME] = dio_key_down(app, key);
        seen.presses += dio_key_pressed(app, key);
    }
    dio_fallback_free(fallback);
    FIXTURE_END(&test);
    return seen;
}

#define PLAY(actions, board, key, ...) play(actions, board, key, (finger[]){__VA_ARGS__, {0}})

static int held(const history *seen, int from, int to)
{
    int time = 0;
    for (int frame = from / FRAME; frame < to / FRAME; frame++)
        time += FRAME * seen->down[frame];
    return time;
}

#define CHECK_HELD(seen, from, to) CHECK_INT(held(&(seen), from, to), (to) - (from))
#define CHECK_FREE(seen, from, to) CHECK_INT(held(&(seen), from, to), 0)
#define END (MOST_FRAMES * FRAME)

TEST(a_tap_is_short)
{
    const history seen = PLAY(platformer, x11, DIO_KEY_RIGHT, {DIO_KEY_RIGHT, 0, 60});
    CHECK_HELD(seen, 0, 100);
    CHECK_FREE(seen, 100, END);
}

TEST(each_quick_tap_is_a_press)
{
    const history seen = PLAY(NULL, x11, DIO_KEY_X, {DIO_KEY_X, 0, 20}, {DIO_KEY_X, 80, 100},
                              {DIO_KEY_X, 200, 220}, {DIO_KEY_X, 330, 350}, {DIO_KEY_X, 600, 620});
    CHECK_INT(seen.presses, 5);
}

TEST(a_hold_is_smooth_from_its_first_repeat_and_ends_promptly)
{
    const keyboard boards[] = {x11, gnome, mac, windows};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        const history seen = PLAY(platformer, boards[i], DIO_KEY_D, {DIO_KEY_D, 0, 3000});
        CHECK_HELD(seen, boards[i].delay, 3000);
        CHECK_FREE(seen, 3000 + 2 * boards[i].interval + 40, END);
        CHECK_INT(seen.presses, 2);
    }
}

TEST(a_running_jump_keeps_running_but_not_for_ever)
{
    const dio_action *const games[] = {platformer, NULL};
    for (size_t i = 0; i < 2; i++) {
        const history seen = PLAY(games[i], gnome, DIO_KEY_RIGHT, {DIO_KEY_RIGHT, 0, 3500},
                                  {DIO_KEY_SPACE, 1000, 1100}, {DIO_KEY_SPACE, 2000, 2100});
        CHECK_HELD(seen, 500, 3200);
        CHECK_FREE(seen, 3200, END);
    }
}

TEST(an_arrow_bound_to_a_jump_is_no_turn)
{
    const history seen =
        PLAY(platformer, gnome, DIO_KEY_RIGHT, {DIO_KEY_RIGHT, 0, 3000}, {DIO_KEY_UP, 1000, 1100});
    CHECK_HELD(seen, 500, 2200);
}

TEST(a_jump_before_the_first_repeat_runs_too)
{
    history seen = PLAY(platformer, x11, DIO_KEY_D, {DIO_KEY_D, 0, 2000}, {DIO_KEY_SPACE, 50, 150});
    CHECK_HELD(seen, 0, 1250);
    seen = PLAY(platformer, x11, DIO_KEY_D, {DIO_KEY_D, 0, 2000}, {DIO_KEY_SPACE, 400, 500});
    CHECK_FREE(seen, 100, 410);
    CHECK_HELD(seen, 410, 1600);
    CHECK_FREE(seen, 1600, END);
}

TEST(the_learnt_delay_tells_a_standing_jump_from_a_short_run_up)
{
    const history seen = PLAY(platformer, windows, DIO_KEY_D, {DIO_KEY_X, 0, 1000},
                              {DIO_KEY_D, 2000, 2050}, {DIO_KEY_SPACE, 2400, 2500});
    CHECK_FREE(seen, 2100, END);
}

TEST(a_menus_keys_are_never_pressed_twice)
{
    history seen = PLAY(platformer, x11, DIO_KEY_N, {DIO_KEY_N, 0, 50}, {DIO_KEY_SPACE, 300, 350});
    CHECK_INT(seen.presses, 1);
    seen = PLAY(NULL, x11, DIO_KEY_DOWN, {DIO_KEY_DOWN, 0, 50}, {DIO_KEY_ENTER, 300, 350});
    CHECK_INT(seen.presses, 1);
}

TEST(the_opposite_ends_a_run_at_once_whichever_action_names_the_other)
{
    history seen = PLAY(platformer, gnome, DIO_KEY_D, {DIO_KEY_D, 0, 1200},
                        {DIO_KEY_SPACE, 1000, 1100}, {DIO_KEY_LEFT, 1300, 1350});
    CHECK_HELD(seen, 500, 1300);
    CHECK_FREE(seen, 1300, END);
    seen = PLAY(platformer, gnome, DIO_KEY_A, {DIO_KEY_A, 0, 1200}, {DIO_KEY_D, 1000, 1050});
    CHECK_FREE(seen, 1000, END);
    seen = PLAY(NULL, gnome, DIO_KEY_UP, {DIO_KEY_UP, 0, 1200}, {DIO_KEY_DOWN, 1000, 1050});
    CHECK_FREE(seen, 1000, END);
}

TEST(another_direction_is_a_turn_and_leaves_no_drift)
{
    history seen =
        PLAY(platformer, gnome, DIO_KEY_D, {DIO_KEY_D, 0, 1020}, {DIO_KEY_I, 1000, 4000});
    CHECK_FREE(seen, 1100, END);
    seen = PLAY(NULL, gnome, DIO_KEY_RIGHT, {DIO_KEY_RIGHT, 0, 1020}, {DIO_KEY_UP, 1000, 4000});
    CHECK_FREE(seen, 1100, END);
}

TEST(with_a_stop_key_a_run_outlasts_a_jump_until_it_is_stopped_or_tapped)
{
    history seen = PLAY(platformer, gnome, DIO_KEY_R, {DIO_KEY_R, 0, 6000},
                        {DIO_KEY_SPACE, 1000, 1100}, {DIO_KEY_S, 6000, 6050});
    CHECK_HELD(seen, 500, 6000);
    CHECK_FREE(seen, 6000, END);
    seen = PLAY(platformer, gnome, DIO_KEY_R, {DIO_KEY_R, 0, 2000}, {DIO_KEY_SPACE, 1000, 1100},
                {DIO_KEY_R, 3000, 3050});
    CHECK_FREE(seen, 3100, END);
}

TEST(a_latch_holds_from_one_tap_until_its_opposite_or_stop_key)
{
    const history seen =
        PLAY(platformer, gnome, DIO_KEY_W, {DIO_KEY_W, 0, 50}, {DIO_KEY_SPACE, 1000, 1100},
             {DIO_KEY_I, 2000, 2100}, {DIO_KEY_S, 4000, 4050}, {DIO_KEY_W, 5000, 6500},
             {DIO_KEY_A, 8000, 8050});
    CHECK_HELD(seen, 0, 4000);
    CHECK_FREE(seen, 4000, 5000);
    CHECK_HELD(seen, 5000, 8000);
    CHECK_FREE(seen, 8000, END);
}

static void steer_left(dio_app *app, int device)
{
    if (device == 0) {
        post_axis(app, 1, DIO_AXIS_LEFT_X, -30000);
    } else if (device == 1) {
        post_pad(app, 0, DIO_PAD_LEFT, true);
    } else {
        post_click(app, DIO_MOUSE_LEFT, true);
        post_click(app, DIO_MOUSE_LEFT, false);
    }
}

static bool is_down_a_frame_later(fixture *test, dio_fallback *fallback, dio_key key)
{
    CHECK_INT(dio_fallback_advance(fallback, 0), DIO_OK);
    fixture_step(test, 1);
    return dio_key_down(test->app, key);
}

TEST(the_opposites_stick_or_button_ends_a_latch_and_a_later_tap_latches_again)
{
    for (int trial = 0; trial < 6; trial++) {
        const dio_action actions[] = {
            {.name = "left",
             .axis = DIO_AXIS_LEFT_X,
             .axis_negative = true,
             .pad_buttons = {DIO_PAD_LEFT},
             .mouse_buttons = {DIO_MOUSE_LEFT},
             .opposite = trial % 2 ? "right" : NULL},
            {.name = "right",
             .keys = {DIO_KEY_D},
             .axis = DIO_AXIS_LEFT_X,
             .latch = true,
             .stop_key = DIO_KEY_S,
             .opposite = trial % 2 ? NULL : "left"},
            {.name = "jump", .pad_buttons = {DIO_PAD_SOUTH}},
            {0},
        };
        fixture test;
        dio_app *app = start_idle(&test, actions);
        dio_fallback *fallback = dio_fallback_new(app);
        dio_fallback_key(fallback, DIO_KEY_D, 0);
        post_pad(app, 0, DIO_PAD_SOUTH, true);
        post_axis(app, 0, DIO_AXIS_LEFT_X, -5000); /* within the dead zone */
        for (int i = 0; i < 3; i++)
            CHECK(is_down_a_frame_later(&test, fallback, DIO_KEY_D));
        steer_left(app, trial / 2);
        CHECK(is_down_a_frame_later(&test, fallback, DIO_KEY_D));
        CHECK(!is_down_a_frame_later(&test, fallback, DIO_KEY_D));

        POST(app, .kind = DIO_SIGNAL_FOCUS, .focused = false);
        steer_left(app, trial / 2);
        fixture_step(&test, 1);
        dio_fallback_key(fallback, DIO_KEY_D, 0);
        for (int i = 0; i < 3; i++)
            CHECK(is_down_a_frame_later(&test, fallback, DIO_KEY_D));
        dio_fallback_free(fallback);
        FIXTURE_END(&test);
    }
}

TEST(the_opposites_button_leaves_a_repeating_key_alone)
{
    static const dio_action actions[] = {
        {.name = "left", .pad_buttons = {DIO_PAD_LEFT}},
        {.name = "right", .keys = {DIO_KEY_D}, .opposite = "left"},
        {0},
    };
    fixture test;
    dio_app *app = start_idle(&test, actions);
    dio_fallback *fallback = dio_fallback_new(app);
    for (int now = -150; now <= 0; now += 30)
        dio_fallback_key(fallback, DIO_KEY_D, now);
    post_pad(app, 0, DIO_PAD_LEFT, true);
    for (int i = 0; i < 3; i++)
        CHECK(is_down_a_frame_later(&test, fallback, DIO_KEY_D));
    dio_fallback_free(fallback);
    FIXTURE_END(&test);
}

TEST(each_tap_of_a_latched_key_is_a_press_and_leaves_no_gap)
{
    const history seen = PLAY(platformer, gnome, DIO_KEY_W, {DIO_KEY_W, 0, 50},
                              {DIO_KEY_W, 300, 350}, {DIO_KEY_W, 2000, 2050});
    CHECK_HELD(seen, 0, END);
    CHECK_INT(seen.presses, 3);
}

TEST(a_long_tap_time_spans_the_repeat_delay)
{
    const keyboard boards[] = {x11, gnome};
    for (size_t i = 0; i < 2; i++) {
        const history seen =
            PLAY(platformer, boards[i], DIO_KEY_G, {DIO_KEY_X, 0, 1000}, {DIO_KEY_G, 2000, 4000});
        CHECK_HELD(seen, 2000, 4000);
        CHECK_FREE(seen, 4150, END);
        CHECK_INT(seen.presses, 1);
    }
}

TEST(releasing_the_fallback_ends_even_a_latch)
{
    fixture test;
    dio_app *app = start_idle(&test, platformer);
    dio_fallback *fallback = dio_fallback_new(app);
    CHECK_INT(dio_fallback_key(fallback, DIO_KEY_W, 0), DIO_OK);
    fixture_step(&test, 1);
    CHECK_INT(dio_fallback_release(fallback), DIO_OK);
    fixture_step(&test, 1);
    CHECK(dio_key_released(app, DIO_KEY_W));
    CHECK_INT(dio_fallback_key(fallback, 999, 0), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&test, "dio_fallback_key: there is no key 999");
    CHECK(!dio_fallback_new(NULL) && dio_fallback_advance(NULL, 0) == DIO_ERR_ARGUMENT);
    dio_fallback_free(fallback);
    FIXTURE_END(&test);
}
