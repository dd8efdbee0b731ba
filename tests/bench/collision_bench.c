/* How collisions and tile maps bear up as a world grows. */
#include "tests/bench/bench.h"

#include <diorama/frontend.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEW = 2000, MANY = 20000, AREA_EACH = 900, SMALL_MAP = 50, LARGE_MAP = 2000, SCREENS = 5 };

typedef struct mover {
    dio_collider collider;
    dio_vec2 at, velocity;
} mover;

typedef struct crowd {
    dio_app *app;
    mover *movers;
    int count, frames;
    float side;
    long enters;
} crowd;

static dio_status gather(dio_app *app, dio_scene *scene)
{
    crowd *self = dio_app_user(app);
    dio_random *random = dio_app_random(app);
    for (int i = 0; i < self->count; i++) {
        mover *one = &self->movers[i];
        one->at.x = dio_random_float(random, 0, self->side);
        one->at.y = dio_random_float(random, 0, self->side);
        one->velocity = dio_vec2_rotate(dio_xy(1, 0), dio_random_float(random, 0, 2 * DIO_PI));
        const float size = dio_random_float(random, 6, 14);
        const dio_shape shape = {i % 4,    one->at, {size, size}, {size / 2, size / 2},
                                 size / 3, size};
        one->collider = dio_collider_add(dio_scene_colliders(scene), DIO_ID_NONE,
                                         &(dio_collider_desc){.shape = shape});
        BENCH_REQUIRE(one->collider.id);
    }
    return DIO_OK;
}

static void wander(dio_app *app, dio_scene *scene, float dt)
{
    (void)dt;
    const crowd *self = dio_app_user(app);
    dio_colliders *colliders = dio_scene_colliders(scene);
    for (mover *one = self->movers; one < self->movers + self->count; one++) {
        one->at = dio_vec2_add(one->at, one->velocity);
        if (one->at.x < 0 || one->at.x > self->side)
            one->velocity.x = -one->velocity.x;
        if (one->at.y < 0 || one->at.y > self->side)
            one->velocity.y = -one->velocity.y;
        dio_collider_set_position(colliders, one->collider, one->at);
    }
}

static void count_enters(dio_app *app, dio_scene *scene, const dio_signal *received)
{
    (void)scene;
    ((crowd *)dio_app_user(app))->enters += received->kind == DIO_SIGNAL_COLLISION_ENTER;
}

static void run_crowd(void *context)
{
    crowd *self = context;
    for (int i = 0; i < self->frames; i++)
        BENCH_REQUIRE(dio_app_step(self->app) == DIO_OK);
}

static bench_side start_crowd(crowd *self, int count)
{
    static const dio_scene_desc scene = {
        .name = "crowd", .oninit = gather, .onphystick = wander, .onsignal = count_enters};
    *self = (crowd){.movers = calloc(count, sizeof(mover)),
                    .count = count,
                    .frames = MANY / count,
                    .side = sqrtf((float)count * (float)AREA_EACH)};
    self->app = dio_app_new(&(dio_app_desc){.first_scene = &scene, .user = self});
    BENCH_REQUIRE(self->app && self->movers);
    dio_app_set_drawing(self->app, false);
    run_crowd(self);
    self->enters = 0;
    return (bench_side){.run = run_crowd, .context = self, .units = (double)count * self->frames};
}

BENCH(collide_growth, "collide-growth", 1.5)
{
    crowd crowds[2];
    const bench_side many = start_crowd(&crowds[0], MANY), few = start_crowd(&crowds[1], FEW);
    const bench_times times = bench_race(many, few, 150);
    /* At one density, the same number of moves begins about as many overlaps. */
    bench_report(times, crowds[0].enters > 0 &&
                            labs(crowds[0].enters - crowds[1].enters) < crowds[0].enters / 10);
    for (size_t i = 0; i < 2; i++) {
        dio_app_free(crowds[i].app);
        free(crowds[i].movers);
    }
}

static void draw_screens(void *context)
{
    for (int i = 0; i < SCREENS; i++)
        BENCH_REQUIRE(dio_app_step(context) == DIO_OK);
}

/* Both maps show the same tiles, from their middles. */
static dio_app *start_map(int side)
{
    dio_app *app = dio_app_new(&(dio_app_desc){.width = 640, .height = 360});
    dio_scene *scene = dio_scene_new(app, &(dio_scene_desc){.name = "map"});
    dio_tile *tiles = calloc((size_t)side * side, sizeof *tiles);
    BENCH_REQUIRE(tiles && dio_scene_push(app, scene) == DIO_OK);
    const int first = (side - SMALL_MAP) / 2;
    for (int i = 0; i < side * side; i++)
        tiles[i] = abs((i % side - first) * 7 + (i / side - first) * 3) % 17;
    static dio_color pixels[64 * 64];
    for (int i = 0; i < 64 * 64; i++)
        pixels[i] = dio_rgb(i, i / 16, i / 64);
    dio_tilemap_desc desc = {.tiles = tiles,
                             .width = side,
                             .height = side,
                             .at = {(float)(-16 * first - 37), (float)(-16 * first - 101)}};
    BENCH_REQUIRE(dio_texture_load_pixels(app, "tiles", pixels, 64, 64, &desc.texture) == DIO_OK);
    dio_layer *layer = dio_layer_new(scene, &(dio_layer_desc){.name = "ground"});
    BENCH_REQUIRE(dio_layer_add(layer, dio_tilemap_new(scene, &desc)) == DIO_OK);
    free(tiles);
    return app;
}

BENCH(tilemap_growth, "tilemap-growth", 1.2)
{
    dio_app *large = start_map(LARGE_MAP), *small = start_map(SMALL_MAP);
    const bench_times times =
        bench_race((bench_side){.run = draw_screens, .context = large, .units = SCREENS},
                   (bench_side){.run = draw_screens, .context = small, .units = SCREENS}, 300);
    const dio_frame *frame = dio_app_frame(large);
    const bool drawn = memcmp(frame->pixels, frame->pixels + 1, 639 * sizeof *frame->pixels) != 0;
    bench_report(times, drawn && dio_frame_hash(frame) == dio_frame_hash(dio_app_frame(small)));
    dio_app_free(large);
    dio_app_free(small);
}
