/* Pause and defeat: scenes that capture the focus, so that the level is drawn but stands still. */
#include "lantern.h"

struct option {
    const char *label;
    const char *signal; /* for the level; NULL just closes the dialog */
};

static const struct option options[] = {
    {"Play on", NULL}, {"Try this level again", SIGNAL_RETRY}, {"Back to the menu", SIGNAL_LEAVE}};

struct dialog {
    int32_t first; /* of the options on offer */
    int32_t choice;
};

static void backdrop_draw(dio_app *app, void *object)
{
    (void)object;
    dio_draw_rect(app, dio_xywh(0, 0, WIDTH, HEIGHT), dio_rgba(0, 0, 8, 170));
    dio_draw_rect(app, dio_xywh(0, 3 * ROW, WIDTH, 15 * ROW), dio_rgb(4, 4, 18));
}

static const dio_type backdrop_type = {
    .tid = TID_BACKDROP, .name = "backdrop", .draw = backdrop_draw};

static dio_status add_backdrop_and_title(dio_app *app, dio_scene *scene, const char *title)
{
    if (!dio_layer_new(scene, &(dio_layer_desc){.name = "backdrop"}))
        return DIO_ERR_MEMORY;
    TRY(layer_adopt(scene, "backdrop", dio_object_new(app, &backdrop_type)));
    return banner_add(app, scene, title, 5 * ROW);
}

static dio_status pause_init(dio_app *app, dio_scene *scene)
{
    jukebox_play(app, SOUND_CHOOSE);
    return add_backdrop_and_title(app, scene, "PAUSED");
}

static dio_status defeat_init(dio_app *app, dio_scene *scene)
{
    struct dialog *self = dio_scene_data(scene);
    self->first = self->choice = 1;
    return add_backdrop_and_title(app, scene, "OH NO");
}

static void dialog_tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    struct dialog *self = dio_scene_data(scene);
    const int32_t choice = self->choice + controls_step(app, "up", "down");
    if (choice != self->choice && choice >= self->first && choice < COUNT(options)) {
        self->choice = choice;
        jukebox_play(app, SOUND_CHOOSE);
    }
    if (self->first == 0 && dio_action_pressed(app, "pause")) {
        dio_scene_remove(app, scene);
    } else if (dio_action_pressed(app, "accept")) {
        if (options[self->choice].signal)
            dio_signal_send(app, options[self->choice].signal, NULL, 0);
        dio_scene_remove(app, scene);
    }
}

static void dialog_draw(dio_app *app, dio_scene *scene)
{
    const struct dialog *self = dio_scene_data(scene);
    if (self->first > 0)
        dio_draw_text(app, "Wick's flame is out.", dio_xy(WIDTH / 2.0f, 12 * ROW), WHITE,
                      &(dio_text_style){.anchor = DIO_ANCHOR_TOP});
    for (int32_t i = self->first; i < COUNT(options); i++)
        choice_draw(app, options[i].label, dio_xy(WIDTH / 2.0f, (float)(12 + 2 * i) * ROW),
                    i == self->choice);
    controls_draw(app, "Up/Down choose   Enter accept");
}

static const dio_field fields[] = {DIO_FIELD(struct dialog, choice, DIO_FIELD_INT), {0}};

const dio_scene_desc pause_scene = {
    .name = "pause",
    .size = sizeof(struct dialog),
    .fields = fields,
    .flags = DIO_SCENE_CAPTURES_FOCUS,
    .oninit = pause_init,
    .ontick = dialog_tick,
    .ondraw = dialog_draw,
};

const dio_scene_desc defeat_scene = {
    .name = "defeat",
    .size = sizeof(struct dialog),
    .fields = fields,
    .flags = DIO_SCENE_CAPTURES_FOCUS,
    .oninit = defeat_init,
    .ontick = dialog_tick,
    .ondraw = dialog_draw,
};
