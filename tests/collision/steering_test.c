/* Sweeps that keep to the ground, or go round corners. */
#include "tests/collision/world.h"

#include <math.h>

TEST(a_walker_that_snaps_keeps_to_a_slope_but_can_jump_fall_and_leave_a_ledge)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    add_shape(colliders, dio_shape_rotated_box(dio_xy(0, 0), dio_xy(900, 20), 0.7f));
    add_shape(colliders, box_at(1000, 0, 10, 10));
    add_shape(colliders, box_at(1010, 5, 30, 10));
    dio_sweep sweep = {.box = {0, -100, 12, 16}, .motion = {0, 200}, .grip = true, .snap = 4};
    for (int step = 0; step < 100; step++) {
        const dio_movement moved = dio_colliders_sweep(colliders, &sweep);
        CHECK(moved.ground && moved.vertical.normal.x > 0.6f);
        CHECK_NEAR(moved.at.x, 3 * step, 0.01);
        sweep.box = dio_xywh(moved.at.x, moved.at.y, 12, 16);
        sweep.motion = dio_xy(3, step % 2 ? 0.1f : 0);
    }
    sweep.motion = dio_xy(3, -0.1f);
    CHECK(!dio_colliders_sweep(colliders, &sweep).ground);
    sweep.motion = dio_xy(3, 0.1f);
    sweep.box = dio_xywh(1000, -18, 12, 16);
    CHECK(!dio_colliders_sweep(colliders, &sweep).ground);
    sweep.box = dio_xywh(1009, -16, 12, 16);
    sweep.motion.y = 0;
    CHECK(dio_colliders_sweep(colliders, &sweep).at.y == -16);
    sweep.snap = 5;
    CHECK(dio_colliders_sweep(colliders, &sweep).at.y == -11);
    sweep.snap = -1;
    dio_colliders_sweep(colliders, &sweep);
    CHECK_MISUSE(&w.f, "snap or nudge");
    world_end(&w);
}

static dio_vec2 turn(dio_vec2 v, int quarters)
{
    for (; quarters > 0; quarters--)
        v = dio_xy(-v.y, v.x);
    return v;
}

static dio_rect square(float x, float y, float side, int quarters)
{
    const dio_vec2 center = turn(dio_xy(x + side / 2, y + side / 2), quarters);
    return dio_xywh(center.x - side / 2, center.y - side / 2, side, side);
}

/* Walks a box of 16 towards a wall at y = 16, with a corridor from x = 0 to 16; all of it turned.
 */
static dio_vec2 walk(float x, dio_vec2 motion, dio_sweep sweep, int quarters)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    add_shape(colliders, dio_shape_box(square(-200, 16, 200, quarters)));
    add_shape(colliders, dio_shape_box(square(16, 16, 200, quarters)));
    sweep.box = square(x, -0.5f, 16, quarters);
    sweep.motion = turn(motion, quarters);
    for (int step = 0; step < 40; step++) {
        const dio_vec2 at = dio_colliders_sweep(colliders, &sweep).at;
        CHECK(hypotf(at.x - sweep.box.x, at.y - sweep.box.y) <= dio_vec2_length(motion) + 0.001f);
        sweep.box = dio_xywh(at.x, at.y, 16, 16);
        CHECK(!dio_colliders_in(colliders, dio_shape_box(sweep.box), DIO_MASK_ALL, NULL, 0));
    }
    world_end(&w);
    return dio_vec2_subtract(turn(dio_xy(sweep.box.x + 8, sweep.box.y + 8), (4 - quarters) % 4),
                             dio_xy(8, 8));
}

TEST(a_nudged_box_turns_into_a_corridor_of_its_own_width)
{
    const dio_sweep nudged = {.nudge = 6};
    for (int quarters = 0; quarters < 4; quarters++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            const float side = (float)sign;
            dio_vec2 end = walk(5.3f * side, dio_xy(0, 1.1f), nudged, quarters);
            CHECK(end.x == 0);
            CHECK_NEAR(end.y, 44 - 0.5 - 5.3, 0.01);
            end = walk(20.3f * side, dio_xy(-1.3f * side, 1.3f), nudged, quarters);
            CHECK(end.x == 0 && end.y > 25);
            end = walk(6.5f * side, dio_xy(0, 1.1f), nudged, quarters);
            CHECK(end.x == 6.5f * side && end.y == 0);
            CHECK(walk(side, dio_xy(side, 1), nudged, quarters).y == 0);
            CHECK(walk(5.3f * side, dio_xy(0, 1.1f), (dio_sweep){0}, quarters).y == 0);
        }
        const dio_vec2 end = walk(3, dio_xy(0, 1), (dio_sweep){.nudge = 6, .grip = true}, quarters);
        CHECK_INT(end.x, quarters == 0 ? 3 : 0);
    }
}

TEST(one_way_tiles_that_rise_lift_what_stands_on_them_but_not_what_is_below)
{
    static const dio_scene_desc level = {.name = "level"};
    static const dio_tile_desc legend[] = {{.symbol = '=', .tile = 1, .one_way = true}, {0}};
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_scene *scene = dio_scene_new(app, &level);
    dio_scene_push(app, scene);
    dio_tilemap *lift = dio_tilemap_new(
        scene, &(dio_tilemap_desc){.text = (const char *[]){"=", NULL}, .legend = legend});
    dio_sweep rider = {.box = {0, -8, 8, 8}, .motion = {0, 0.1f}}, below = rider;
    for (int frame = 1; frame <= 20; frame++) {
        dio_tilemap_set_position(lift, dio_xy(0, -0.5f * (float)frame));
        const dio_movement moved = dio_colliders_sweep(dio_scene_colliders(scene), &rider);
        CHECK(moved.ground && moved.at.y == -8 - 0.5f * frame);
        rider.box.y = moved.at.y;
        below.box.y = moved.at.y + 2;
        CHECK(!dio_colliders_sweep(dio_scene_colliders(scene), &below).ground);
        fixture_step(&f, 1);
    }
    FIXTURE_END(&f);
}

TEST(a_nudge_ends_exactly_in_line_and_passes_through_nothing_and_snap_takes_no_cliff)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    add_shape(colliders, box_at(-50, 16, 50.001f, 9));
    dio_sweep sweep = {.box = {-3.3333333f, 0, 16, 16}, .motion = {0, 9}, .nudge = 6};
    CHECK(dio_colliders_sweep(colliders, &sweep).at.x == -50 + 50.001f);
    add_shape(colliders, dio_shape_rotated_box(dio_xy(300, 0), dio_xy(100, 20), 1.2f));
    add_shape(colliders, box_at(200, -60, 70, 5));
    sweep = (dio_sweep){.box = {269, -76, 16, 16}, .motion = {2, 0.1f}, .snap = 60};
    CHECK_NEAR(dio_colliders_sweep(colliders, &sweep).at.y, -76, 0.2);

    add_shape(colliders, box_at(500, 16, 10, 9));
    add_shape(colliders, box_at(508, 0, 1, 5));
    sweep = (dio_sweep){.box = {506, 0, 1, 16}, .motion = {0, 9}, .nudge = 5};
    CHECK(dio_colliders_sweep(colliders, &sweep).at.x == 506);
    world_end(&w);
}
