/* Breakout: entities with colliders, a swept ball, three ways to steer, and a
 * scene that replaces itself. It needs no files. */
#include <diorama/diorama.h>

#include <inttypes.h>

/* A character covers 2 by 4 pixels at 80 by 24, so whatever stands still lies
 * on that grid and keeps crisp edges. */
enum {
    WIDTH = 160,
    HEIGHT = 96,
    WALL = 2,
    CEILING = 8,
    COLUMNS = 11,
    ROWS = 5,
    BRICK_WIDTH = 14,
    BRICK_HEIGHT = 4,
    MORTAR = 2,
    FIRST_ROW_Y = 16,
    PADDLE_WIDTH = 28,
    PADDLE_HEIGHT = 4,
    PADDLE_Y = 88,
    BALL_SIZE = 4,
    LIVES = 3,
};

/* In pixels a second. */
enum { PADDLE_SPEED = 130, SLOWEST_BALL = 50, FASTEST_BALL = 90 };

static const dio_color row_colors[ROWS] = {
    {255, 70, 70, 255},  {255, 160, 40, 255}, {250, 235, 70, 255},
    {80, 230, 100, 255}, {90, 150, 255, 255},
};

struct brick {
    int32_t row;
};

static const dio_field brick_fields[] = {
    DIO_FIELD(struct brick, row, DIO_FIELD_INT),
    {0},
};

/* The mortar is left out of the picture but not of the collider, so that the
 * ball meets an even surface. */
static void brick_draw(dio_app *app, void *self)
{
    const struct brick *const brick = self;
    const dio_vec2 at = dio_entity_world_position(dio_object_entity(self));
    const dio_rect face = dio_xywh(at.x + MORTAR / 2.0f, at.y, BRICK_WIDTH - MORTAR, BRICK_HEIGHT);
    dio_draw_rect(app, face, row_colors[brick->row]);
}

static const dio_type brick_type = {
    .tid = DIO_TID_USER,
    .name = "brick",
    .size = sizeof(struct brick),
    .fields = brick_fields,
    .draw = brick_draw,
};

enum phase { SERVING, PLAYING, WON, LOST };
static const char *const phases[] = {"serving", "playing", "won", "lost", NULL};

struct court {
    enum phase phase;
    float paddle;  /* its middle */
    dio_vec2 ball; /* its top left corner, as a sweep has it */
    dio_vec2 heading;
    int32_t score, lives, bricks;
    dio_collider paddle_collider;
};

static const dio_field court_fields[] = {
    DIO_FIELD(struct court, phase, DIO_FIELD_ENUM, phases),
    DIO_FIELD(struct court, paddle, DIO_FIELD_FLOAT),
    DIO_FIELD(struct court, ball, DIO_FIELD_VEC2),
    DIO_FIELD(struct court, heading, DIO_FIELD_VEC2),
    DIO_FIELD(struct court, score, DIO_FIELD_INT),
    DIO_FIELD(struct court, lives, DIO_FIELD_INT),
    DIO_FIELD(struct court, bricks, DIO_FIELD_INT),
    {0},
};

static const dio_scene_desc court_scene;

static const dio_rect walls[] = {
    {0, CEILING, WALL, HEIGHT - CEILING},
    {WIDTH - WALL, CEILING, WALL, HEIGHT - CEILING},
    {0, CEILING - WALL, WIDTH, WALL},
};

static dio_rect paddle_box(const struct court *self)
{
    return dio_xywh(self->paddle - PADDLE_WIDTH / 2.0f, PADDLE_Y, PADDLE_WIDTH, PADDLE_HEIGHT);
}

static dio_rect ball_box(const struct court *self)
{
    return dio_xywh(self->ball.x, self->ball.y, BALL_SIZE, BALL_SIZE);
}

static void rest_ball_on_paddle(struct court *self)
{
    self->ball = dio_xy(self->paddle - BALL_SIZE / 2.0f, PADDLE_Y - BALL_SIZE);
}

static dio_status add_brick(dio_scene *scene, dio_layer *layer, int32_t column, int32_t row)
{
    dio_entity *const entity =
        dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type(), &brick_type));
    if (!entity)
        return DIO_ERR_MEMORY;

    struct brick *const brick = dio_entity_get(entity, &brick_type);
    const int32_t left = (WIDTH - COLUMNS * BRICK_WIDTH) / 2;
    brick->row = row;
    dio_entity_set_position(entity, dio_xy((float)(left + column * BRICK_WIDTH),
                                           (float)(FIRST_ROW_Y + row * BRICK_HEIGHT)));

    /* A follower goes when its owner does. */
    const dio_rect box = dio_xywh(0, 0, BRICK_WIDTH, BRICK_HEIGHT);
    const dio_collider_desc body = {.shape = dio_shape_box(box), .follow = true};
    dio_collider_add(dio_scene_colliders(scene), dio_object_uid(brick), &body);
    return dio_layer_add(layer, entity);
}

/* Not onstart: a scene is drawn all through the transition that brings it in,
 * and starts only after it. */
static dio_status court_init(dio_app *app, dio_scene *scene)
{
    (void)app;
    struct court *const self = dio_scene_data(scene);
    dio_colliders *const colliders = dio_scene_colliders(scene);
    dio_layer *const layer = dio_layer_new(scene, &(dio_layer_desc){.name = "bricks"});

    self->paddle = WIDTH / 2.0f;
    self->lives = LIVES;
    rest_ball_on_paddle(self);

    /* One way, so that its ends cannot crush a missed ball into a wall. */
    const dio_collider_desc paddle = {.shape = dio_shape_box(paddle_box(self)), .one_way = true};
    self->paddle_collider = dio_collider_add(colliders, DIO_ID_NONE, &paddle);
    for (size_t i = 0; i < sizeof walls / sizeof *walls; i++) {
        const dio_collider_desc wall = {.shape = dio_shape_box(walls[i])};
        dio_collider_add(colliders, DIO_ID_NONE, &wall);
    }

    dio_status status = DIO_OK;
    for (; status == DIO_OK && self->bricks < COLUMNS * ROWS; self->bricks++)
        status = add_brick(scene, layer, self->bricks % COLUMNS, self->bricks / COLUMNS);
    return status;
}

static void steer(dio_app *app, struct court *self, float dt)
{
    const float margin = WALL + PADDLE_WIDTH / 2.0f;

    /* A mouse at rest must not hold the paddle against the keys. */
    if (dio_mouse_movement(app).x != 0)
        self->paddle = dio_mouse_position(app).x;
    self->paddle +=
        PADDLE_SPEED * dt * (dio_action_strength(app, "right") - dio_action_strength(app, "left"));
    self->paddle = dio_clamp(self->paddle, margin, WIDTH - margin);
}

/* An angle of 0 is straight up. */
static void aim(struct court *self, float angle)
{
    self->heading = dio_xy(dio_sin(angle), -dio_cos(angle));
}

static void break_brick(dio_app *app, struct court *self, dio_uid owner)
{
    /* Walls have no owner, and one brick can be both hits of a sweep. */
    const struct brick *const brick = dio_object_find(app, owner);
    if (!brick)
        return;

    self->score += 10 * (ROWS - brick->row);
    dio_entity_destroy(dio_object_entity(brick));
    if (--self->bricks == 0)
        self->phase = WON;
}

static void move_ball(dio_app *app, dio_scene *scene, float dt)
{
    struct court *const self = dio_scene_data(scene);
    const float speed =
        dio_lerp(FASTEST_BALL, SLOWEST_BALL, (float)self->bricks / (COLUMNS * ROWS));
    const dio_sweep sweep = {.box = ball_box(self),
                             .motion = dio_vec2_scale(self->heading, speed * dt)};
    const dio_movement moved = dio_colliders_sweep(dio_scene_colliders(scene), &sweep);

    self->ball = moved.at;
    if (moved.wall)
        self->heading.x = -self->heading.x;
    if (moved.ground || moved.ceiling)
        self->heading.y = -self->heading.y;
    break_brick(app, self, moved.horizontal.owner);
    break_brick(app, self, moved.vertical.owner);

    /* The player aims by where the ball lands on the paddle. */
    if (moved.ground && moved.vertical.owner == DIO_ID_NONE) {
        const float reach = (PADDLE_WIDTH + BALL_SIZE) / 2.0f;
        const float offset = self->ball.x + BALL_SIZE / 2.0f - self->paddle;
        aim(self, offset / reach * DIO_PI / 3);
    }
    if (self->ball.y > HEIGHT)
        self->phase = --self->lives > 0 ? SERVING : LOST;
}

static void court_physics(dio_app *app, dio_scene *scene, float dt)
{
    struct court *const self = dio_scene_data(scene);
    const bool serve = dio_action_pressed(app, "serve");

    steer(app, self, dt);
    dio_collider_set_shape(dio_scene_colliders(scene), self->paddle_collider,
                           dio_shape_box(paddle_box(self)));

    switch (self->phase) {
    case SERVING:
        rest_ball_on_paddle(self);
        if (serve) {
            aim(self, dio_random_float(dio_app_random(app), -0.6f, 0.6f));
            self->phase = PLAYING;
        }
        break;
    case PLAYING:
        move_ball(app, scene, dt);
        break;
    case WON:
    case LOST:
        /* This scene runs on until it has been replaced. */
        if (serve && !dio_scene_in_transition(scene)) {
            const dio_transition_desc restart = {.from = scene,
                                                 .to = dio_scene_new(app, &court_scene),
                                                 .kind = DIO_TRANSITION_PUSH_DOWN,
                                                 .seconds = 0.6f};
            dio_scene_transition(app, &restart);
        }
        break;
    }
}

static void court_draw(dio_app *app, dio_scene *scene)
{
    static const char *const messages[] = {
        [SERVING] =
            "Arrows or the mouse move, Space serves\nIf the paddle slides on, Down stops it",
        [PLAYING] = "",
        [WON] = "YOU WIN\n\nSpace plays again",
        [LOST] = "GAME OVER\n\nSpace plays again",
    };
    const struct court *const self = dio_scene_data(scene);
    const dio_color white = dio_rgb(255, 255, 255);
    const dio_text_style right = {.anchor = DIO_ANCHOR_TOP_RIGHT};
    const dio_text_style middle = {.anchor = DIO_ANCHOR_CENTER, .bold = true};

    for (size_t i = 0; i < sizeof walls / sizeof *walls; i++)
        dio_draw_rect(app, walls[i], dio_rgb(110, 120, 160));
    dio_draw_rect(app, paddle_box(self), dio_rgb(90, 230, 255));
    if (self->phase == SERVING || self->phase == PLAYING)
        dio_draw_rect(app, ball_box(self), white);

    dio_draw_textf(app, dio_xy(WALL, 0), white, NULL, "Score %" PRId32, self->score);
    dio_draw_textf(app, dio_xy(WIDTH - WALL, 0), white, &right, "Lives %" PRId32, self->lives);
    dio_draw_text(app, messages[self->phase], dio_xy(WIDTH / 2.0f, 58), white, &middle);
}

static const dio_scene_desc court_scene = {
    .name = "court",
    .size = sizeof(struct court),
    .fields = court_fields,
    .oninit = court_init,
    .onphystick = court_physics,
    .ondraw = court_draw,
};

/* Without key releases a held key pauses until it repeats, which would cost
 * the ball. So there a tap latches until the other way, or Down. */
static const dio_action actions[] = {
    {.name = "left",
     .keys = {DIO_KEY_LEFT, DIO_KEY_A},
     .pad_buttons = {DIO_PAD_LEFT},
     .axis = DIO_AXIS_LEFT_X,
     .axis_negative = true,
     .opposite = "right",
     .latch = true,
     .stop_key = DIO_KEY_DOWN},
    {.name = "right",
     .keys = {DIO_KEY_RIGHT, DIO_KEY_D},
     .pad_buttons = {DIO_PAD_RIGHT},
     .axis = DIO_AXIS_LEFT_X,
     .opposite = "left",
     .latch = true,
     .stop_key = DIO_KEY_DOWN},
    {.name = "serve",
     .keys = {DIO_KEY_SPACE},
     .mouse_buttons = {DIO_MOUSE_LEFT},
     .pad_buttons = {DIO_PAD_SOUTH}},
    {0},
};

int main(int argc, char **argv)
{
    const dio_app_desc game = {.name = "breakout", .first_scene = &court_scene, .actions = actions};
    return dio_main(&game, argc, argv);
}
