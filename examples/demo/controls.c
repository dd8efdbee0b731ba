/* What the player can do, by keyboard or by pad. */
#include "demo.h"

/* Most terminals never say that a key has come up. There a run latches, and Down ends it. */
const dio_action actions[] = {
    {.name = "left",
     .keys = {DIO_KEY_LEFT, DIO_KEY_A},
     .pad_buttons = {DIO_PAD_LEFT},
     .axis = DIO_AXIS_LEFT_X,
     .axis_negative = true,
     .opposite = "right",
     .latch = true,
     .stop_key = DIO_KEY_DOWN},
    {.name = "right",
     .keys = {DIO_KEY_RIGHT, DIO_KEY_D},
     .pad_buttons = {DIO_PAD_RIGHT},
     .axis = DIO_AXIS_LEFT_X,
     .opposite = "left",
     .latch = true,
     .stop_key = DIO_KEY_DOWN},
    {.name = "up",
     .keys = {DIO_KEY_UP, DIO_KEY_W},
     .pad_buttons = {DIO_PAD_UP},
     .axis = DIO_AXIS_LEFT_Y,
     .axis_negative = true},
    {.name = "down",
     .keys = {DIO_KEY_DOWN},
     .pad_buttons = {DIO_PAD_DOWN},
     .axis = DIO_AXIS_LEFT_Y},
    {.name = "jump",
     .keys = {DIO_KEY_SPACE, DIO_KEY_UP, DIO_KEY_W},
     .pad_buttons = {DIO_PAD_SOUTH}},
    {.name = "accept",
     .keys = {DIO_KEY_ENTER, DIO_KEY_SPACE},
     .pad_buttons = {DIO_PAD_SOUTH, DIO_PAD_START}},
    {.name = "back", .keys = {DIO_KEY_ESCAPE}, .pad_buttons = {DIO_PAD_EAST}},
    {.name = "pause", .keys = {DIO_KEY_P, DIO_KEY_ESCAPE}, .pad_buttons = {DIO_PAD_START}},
    {0},
};

/* These are no actions, so that --explore does not cut its own runs short. */
static void hotkeys_update(dio_app *app, void *object, float dt)
{
    (void)object, (void)dt;
    if (dio_key_pressed(app, DIO_KEY_Q))
        dio_app_quit(app);
    if (dio_key_pressed(app, DIO_KEY_M))
        dio_sound_set_master_volume(app, dio_sound_master_volume(app) > 0 ? 0 : 1);
}

const dio_type hotkeys_type = {.tid = TID_HOTKEYS, .name = "hotkeys", .update = hotkeys_update};

int32_t controls_step(dio_app *app, const char *less, const char *more)
{
    return dio_action_pressed(app, more) - dio_action_pressed(app, less);
}

void controls_draw(dio_app *app, const char *keys)
{
    const dio_text_style style = {.anchor = DIO_ANCHOR_BOTTOM};
    dio_draw_rect(app, dio_xywh(0, HEIGHT - ROW, WIDTH, ROW), BLACK);
    dio_draw_textf(app, dio_xy(WIDTH / 2.0f, HEIGHT), SLATE, &style, "%s   M %s   Q quit", keys,
                   dio_sound_master_volume(app) > 0 ? "mute" : "sound");
}

void choice_draw(dio_app *app, const char *label, dio_vec2 at, bool chosen)
{
    const dio_text_style plain = {.anchor = DIO_ANCHOR_TOP};
    const dio_text_style lit = {.anchor = DIO_ANCHOR_TOP, .background = GOLD};
    if (chosen)
        dio_draw_textf(app, at, BLACK, &lit, " > %s < ", label);
    else
        dio_draw_text(app, label, at, SLATE, &plain);
}
