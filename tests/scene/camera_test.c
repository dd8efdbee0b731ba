#include "tests/harness/probe.h"

#include <math.h>

static void draw_dot(dio_app *app, void *self)
{
    dio_draw_point(app, *(dio_vec2 *)self, dio_rgb(255, 0, 0));
}

static const dio_type dot_type = {
    .tid = DIO_TID_USER, .name = "dot", .size = sizeof(dio_vec2), .draw = draw_dot};

static void flood(dio_app *app, dio_scene *scene)
{
    (void)scene;
    dio_draw_rect(app, dio_xywh(-999, -999, 9999, 9999), dio_rgba(0, 0, 255, 128));
    dio_draw_point(app, dio_xy(105, 52), dio_rgb(0, 255, 0));
}

TEST(a_scene_draws_through_its_camera_and_parallax_inside_its_viewport)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    const dio_rect viewport = {20, 10, 40, 30};
    dio_scene *scene = dio_scene_new(app, &(dio_scene_desc){.viewport = viewport, .ondraw = flood});
    dio_layer *far = dio_layer_new(scene, &(dio_layer_desc){.name = "far"});
    dio_vec2 *dot = dio_object_new(app, &dot_type);
    *dot = dio_xy(60, 3);
    dio_layer_add(far, dot);
    dio_layer_set_parallax(far, dio_xy(0.5f, 0));
    dio_camera_set_position(scene, dio_xy(100, 50));
    dio_scene_push(app, scene);
    fixture_step(&f, 1);
    const dio_color *pixels = dio_app_frame(app)->pixels;
    for (int y = 0; y < 96; y++) {
        for (int x = 0; x < 160; x++) {
            const dio_color pixel = pixels[y * 160 + x];
            CHECK((pixel.b || pixel.g) == dio_rect_contains(viewport, dio_xy(x, y)));
            CHECK((pixel.g > 0) == (x == 25 && y == 12) && (pixel.r > 0) == (x == 30 && y == 13));
        }
    }
    const dio_vec2 world = dio_camera_to_world(scene, dio_xy(25, 12));
    CHECK(world.x == 105 && world.y == 52);
    FIXTURE_END(&f);
}

TEST(a_camera_follows_with_slack_inside_its_bounds)
{
    fixture f;
    dio_scene *scene = probe_stage(&f);
    dio_entity *hero = dio_entity_new(dio_scene_container(scene), DIO_TYPES(dio_transform_type()));
    dio_vec2 *at = &((dio_transform *)dio_entity_get(hero, dio_transform_type()))->position;
    CHECK_INT(dio_camera_set_bounds(scene, dio_xywh(0, 0, 1000, 50)), DIO_OK);
    CHECK_INT(dio_camera_follow(scene, hero, dio_xy(10, 0)), DIO_OK);
    static const float steps[][2] = {{5, 0},     {300, 210}, {285, 210},
                                     {270, 200}, {NAN, 200}, {990, 840}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        at->x = steps[i][0];
        fixture_step(&f, 1);
        CHECK_NEAR(dio_camera_position(scene).x, steps[i][1], 0);
        CHECK_NEAR(dio_camera_position(scene).y, -23, 0);
    }
    dio_entity_destroy(hero);
    fixture_step(&f, 1);
    CHECK_INT(dio_camera_set_position(scene, dio_xy(NAN, 0)), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "the position is not finite");
    CHECK_INT(dio_camera_set_bounds(scene, dio_xywh(0, 0, -1, 1)), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "negative size");
    CHECK_INT(dio_camera_follow(scene, NULL, dio_xy(-1, 0)), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "the slack is negative");
    CHECK_NEAR(dio_camera_position(scene).x, 840, 0);
    FIXTURE_END(&f);
}
