/* Whole frames of sprites that all move. */
#include "tests/bench/bench.h"

#include <diorama/frontend.h>

enum { SPRITES = 10000, SIDE = 8, WIDTH = 640, HEIGHT = 360, FRAMES = 10 };

static void wander(dio_app *app, void *self, float dt)
{
    (void)app;
    dio_vec2 *velocity = self;
    dio_transform *place = dio_entity_get(dio_object_entity(self), dio_transform_type());
    place->position = dio_vec2_add(place->position, dio_vec2_scale(*velocity, dt));
    velocity->x *= place->position.x < 0 || place->position.x > WIDTH ? -1 : 1;
    velocity->y *= place->position.y < 0 || place->position.y > HEIGHT ? -1 : 1;
}

static const dio_type walker = {
    .tid = DIO_TID_USER, .name = "walker", .size = sizeof(dio_vec2), .update = wander};

static dio_app *make_crowd(bool sorted)
{
    static const dio_scene_desc crowd = {.name = "crowd"};
    dio_app *app = dio_app_new(&(dio_app_desc){.width = WIDTH, .height = HEIGHT});
    dio_scene *scene = dio_scene_new(app, &crowd);
    BENCH_REQUIRE(dio_scene_push(app, scene) == DIO_OK);
    dio_color pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = dio_rgba(i * 4, 90, 200, i % SIDE == 0 ? 0 : 255);
    dio_texture texture;
    BENCH_REQUIRE(dio_texture_load_pixels(app, "walker", pixels, SIDE, SIDE, &texture) == DIO_OK);
    dio_sprite_define(scene, &(dio_sprite_desc){.name = "walker", .texture = texture});
    dio_layer *layer =
        dio_layer_new(scene, &(dio_layer_desc){.name = "crowd", .sort_by_y = sorted});
    for (int i = 0; i < SPRITES; i++) {
        dio_entity *entity =
            dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type(), &walker));
        const float x = dio_random_float(dio_app_random(app), 0, WIDTH);
        const float y = dio_random_float(dio_app_random(app), 0, HEIGHT);
        dio_entity_set_position(entity, dio_xy(x, y));
        *(dio_vec2 *)dio_entity_get(entity, &walker) = dio_vec2_rotate(dio_xy(60, 0), (float)i);
        BENCH_REQUIRE(dio_sprite_attach(entity, "walker") &&
                      dio_layer_add(layer, entity) == DIO_OK);
    }
    return app;
}

static void run_frames(void *app)
{
    for (int frame = 0; frame < FRAMES; frame++)
        BENCH_REQUIRE(dio_app_step(app) == DIO_OK);
}

BENCH(sort_by_y, "sort-by-y", 1.5)
{
    dio_app *sorted = make_crowd(true), *plain = make_crowd(false);
    const bench_times times = bench_race(
        (bench_side){.run = run_frames, .context = sorted, .units = FRAMES * SPRITES},
        (bench_side){.run = run_frames, .context = plain, .units = FRAMES * SPRITES}, 30);
    bench_report(times, dio_app_state_hash(sorted) == dio_app_state_hash(plain));
    dio_app_free(sorted);
    dio_app_free(plain);
}
