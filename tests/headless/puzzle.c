/* A second game: another frame rate, arrays, singletons, and actions that only its scene binds. */
#include <diorama/diorama.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct board {
    int32_t cells[9];
    dio_vec2 trail[2];
};

struct table {
    int32_t moves, clicks, posts, strokes;
    float brake;
    dio_vec2 moved;
    bool drawn;
    dio_sound sound;
    dio_entity *shell;
};

static const dio_type board_type = {
    .tid = DIO_TID_USER,
    .name = "board",
    .size = sizeof(struct board),
    .fields = (const dio_field[]){DIO_FIELD_ARRAY(struct board, cells, DIO_FIELD_INT),
                                  DIO_FIELD_ARRAY(struct board, trail, DIO_FIELD_VEC2),
                                  DIO_FIELD(struct board, cells[1], DIO_FIELD_INT),
                                  {0}},
};
static const dio_type tool_type = {.tid = DIO_TID_USER + 1, .name = "tool", .size = 1};
static const dio_type hand_type = {.tid = DIO_TID_USER + 2, .name = "hand", .size = 1};

static bool has_fault(dio_app *app, const char *name)
{
    const char *fault = dio_app_option(app, "fault");
    return fault && strcmp(fault, name) == 0;
}

static void bind_actions(dio_app *app)
{
    dio_action_bind(app, &(dio_action){.name = "move", .keys = {DIO_KEY_M}});
    dio_action_bind(app, &(dio_action){.name = "aim", .mouse_buttons = {DIO_MOUSE_LEFT}});
    dio_action_bind(app, &(dio_action){.name = "brake", .axis = DIO_AXIS_LEFT_TRIGGER});
}

static dio_status table_init(dio_app *app, dio_scene *scene)
{
    struct table *self = dio_scene_data(scene);
    dio_container *container = dio_scene_container(scene);
    if (has_fault(app, "init"))
        return DIO_ERR_STATE;
    if (!has_fault(app, "actionless"))
        bind_actions(app);
    dio_container_push_singleton(container, &board_type, dio_object_new(app, &board_type));
    dio_container_push_singleton(container, &tool_type, dio_object_new(app, &hand_type));
    self->shell = dio_entity_new(container, DIO_TYPES(dio_transform_type()));
    dio_entity_set_name(self->shell, "shell");
    dio_log(app, DIO_LOG_INFO, "the table is laid");
    const char *sound = dio_app_option(app, "sound");
    return sound ? dio_sound_load(app, sound, &self->sound) : DIO_OK;
}

static int32_t recurse(const volatile int32_t *depth) /* NOLINT(misc-no-recursion) */
{
    const volatile int32_t deeper = *depth + 1;
    return deeper < 0 ? 0 : recurse(&deeper) + deeper;
}

static void read_actions(dio_app *app, dio_scene *scene)
{
    struct table *self = dio_scene_data(scene);
    struct board *board = dio_container_resolve_singleton(dio_scene_container(scene), &board_type);
    self->clicks += dio_action_pressed(app, "aim");
    self->brake = dio_action_strength(app, "brake");
    if (!dio_action_pressed(app, "move"))
        return;
    board->cells[self->moves++ % 9] = has_fault(app, "cell") ? 2 : 1;
    dio_sound_play(app, self->sound);
    if (has_fault(app, "overflow"))
        self->moves = recurse(&self->moves);
    if (has_fault(app, "once") && mkdir("crashed", 0777) == 0)
        abort();
    self->brake = has_fault(app, "nan") ? NAN : 0.1f;
    if (has_fault(app, "unbind"))
        dio_action_bind(app, &(dio_action){.name = "brake"});
}

static void table_tick(dio_app *app, dio_scene *scene, float dt)
{
    struct table *self = dio_scene_data(scene);
    (void)dt;
    if (!has_fault(app, "actionless"))
        read_actions(app, scene);
    self->moved = dio_mouse_movement(app);
    self->strokes += dio_key_pressed(app, DIO_KEY_Z) + dio_key_pressed(app, DIO_KEY_SHIFT);
    if (dio_key_pressed(app, DIO_KEY_F1))
        dio_entity_remove(self->shell, dio_transform_type());
    if (dio_key_pressed(app, DIO_KEY_F2))
        dio_entity_destroy(self->shell);
    if (dio_key_pressed(app, DIO_KEY_F3))
        dio_container_push_singleton(dio_scene_container(scene), &tool_type,
                                     dio_object_new(app, &board_type));
    if (dio_key_pressed(app, DIO_KEY_F4))
        dio_action_bind(app, &(dio_action){.name = "late", .keys = {DIO_KEY_L}});
    if (has_fault(app, "post") && dio_app_frame_number(app) == 1)
        dio_signal_post(app, "news", NULL, 0);
    if (has_fault(app, "lazy") && dio_app_frame_number(app) == 2 && !self->drawn)
        abort();
}

static void table_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    (void)app;
    ((struct table *)dio_scene_data(scene))->posts += dio_signal_is(received, "news");
}

static void table_draw(dio_app *app, dio_scene *scene)
{
    ((struct table *)dio_scene_data(scene))->drawn = true;
    dio_draw_point(app, dio_xy(1, 1), dio_rgb(has_fault(app, "shade") ? 254 : 255, 255, 255));
}

/* It never unloads its sound. */
static const dio_scene_desc table = {
    .name = "table",
    .size = sizeof(struct table),
    .fields = (const dio_field[]){DIO_FIELD(struct table, moves, DIO_FIELD_INT),
                                  DIO_FIELD(struct table, clicks, DIO_FIELD_INT),
                                  DIO_FIELD(struct table, posts, DIO_FIELD_INT),
                                  DIO_FIELD(struct table, strokes, DIO_FIELD_INT),
                                  DIO_FIELD(struct table, brake, DIO_FIELD_FLOAT),
                                  DIO_FIELD(struct table, moved, DIO_FIELD_VEC2),
                                  {0}},
    .oninit = table_init,
    .ontick = table_tick,
    .onsignal = table_signal,
    .ondraw = table_draw,
};

static dio_status begin(dio_app *app)
{
    static const dio_scene_desc backdrop = {.name = "backdrop"};
    return dio_scene_push(app, dio_scene_new(app, &backdrop));
}

int main(int argc, char **argv)
{
    static const dio_option options[] = {
        {"fault", "NAME", "plant a bug"},
        {"sound", "FILE", "play this with each move"},
        {0},
    };
    const dio_app_desc game = {.name = "a \"puzzle\"\n\x1b[2J",
                               .width = 16,
                               .height = 8,
                               .text_columns = 8,
                               .frame_rate = 25,
                               .physics_rate = 50,
                               .seed = 11,
                               .options = options,
                               .oninit = begin,
                               .first_scene = &table};
    return dio_main(&game, argc, argv);
}
