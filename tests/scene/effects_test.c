/* Layers that draw in order of y, and the flash colour. */
#include "tests/harness/fixture.h"

#include <string.h>

enum { COUNT = 300 };
static const dio_scene_desc level = {.name = "level"};
static int drawn[COUNT + 1], drawn_count;
static dio_entity *victim;

static void note(dio_app *app, void *self)
{
    (void)app;
    drawn[drawn_count++] = *(int *)self;
    if (victim)
        dio_object_remove(victim);
    victim = NULL;
}

static const dio_type marker = {
    .tid = DIO_TID_USER, .name = "marker", .size = sizeof(int), .draw = note};

TEST(a_sorted_layer_draws_from_the_top_down_and_equals_in_the_order_added)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_scene *scene = dio_scene_new(app, &level);
    dio_scene_push(app, scene);
    dio_layer *layer = dio_layer_new(scene, &(dio_layer_desc){.name = "l", .sort_by_y = true});
    dio_entity *entities[COUNT];
    for (int i = 0; i < COUNT; i++) {
        entities[i] = dio_entity_new(dio_scene_container(scene),
                                     DIO_TYPES(dio_transform_type(), dio_node_type(), &marker));
        *(int *)dio_entity_get(entities[i], &marker) = i;
        dio_layer_add(layer, entities[i]);
    }
    dio_entity_set_parent(entities[7], entities[3]);
    int *plain = dio_object_new(app, &marker);
    *plain = -1;
    dio_container_push(dio_scene_container(scene), plain);
    dio_layer_add(layer, plain);
    dio_random random = dio_random_seeded(3);
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < COUNT; i++) {
            const float y = dio_random_float(&random, -300, 300);
            dio_entity_set_position(
                entities[i],
                dio_xy(0, round % 2 ? y : (float)(int)(y / 100) * (i % 2 ? -1.0f : 1)));
        }
        const long allocations = f.allocations;
        drawn_count = 0;
        fixture_step(&f, 1);
        CHECK(round == 0 || f.allocations == allocations);
        REQUIRE(drawn_count == COUNT + 1 && drawn[0] == -1);
        for (int i = 2; i <= COUNT; i++) {
            const float before = dio_entity_world_position(entities[drawn[i - 1]]).y;
            const float here = dio_entity_world_position(entities[drawn[i]]).y;
            CHECK(before < here || (before == here && drawn[i - 1] < drawn[i]));
        }
    }
    victim = entities[100];
    drawn_count = 0;
    fixture_step(&f, 1);
    CHECK_INT(drawn_count, COUNT);
    dio_layer_set_sort_by_y(layer, false);
    drawn_count = 0;
    fixture_step(&f, 1);
    CHECK(drawn[0] == 0 && drawn[99] == 99 && drawn[COUNT - 1] == -1);
    FIXTURE_END(&f);
}

TEST(a_flash_covers_a_picture_within_its_outline_whatever_its_tint)
{
    fixture f;
    dio_app *app = fixture_start(
        &f, &(dio_app_desc){.width = 8, .height = 4, .background = DIO_RGB(0, 0, 100)});
    const dio_color pixels[] = {{200, 0, 0, 255}, {9, 9, 9, 0}, {0, 200, 0, 128}};
    dio_texture texture;
    dio_texture_load_pixels(app, "t", pixels, 3, 1, &texture);
    dio_graphics_clear(app, dio_rgb(0, 0, 100));
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    style.tint = dio_rgb(128, 0, 0);
    style.flash = dio_rgb(255, 255, 255);
    style.pivot.x = 0.5f;
    dio_draw_texture_styled(app, texture, dio_xy(1, 0), &style);
    style.flash.a = 51;
    style.flip_x = true;
    style.scale.y = 2;
    dio_draw_texture_styled(app, texture, dio_xy(1, 1), &style);
    dio_texture opaque;
    dio_texture_load_pixels(app, "o", pixels, 1, 1, &opaque);
    style.opacity = 0.5f;
    dio_draw_texture_styled(app, opaque, dio_xy(6, 0), &style);
    dio_graphics_flip(app);
    const dio_color *canvas = dio_app_frame(app)->pixels;
    const dio_color row[] = {
        {0, 0, 100, 255}, {255, 255, 255, 255}, {0, 0, 100, 255}, {128, 128, 178, 255}};
    CHECK(memcmp(canvas, row, sizeof row) == 0);
    CHECK_INT(canvas[6].b, 26 + 50);
    for (int y = 1; y <= 2; y++)
        CHECK(canvas[y * 8 + 3].r == 131 && canvas[y * 8 + 3].g == 51);
    FIXTURE_END(&f);
}
