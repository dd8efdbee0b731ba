#include "tui/input/controls.h"

#include <diorama/host.h>

#include <utf8proc.h>

bool dio_controls_open(dio_controls *controls, dio_app *app)
{
    *controls = (dio_controls){.app = app, .fallback = dio_fallback_new(app), .focused = true};
    return controls->fallback != NULL;
}

void dio_controls_close(dio_controls *controls)
{
    dio_fallback_free(controls->fallback);
    controls->fallback = NULL;
}

static void set_key(dio_controls *controls, dio_key key, bool down)
{
    controls->held[key] = down;
    dio_app_post_event(controls->app,
                       &(dio_signal){.kind = DIO_SIGNAL_KEY, .key = key, .down = down});
}

static void set_button(dio_controls *controls, dio_mouse_button button, bool down)
{
    if (down != controls->buttons[button])
        dio_app_post_event(
            controls->app,
            &(dio_signal){.kind = DIO_SIGNAL_MOUSE_BUTTON, .down = down, .mouse.button = button});
    controls->buttons[button] = down;
}

/* A key that is read late is ahead of the frames that are still to be made up. */
static int64_t milliseconds_at(dio_controls *controls, dio_time now)
{
    controls->latest = now > controls->latest ? now : controls->latest;
    return controls->latest / DIO_MILLISECOND;
}

void dio_controls_reset(dio_controls *controls, bool releases)
{
    dio_fallback_release(controls->fallback);
    for (size_t key = 0; key < sizeof controls->held; key++)
        if (controls->held[key])
            set_key(controls, (dio_key)key, false);
    for (size_t button = 0; button < sizeof controls->buttons; button++)
        set_button(controls, (dio_mouse_button)button, false);
    controls->releases = releases;
}

static void take_key(dio_controls *controls, const dio_token *token, dio_time now)
{
    const bool down = token->motion != DIO_MOTION_RELEASE;
    if (!controls->releases) {
        if (down)
            dio_fallback_key(controls->fallback, token->key, milliseconds_at(controls, now));
        return;
    }
    /* A repeat with no press is a key held since before the game could receive it. */
    if (down != controls->held[token->key])
        set_key(controls, token->key, down);
}

static void take_mouse(dio_controls *controls, const dio_token *token, const dio_cells *cells)
{
    int32_t x = controls->mouse_x, y = controls->mouse_y;
    /* A terminal that is too small shows no picture to point at. */
    if (dio_cells_picture(cells).width > 0)
        dio_cells_locate(cells, token->column, token->row, &x, &y);
    if (!controls->mouse_seen || x != controls->mouse_x || y != controls->mouse_y)
        dio_app_post_event(controls->app,
                           &(dio_signal){.kind = DIO_SIGNAL_MOUSE_MOVE, .mouse = {.x = x, .y = y}});
    controls->mouse_seen = true;
    controls->mouse_x = x;
    controls->mouse_y = y;
    if (token->button != DIO_MOUSE_NONE)
        set_button(controls, token->button, token->motion == DIO_MOTION_PRESS);
    else if (token->value != 0)
        dio_app_post_event(controls->app, &(dio_signal){.kind = DIO_SIGNAL_MOUSE_WHEEL,
                                                        .mouse.wheel = token->value});
}

static void take_focus(dio_controls *controls, bool focused)
{
    if (!focused)
        dio_controls_reset(controls, controls->releases);
    /* Some terminals state the focus as soon as they are asked to report it. */
    if (focused != controls->focused)
        dio_app_post_event(controls->app,
                           &(dio_signal){.kind = DIO_SIGNAL_FOCUS, .focused = focused});
    controls->focused = focused;
}

void dio_controls_take(dio_controls *controls, const dio_token *token, const dio_cells *cells,
                       dio_time now)
{
    if (token->kind == DIO_TOKEN_KEY) {
        take_key(controls, token, now);
    } else if (token->kind == DIO_TOKEN_TEXT) {
        dio_signal event = {.kind = DIO_SIGNAL_TEXT};
        utf8proc_encode_char(token->value, (utf8proc_uint8_t *)event.text);
        dio_app_post_event(controls->app, &event);
    } else if (token->kind == DIO_TOKEN_MOUSE) {
        take_mouse(controls, token, cells);
    } else if (token->kind == DIO_TOKEN_FOCUS) {
        take_focus(controls, token->value != 0);
    }
}

void dio_controls_advance(dio_controls *controls, dio_time now)
{
    dio_fallback_advance(controls->fallback, milliseconds_at(controls, now));
}
