#include "tui/input/controls.h"

#include "replay/support/heap.h"

#include <diorama/host.h>

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Strokes that have waited this long for frames of their own share one, so that no lag builds up.
 */
#define LONGEST_WAIT (DIO_SECOND / 4)

bool dio_controls_open(dio_controls *controls, dio_app *app)
{
    *controls = (dio_controls){
        .app = app, .fallback = dio_fallback_new(app), .focused = true, .last_stroke_frame = -1};
    return controls->fallback != NULL;
}

void dio_controls_close(dio_controls *controls)
{
    dio_fallback_free(controls->fallback);
    free(controls->waiting);
    controls->fallback = NULL;
    controls->waiting = NULL;
    controls->waiting_count = controls->waiting_capacity = 0;
}

static bool is_held(const dio_controls *controls, dio_key key)
{
    for (size_t i = 0; i < DIO_KEY_SWITCHES; i++)
        if (controls->held[i] == key)
            return true;
    return false;
}

static void post_key(dio_controls *controls, dio_key key, bool down)
{
    dio_app_post_event(controls->app,
                       &(dio_signal){.kind = DIO_SIGNAL_KEY, .key = key, .down = down});
}

/* A key is down until the last of its switches comes up. */
static void release_switch(dio_controls *controls, int32_t key_switch)
{
    const dio_key key = controls->held[key_switch];
    controls->held[key_switch] = DIO_KEY_NONE;
    if (key && !is_held(controls, key))
        post_key(controls, key, false);
}

static void set_button(dio_controls *controls, dio_mouse_button button, bool down)
{
    if (down != controls->buttons[button])
        dio_app_post_event(
            controls->app,
            &(dio_signal){.kind = DIO_SIGNAL_MOUSE_BUTTON, .down = down, .mouse.button = button});
    controls->buttons[button] = down;
}

static void release_all(dio_controls *controls)
{
    dio_fallback_release(controls->fallback);
    for (int32_t key_switch = 0; key_switch < DIO_KEY_SWITCHES; key_switch++)
        release_switch(controls, key_switch);
    for (size_t button = 0; button < sizeof controls->buttons; button++)
        set_button(controls, (dio_mouse_button)button, false);
}

static uint32_t modifiers_of(const dio_token *token)
{
    return (token->shift ? DIO_MODIFIER_SHIFT : 0U) | (token->control ? DIO_MODIFIER_CONTROL : 0U) |
           (token->alt ? DIO_MODIFIER_ALT : 0U);
}

static bool is_stroke(const dio_token *token)
{
    return token->kind == DIO_TOKEN_KEY && token->motion != DIO_MOTION_RELEASE &&
           !dio_key_modifier(token->key);
}

/* A modifier's release is lost if it comes under another name, as when Alt and Shift switch the
 * layout. The next key's report then shows that it is up. */
static void release_lost_modifiers(dio_controls *controls, const dio_token *token)
{
    for (int32_t key_switch = 0; key_switch < DIO_KEY_SWITCHES; key_switch++)
        if (dio_key_modifier(controls->held[key_switch]) & ~modifiers_of(token))
            release_switch(controls, key_switch);
}

static void press_key(dio_controls *controls, const dio_token *token)
{
    if (controls->releases && token->releases) {
        /* A second press means that a release was lost. A repeat with no press is a key held since
         * before the game could receive it. */
        if (token->motion == DIO_MOTION_PRESS || controls->held[token->key_switch] != token->key)
            release_switch(controls, token->key_switch);
        controls->held[token->key_switch] = token->key;
        post_key(controls, token->key, true);
    } else if (!dio_key_modifier(token->key) && !is_held(controls, token->key)) {
        dio_fallback_key(controls->fallback, token->key, controls->latest / DIO_MILLISECOND);
    }
}

static void take_key(dio_controls *controls, const dio_token *token)
{
    if (token->releases && !dio_key_modifier(token->key))
        release_lost_modifiers(controls, token);
    if (token->motion == DIO_MOTION_RELEASE)
        release_switch(controls, token->key_switch);
    else if (token->key)
        press_key(controls, token);
    if (!is_stroke(token))
        return;
    dio_signal stroke = {
        .kind = DIO_SIGNAL_STROKE, .key = token->key, .modifiers = modifiers_of(token)};
    utf8proc_encode_char(token->value, (utf8proc_uint8_t *)stroke.text);
    dio_app_post_event(controls->app, &stroke);
    controls->last_stroke = *token;
    controls->last_stroke_frame = dio_app_frame_number(controls->app);
}

static void take_mouse(dio_controls *controls, const dio_token *token)
{
    const bool placed = token->unit == DIO_UNIT_CANVAS;
    const int32_t x = placed ? token->column : controls->mouse_x;
    const int32_t y = placed ? token->row : controls->mouse_y;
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
        release_all(controls);
    /* Some terminals state the focus as soon as they are asked to report it. */
    if (focused != controls->focused)
        dio_app_post_event(controls->app,
                           &(dio_signal){.kind = DIO_SIGNAL_FOCUS, .focused = focused});
    controls->focused = focused;
}

static void post_token(dio_controls *controls, const dio_token *token)
{
    if (token->kind == DIO_TOKEN_KEY) {
        take_key(controls, token);
    } else if (token->kind == DIO_TOKEN_TEXT) {
        dio_signal event = {.kind = DIO_SIGNAL_TEXT};
        utf8proc_encode_char(token->value, (utf8proc_uint8_t *)event.text);
        dio_app_post_event(controls->app, &event);
    } else if (token->kind == DIO_TOKEN_MOUSE) {
        take_mouse(controls, token);
    } else if (token->kind == DIO_TOKEN_FOCUS) {
        take_focus(controls, token->value != 0);
    }
}

/* Counts cannot tell the order of two keys in one frame, and a scene that one stroke pushes or pops
 * is there only in the next. Enter and Escape do that so often that even their repeats wait. */
static bool needs_later_frame(const dio_controls *controls, const dio_token *token)
{
    const dio_token *last = &controls->last_stroke;
    return is_stroke(token) && dio_app_describe(controls->app)->strokes &&
           controls->last_stroke_frame == dio_app_frame_number(controls->app) &&
           (token->key != last->key || token->value != last->value ||
            modifiers_of(token) != modifiers_of(last) || token->key == DIO_KEY_ENTER ||
            token->key == DIO_KEY_ESCAPE);
}

/* Posts the waiting tokens that this frame can take, and all that arrived before `overdue`. */
static void post_waiting(dio_controls *controls, dio_time overdue)
{
    size_t posted = 0;
    for (; posted < controls->waiting_count; posted++) {
        const dio_waiting_token *next = &controls->waiting[posted];
        if (next->arrival >= overdue && needs_later_frame(controls, &next->token))
            break;
        post_token(controls, &next->token);
    }
    controls->waiting_count -= posted;
    if (posted > 0)
        memmove(controls->waiting, controls->waiting + posted,
                controls->waiting_count * sizeof *controls->waiting);
}

/* A key that is read late is ahead of the frames that are still to be made up. */
static void note_time(dio_controls *controls, dio_time now)
{
    controls->latest = now > controls->latest ? now : controls->latest;
}

void dio_controls_take(dio_controls *controls, const dio_token *token, const dio_cells *cells,
                       dio_time now)
{
    dio_token located = *token;
    /* A terminal that is too small shows no picture to point at. */
    if (token->kind == DIO_TOKEN_MOUSE && token->unit != DIO_UNIT_CANVAS &&
        dio_cells_picture(cells).width > 0) {
        (token->unit == DIO_UNIT_PIXEL ? dio_cells_locate_pixel : dio_cells_locate)(
            cells, token->column, token->row, &located.column, &located.row);
        located.unit = DIO_UNIT_CANVAS;
    }
    note_time(controls, now);
    if (controls->waiting_count == 0 && !needs_later_frame(controls, token)) {
        post_token(controls, &located);
        return;
    }
    controls->waiting = dio_heap_reserve(controls->waiting, &controls->waiting_capacity,
                                         controls->waiting_count + 1, sizeof *controls->waiting);
    controls->waiting[controls->waiting_count++] = (dio_waiting_token){located, controls->latest};
}

void dio_controls_advance(dio_controls *controls, dio_time now)
{
    note_time(controls, now);
    post_waiting(controls, controls->latest - LONGEST_WAIT);
    dio_fallback_advance(controls->fallback, controls->latest / DIO_MILLISECOND);
}

void dio_controls_flush(dio_controls *controls)
{
    post_waiting(controls, INT64_MAX);
}

void dio_controls_reset(dio_controls *controls, bool releases)
{
    dio_controls_flush(controls);
    release_all(controls);
    controls->releases = releases;
}
