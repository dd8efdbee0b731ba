/* Reads any bytes as a script and, if they are one, plays its first frames. */
#include "replay/session/session.h"

#include <stdlib.h>

struct level {
    int32_t coins;
    uint64_t score;
    dio_vec2 at;
    bool over;
    char name[8];
    int pose;
    uint8_t cells[4];
};

static const char *const poses[] = {"idle", "run", NULL};

static void tick(dio_app *app, dio_scene *scene, float dt)
{
    struct level *self = dio_scene_data(scene);
    self->coins += dio_action_pressed(app, "jump");
    self->at.x += dt;
}

static void draw(dio_app *app, dio_scene *scene)
{
    (void)scene;
    dio_draw_text(app, "Coins 世界", dio_xy(0, 0), dio_rgb(255, 255, 255), NULL);
}

static dio_status init(dio_app *app, dio_scene *scene)
{
    (void)app;
    return dio_entity_set_name(
        dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type())), "player");
}

static const dio_scene_desc level = {
    .name = "level",
    .size = sizeof(struct level),
    .fields = (const dio_field[]){DIO_FIELD(struct level, coins, DIO_FIELD_INT),
                                  DIO_FIELD(struct level, score, DIO_FIELD_UINT),
                                  DIO_FIELD(struct level, at, DIO_FIELD_VEC2),
                                  DIO_FIELD(struct level, over, DIO_FIELD_BOOL),
                                  DIO_FIELD(struct level, name, DIO_FIELD_STRING),
                                  DIO_FIELD(struct level, pose, DIO_FIELD_ENUM, poses),
                                  DIO_FIELD_ARRAY(struct level, cells, DIO_FIELD_UINT),
                                  {0}},
    .oninit = init,
    .ontick = tick,
    .ondraw = draw,
};

static void play(const dio_script *script, bool legacy_keyboard)
{
    static const dio_action actions[] = {
        {.name = "jump", .keys = {DIO_KEY_SPACE}, .pad_buttons = {DIO_PAD_SOUTH}},
        {.name = "up", .axis = DIO_AXIS_LEFT_Y},
        {0}};
    const dio_app_desc game = {
        .width = 16, .height = 8, .text_columns = 12, .first_scene = &level, .actions = actions};
    dio_buffer failures = {0};
    dio_session *session =
        dio_session_new(&(dio_session_config){.game = {.desc = &game, .program = "fuzz"},
                                              .frames = 12,
                                              .legacy_keyboard = legacy_keyboard,
                                              .script = script,
                                              .failures = &failures});
    if (!dio_session_start(session) && script->options.count == 0)
        abort();
    while (dio_session_step(session))
        continue;
    /* The parser must let through nothing that the core would call misuse. */
    if (dio_session_end(session).failure.kind == DIO_FAILURE_MISUSE)
        abort();
    dio_session_free(session);
    dio_buffer_free(&failures);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dio_problem problem = {{0}};
    dio_script *script =
        dio_script_read(dio_lines_view((const char *)data, size, "f"), 60, &problem);
    if (!script) {
        for (const char *at = problem.text; *at; at++)
            if ((uint8_t)*at < ' ')
                abort();
        return 0;
    }
    play(script, size % 2);
    dio_script_free(script);
    return 0;
}
