/* Particles. */
#include "tests/harness/fixture.h"

static const dio_scene_desc level = {.name = "level"};

static dio_layer *start(fixture *f)
{
    dio_app *app = fixture_start(f, &(dio_app_desc){.frame_rate = 8});
    dio_scene *scene = dio_scene_new(app, &level);
    dio_scene_push(app, scene);
    return dio_layer_new(scene, &(dio_layer_desc){.name = "l"});
}

static dio_color pixel(const fixture *f, int x, int y)
{
    return dio_app_frame(f->app)->pixels[y * 160 + x];
}

static int lit(const fixture *f, int left, int right)
{
    int count = 0;
    for (int i = 0; i < 160 * 96; i++)
        count += i % 160 >= left && i % 160 < right && pixel(f, i % 160, i / 160).r > 0;
    return count;
}

TEST(a_particle_flies_falls_grows_changes_colour_and_ends)
{
    fixture f;
    const dio_emitter_desc desc = {.seconds = 1,
                                   .speed = 64,
                                   .spread = 1e-6f,
                                   .gravity = {0, 64},
                                   .size = 2,
                                   .growth = 4,
                                   .color = DIO_RGB(200, 0, 0),
                                   .end_color = DIO_RGB(100, 80, 0)};
    dio_emitter *emitter = dio_emitter_new(start(&f), &desc);
    dio_emitter_burst(emitter, dio_xy(10, 10), 1);
    fixture_step(&f, 4);
    CHECK(pixel(&f, 40, 18).r == 150 && pixel(&f, 43, 21).g == 40 && lit(&f, 0, 160) == 16);
    fixture_step(&f, 4);
    CHECK_INT(lit(&f, 0, 160), 0);
    dio_emitter_set_angle(emitter, DIO_PI);
    dio_emitter_burst(emitter, dio_xy(80, 10), 1);
    fixture_step(&f, 4);
    CHECK(pixel(&f, 48, 20).r == 150);
    FIXTURE_END(&f);
}

TEST(a_stream_keeps_its_rate_and_a_full_emitter_ends_the_oldest)
{
    fixture f;
    dio_emitter *emitter =
        dio_emitter_new(start(&f), &(dio_emitter_desc){.capacity = 5, .seconds = 99});
    for (int frame = 0; frame < 16; frame++) {
        dio_emitter_stream(emitter, dio_xy(10 * (float)frame + 5, 5), 4);
        fixture_step(&f, 1);
        CHECK_INT(lit(&f, 0, 160), frame < 10 ? (frame + 1) / 2 : 5);
    }
    CHECK_INT(lit(&f, 0, 70), 0);
    dio_object_remove(emitter);
    fixture_step(&f, 1);
    CHECK_INT(lit(&f, 0, 160), 0);
    FIXTURE_END(&f);
}

TEST(particles_scatter_the_same_way_each_time_and_change_no_state)
{
    uint64_t pictures[2];
    for (int run = 0; run < 2; run++) {
        fixture f;
        dio_layer *layer = start(&f);
        const uint64_t state = dio_app_state_hash(f.app);
        dio_emitter *emitter = dio_emitter_new(
            layer,
            &(dio_emitter_desc){.speed = 400, .variation = 0.5f, .drag = 0.999f, .seconds = 9});
        fixture_step(&f, 1);
        const long allocations = f.allocations;
        dio_emitter_burst(emitter, dio_xy(80, 48), 100);
        fixture_step(&f, 8);
        CHECK(lit(&f, 0, 80) > 30 && lit(&f, 80, 160) > 30 && lit(&f, 0, 40) == 0);
        CHECK(dio_app_state_hash(f.app) == state && f.allocations == allocations);
        pictures[run] = dio_frame_hash(dio_app_frame(f.app));
        FIXTURE_END(&f);
    }
    CHECK(pictures[0] == pictures[1]);
}

TEST(an_emitter_refuses_misuse_and_survives_a_want_of_memory)
{
    fixture f;
    dio_layer *layer = start(&f);
    CHECK(!dio_emitter_new(layer, &(dio_emitter_desc){.drag = 2}));
    CHECK_MISUSE(&f, ".drag");
    dio_emitter *emitter = NULL;
    for (int failing = 1; !emitter; failing++) {
        f.fail_at = f.allocations + failing;
        emitter = dio_emitter_new(layer, NULL);
    }
    f.fail_at = 0;
    dio_emitter_burst(emitter, dio_xy(1 / 0.0f, 0), 1);
    CHECK_MISUSE(&f, "not finite");
    FIXTURE_END(&f);
}

TEST(particles_vary_in_speed_and_life_and_a_texture_is_centred)
{
    fixture f;
    dio_layer *layer = start(&f);
    const dio_emitter_desc varied = {.seconds = 1,
                                     .speed = 300,
                                     .variation = 1,
                                     .spread = 1e-6f,
                                     .end_color = DIO_RGB(255, 255, 255)};
    dio_emitter_burst(dio_emitter_new(layer, &varied), dio_xy(1, 5), 60);
    fixture_step(&f, 4);
    const int half = lit(&f, 0, 160);
    CHECK(half > 15 && half < 40);
    fixture_step(&f, 4);
    dio_color pixels[16];
    for (int i = 0; i < 16; i++)
        pixels[i] = dio_rgb(255, 0, 0);
    dio_emitter_desc textured = {.size = 2};
    dio_texture_load_pixels(f.app, "t", pixels, 4, 4, &textured.texture);
    dio_emitter_burst(dio_emitter_new(layer, &textured), dio_xy(20, 20), 1);
    fixture_step(&f, 1);
    CHECK(lit(&f, 16, 24) == 64 && pixel(&f, 16, 16).r == 191);
    FIXTURE_END(&f);
}
