#include "tests/input/events.h"

#include "replay/script/feed.h"
#include "replay/text/event.h"

#include <stdio.h>

enum { SHIFT = DIO_MODIFIER_SHIFT, CONTROL = DIO_MODIFIER_CONTROL };

static const dio_action actions[] = {
    {.name = "west",
     .keys = {DIO_KEY_LEFT, DIO_KEY_H},
     .mouse_buttons = {DIO_MOUSE_LEFT},
     .pad_buttons = {DIO_PAD_LEFT},
     .axis = DIO_AXIS_LEFT_X,
     .axis_negative = true,
     .opposite = "south"},
    {.name = "south", .keys = {DIO_KEY_S}},
    {.name = "wait", .keys = {DIO_KEY_PERIOD, DIO_KEY_ALT}},
    {.name = "descend", .characters = ">é"},
    {.name = "save", .characters = "S"},
    {.name = "help", .characters = "hж"},
    {0},
};

static dio_buffer heard, struck;
static int physics_strokes;

static void hear(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    (void)scene;
    dio_event_format(&heard, received);
    dio_buffer_add_text(&heard, "; ");
    for (const dio_action *action = actions; action->name; action++)
        if (dio_action_struck(app, action->name, received))
            dio_buffer_printf(&struck, "%s ", action->name);
}

static void step_physics(dio_app *app, dio_scene *scene, float dt)
{
    (void)scene;
    (void)dt;
    physics_strokes += dio_key_strokes(app, DIO_KEY_LEFT) + 100 * dio_action_strokes(app, "west");
}

static dio_app *start(fixture *test, int physics_rate)
{
    static const dio_scene_desc scene = {.name = "s", .onsignal = hear, .onphystick = step_physics};
    physics_strokes = 0;
    return fixture_start(test, &(dio_app_desc){.first_scene = &scene,
                                               .actions = actions,
                                               .strokes = true,
                                               .physics_rate = physics_rate});
}

/* Runs a frame, and returns the actions that it struck, in order. */
static const char *step(fixture *test)
{
    dio_buffer_cut(&heard, 0);
    dio_buffer_cut(&struck, 0);
    fixture_step(test, 1);
    return dio_buffer_text(&struck);
}

TEST(a_press_gives_one_stroke_whether_or_not_its_own_follows)
{
    fixture test;
    dio_app *app = start(&test, 0);
    post_key(app, DIO_KEY_LEFT, true);
    post_key(app, DIO_KEY_LEFT, true);
    post_key(app, DIO_KEY_SHIFT, true);
    post_key(app, DIO_KEY_A, true);
    post_stroke(app, DIO_KEY_LEFT, 0, "");
    post_key(app, DIO_KEY_Q, true);
    post_stroke(app, DIO_KEY_Q, 0, "a");
    post_key(app, DIO_KEY_CONTROL, true);
    post_key(app, DIO_KEY_B, true);
    post_stroke(app, DIO_KEY_NONE, 0, "");
    step(&test);
    CHECK_TEXT(heard.bytes,
               "press left; stroke left; press shift; press a; stroke \"A\"; stroke left; "
               "press q; stroke q \"a\"; press control; press b; stroke shift+control+b; ");
    CHECK_INT(dio_key_strokes(app, DIO_KEY_LEFT), 2);
    CHECK_INT(dio_key_strokes(app, DIO_KEY_Q), 1);
    CHECK_INT(dio_action_strokes(app, "west"), 2);
    step(&test);
    CHECK_INT(dio_key_strokes(app, DIO_KEY_LEFT) + dio_action_strokes(app, "west"), 0);
    FIXTURE_END(&test);
}

TEST(physics_sees_each_stroke_once_at_any_rate)
{
    for (int rate = 20; rate <= 180; rate *= 3) {
        fixture test;
        dio_app *app = start(&test, rate);
        for (int frame = 0; frame < 6; frame++) {
            post_stroke(app, DIO_KEY_LEFT, 0, "");
            step(&test);
        }
        CHECK_INT(physics_strokes, 606);
        FIXTURE_END(&test);
    }
}

TEST(a_character_strikes_its_action_on_any_layout_and_hides_its_key)
{
    static const struct {
        dio_key key;
        uint32_t modifiers;
        const char *text, *struck;
    } cases[] = {
        {DIO_KEY_PERIOD, 0, "", "wait "},
        {DIO_KEY_PERIOD, SHIFT, "", "descend "},
        {DIO_KEY_PERIOD, SHIFT, ":", "wait "},
        {DIO_KEY_NONE, SHIFT, ">", "descend "},
        {DIO_KEY_S, 0, "S", "save "},
        {DIO_KEY_S, SHIFT | CONTROL, "", "south "},
        {DIO_KEY_H, SHIFT, "", "west "},
        {DIO_KEY_H, 0, "", "west help "},
        {DIO_KEY_S, 0, "ы", "south "},
        {DIO_KEY_S, SHIFT, "Σ", "save "},
        {DIO_KEY_PERIOD, SHIFT, "Ю", "descend "},
        {DIO_KEY_SEMICOLON, 0, "ж", "help "},
        {DIO_KEY_2, 0, "é", "descend "},
        {DIO_KEY_PERIOD, SHIFT, "Ç", "wait "},
        {DIO_KEY_NONE, 0, "è", ""},
    };
    fixture test;
    dio_app *app = start(&test, 0);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        post_stroke(app, cases[i].key, cases[i].modifiers, cases[i].text);
        POST(app, .kind = DIO_SIGNAL_TEXT, .text = ">");
        CHECK_TEXT(step(&test), cases[i].struck);
        CHECK_INT(dio_action_strokes(app, "wait"), !!strstr(cases[i].struck, "wait"));
        CHECK_INT(dio_action_pressed(app, "descend"), !!strstr(cases[i].struck, "descend"));
    }
    FIXTURE_END(&test);
}

TEST(the_key_that_typed_a_character_holds_its_action_and_no_other)
{
    fixture test;
    dio_app *app = start(&test, 0);
    post_key(app, DIO_KEY_S, true);
    post_stroke(app, DIO_KEY_S, SHIFT, "S");
    step(&test);
    CHECK(dio_action_pressed(app, "save") && !dio_action_released(app, "save"));
    CHECK(dio_key_down(app, DIO_KEY_S) && !dio_action_pressed(app, "south"));
    post_stroke(app, DIO_KEY_S, SHIFT, "S");
    step(&test);
    CHECK(dio_action_down(app, "save") && !dio_action_pressed(app, "save"));
    post_key(app, DIO_KEY_S, false);
    post_key(app, DIO_KEY_S, true);
    step(&test);
    CHECK(!dio_action_down(app, "save") && dio_action_down(app, "south"));
    FIXTURE_END(&test);
}

TEST(buttons_modifier_keys_and_a_stick_leaving_the_dead_zone_strike_actions)
{
    fixture test;
    dio_app *app = start(&test, 0);
    post_pad(app, 1, DIO_PAD_LEFT, true);
    post_key(app, DIO_KEY_ALT, true);
    post_click(app, DIO_MOUSE_LEFT, true);
    post_click(app, DIO_MOUSE_LEFT, false);
    post_axis(app, 0, DIO_AXIS_LEFT_X, -1000);
    post_axis(app, 0, DIO_AXIS_LEFT_X, -20000);
    post_axis(app, 0, DIO_AXIS_LEFT_X, -30000);
    CHECK_TEXT(step(&test), "west wait west west ");
    CHECK_INT(dio_action_strokes(app, "west"), 3);
    post_axis(app, 0, DIO_AXIS_LEFT_X, -20000);
    post_axis(app, 0, DIO_AXIS_LEFT_X, 20000);
    CHECK_TEXT(step(&test), "");
    FIXTURE_END(&test);
}

TEST(an_app_without_strokes_gets_none_and_is_told_what_to_set)
{
    fixture test;
    dio_app *app = start_idle(&test, NULL);
    CHECK_INT(dio_key_strokes(app, DIO_KEY_A), 0);
    CHECK_MISUSE(&test, "set the app's .strokes");
    CHECK_INT(dio_action_bind(app, &actions[3]), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&test, "need the app's .strokes");
    dio_feed *feed = dio_feed_new(app, false);
    dio_feed_post(feed, &(dio_signal){.kind = DIO_SIGNAL_STROKE, .key = DIO_KEY_A});
    CHECK_CONTAINS(test.log, "\"stroke\" does nothing");
    dio_feed_free(feed);
    FIXTURE_END(&test);

    app = start(&test, 0);
    dio_action_bind(app, &(dio_action){.name = "a", .characters = "a\n"});
    CHECK_MISUSE(&test, "a control character");
    dio_action_bind(app, &(dio_action){.name = "a", .characters = "\xc3"});
    CHECK_MISUSE(&test, "not UTF-8");
    dio_app_post_event(app, &(dio_signal){.kind = DIO_SIGNAL_STROKE, .key = DIO_KEY_SHIFT});
    CHECK_MISUSE(&test, "no strokes of their own");
    char characters[] = "?";
    dio_action_bind(app, &(dio_action){.name = "save", .characters = characters});
    characters[0] = '!';
    post_stroke(app, DIO_KEY_SLASH, SHIFT, "");
    CHECK_TEXT(step(&test), "save ");
    FIXTURE_END(&test);
}

TEST(a_legacy_keyboard_repeats_with_its_modifiers_and_invents_no_stroke)
{
    fixture test;
    dio_app *app = start(&test, 0);
    dio_feed *feed = dio_feed_new(app, true);
    static const struct {
        int frame;
        dio_signal event;
    } script[] = {
        {0, {.kind = DIO_SIGNAL_KEY, .key = DIO_KEY_LEFT, .down = true}},
        {0, {.kind = DIO_SIGNAL_STROKE, .key = DIO_KEY_LEFT}},
        {1, {.kind = DIO_SIGNAL_KEY, .key = DIO_KEY_LEFT}},
        /* A short run-up, which would press Left again. */
        {12, {.kind = DIO_SIGNAL_KEY, .key = DIO_KEY_SHIFT, .down = true}},
        {12, {.kind = DIO_SIGNAL_KEY, .key = DIO_KEY_PERIOD, .down = true}},
        {72, {.kind = DIO_SIGNAL_KEY, .key = DIO_KEY_PERIOD}},
    };
    int west = 0, descend = 0;
    for (int frame = 0; frame < 90; frame++) {
        for (size_t i = 0; i < sizeof script / sizeof *script; i++)
            if (script[i].frame == frame)
                dio_feed_post(feed, &script[i].event);
        dio_feed_advance(feed);
        step(&test);
        west += dio_action_strokes(app, "west");
        descend += dio_action_strokes(app, "descend");
    }
    CHECK_INT(west, 1);
    /* The press, and repeats from 660 to 980 ms. */
    CHECK_INT(descend, 10);
    dio_feed_free(feed);
    FIXTURE_END(&test);
}

TEST(a_resize_reaches_only_a_grid_that_follows_the_terminal_and_only_if_it_differs)
{
    static const dio_scene_desc scene = {.name = "s", .onsignal = hear};
    for (dio_grid_kind grid = DIO_GRID_FIXED; grid <= DIO_GRID_TERMINAL; grid++) {
        fixture test;
        dio_app *app = fixture_start(
            &test, &(dio_app_desc){
                       .first_scene = &scene, .actions = actions, .strokes = true, .grid = grid});
        POST(app, .kind = DIO_SIGNAL_RESIZE, .grid = {100, 30});
        POST(app, .kind = DIO_SIGNAL_RESIZE, .grid = {100, 30});
        POST(app, .kind = DIO_SIGNAL_RESIZE, .grid = {100, 2});
        step(&test);
        CHECK_TEXT(dio_buffer_text(&heard),
                   grid == DIO_GRID_FIXED ? "" : "resize 100 30; resize 100 24; ");
        FIXTURE_END(&test);
    }
}

/* A line, read and written again; or what is wrong with it. */
static const char *rewritten(const char *line)
{
    dio_words words = {0};
    dio_signal event;
    dio_buffer_cut(&heard, 0);
    if (dio_words_split(&words, line, strlen(line)) &&
        dio_event_parse(&words, &event) == DIO_READ_ONE && dio_words_finish(&words))
        dio_event_format(&heard, &event);
    else
        dio_buffer_add_text(&heard, words.problem.text);
    dio_words_free(&words);
    return heard.bytes;
}

TEST(strokes_and_resizes_read_as_they_are_written)
{
    static const char *const same[] = {
        "stroke h",
        "stroke keypad-5",
        "stroke space",
        "stroke \">\"",
        "stroke \"é\"",
        "stroke \"\\\"\"",
        "stroke shift+1 \"1\"",
        "stroke none \"<\"",
        "stroke s \"S\"",
        "stroke alt+enter",
        "stroke shift+none \"É\"",
        "stroke 2 \"#\"",
        "resize 200 50",
    };
    for (size_t i = 0; i < sizeof same / sizeof *same; i++)
        CHECK_TEXT(rewritten(same[i]), same[i]);
    CHECK_TEXT(rewritten("STROKE Alt+Control+S"), "stroke control+alt+s");
    CHECK_TEXT(rewritten("stroke >"), "stroke \">\"");
    CHECK_TEXT(rewritten("stroke \".\""), "stroke period");
    CHECK_CONTAINS(rewritten("stroke S"),
                   "write \"S\" in quotes for the capital, or s for the key");
    CHECK_CONTAINS(rewritten("stroke ctrl+s"), "did you mean \"control\"");
    CHECK_CONTAINS(rewritten("stroke descend"), "is struck by \"tap\"");
    CHECK_CONTAINS(rewritten("stroke pad-south"), "is struck by \"tap\"");
    CHECK_CONTAINS(rewritten("stroke shift"), "one key after any of");
    CHECK_CONTAINS(rewritten("stroke a+b"), "one key after any of");
    CHECK_CONTAINS(rewritten("stroke \"hj\""), "one character");
    CHECK_CONTAINS(rewritten("stroke"), "a key, or a character");
    CHECK_CONTAINS(rewritten("resize 0 5"), "columns");
}
