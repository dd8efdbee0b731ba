/* What a frame's updates cost, against bare arrays and against other sizes. */
#include "tests/bench/bench.h"

#include <diorama/frontend.h>
#include <stdlib.h>
#include <string.h>

enum { MANY = 100000, FRAMES = 20, ROUNDS = 250 };
static const float dt = 1 / 60.0f;

typedef struct mover {
    dio_vec2 position, velocity;
} mover;

static inline void move(mover *self, float seconds)
{
    self->position.x += self->velocity.x * seconds;
    self->position.y += self->velocity.y * seconds;
}

static void move_hook(dio_app *app, void *self, float seconds)
{
    (void)app;
    move(self, seconds);
}

static void move_system(dio_app *app, dio_batch *batch, float seconds)
{
    (void)app;
    DIO_EACH(mover, self, batch)
        move(self, seconds);
}

static const dio_type plain_type = {.tid = DIO_TID_USER, .name = "plain", .size = sizeof(mover)};
static const dio_type hooked_type = {
    .tid = DIO_TID_USER + 1, .name = "hooked", .size = sizeof(mover), .update = move_hook};

static mover launched(int i)
{
    return (mover){.velocity = {(float)(i % 13), (float)(i % 7)}};
}

typedef struct world {
    dio_app *app;
    const dio_type *type;
    int count;
} world;

/* `count` movers in one layer, each the last of a chain of `idle` entities under one root. */
static world build(const dio_type *type, int count, int idle, dio_app_desc desc)
{
    dio_app *app = dio_app_new(&desc);
    dio_scene *scene = dio_scene_new(app, &(dio_scene_desc){0});
    dio_container *box = dio_scene_container(scene);
    dio_layer *layer = dio_layer_new(scene, &(dio_layer_desc){.name = "main"});
    dio_entity *root = dio_entity_new(box, NULL);
    BENCH_REQUIRE(!dio_layer_add(layer, root) && !dio_scene_push(app, scene));
    for (int i = 0; i < count; i++) {
        dio_entity *parent = root;
        for (int depth = 0; depth <= idle; depth++) {
            dio_entity *entity = dio_entity_new(box, DIO_TYPES(depth < idle ? &plain_type : type));
            BENCH_REQUIRE(entity && !dio_entity_set_parent(entity, parent));
            parent = entity;
        }
        *(mover *)dio_entity_get(parent, type) = launched(i);
    }
    if (!type->update)
        BENCH_REQUIRE(!dio_system_add(box, type, move_system, NULL));
    return (world){app, type, count};
}

/* With no managers a frame is its updates alone. */
static const dio_app_desc bare_app = {.manual_managers = true};

static void step(void *context)
{
    const world *self = context;
    for (int i = 0; i < FRAMES; i++)
        dio_app_step(self->app);
}

/* Whether each mover is where all the rounds should have taken it. Frees the world. */
static bool arrived(world *self, const mover *bare, int rounds)
{
    mover expected[13 * 7];
    for (int i = 0; i < 13 * 7; i++) {
        expected[i] = launched(i);
        for (int frame = 0; frame < FRAMES * rounds; frame++)
            move(&expected[i], dt);
    }
    bool same = true;
    for (int i = 0; i < self->count; i++) {
        const mover *ours = dio_object_find_sid(self->app, self->type->tid, i);
        const dio_vec2 goal = expected[i % (13 * 7)].position;
        same &= ours->position.x == goal.x && ours->position.y == goal.y;
        same &= !bare || (bare[i].position.x == goal.x && bare[i].position.y == goal.y);
    }
    dio_app_free(self->app);
    return same;
}

static mover *bare_array(void)
{
    mover *movers = malloc(MANY * sizeof *movers);
    BENCH_REQUIRE(movers);
    for (int i = 0; i < MANY; i++)
        movers[i] = launched(i);
    return movers;
}

/* Read anew for each frame, as the system's are, so that frames cannot be merged. */
static volatile int bare_count = MANY;
static volatile float bare_dt = 1 / 60.0f;

static void step_array(void *context)
{
    mover *movers = context;
    for (int frame = 0; frame < FRAMES; frame++) {
        const float seconds = bare_dt;
        for (int i = 0, count = bare_count; i < count; i++)
            move(&movers[i], seconds);
    }
}

BENCH(update_system, "update-system", 1.1)
{
    world ours = build(&plain_type, MANY, 0, bare_app);
    mover *bare = bare_array();
    const bench_times times =
        bench_race((bench_side){step, &ours, .units = MANY * FRAMES},
                   (bench_side){step_array, bare, .units = MANY * FRAMES}, ROUNDS);
    bench_report(times, arrived(&ours, bare, ROUNDS));
    free(bare);
}

typedef struct call {
    void (*function)(dio_app *, void *, float);
    void *object;
} call;

static void step_calls(void *context)
{
    const call *calls = context;
    for (int frame = 0; frame < FRAMES; frame++)
        for (int i = 0; i < MANY; i++)
            calls[i].function(NULL, calls[i].object, dt);
}

BENCH(update_hooks, "update-hooks", 1.5)
{
    static call calls[MANY];
    world ours = build(&hooked_type, MANY, 0, bare_app);
    mover *bare = bare_array();
    for (int i = 0; i < MANY; i++)
        calls[i] = (call){move_hook, &bare[i]};
    const bench_times times =
        bench_race((bench_side){step, &ours, .units = MANY * FRAMES},
                   (bench_side){step_calls, calls, .units = MANY * FRAMES}, ROUNDS);
    bench_report(times, arrived(&ours, bare, ROUNDS));
    free(bare);
}

BENCH(update_idle, "update-idle", 2)
{
    world crowded = build(&hooked_type, 1000, 1000, (dio_app_desc){0});
    world alone = build(&hooked_type, 1000, 0, (dio_app_desc){0});
    const bench_times times = bench_race((bench_side){step, &crowded, .units = FRAMES},
                                         (bench_side){step, &alone, .units = FRAMES}, ROUNDS);
    bench_report(times, arrived(&crowded, NULL, ROUNDS) && arrived(&alone, NULL, ROUNDS));
}

BENCH(update_growth, "update-growth", 1.5)
{
    world large = build(&hooked_type, MANY, 0, bare_app);
    world small = build(&hooked_type, MANY / 10, 0, bare_app);
    const bench_times times =
        bench_race((bench_side){step, &large, .units = large.count * FRAMES},
                   (bench_side){step, &small, .units = small.count * FRAMES}, ROUNDS);
    bench_report(times, arrived(&large, NULL, ROUNDS) && arrived(&small, NULL, ROUNDS));
}
