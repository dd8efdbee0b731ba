/* The HUD: a scene of its own over the level, so that the level's camera does not move it. */
#include "lantern.h"

struct hud {
    dio_texture heart;
};

static dio_status hud_init(dio_app *app, dio_scene *scene)
{
    struct hud *self = dio_scene_data(scene);
    return dio_texture_load(app, "heart.png", &self->heart);
}

static void hud_draw(dio_app *app, dio_scene *scene)
{
    const struct hud *self = dio_scene_data(scene);
    const struct journey *journey = journey_of(app);
    const dio_text_style middle = {.anchor = DIO_ANCHOR_TOP, .bold = true};
    const dio_text_style right = {.anchor = DIO_ANCHOR_TOP_RIGHT, .bold = true};
    for (int32_t i = 0; i < journey->lives; i++)
        dio_draw_texture(app, self->heart, dio_xy((float)(2 + 12 * i), 0));
    dio_draw_textf(app, dio_xy(WIDTH / 2.0f + 4 * COLUMN, 0), WHITE, &middle, "%d. %s",
                   (int)journey->level, maps[journey->level - 1].title);
    dio_draw_textf(app, dio_xy(WIDTH - COLUMN, 0), GOLD, &right, "Stars %d", (int)journey->stars);
    controls_draw(app, "Left/Right run   Down stop   Space jump   P pause");
}

static void hud_destroy(dio_app *app, dio_scene *scene)
{
    const struct hud *self = dio_scene_data(scene);
    dio_texture_unload(app, self->heart);
}

const dio_scene_desc hud_scene = {
    .name = "hud",
    .size = sizeof(struct hud),
    .oninit = hud_init,
    .ondraw = hud_draw,
    .ondestroy = hud_destroy,
};
