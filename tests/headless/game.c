/* A small game with a field of every kind, in which --fault plants one bug or another. */
#include <diorama/diorama.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum pose { POSE_IDLE, POSE_RUN };
static const char *const poses[] = {"idle", "run", NULL};

struct body {
    int32_t lives;
    enum pose pose;
    dio_vec2 speed;
    bool grounded;
    char motto[32];
    uint64_t score;
    double fuel;
};

struct spark {
    int32_t lives;
};

struct level {
    int32_t coins, luck, combination, posts, wheel;
    float stick;
    dio_vec2 mouse;
    dio_texture hero;
    dio_sound coin;
    dio_entity *player;
    struct spark *spark;
};

static const dio_type body_type = {
    .tid = DIO_TID_USER,
    .name = "body",
    .size = sizeof(struct body),
    .fields = (const dio_field[]){DIO_FIELD(struct body, lives, DIO_FIELD_INT),
                                  DIO_FIELD(struct body, pose, DIO_FIELD_ENUM, poses),
                                  DIO_FIELD(struct body, speed, DIO_FIELD_VEC2),
                                  DIO_FIELD(struct body, grounded, DIO_FIELD_BOOL),
                                  DIO_FIELD(struct body, motto, DIO_FIELD_STRING),
                                  DIO_FIELD(struct body, score, DIO_FIELD_UINT),
                                  DIO_FIELD(struct body, fuel, DIO_FIELD_FLOAT),
                                  {0}},
};

static const dio_type spark_type = {
    .tid = DIO_TID_USER + 1,
    .name = "spark",
    .size = sizeof(struct spark),
    .fields = (const dio_field[]){DIO_FIELD(struct spark, lives, DIO_FIELD_INT), {0}},
};

static bool has_fault(dio_app *app, const char *name)
{
    const char *fault = dio_app_option(app, "fault");
    return fault && strcmp(fault, name) == 0;
}

static dio_status load_assets(dio_app *app, struct level *self)
{
    static const char wav[] =
        "RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\xbb\0\0\0\x77\1\0\2\0\x10\0"
        "data\x08\0\0\0\0\x40\0\x40\0\x40\0\x40";
    const char *image = dio_app_option(app, "image");
    const dio_status status = image ? dio_texture_load(app, image, &self->hero) : DIO_OK;
    if (status != DIO_OK)
        return status;
    return dio_sound_load_memory(app, "sounds/coin.wav", wav, sizeof wav - 1, &self->coin);
}

static void add_spark(dio_app *app, dio_container *container, const char *name)
{
    dio_container_push_transient(container, &spark_type, name, dio_object_new(app, &spark_type));
}

static dio_status level_init(dio_app *app, dio_scene *scene)
{
    struct level *self = dio_scene_data(scene);
    dio_container *container = dio_scene_container(scene);
    self->player = dio_entity_new(container, DIO_TYPES(dio_transform_type(), &body_type));
    dio_entity_set_name(self->player, "player");
    *(struct body *)dio_entity_get(self->player, &body_type) =
        (struct body){.lives = 3, .grounded = true, .score = UINT64_MAX, .fuel = 0.1};
    self->spark = dio_object_new(app, &spark_type);
    dio_container_push(container, self->spark);
    self->luck = dio_random_int(dio_app_random(app), 0, 999999);
    if (dio_app_option(app, "spark"))
        add_spark(app, container, dio_app_option(app, "spark"));
    if (has_fault(app, "twin"))
        dio_entity_add(self->player, &spark_type);
    if (has_fault(app, "memory")) {
        volatile uint8_t *fresh = malloc(4096);
        if (fresh)
            self->luck = fresh[2048]; /* NOLINT(clang-analyzer-core.uninitialized.Assign) */
        free((void *)fresh);
    }
    return load_assets(app, self);
}

/* Jump, then left, then fire, with no other action between. */
static bool combination_is_complete(dio_app *app, struct level *self)
{
    static const char *const order[] = {"jump", "left", "fire", "right", "up", "finish"};
    for (int32_t index = 0; index < 6 && self->combination < 3; index++)
        if (dio_action_pressed(app, order[index]))
            self->combination = index == self->combination || index == 0 ? index + 1 : 0;
    const bool complete = self->combination == 3;
    self->combination %= 3;
    return complete;
}

static void commit_faults(dio_app *app, struct level *self)
{
    if (has_fault(app, "rand") && dio_action_pressed(app, "jump"))
        self->luck = rand(); /* NOLINT(cert-msc30-c,cert-msc50-cpp) */
    if (has_fault(app, "unnamed") && dio_action_pressed(app, "jump"))
        self->spark->lives++;
    if (!combination_is_complete(app, self))
        return;
    if (has_fault(app, "crash"))
        abort();
    if (has_fault(app, "kill"))
        raise(SIGKILL);
    if (has_fault(app, "exit"))
        exit(0);
    if (has_fault(app, "misuse"))
        dio_action_down(app, "fly");
    for (volatile bool hung = has_fault(app, "hang"); hung;)
        continue;
}

static void level_tick(dio_app *app, dio_scene *scene, float dt)
{
    struct level *self = dio_scene_data(scene);
    struct body *body = dio_entity_get(self->player, &body_type);
    dio_transform *place = dio_entity_get(self->player, dio_transform_type());
    const float pace = has_fault(app, "constant") ? 1.5f : 1;
    (void)dt;
    body->speed.x = pace * (float)(dio_action_down(app, "right") - dio_action_down(app, "left"));
    body->pose = body->speed.x != 0 ? POSE_RUN : POSE_IDLE;
    place->position.x += body->speed.x;
    strncat(body->motto, dio_input_text(app), sizeof body->motto - 1 - strlen(body->motto));
    self->mouse = dio_mouse_position(app);
    self->wheel += dio_mouse_wheel(app);
    self->stick = dio_pad_axis(app, 1, DIO_AXIS_LEFT_X);
    if (dio_action_pressed(app, "jump")) {
        self->coins++;
        dio_sound_play(app, has_fault(app, "silence") ? (dio_sound){0} : self->coin);
    }
    const char *spark = dio_app_option(app, "spark");
    if (spark && dio_action_pressed(app, "fire"))
        dio_object_remove(
            dio_container_resolve_transient(dio_scene_container(scene), &spark_type, spark));
    if (dio_key_pressed(app, DIO_KEY_F1))
        dio_log(app, DIO_LOG_WARNING, "low on \x1b[2Jfuel");
    if (dio_key_pressed(app, DIO_KEY_Q))
        dio_app_quit(app);
    commit_faults(app, self);
}

static void level_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    struct level *self = dio_scene_data(scene);
    (void)app;
    if (dio_signal_is(received, "gift"))
        self->posts += (int32_t)received->game.size;
}

static void level_draw(dio_app *app, dio_scene *scene)
{
    struct level *self = dio_scene_data(scene);
    const dio_vec2 at = dio_xy(dio_entity_world_position(self->player).x, 12);
    dio_draw_rect(app, (dio_rect){at.x, at.y, 6, 8}, dio_rgb(255, 200, 0));
    dio_draw_texture(app, self->hero, dio_xy(0, 4));
    dio_draw_textf(app, dio_xy(0, 0), dio_rgb(255, 255, 255), NULL, "Coins %d \"世界\"",
                   (int)self->coins);
    if (has_fault(app, "draw") && self->coins > 0)
        self->luck++;
    if (has_fault(app, "draw-unnamed") && self->coins > 0)
        self->spark->lives++;
    if (has_fault(app, "draw-random") && self->coins > 0)
        dio_random_bits(dio_app_random(app));
    if (has_fault(app, "flicker")) /* NOLINTNEXTLINE(cert-msc30-c,cert-msc50-cpp) */
        dio_draw_point(app, dio_xy(20, 20), dio_rgb((uint8_t)rand(), 0, 0));
}

static void level_destroy(dio_app *app, dio_scene *scene)
{
    const struct level *self = dio_scene_data(scene);
    dio_texture_unload(app, self->hero);
    dio_sound_unload(app, self->coin);
}

static const dio_scene_desc level = {
    .name = "level",
    .size = sizeof(struct level),
    .fields = (const dio_field[]){DIO_FIELD(struct level, coins, DIO_FIELD_INT),
                                  DIO_FIELD(struct level, luck, DIO_FIELD_INT),
                                  DIO_FIELD(struct level, posts, DIO_FIELD_INT),
                                  DIO_FIELD(struct level, wheel, DIO_FIELD_INT),
                                  DIO_FIELD(struct level, stick, DIO_FIELD_FLOAT),
                                  DIO_FIELD(struct level, mouse, DIO_FIELD_VEC2),
                                  {0}},
    .oninit = level_init,
    .ontick = level_tick,
    .onsignal = level_signal,
    .ondraw = level_draw,
    .ondestroy = level_destroy,
};

static void title_tick(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    if (dio_action_pressed(app, "finish")) {
        dio_scene_remove(app, scene);
        dio_scene_push(app, dio_scene_new(app, &level));
    }
}

static const dio_scene_desc title = {.name = "title", .ontick = title_tick};

static dio_status begin(dio_app *app)
{
    return dio_scene_push(app, dio_scene_new(app, dio_app_option(app, "title") ? &title : &level));
}

int main(int argc, char **argv)
{
    static const dio_action actions[] = {
        {.name = "left",
         .keys = {DIO_KEY_LEFT},
         .pad_buttons = {DIO_PAD_LEFT},
         .opposite = "right"},
        {.name = "right", .keys = {DIO_KEY_RIGHT}, .opposite = "left"},
        {.name = "jump", .keys = {DIO_KEY_SPACE}, .pad_buttons = {DIO_PAD_SOUTH}},
        {.name = "fire", .keys = {DIO_KEY_X}},
        {.name = "up", .keys = {DIO_KEY_W}},
        {.name = "finish", .keys = {DIO_KEY_ENTER}},
        {0},
    };
    static const dio_option options[] = {
        {"fault", "NAME", "plant a bug"},
        {"image", "FILE", "draw this too"},
        {"spark", "NAME", "add a transient, which fire removes"},
        {"title", NULL, "begin with a title"},
        {"mute", "HOW", "shadow a built-in option"},
        {0},
    };
    const dio_app_desc game = {.name = "faulty",
                               .version = "2.5",
                               .width = 48,
                               .height = 24,
                               .text_columns = 24,
                               .actions = actions,
                               .options = options,
                               .oninit = begin};
    return dio_main(&game, argc, argv);
}
