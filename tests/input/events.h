/* Short ways to post events. */
#ifndef TESTS_INPUT_EVENTS_H
#define TESTS_INPUT_EVENTS_H

#include "tests/harness/fixture.h"

#include <string.h>

#define POST(app, ...) CHECK_INT(dio_app_post_event(app, &(dio_signal){__VA_ARGS__}), DIO_OK)

static inline void post_key(dio_app *app, dio_key key, bool down)
{
    POST(app, .kind = DIO_SIGNAL_KEY, .key = key, .down = down);
}

static inline void post_stroke(dio_app *app, dio_key key, uint32_t modifiers, const char *text)
{
    dio_signal stroke = {.kind = DIO_SIGNAL_STROKE, .key = key, .modifiers = modifiers};
    memcpy(stroke.text, text, strlen(text));
    CHECK_INT(dio_app_post_event(app, &stroke), DIO_OK);
}

static inline void post_move(dio_app *app, int x, int y)
{
    POST(app, .kind = DIO_SIGNAL_MOUSE_MOVE, .mouse = {.x = x, .y = y});
}

static inline void post_click(dio_app *app, dio_mouse_button button, bool down)
{
    POST(app, .kind = DIO_SIGNAL_MOUSE_BUTTON, .mouse.button = button, .down = down);
}

static inline void post_pad(dio_app *app, int pad, dio_pad_button button, bool down)
{
    POST(app, .kind = DIO_SIGNAL_PAD_BUTTON, .pad = {.index = pad, .button = button}, .down = down);
}

static inline void post_axis(dio_app *app, int pad, dio_axis axis, int value)
{
    POST(app, .kind = DIO_SIGNAL_PAD_AXIS, .pad = {.index = pad, .axis = axis, .value = value});
}

/* A first scene that keeps an app running. */
static const dio_scene_desc idle_scene = {.name = "idle"};

static inline dio_app *start_idle(fixture *test, const dio_action *actions)
{
    return fixture_start(
        test,
        &(dio_app_desc){.width = 8, .height = 8, .first_scene = &idle_scene, .actions = actions});
}

#endif
