/*
 * A corridor with a safe, which opens after three steps that depend on each other: take the card at
 * one end, use it at the other, and use the safe in the middle. Then --fault says what goes wrong.
 */
#include "games.h"

#include <unistd.h>

enum { LENGTH = 24, START = 8, SAFE = 15 };
enum stage { EMPTY_HANDED, HAS_CARD, POWERED, OPEN };
static const char *const stages[] = {"empty-handed", "has-card", "powered", "open", NULL};

struct corridor {
    enum stage stage;
    int32_t x, moves, shocks, bonus;
    bool secret;
    int32_t drawn; /* frames; with --fault drawn, the game depends on that */
};

static bool has_fault(dio_app *app, const char *name)
{
    return option_is(app, "fault", name);
}

static dio_status corridor_init(dio_app *app, dio_scene *scene)
{
    struct corridor *self = dio_scene_data(scene);
    size_t size = 0;
    self->x = START;
    self->bonus = dio_storage_read(app, "bonus", &size) ? (int32_t)size : 0;
    return DIO_OK;
}

static void use(dio_app *app, struct corridor *self)
{
    static const int32_t places[] = {
        [EMPTY_HANDED] = 0, [HAS_CARD] = LENGTH, [POWERED] = SAFE, [OPEN] = -1};
    if (self->x == places[self->stage])
        self->stage++;
    else
        self->shocks += self->x == START + (has_fault(app, "drawn") && self->drawn > 2 ? 3 : 0);
}

static void fail_when_open(dio_app *app)
{
    if (has_fault(app, "update") || (has_fault(app, "text") && strchr(dio_input_text(app), 'u')) ||
        (has_fault(app, "foreign") && (uint8_t)dio_input_text(app)[0] > 0x7f) ||
        (has_fault(app, "wheel") && dio_mouse_wheel(app) < 0) ||
        (has_fault(app, "click") && dio_mouse_pressed(app, DIO_MOUSE_RIGHT) &&
         dio_mouse_cell(app).column > 40) ||
        (has_fault(app, "resize") && dio_grid_columns(app) > 200))
        abort();
    if (has_fault(app, "misuse"))
        dio_action_down(app, "missing");
    if (has_fault(app, "exit"))
        _exit(0);
    while (has_fault(app, "hang"))
        sleep(1);
}

static void corridor_tick(dio_app *app, dio_scene *scene, float dt)
{
    struct corridor *self = dio_scene_data(scene);
    const int32_t to = self->x + dio_action_strokes(app, "right") - dio_action_strokes(app, "left");
    (void)dt;
    self->moves += to != self->x;
    self->x = to < 0 ? 0 : to > LENGTH ? LENGTH : to;
    if (dio_action_strokes(app, "use"))
        use(app, self);
    if (self->stage == OPEN)
        fail_when_open(app);
}

static void corridor_draw(dio_app *app, dio_scene *scene)
{
    struct corridor *self = dio_scene_data(scene);
    self->drawn++;
    if (self->stage == OPEN && has_fault(app, "draw"))
        abort();
    dio_draw_text(app, stages[self->stage], dio_xy(0, 0), dio_rgb(255, 255, 255), NULL);
}

static void corridor_destroy(dio_app *app, dio_scene *scene)
{
    if (((struct corridor *)dio_scene_data(scene))->stage == OPEN && has_fault(app, "destroy"))
        abort();
}

static const dio_scene_desc corridor_scene = {
    .name = "corridor",
    .size = sizeof(struct corridor),
    .fields = (const dio_field[]){DIO_FIELD(struct corridor, stage, DIO_FIELD_ENUM, stages),
                                  DIO_FIELD(struct corridor, x, DIO_FIELD_INT),
                                  DIO_FIELD(struct corridor, moves, DIO_FIELD_INT),
                                  DIO_FIELD(struct corridor, shocks, DIO_FIELD_INT),
                                  DIO_FIELD(struct corridor, bonus, DIO_FIELD_INT),
                                  DIO_FIELD(struct corridor, secret, DIO_FIELD_BOOL),
                                  {0}},
    .oninit = corridor_init,
    .ontick = corridor_tick,
    .ondraw = corridor_draw,
    .ondestroy = corridor_destroy,
};

const dio_app_desc safe = {.name = "safe",
                           .first_scene = &corridor_scene,
                           .actions =
                               (const dio_action[]){{.name = "left", .keys = {DIO_KEY_LEFT}},
                                                    {.name = "right", .keys = {DIO_KEY_RIGHT}},
                                                    {.name = "use", .keys = {DIO_KEY_U}},
                                                    {0}},
                           .options = (const dio_option[]){{"fault", "NAME", "plant a bug"}, {0}},
                           .grid = DIO_GRID_TERMINAL,
                           .text_columns = 64,
                           .text_rows = 2,
                           .strokes = true};

/* A game with 99 actions on one key, and a last one that crashes it. */

static dio_status bind_many(dio_app *app)
{
    for (int32_t index = 1; index < 100; index++) {
        char name[] = {'a', (char)('0' + index / 10), (char)('0' + index % 10), 0};
        dio_action_bind(app, &(dio_action){.name = name, .keys = {DIO_KEY_A}});
    }
    return dio_action_bind(app, &(dio_action){.name = "last", .keys = {DIO_KEY_L}});
}

static void crash_on_last(dio_app *app, dio_scene *scene, float dt)
{
    (void)scene, (void)dt;
    if (dio_action_pressed(app, "last"))
        abort();
}

const dio_app_desc many_actions = {
    .name = "many",
    .first_scene = &(const dio_scene_desc){.name = "only", .ontick = crash_on_last},
    .oninit = bind_many};
