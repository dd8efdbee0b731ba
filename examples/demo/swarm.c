/* Swarm: each firefly is an entity, and one system moves them all in a tight loop. */
#include "demo.h"

#include <math.h>

#define FLOCKS 3
#define MOUSE_PATIENCE 6 /* seconds */

static const int32_t sizes[] = {1000, 3000, 10000, 30000, 100000};
static const dio_color flock_colors[FLOCKS] = {
    {255, 150, 40, 255}, {255, 60, 170, 255}, {40, 190, 255, 255}};

struct mote {
    dio_vec2 at, velocity;
    dio_vec2 aim; /* its own spot beside the lure */
    float eagerness;
    int32_t flock;
};

static const dio_type mote_type = {
    .tid = TID_MOTE,
    .name = "mote",
    .size = sizeof(struct mote),
    .fields = (const dio_field[]){DIO_FIELD(struct mote, at, DIO_FIELD_VEC2),
                                  DIO_FIELD(struct mote, velocity, DIO_FIELD_VEC2),
                                  {0}},
};

struct swarm {
    int32_t size; /* an index of sizes */
    int32_t count;
    float seconds;
    float mouse_seconds; /* for which the mouse still leads */
    dio_vec2 centre;     /* of the lures */
    dio_vec2 lures[FLOCKS];
};

/* How many motes of each flock are on each pixel. */
struct exposure {
    uint16_t motes[HEIGHT][WIDTH][FLOCKS];
};

static void fly(dio_app *app, dio_batch *batch, float dt)
{
    (void)app;
    const struct swarm *swarm = batch->user;
    /* With more drag they settle about the mouse, instead of swinging past it. */
    const float drag = 1 - (swarm->mouse_seconds > 0 ? 2 : 0.65f) * dt;
    DIO_EACH(struct mote, mote, batch) {
        const dio_vec2 goal = dio_vec2_add(swarm->lures[mote->flock], mote->aim);
        const dio_vec2 pull =
            dio_vec2_scale(dio_vec2_subtract(goal, mote->at), mote->eagerness * dt);
        mote->velocity = dio_vec2_add(dio_vec2_scale(mote->velocity, drag), pull);
        mote->at = dio_vec2_add(mote->at, dio_vec2_scale(mote->velocity, dt));
    }
}

static dio_vec2 random_offset(dio_random *random, float reach)
{
    const float share = dio_random_float(random, 0, 1);
    const float angle = dio_random_float(random, 0, 2 * DIO_PI);
    return dio_vec2_rotate(dio_xy(reach * share, 0), angle);
}

static void scatter(dio_app *app, dio_batch *batch, float dt)
{
    (void)dt;
    DIO_EACH(struct mote, mote, batch) {
        mote->velocity = dio_vec2_add(mote->velocity, random_offset(dio_app_random(app), 220));
    }
}

static void cull(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    struct swarm *swarm = batch->user;
    DIO_EACH(struct mote, mote, batch) {
        if (swarm->count <= sizes[swarm->size])
            return;
        dio_entity_destroy(dio_object_entity(mote));
        swarm->count--;
    }
}

static dio_status resize(dio_app *app, dio_scene *scene, int32_t size)
{
    struct swarm *self = dio_scene_data(scene);
    dio_container *container = dio_scene_container(scene);
    dio_random *random = dio_app_random(app);
    self->size = size;
    dio_system_run(container, &mote_type, cull, self, 0);
    for (; self->count < sizes[size]; self->count++) {
        dio_entity *entity = dio_entity_new(container, DIO_TYPES(&mote_type));
        if (!entity)
            return DIO_ERR_MEMORY;
        struct mote *mote = dio_entity_get(entity, &mote_type);
        const float pace = dio_random_float(random, 0.8f, 4.4f);
        mote->eagerness = pace * pace;
        mote->flock = self->count % FLOCKS;
        mote->at = self->centre;
        mote->velocity = random_offset(random, 30);
        mote->aim = random_offset(random, dio_random_int(random, 1, 12) == 1 ? 60 : 3);
    }
    return DIO_OK;
}

static dio_status swarm_init(dio_app *app, dio_scene *scene)
{
    struct swarm *self = dio_scene_data(scene);
    self->centre = dio_xy(WIDTH / 2.0f, HEIGHT / 2.0f);
    TRY(dio_system_add(dio_scene_container(scene), &mote_type, fly, self));
    return resize(app, scene, 2);
}

/* Left alone the lures roam the canvas; with a mouse they circle close to it. */
static void move_lures(dio_app *app, struct swarm *self, float dt)
{
    const bool led = self->mouse_seconds > 0;
    const dio_vec2 reach = led ? dio_xy(11, 9) : dio_xy(24, 12);
    self->seconds += dt;
    self->mouse_seconds = fmaxf(self->mouse_seconds - dt, 0);
    self->centre = led ? dio_mouse_position(app) : dio_xy(WIDTH / 2.0f, HEIGHT / 2.0f);
    for (int32_t i = 0; i < FLOCKS; i++) {
        const float phase = (float)i * 2 * DIO_PI / FLOCKS;
        const dio_vec2 slow = dio_vec2_rotate(dio_xy(1, 0), phase + self->seconds * 0.7f);
        const dio_vec2 fast = dio_vec2_rotate(dio_xy(0.6f, 0), phase - self->seconds * 2.3f);
        self->lures[i] = dio_xy(self->centre.x + (slow.x + fast.x) * reach.x,
                                self->centre.y + (slow.y + fast.y) * reach.y);
    }
}

static void swarm_tick(dio_app *app, dio_scene *scene, float dt)
{
    struct swarm *self = dio_scene_data(scene);
    int32_t size =
        self->size + controls_step(app, "down", "up") + controls_step(app, "left", "right");
    for (int32_t i = 0; i < COUNT(sizes); i++)
        if (dio_key_pressed(app, (dio_key)(DIO_KEY_1 + i)))
            size = i;
    if (size != self->size && size >= 0 && size < COUNT(sizes)) {
        jukebox_play(app, SOUND_CHOOSE);
        resize(app, scene, size);
    }
    if (dio_action_pressed(app, "accept") || dio_mouse_pressed(app, DIO_MOUSE_LEFT)) {
        jukebox_play(app, SOUND_STOMP);
        dio_system_run(dio_scene_container(scene), &mote_type, scatter, NULL, 0);
    }
    if (dio_action_pressed(app, "back"))
        route_to(app, scene, &menu_scene, DIO_TRANSITION_FADE);
    move_lures(app, self, dt);
}

static void swarm_signal(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    (void)app;
    struct swarm *self = dio_scene_data(scene);
    if (received->kind == DIO_SIGNAL_MOUSE_MOVE)
        self->mouse_seconds = MOUSE_PATIENCE;
}

static void accumulate(dio_app *app, dio_batch *batch, float dt)
{
    (void)app, (void)dt;
    struct exposure *exposure = batch->user;
    DIO_EACH(const struct mote, mote, batch) {
        if (dio_rect_contains(dio_xywh(0, 0, WIDTH, HEIGHT), mote->at))
            exposure->motes[(int32_t)mote->at.y][(int32_t)mote->at.x][mote->flock]++;
    }
}

/* As on film, light adds up and then runs gently to white. */
static dio_color tone_map(const uint16_t motes[FLOCKS], float gain)
{
    float light[3] = {0};
    for (int32_t i = 0; i < FLOCKS; i++) {
        light[0] += (float)(motes[i] * flock_colors[i].r);
        light[1] += (float)(motes[i] * flock_colors[i].g);
        light[2] += (float)(motes[i] * flock_colors[i].b);
    }
    for (int32_t i = 0; i < COUNT(light); i++)
        light[i] = fminf(300 * light[i] / (light[i] + 255 / gain), 255);
    return dio_rgb((uint8_t)light[0], (uint8_t)light[1], (uint8_t)light[2]);
}

/* There can be more motes than pixels, so they are counted first and each pixel is drawn once. */
static void swarm_draw(dio_app *app, dio_scene *scene)
{
    const struct swarm *self = dio_scene_data(scene);
    const float gain = dio_pow(1500.0f / (float)self->count, 0.62f);
    struct exposure exposure = {0};
    dio_system_run(dio_scene_container(scene), &mote_type, accumulate, &exposure, 0);
    dio_graphics_clear(app, BLACK);
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            const uint16_t *motes = exposure.motes[y][x];
            if (motes[0] || motes[1] || motes[2])
                dio_draw_point(app, dio_xy((float)x, (float)y), tone_map(motes, gain));
        }
    }
    dio_draw_textf(app, dio_xy(WIDTH / 2.0f, 0), GOLD,
                   &(dio_text_style){.anchor = DIO_ANCHOR_TOP, .bold = true}, "%d,%03d fireflies",
                   (int)self->count / 1000, (int)self->count % 1000);
    controls_draw(app, "1-5 how many   Mouse lead   Space scatter   Esc menu");
}

const dio_scene_desc swarm_scene = {
    .name = "swarm",
    .size = sizeof(struct swarm),
    .fields = (const dio_field[]){DIO_FIELD(struct swarm, count, DIO_FIELD_INT),
                                  DIO_FIELD(struct swarm, centre, DIO_FIELD_VEC2),
                                  {0}},
    .oninit = swarm_init,
    .ontick = swarm_tick,
    .onsignal = swarm_signal,
    .ondraw = swarm_draw,
};
