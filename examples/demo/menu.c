/* The menu: a title, and a moving emblem for each of the three shows. */
#include "demo.h"
#include "lantern/lantern.h"

enum show { SHOW_LANTERN, SHOW_SWARM, SHOW_GALLERY };
#define SPACING 50
#define EMBLEM_MIDDLE 50
#define LABEL_TOP 68

static const char *const show_names[] = {"lantern", "swarm", "gallery", NULL};

static const struct {
    const char *label, *blurb;
} shows[] = {
    {"Lantern", "Carry a small flame through the night, and light three lighthouses."},
    {"Swarm", "Up to a hundred thousand fireflies that follow your mouse."},
    {"Gallery", "Every transition, and every way to draw a texture."},
};

struct menu {
    enum show choice;
    dio_entity *wick, *planet;
};

static dio_vec2 place_of(enum show show, float y)
{
    return dio_xy(WIDTH / 2.0f + (float)((int32_t)show - 1) * SPACING, y);
}

static dio_status menu_init(dio_app *app, dio_scene *scene)
{
    struct menu *self = dio_scene_data(scene);
    TRY(sprites_define(scene));
    TRY(scenery_add(app, scene, &(struct scenery){.sea_top = 84}));
    TRY(banner_add(app, scene, "DIORAMA", 8));
    self->wick =
        figure_new(scene, "front", "wick", "run", place_of(SHOW_LANTERN, EMBLEM_MIDDLE + 10));
    self->planet =
        figure_new(scene, "front", "planet", NULL, place_of(SHOW_GALLERY, EMBLEM_MIDDLE));
    if (!self->wick || !self->planet)
        return DIO_ERR_MEMORY;
    dio_texture_style *style = dio_sprite_style(dio_entity_sprite(self->planet));
    style->scale = dio_xy(0.625f, 0.625f);
    style->filter = DIO_FILTER_LINEAR;
    return light_add_halo(self->wick, -10);
}

static void menu_start(dio_app *app, dio_scene *scene)
{
    (void)scene;
    jukebox_loop(app, SOUND_LULLABY);
}

static void choose(dio_app *app, struct menu *self, int32_t choice)
{
    if (choice != (int32_t)self->choice)
        jukebox_play(app, SOUND_CHOOSE);
    self->choice = (enum show)choice;
}

static void open_show(dio_app *app, dio_scene *scene, enum show show)
{
    const dio_scene_desc *const scenes[] = {&level_scene, &swarm_scene, &gallery_scene};
    if (show == SHOW_LANTERN)
        journey_begin(app);
    jukebox_play(app, SOUND_ACCEPT);
    route_to(app, scene, scenes[show], DIO_TRANSITION_SPLIT);
}

static void menu_tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    struct menu *self = dio_scene_data(scene);
    dio_sprite_style(dio_entity_sprite(self->planet))->angle =
        0.3f * dio_sin((float)dio_app_seconds(app));
    if (dio_scene_in_transition(scene))
        return;
    const int32_t step = controls_step(app, "left", "right") + controls_step(app, "up", "down");
    choose(app, self, ((int32_t)self->choice + step + COUNT(shows)) % COUNT(shows));
    dio_sprite_play(dio_entity_sprite(self->wick), self->choice == SHOW_LANTERN ? "run" : "stand");
    if (dio_action_pressed(app, "accept"))
        open_show(app, scene, self->choice);
}

static void menu_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    if (received->kind != DIO_SIGNAL_MOUSE_BUTTON || !received->down)
        return;
    struct menu *self = dio_scene_data(scene);
    const dio_vec2 mouse = dio_xy((float)received->mouse.x, (float)received->mouse.y);
    for (enum show show = SHOW_LANTERN; show <= SHOW_GALLERY; show++) {
        const dio_vec2 corner =
            dio_vec2_subtract(place_of(show, EMBLEM_MIDDLE - 18), dio_xy(SPACING / 2.0f, 0));
        if (dio_rect_contains(dio_xywh(corner.x, corner.y, SPACING, 40), mouse)) {
            self->choice = show;
            open_show(app, scene, show);
        }
    }
}

static void draw_whirl(dio_app *app, dio_vec2 middle)
{
    const dio_color colors[] = {CYAN, PINK, GOLD};
    const float turn = (float)dio_app_seconds(app) * 2;
    for (int32_t arm = 0; arm < COUNT(colors); arm++) {
        for (int32_t i = 0; i < 12; i++) {
            const float angle = turn + (float)arm * DIO_PI * 2 / 3 - (float)i * 0.22f;
            const dio_vec2 spoke = dio_vec2_rotate(dio_xy(4 + (float)i, 0), angle);
            dio_draw_circle(app, dio_xy(middle.x + spoke.x * 1.15f, middle.y + spoke.y * 0.9f),
                            2.4f - (float)i * 0.14f, colors[arm]);
        }
    }
}

static void menu_draw(dio_app *app, dio_scene *scene)
{
    const struct menu *self = dio_scene_data(scene);
    draw_whirl(app, place_of(SHOW_SWARM, EMBLEM_MIDDLE));
    for (enum show show = SHOW_LANTERN; show <= SHOW_GALLERY; show++)
        choice_draw(app, shows[show].label, place_of(show, LABEL_TOP), show == self->choice);
    dio_draw_text(app, shows[self->choice].blurb, dio_xy(WIDTH / 2.0f, LABEL_TOP + 2 * ROW), WHITE,
                  &(dio_text_style){.anchor = DIO_ANCHOR_TOP});
    controls_draw(app, "Arrows choose   Enter start");
}

const dio_scene_desc menu_scene = {
    .name = "menu",
    .size = sizeof(struct menu),
    .fields = (const dio_field[]){DIO_FIELD(struct menu, choice, DIO_FIELD_ENUM, show_names), {0}},
    .oninit = menu_init,
    .onstart = menu_start,
    .ontick = menu_tick,
    .onsignal = menu_signal,
    .ondraw = menu_draw,
};
