/* The smallest game: a ship that flies right while the right arrow is held. */
#include <diorama/diorama.h>

struct flight {
    dio_texture ship;
    dio_vec2 at;
};

static dio_status flight_init(dio_app *app, dio_scene *scene)
{
    struct flight *self = dio_scene_data(scene);
    return dio_texture_load(app, "ship.png", &self->ship);
}

static void flight_tick(dio_app *app, dio_scene *scene, float dt)
{
    struct flight *self = dio_scene_data(scene);
    if (dio_key_down(app, DIO_KEY_RIGHT))
        self->at.x += 60 * dt;
}

static void flight_draw(dio_app *app, dio_scene *scene)
{
    const struct flight *self = dio_scene_data(scene);
    dio_draw_texture(app, self->ship, self->at);
}

static void flight_destroy(dio_app *app, dio_scene *scene)
{
    const struct flight *self = dio_scene_data(scene);
    dio_texture_unload(app, self->ship);
}

static const dio_scene_desc flight = {
    .name = "flight",
    .size = sizeof(struct flight),
    .fields = (const dio_field[]){DIO_FIELD(struct flight, at, DIO_FIELD_VEC2), {0}},
    .oninit = flight_init,
    .ontick = flight_tick,
    .ondraw = flight_draw,
    .ondestroy = flight_destroy,
};

int main(int argc, char **argv)
{
    const dio_app_desc game = {.name = "hello", .width = 160, .height = 96, .first_scene = &flight};
    return dio_main(&game, argc, argv);
}
