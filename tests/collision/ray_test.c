/* Rays against colliders and tiles. */
#include "tests/collision/world.h"

#include <math.h>

static dio_ray_hit cast(const dio_colliders *colliders, float x, float y, float to_x, float to_y)
{
    return dio_colliders_cast(colliders, &(dio_ray){.from = {x, y}, .to = {to_x, to_y}});
}

TEST(a_ray_ends_on_the_nearest_thing_that_its_filter_lets_stop_it)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    const dio_collider far = add_shape(colliders, box_at(50, 0, 10, 10));
    const dio_collider near = dio_collider_add(
        colliders, 7,
        &(dio_collider_desc){.shape = dio_shape_circle(dio_xy(30, 5), 5), .layers = 2});
    const dio_collider sensor = dio_collider_add(
        colliders, 8, &(dio_collider_desc){.shape = box_at(10, 0, 1, 10), .sensor = true});
    dio_ray ray = {.from = {0, 8}, .to = {100, 8}};
    dio_ray_hit end = dio_colliders_cast(colliders, &ray);
    CHECK(end.struck && end.hit.collider.id == near.id && end.hit.owner == 7 && end.at.y == 8);
    CHECK_NEAR(end.distance, 26, 0.001);
    CHECK_NEAR(end.hit.normal.x, -0.8, 0.001);
    ray.mask = 1;
    end = dio_colliders_cast(colliders, &ray);
    CHECK(end.hit.collider.id == far.id && end.at.x == 50 && end.hit.normal.x == -1);
    ray.sensors = true;
    CHECK(dio_colliders_cast(colliders, &ray).hit.collider.id == sensor.id);
    ray.ignore = sensor;
    CHECK(dio_colliders_cast(colliders, &ray).hit.collider.id == far.id);

    end = cast(colliders, 40, 5, 49, 5);
    CHECK(!end.struck && end.at.x == 49 && end.distance == 9 && end.hit.owner == DIO_ID_NONE);
    for (int place = 30; place <= 55; place += 25) {
        const float x = (float)place;
        end = cast(colliders, x, 4, x, -20);
        CHECK(end.struck && end.distance == 0 && end.hit.normal.x == 0 && end.hit.normal.y == 0);
        CHECK(!cast(colliders, x, 0, x, -20).struck);
    }
    CHECK(!cast(colliders, NAN, 0, 0, 0).struck);
    CHECK_MISUSE(&w.f, "dio_colliders_cast");
    world_end(&w);
}

TEST(a_ray_stops_where_points_along_it_first_lie_in_a_shape)
{
    dio_random random = dio_random_seeded(5);
    int hits = 0;
    for (int round = 0; round < 400; round++) {
        world w;
        dio_colliders *colliders = world_start(&w);
        add_shape(colliders, random_shape(&random, round % 4, dio_xy(0, 0), 10, 30));
        const dio_vec2 from = dio_vec2_rotate(dio_xy(70, 0), dio_random_float(&random, 0, 7));
        const dio_vec2 to = dio_vec2_rotate(from, dio_random_float(&random, 2.8f, 3.5f));
        const dio_ray_hit end = cast(colliders, from.x, from.y, to.x, to.y);
        hits += end.struck;
        for (int i = 0; i < 100; i++)
            CHECK(!dio_colliders_at(colliders, dio_vec2_lerp(from, end.at, i / 100.0f),
                                    DIO_MASK_ALL, NULL, 0));
        CHECK(!end.struck ||
              dio_colliders_in(colliders, dio_shape_circle(end.at, 0.002f), DIO_MASK_ALL, NULL, 0));
        world_end(&w);
    }
    CHECK(hits > 100 && hits < 390);
}

TEST(a_ray_passes_through_no_seam_of_tiles_and_only_upward_through_a_platform)
{
    static const dio_scene_desc level = {.name = "level"};
    static const dio_tile_desc legend[] = {{.symbol = '#', .tile = 1, .solid = true},
                                           {.symbol = '=', .tile = 2, .one_way = true},
                                           {0}};
    static const char *const rows[] = {" #  =", "#    ", "     ", "##   ", NULL};
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_scene *scene = dio_scene_new(app, &level);
    dio_scene_push(app, scene);
    const dio_tilemap *map =
        dio_tilemap_new(scene, &(dio_tilemap_desc){.text = rows, .legend = legend});
    const dio_colliders *colliders = dio_scene_colliders(scene);
    const dio_ray_hit end = cast(colliders, 16, 40, 16, 1e6f);
    CHECK(end.at.y == 48 && end.hit.column == 1 && end.hit.row == 3 &&
          end.hit.owner == dio_object_uid(map));
    CHECK(cast(colliders, 8, 8, 24, 24).at.x == 16 && cast(colliders, 24, 24, 8, 8).at.x == 16);
    CHECK(cast(colliders, 70, -9, 70, 30).at.y == 0);
    CHECK(!cast(colliders, 70, 30, 70, -9).struck && !cast(colliders, 50, 8, 90, 8).struck);
    FIXTURE_END(&f);
}
