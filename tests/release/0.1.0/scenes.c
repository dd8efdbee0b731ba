/* Scenes: Enter turns the page with a transition, and P lays a pause scene over it. */
#include <diorama/diorama.h>

struct page {
    int32_t number;
};

static const dio_text_style centered = {.anchor = DIO_ANCHOR_CENTER};
static const dio_color white = {255, 255, 255, 255};

static void pause_tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    if (dio_key_pressed(app, DIO_KEY_P))
        dio_scene_remove(app, scene);
}

static void pause_draw(dio_app *app, dio_scene *scene)
{
    (void)scene;
    dio_draw_rect(app, dio_xywh(0, 0, 160, 96), dio_rgba(0, 0, 0, 170));
    dio_draw_text(app, "Paused", dio_xy(80, 48), white, &centered);
}

static const dio_scene_desc pause_scene = {
    .name = "pause",
    .flags = DIO_SCENE_CAPTURES_FOCUS,
    .ontick = pause_tick,
    .ondraw = pause_draw,
};

static const dio_scene_desc page_scene;

static void turn_page(dio_app *app, dio_scene *scene)
{
    static const dio_transition_kind kinds[] = {DIO_TRANSITION_PUSH_LEFT, DIO_TRANSITION_FADE,
                                                DIO_TRANSITION_SLIDE_DOWN, DIO_TRANSITION_SPLIT};
    const struct page *self = dio_scene_data(scene);
    dio_scene *next = dio_scene_new(app, &page_scene);
    if (!next)
        return;
    *(struct page *)dio_scene_data(next) = (struct page){self->number + 1};
    dio_scene_transition(app, &(dio_transition_desc){.from = scene,
                                                     .to = next,
                                                     .kind = kinds[self->number % 4],
                                                     .seconds = 0.5f,
                                                     .easing = DIO_EASING_SINE});
}

static void page_tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    if (dio_key_pressed(app, DIO_KEY_ENTER) && !dio_scene_in_transition(scene))
        turn_page(app, scene);
    if (dio_key_pressed(app, DIO_KEY_P))
        dio_scene_push(app, dio_scene_new(app, &pause_scene));
}

static void page_draw(dio_app *app, dio_scene *scene)
{
    const struct page *self = dio_scene_data(scene);
    if (self->number % 2 == 0)
        dio_draw_circle(app, dio_xy(80, 40), 30, dio_rgb(255, 200, 60));
    else
        dio_draw_rect(app, dio_xywh(40, 14, 80, 52), dio_rgb(80, 180, 255));
    dio_draw_textf(app, dio_xy(80, 84), white, &centered, "Page %d. Enter turns, P pauses.",
                   (int)self->number);
}

static const dio_scene_desc page_scene = {
    .name = "page",
    .size = sizeof(struct page),
    .fields = (const dio_field[]){DIO_FIELD(struct page, number, DIO_FIELD_INT), {0}},
    .ontick = page_tick,
    .ondraw = page_draw,
};

int main(int argc, char **argv)
{
    return dio_main(&(dio_app_desc){.name = "scenes", .first_scene = &page_scene}, argc, argv);
}
