/* The text box: a scene with a viewport of its own. The level plays on beneath it. */
#include "lantern.h"

#include <string.h>

#define BOX_WIDTH 112
#define BOX_HEIGHT (4 * ROW)
#define LONGEST_TEXT 160
#define READING_FRAMES 150

struct textbox {
    const char *text;
    size_t frames; /* a letter appears in each */
};

static void textbox_tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    struct textbox *self = dio_scene_data(scene);
    if (++self->frames > strlen(self->text) + READING_FRAMES || dio_key_pressed(app, DIO_KEY_ENTER))
        dio_scene_remove(app, scene);
}

static void textbox_draw(dio_app *app, dio_scene *scene)
{
    const struct textbox *self = dio_scene_data(scene);
    /* Spaces hold the place of letters to come, so that centred lines stay still. */
    char shown[LONGEST_TEXT + 1] = "";
    for (size_t i = 0; i < LONGEST_TEXT && self->text[i]; i++)
        shown[i] = (char)(i < self->frames || self->text[i] == '\n' ? self->text[i] : ' ');
    dio_graphics_clear(app, dio_rgb(8, 8, 28));
    dio_draw_rect_outline(app, dio_xywh(0, 1, BOX_WIDTH, BOX_HEIGHT - 2), SLATE);
    dio_draw_text(app, shown, dio_xy(BOX_WIDTH / 2.0f, BOX_HEIGHT / 2.0f), WHITE,
                  &(dio_text_style){.anchor = DIO_ANCHOR_CENTER});
}

static const dio_scene_desc textbox_scene = {
    .name = "textbox",
    .size = sizeof(struct textbox),
    .fields = (const dio_field[]){DIO_FIELD(struct textbox, text, DIO_FIELD_STRING_POINTER), {0}},
    .viewport = {(WIDTH - BOX_WIDTH) / 2.0f, 3 * ROW, BOX_WIDTH, BOX_HEIGHT},
    .ontick = textbox_tick,
    .ondraw = textbox_draw,
};

void textbox_open(dio_app *app, const char *text)
{
    dio_scene *scene = dio_scene_new(app, &textbox_scene);
    if (scene)
        *(struct textbox *)dio_scene_data(scene) = (struct textbox){.text = text};
    dio_scene_push(app, scene);
}
