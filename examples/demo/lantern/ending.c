/* The ending: the ship comes home. */
#include "lantern.h"

#include <math.h>

#define HARBOUR 92
#define SHIP_SPEED 16

static const char *const shore[] = {
    "", "", "", "", "", "", "", "", "", "", "=======]            ", "#######)", NULL};

struct ending {
    dio_entity *ship;
    float seconds;
};

static dio_status ending_init(dio_app *app, dio_scene *scene)
{
    struct ending *self = dio_scene_data(scene);
    TRY(sprites_define(scene));
    TRY(scenery_add(app, scene, &(struct scenery){.sea_top = 80}));
    TRY(banner_add(app, scene, "THE END", ROW));
    dio_entity *lighthouse = figure_new(scene, "back", "lighthouse", "burn", dio_xy(18, 80));
    dio_entity *wick = figure_new(scene, "front", "wick", "stand", dio_xy(48, 80));
    self->ship = figure_new(scene, "back", "ship", NULL, dio_xy(WIDTH, 84));
    if (!lighthouse || !wick || !self->ship || !ground_new(scene, "meadow.png", shore))
        return DIO_ERR_MEMORY;
    dio_sprite_style(dio_entity_sprite(self->ship))->flip_x = true;
    TRY(light_add_halo(wick, -10));
    return light_add_beam(lighthouse, -43);
}

static void ending_start(dio_app *app, dio_scene *scene)
{
    (void)scene;
    jukebox_loop(app, SOUND_LULLABY);
}

static void ending_tick(dio_app *app, dio_scene *scene, float dt)
{
    struct ending *self = dio_scene_data(scene);
    self->seconds += dt;
    const float sailed = STRIDE * floorf(self->seconds * SHIP_SPEED / STRIDE);
    dio_entity_set_position(
        self->ship, dio_xy(fmaxf(WIDTH - sailed, HARBOUR), 84 + dio_sin(self->seconds * 2)));
    light_fireworks(app, scene);
    /* Not at once, in case the player is still jumping for joy. */
    if (self->seconds > 1 && (dio_action_pressed(app, "accept") || dio_action_pressed(app, "back")))
        route_to(app, scene, &menu_scene, DIO_TRANSITION_FADE);
}

static void ending_draw(dio_app *app, dio_scene *scene)
{
    (void)scene;
    dio_draw_textf(app, dio_xy(104, 12 * ROW), WHITE,
                   &(dio_text_style){.anchor = DIO_ANCHOR_TOP, .bold = true},
                   "Three lights burn, and the ship is home.\nYou found %d of %d stars.",
                   (int)journey_of(app)->stars, (int)maps_count_stars());
    controls_draw(app, "Enter menu");
}

const dio_scene_desc ending_scene = {
    .name = "ending",
    .size = sizeof(struct ending),
    .oninit = ending_init,
    .onstart = ending_start,
    .ontick = ending_tick,
    .ondraw = ending_draw,
};
