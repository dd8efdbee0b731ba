/* A followed sprite keeps its place on the screen; and the camera's offset. */
#include "tests/harness/fixture.h"

#include <string.h>

enum { SIDE = 32 };
static const dio_scene_desc level = {.name = "level"};

static dio_entity *add_sprite(dio_scene *scene, dio_layer *layer)
{
    dio_entity *entity = dio_entity_new(dio_scene_container(scene),
                                        DIO_TYPES(dio_transform_type(), dio_node_type()));
    dio_sprite_attach(entity, "dot");
    dio_layer_add(layer, entity);
    return entity;
}

static dio_scene *start(fixture *f)
{
    dio_app *app = fixture_start(f, &(dio_app_desc){.width = SIDE, .height = SIDE});
    dio_scene *scene = dio_scene_new(app, &level);
    dio_scene_push(app, scene);
    dio_color pixels[9];
    for (int i = 0; i < 9; i++)
        pixels[i] = dio_rgb(200, 25 * i, 0);
    dio_texture texture;
    dio_texture_load_pixels(app, "dot", pixels, 3, 3, &texture);
    dio_sprite_define(scene, &(dio_sprite_desc){.name = "dot", .texture = texture});
    return scene;
}

TEST(a_followed_sprite_and_its_child_never_jitter)
{
    const float pivots[] = {0, 1, 1.5f, 0.3f}, speeds[] = {50, -90, 30, 7.7f},
                starts[] = {-3, 5000};
    for (int round = 0; round < 4 * 4 * 2 * 3; round++) {
        fixture f;
        dio_scene *scene = start(&f);
        dio_layer *layer = dio_layer_new(scene, &(dio_layer_desc){.name = "l"});
        dio_entity *hero = add_sprite(scene, layer), *child = add_sprite(scene, layer);
        dio_entity_set_parent(child, hero);
        dio_entity_set_position(child, dio_xy(6.5f, -4.25f));
        dio_texture_style *style = dio_sprite_style(dio_entity_sprite(hero));
        style->pivot = dio_xy(pivots[round % 4], pivots[(round + 1) % 4]);
        style->scale.x = round / 32 == 1 ? 1.5f : 1;
        style->filter = round / 32 == 2 ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST;
        dio_camera_follow(scene, round % 3 ? hero : child, dio_xy(0, 0));
        dio_vec2 at = {starts[round / 16 % 2], 0};
        uint64_t first = 0;
        int jumps = 0;
        for (int frame = 0; frame < 120; frame++) {
            at = dio_vec2_add(at,
                              dio_xy(speeds[round / 4 % 4] / 60, speeds[(round / 4 + 1) % 4] / 60));
            dio_entity_set_position(hero, at);
            fixture_step(&f, 1);
            first = frame ? first : dio_frame_hash(dio_app_frame(f.app));
            jumps += dio_frame_hash(dio_app_frame(f.app)) != first;
        }
        CHECK_THAT(jumps == 0, "round %d: %d frames differ", round, jumps);
        FIXTURE_END(&f);
    }
}

static int left_of_sprite(const fixture *f, int y)
{
    int x = 0;
    while (x < SIDE && dio_app_frame(f->app)->pixels[y * SIDE + x].r != 200)
        x++;
    return x;
}

TEST(a_followed_sprite_never_steps_back_as_the_camera_starts_and_stops)
{
    fixture f;
    dio_scene *scene = start(&f);
    dio_entity *hero = add_sprite(scene, dio_layer_new(scene, &(dio_layer_desc){.name = "l"}));
    dio_sprite_style(dio_entity_sprite(hero))->pivot.x = 1.5f;
    dio_camera_set_bounds(scene, dio_xywh(0, 0, 40, SIDE));
    dio_camera_follow(scene, hero, dio_xy(2, 0));
    /* Each walk goes the other way, and leaves the camera at another part of a pixel. */
    float x = 5;
    for (int walk = 0, last = 0; walk < 12; walk++) {
        const int way = walk % 2 ? -1 : 1;
        for (int frame = 0; frame < (walk == 0 ? 150 : walk == 11 ? 120 : 50 + walk % 3); frame++) {
            dio_entity_set_position(hero, dio_xy(x += 0.13f * (float)way, 9));
            fixture_step(&f, 1);
            CHECK((left_of_sprite(&f, 9) - last) * way >= 0);
            last = left_of_sprite(&f, 9);
        }
    }
    FIXTURE_END(&f);
}

TEST(the_offset_moves_what_is_drawn_by_its_parallax_and_nothing_else)
{
    fixture f;
    dio_scene *scene = start(&f);
    dio_layer *hud = dio_layer_new(scene, &(dio_layer_desc){.name = "hud"});
    dio_layer_set_parallax(hud, dio_xy(0, 0));
    dio_entity_set_position(add_sprite(scene, hud), dio_xy(4, 0));
    dio_entity *hero = add_sprite(scene, dio_layer_new(scene, &(dio_layer_desc){.name = "l"}));
    dio_camera_follow(scene, hero, dio_xy(0, 0));
    fixture_step(&f, 1);
    const uint64_t state = dio_app_state_hash(f.app);
    CHECK_INT(dio_camera_set_offset(scene, dio_xy(3, -5)), DIO_OK);
    fixture_step(&f, 1);
    CHECK(left_of_sprite(&f, 0) == 4 && left_of_sprite(&f, 21) == 13 &&
          left_of_sprite(&f, 20) == SIDE);
    CHECK(dio_camera_position(scene).x == -16 && dio_camera_to_world(scene, dio_xy(16, 16)).x == 0);
    CHECK(dio_app_state_hash(f.app) == state);
    CHECK_INT(dio_camera_set_offset(scene, dio_xy(1 / 0.0f, 0)), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "not finite");
    FIXTURE_END(&f);
}
