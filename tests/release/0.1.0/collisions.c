/* Collisions: a box that runs and jumps among tiles, and a sensor that it can collect. */
#include <diorama/diorama.h>

struct room {
    dio_vec2 at;
    float fall;
    bool grounded;
    int32_t coins;
    dio_collider body;
};

static const char *const plan[] = {
    "#        #", "#        #", "#        #", "#     == #", "#  #     #", "##########", NULL,
};

static const dio_tile_desc legend[] = {
    {.symbol = '#', .tile = 1, .solid = true, .color = {70, 110, 200, 255}},
    {.symbol = '=', .tile = 2, .one_way = true, .color = {60, 170, 90, 255}},
    {0},
};

static const dio_action actions[] = {
    {.name = "left", .keys = {DIO_KEY_LEFT}, .opposite = "right"},
    {.name = "right", .keys = {DIO_KEY_RIGHT}, .opposite = "left"},
    {.name = "jump", .keys = {DIO_KEY_SPACE}},
    {0},
};

static dio_rect box_of(const struct room *self)
{
    return dio_xywh(self->at.x, self->at.y, 10, 14);
}

static dio_status room_init(dio_app *app, dio_scene *scene)
{
    (void)app;
    struct room *self = dio_scene_data(scene);
    dio_colliders *colliders = dio_scene_colliders(scene);
    self->at = dio_xy(20, 20);
    self->body = dio_collider_add(colliders, DIO_ID_NONE,
                                  &(dio_collider_desc){.shape = dio_shape_box(box_of(self))});
    dio_collider_add(
        colliders, DIO_ID_NONE,
        &(dio_collider_desc){.shape = dio_shape_circle(dio_xy(136, 70), 6), .sensor = true});
    return dio_layer_add(
        dio_layer_new(scene, &(dio_layer_desc){.name = "tiles"}),
        dio_tilemap_new(scene, &(dio_tilemap_desc){.text = plan, .legend = legend}));
}

static void room_physics(dio_app *app, dio_scene *scene, float dt)
{
    struct room *self = dio_scene_data(scene);
    dio_colliders *colliders = dio_scene_colliders(scene);
    const float run = 60 * (dio_action_strength(app, "right") - dio_action_strength(app, "left"));
    self->fall = self->grounded && dio_action_pressed(app, "jump") ? -175 : self->fall + 400 * dt;
    const dio_sweep sweep = {
        .box = box_of(self), .motion = {run * dt, self->fall * dt}, .ignore = self->body};
    const dio_movement moved = dio_colliders_sweep(colliders, &sweep);
    self->at = moved.at;
    self->grounded = moved.ground;
    if (moved.ground || moved.ceiling)
        self->fall = 0;
    dio_collider_set_position(colliders, self->body, self->at);
}

static void room_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    (void)app;
    struct room *self = dio_scene_data(scene);
    if (received->kind != DIO_SIGNAL_COLLISION_ENTER)
        return;
    dio_collider_remove(dio_scene_colliders(scene),
                        dio_collision_other(&received->collision, self->body));
    self->coins++;
}

static void room_draw(dio_app *app, dio_scene *scene)
{
    const struct room *self = dio_scene_data(scene);
    dio_draw_colliders(app, dio_scene_colliders(scene));
    dio_draw_rect(app, box_of(self), dio_rgb(255, 220, 120));
    dio_draw_textf(app, dio_xy(20, 0), dio_rgb(255, 255, 255), NULL,
                   "Coins %d. Arrows run, Space jumps.", (int)self->coins);
}

static const dio_field room_fields[] = {
    DIO_FIELD(struct room, at, DIO_FIELD_VEC2),
    DIO_FIELD(struct room, fall, DIO_FIELD_FLOAT),
    DIO_FIELD(struct room, grounded, DIO_FIELD_BOOL),
    DIO_FIELD(struct room, coins, DIO_FIELD_INT),
    {0},
};

static const dio_scene_desc room = {
    .name = "room",
    .size = sizeof(struct room),
    .fields = room_fields,
    .oninit = room_init,
    .onphystick = room_physics,
    .onsignal = room_signal,
    .ondraw = room_draw,
};

int main(int argc, char **argv)
{
    const dio_app_desc game = {.name = "collisions", .first_scene = &room, .actions = actions};
    return dio_main(&game, argc, argv);
}
