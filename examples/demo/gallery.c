/* Gallery: a frame that stays, and inside it one slide after another, each by a new transition. */
#include "exhibits.h"

#define SLIDE_SECONDS 5

/* In the order of dio_transition_kind and of dio_easing. */
static const char *const kinds[] = {"cut",      "fade",       "slide left", "slide right",
                                    "slide up", "slide down", "push left",  "push right",
                                    "push up",  "push down",  "split",      NULL};
static const char *const easings[] = {"linear", "sine", "bounce", NULL};

struct gallery {
    int32_t exhibit;
    dio_transition_kind kind;
    dio_easing easing;
    float seconds; /* since the slide was chosen */
    int32_t step;  /* asked for, and waiting for the transition to end */
    struct pictures pictures;
};

struct slide {
    int32_t exhibit;
    const struct pictures *pictures; /* the gallery's, which outlasts its slides */
};

static void slide_draw(dio_app *app, dio_scene *scene)
{
    const struct slide *self = dio_scene_data(scene);
    const dio_color edges[] = {{40, 120, 200, 255}, {190, 60, 150, 255}, {190, 130, 40, 255}};
    dio_graphics_clear(app, BLACK);
    exhibits[self->exhibit].draw(app, self->pictures, (float)dio_app_seconds(app));
    dio_draw_rect_outline(app, dio_xywh(0, 1, EXHIBIT_WIDTH, EXHIBIT_HEIGHT - 2),
                          edges[self->exhibit % COUNT(edges)]);
}

static const dio_scene_desc slide_scene = {
    .name = "slide",
    .size = sizeof(struct slide),
    .fields = (const dio_field[]){DIO_FIELD(struct slide, exhibit, DIO_FIELD_INT), {0}},
    .viewport = {0, 2 * ROW, EXHIBIT_WIDTH, EXHIBIT_HEIGHT},
    .ondraw = slide_draw,
};

static dio_scene *slide_new(dio_app *app, const struct gallery *gallery)
{
    dio_scene *scene = dio_scene_new(app, &slide_scene);
    if (scene)
        *(struct slide *)dio_scene_data(scene) =
            (struct slide){.exhibit = gallery->exhibit, .pictures = &gallery->pictures};
    return scene;
}

static void gallery_destroy(dio_app *app, dio_scene *scene)
{
    const struct gallery *self = dio_scene_data(scene);
    dio_texture_unload(app, self->pictures.planet);
    dio_texture_unload(app, self->pictures.rose);
    dio_texture_unload(app, self->pictures.lighthouse);
    dio_texture_unload(app, self->pictures.ship);
    dio_texture_unload(app, self->pictures.star);
    dio_texture_unload(app, self->pictures.wick);
}

static dio_status load_pictures(dio_app *app, struct pictures *pictures)
{
    TRY(dio_texture_load(app, "planet.jpg", &pictures->planet));
    TRY(dio_texture_load(app, "rose.bmp", &pictures->rose));
    TRY(dio_texture_load(app, "lighthouse.png", &pictures->lighthouse));
    TRY(dio_texture_load(app, "ship.png", &pictures->ship));
    TRY(dio_texture_load(app, "star.png", &pictures->star));
    return dio_texture_load(app, "wick.png", &pictures->wick);
}

static dio_status gallery_init(dio_app *app, dio_scene *scene)
{
    struct gallery *self = dio_scene_data(scene);
    self->easing = DIO_EASING_SINE;
    const dio_status status = load_pictures(app, &self->pictures);
    if (status != DIO_OK)
        gallery_destroy(app, scene);
    return status;
}

static void gallery_start(dio_app *app, dio_scene *scene)
{
    dio_scene_push(app, slide_new(app, dio_scene_data(scene)));
}

static void change_slide(dio_app *app, struct gallery *self, dio_scene *slide)
{
    self->exhibit = (self->exhibit + self->step + EXHIBITS) % EXHIBITS;
    self->kind = (dio_transition_kind)(self->exhibit % (COUNT(kinds) - 1));
    self->seconds = 0;
    self->step = 0;
    const dio_transition_desc transition = {
        .from = slide,
        .to = slide_new(app, self),
        .kind = self->kind,
        .seconds = self->kind == DIO_TRANSITION_CUT ? 0 : 0.8f,
        .easing = self->easing,
    };
    dio_scene_transition(app, &transition);
}

static void gallery_tick(dio_app *app, dio_scene *scene, float dt)
{
    struct gallery *self = dio_scene_data(scene);
    dio_scene *slide = dio_scene_find_named(app, "slide");
    if (!slide)
        return;
    if (dio_action_pressed(app, "back")) {
        dio_scene_remove(app, slide);
        route_to(app, scene, &menu_scene, DIO_TRANSITION_FADE);
        return;
    }
    const int32_t easing_count = COUNT(easings) - 1;
    const int32_t easing = (int32_t)self->easing + controls_step(app, "up", "down") + easing_count;
    self->easing = (dio_easing)(easing % easing_count);
    self->seconds += dt;
    self->step += controls_step(app, "left", "right") + dio_action_pressed(app, "accept");
    self->step %= EXHIBITS;
    if (self->step == 0 && self->seconds > SLIDE_SECONDS)
        self->step = 1;
    if (self->step != 0 && !dio_scene_in_transition(slide))
        change_slide(app, self, slide);
}

static void gallery_draw(dio_app *app, dio_scene *scene)
{
    const struct gallery *self = dio_scene_data(scene);
    const dio_text_style title = {.anchor = DIO_ANCHOR_TOP, .bold = true};
    const dio_text_style note = {.anchor = DIO_ANCHOR_TOP};
    dio_graphics_clear(app, BLACK);
    dio_draw_textf(app, dio_xy(WIDTH / 2.0f, ROW), GOLD, &title, "%d of %d: %s",
                   (int)self->exhibit + 1, EXHIBITS, exhibits[self->exhibit].title);
    dio_draw_textf(app, dio_xy(WIDTH / 2.0f, HEIGHT - 3 * ROW), CYAN, &note,
                   "transition: %s   easing: %s", kinds[self->kind], easings[self->easing]);
    controls_draw(app, "Left/Right turn   Up/Down easing   Esc menu");
}

const dio_scene_desc gallery_scene = {
    .name = "gallery",
    .size = sizeof(struct gallery),
    .fields = (const dio_field[]){DIO_FIELD(struct gallery, exhibit, DIO_FIELD_INT),
                                  DIO_FIELD(struct gallery, kind, DIO_FIELD_ENUM, kinds),
                                  DIO_FIELD(struct gallery, easing, DIO_FIELD_ENUM, easings),
                                  {0}},
    .oninit = gallery_init,
    .onstart = gallery_start,
    .ontick = gallery_tick,
    .ondraw = gallery_draw,
    .ondestroy = gallery_destroy,
};
