/* Fly the ship to the star. `man 7 diorama-tutorial` explains how a game like this works. */
#include <diorama/diorama.h>

enum { WIDTH = 160, HEIGHT = 96, SPEED = 70, REACH = 12 };

static const dio_action actions[] = {
    {.name = "left", .keys = {DIO_KEY_LEFT}, .pad_buttons = {DIO_PAD_LEFT}, .opposite = "right"},
    {.name = "right", .keys = {DIO_KEY_RIGHT}, .pad_buttons = {DIO_PAD_RIGHT}, .opposite = "left"},
    {.name = "up", .keys = {DIO_KEY_UP}, .pad_buttons = {DIO_PAD_UP}, .opposite = "down"},
    {.name = "down", .keys = {DIO_KEY_DOWN}, .pad_buttons = {DIO_PAD_DOWN}, .opposite = "up"},
    {0},
};

struct flight {
    dio_texture image;
    dio_vec2 ship, star;
    int32_t score;
};

/* What traces record, and what scripts can test. */
static const dio_field flight_fields[] = {
    DIO_FIELD(struct flight, ship, DIO_FIELD_VEC2),
    DIO_FIELD(struct flight, star, DIO_FIELD_VEC2),
    DIO_FIELD(struct flight, score, DIO_FIELD_INT),
    {0},
};

static dio_status flight_init(dio_app *app, dio_scene *scene)
{
    struct flight *self = dio_scene_data(scene);
    self->ship = dio_xy(24, 48);
    self->star = dio_xy(120, 48);
    return dio_texture_load(app, "ship.png", &self->image);
}

static void flight_tick(dio_app *app, dio_scene *scene, float dt)
{
    struct flight *self = dio_scene_data(scene);
    const float x = dio_action_strength(app, "right") - dio_action_strength(app, "left");
    const float y = dio_action_strength(app, "down") - dio_action_strength(app, "up");
    self->ship.x = dio_clamp(self->ship.x + x * SPEED * dt, 0, WIDTH);
    self->ship.y = dio_clamp(self->ship.y + y * SPEED * dt, 0, HEIGHT);

    if (dio_vec2_length(dio_vec2_subtract(self->star, self->ship)) < REACH) {
        self->score++;
        self->star.x = dio_random_float(dio_app_random(app), REACH, WIDTH - REACH);
        self->star.y = dio_random_float(dio_app_random(app), REACH, HEIGHT - REACH);
    }
    if (dio_key_pressed(app, DIO_KEY_Q))
        dio_app_quit(app);
}

static void flight_draw(dio_app *app, dio_scene *scene)
{
    const struct flight *self = dio_scene_data(scene);
    const dio_vec2 half = dio_vec2_scale(dio_texture_size(app, self->image), 0.5f);
    dio_draw_circle(app, self->star, 6, dio_rgb(255, 220, 80));
    dio_draw_texture(app, self->image, dio_vec2_subtract(self->ship, half));
    dio_draw_textf(app, dio_xy(2, 0), dio_rgb(255, 255, 255), NULL,
                   "Score %d    Arrows fly, q quits", (int)self->score);
}

static void flight_destroy(dio_app *app, dio_scene *scene)
{
    const struct flight *self = dio_scene_data(scene);
    dio_texture_unload(app, self->image);
}

static const dio_scene_desc flight = {
    .name = "flight",
    .size = sizeof(struct flight),
    .fields = flight_fields,
    .oninit = flight_init,
    .ontick = flight_tick,
    .ondraw = flight_draw,
    .ondestroy = flight_destroy,
};

int main(int argc, char **argv)
{
    const dio_app_desc game = {.name = "game",
                               .width = WIDTH,
                               .height = HEIGHT,
                               .first_scene = &flight,
                               .actions = actions};
    return dio_main(&game, argc, argv);
}
