/* Moving a box among solids and tiles. */
#include "collision/tiles.h"
#include "tests/collision/world.h"

#include <math.h>

enum { SIDE = 24, SOLIDS = 14 };

typedef struct floor_plan {
    dio_tile_grid grid;
    uint16_t tiles[SIDE * SIDE];
    uint8_t solidities[3];
} floor_plan;

static void lay(floor_plan *plan, dio_colliders *colliders, dio_vec2 origin, float size)
{
    *plan =
        (floor_plan){.grid = {.origin = {origin.x, origin.y},
                              .tile_size = {size, size},
                              .count = {SIDE, SIDE},
                              .tiles = plan->tiles,
                              .solidities = plan->solidities,
                              .solidity_count = 3,
                              .layers = 1,
                              .owner = 42},
                     .solidities = {DIO_SOLIDITY_NONE, DIO_SOLIDITY_SOLID, DIO_SOLIDITY_ONE_WAY}};
    dio_tile_grid_attach(&plan->grid, colliders);
}

static dio_movement sweep(const dio_colliders *colliders, dio_vec2 at, float dx, float dy)
{
    return dio_colliders_sweep(colliders,
                               &(dio_sweep){.box = {at.x, at.y, 10, 10}, .motion = {dx, dy}});
}

#define CHECK_AT(movement, wanted_x, wanted_y) \
    CHECK_THAT((movement).at.x == (wanted_x) && (movement).at.y == (wanted_y), "at %.9g, %.9g", \
               (movement).at.x, (movement).at.y)

TEST(a_box_stops_flush_slides_on_and_says_what_it_hit)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    const dio_collider floor =
        dio_collider_add(colliders, 7, &(dio_collider_desc){.shape = box_at(-500, 100, 1000, 0)});
    const dio_collider wall = add_shape(colliders, box_at(200, -500, 0.001f, 1000));
    add_shape(colliders, box_at(-500, -60, 1000, 10));
    dio_movement moved = sweep(colliders, dio_xy(0, 0), 3, 4);
    CHECK_AT(moved, 3, 4);
    CHECK(!moved.ground && !moved.wall && !moved.ceiling && moved.vertical.owner == DIO_ID_NONE);
    moved = sweep(colliders, dio_xy(0, 0), 50, 1e6f);
    CHECK_AT(moved, 50, 90);
    CHECK(moved.ground && !moved.wall && moved.vertical.normal.y == -1 &&
          moved.vertical.column == -1);
    CHECK(moved.vertical.collider.id == floor.id && moved.vertical.owner == 7);
    moved = sweep(colliders, dio_xy(0, 0), 1e8f, -1e8f);
    CHECK_AT(moved, 190, -50);
    CHECK(moved.ceiling && moved.wall && !moved.ground && moved.horizontal.normal.x == -1);
    CHECK_INT(moved.horizontal.collider.id, wall.id);
    moved = sweep(colliders, dio_xy(190, 90), -1, -1);
    CHECK(!moved.ground && !moved.wall);
    world_end(&w);
}

TEST(a_box_takes_its_true_path_and_not_one_axis_after_the_other)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    add_shape(colliders, box_at(100, 0, 10, 10));
    add_shape(colliders, box_at(0, 100, 10, 10));
    CHECK_AT(sweep(colliders, dio_xy(0, 0), 100, 100), 100, 100);
    add_shape(colliders, box_at(50, 50, 1, 1));
    CHECK_AT(sweep(colliders, dio_xy(0, 0), 100, 100), 100, 40);
    world_end(&w);
}

TEST(sensors_other_layers_and_the_movers_own_collider_do_not_stop_it)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    const dio_collider own = add_shape(colliders, box_at(0, 0, 10, 10));
    dio_collider_add(colliders, 0,
                     &(dio_collider_desc){.shape = box_at(20, 0, 5, 5), .sensor = true});
    dio_collider_add(colliders, 0, &(dio_collider_desc){.shape = box_at(40, 0, 5, 5), .layers = 2});
    dio_sweep move = {.box = {0, 0, 10, 10}, .motion = {100, 0}, .ignore = own};
    CHECK_AT(dio_colliders_sweep(colliders, &move), 30, 0);
    move.mask = 1;
    CHECK_AT(dio_colliders_sweep(colliders, &move), 100, 0);
    move.motion.y = NAN;
    const dio_movement refused = dio_colliders_sweep(colliders, &move);
    CHECK_AT(refused, 0, 0);
    CHECK_MISUSE(&w.f, "dio_colliders_sweep: the motion is NaN");
    dio_colliders_sweep(colliders, &(dio_sweep){.box = {0, 0, 0, 5}});
    CHECK_MISUSE(&w.f, "no width or no height");
    world_end(&w);
}

/* Presses a box against one side of a walled room while it goes along that side. */
static int snags_along(const dio_colliders *colliders, dio_rect box, size_t axis, float speed,
                       float push)
{
    int snags = 0;
    for (int i = 0; i < 39; i++) {
        const dio_vec2 motion = axis == DIO_X ? dio_xy(speed, push) : dio_xy(push, speed);
        const dio_movement moved =
            dio_colliders_sweep(colliders, &(dio_sweep){.box = box, .motion = motion});
        const bool level = moved.ground || moved.ceiling;
        const float along = axis == DIO_X ? moved.at.x - box.x : moved.at.y - box.y;
        const float across = axis == DIO_X ? moved.at.y - box.y : moved.at.x - box.x;
        snags += level != (axis == DIO_X) || moved.wall == level || fabsf(along - speed) > 0.02f ||
                 (i > 0 && across != 0);
        box = dio_xywh(moved.at.x, moved.at.y, box.width, box.height);
    }
    return snags;
}

TEST(a_box_neither_snags_on_seams_nor_sinks)
{
    static const float origins[] = {0, 0.1f, -130.7f, 65536.3f};
    for (int i = 0; i < 4 * 16; i++) {
        world w;
        floor_plan plan;
        const float origin = origins[i / 16], size = i & 1 ? 8 : 7.3f, speed = i & 2 ? 2 : -1.7f;
        lay(&plan, world_start(&w), dio_xy(origin, origin), 8);
        for (int n = 0; n < SIDE * SIDE; n++)
            plan.tiles[n] = n / SIDE % (SIDE - 1) == 0 || n % SIDE % (SIDE - 1) == 0;
        const size_t axis = i & 4 ? DIO_X : DIO_Y;
        const float along = origin + 96,
                    across = i & 8 ? origin + 184 - size - 0.1f : origin + 8.1f;
        const dio_rect box = axis == DIO_X ? dio_xywh(along, across, size, size)
                                           : dio_xywh(across, along, size, size);
        CHECK_THAT(snags_along(w.colliders, box, axis, speed, i & 8 ? 0.3f : -2) == 0, "case %d",
                   i);
        world_end(&w);
    }
}

TEST(a_box_fits_a_gap_of_its_own_size_and_bumps_the_tile_most_above_it)
{
    world w;
    floor_plan plan;
    lay(&plan, world_start(&w), dio_xy(0, 0), 10);
    for (int column = 0; column < SIDE; column++)
        plan.tiles[column] = plan.tiles[2 * SIDE + column] = 1;
    CHECK_AT(sweep(w.colliders, dio_xy(-50, 10), 400, 0), 350, 10);
    const dio_hit hit = sweep(w.colliders, dio_xy(36, 50), 0, -30).vertical;
    CHECK(hit.column == 4 && hit.row == 2 && hit.owner == 42 && hit.collider.id == 0);
    CHECK_INT(sweep(w.colliders, dio_xy(34, 50), 0, -30).vertical.column, 3);
    world_end(&w);
}

TEST(a_one_way_platform_stops_only_what_comes_down_on_it)
{
    for (int tiled = 0; tiled < 2; tiled++) {
        world w;
        floor_plan plan;
        lay(&plan, world_start(&w), dio_xy(0, 0), 10);
        if (tiled)
            plan.tiles[5 * SIDE + 5] = plan.tiles[5 * SIDE + 6] = 2;
        else
            dio_collider_add(
                w.colliders, 0,
                &(dio_collider_desc){.shape = box_at(50, 50, 20, 10), .one_way = true});
        CHECK_AT(sweep(w.colliders, dio_xy(50, 0), 0, 1000), 50, 40);
        CHECK_AT(sweep(w.colliders, dio_xy(50, 40), 15, 1), 65, 40);
        CHECK_AT(sweep(w.colliders, dio_xy(50, 100), 0, -100), 50, 0);
        CHECK_AT(sweep(w.colliders, dio_xy(0, 45), 100, 1), 100, 46);
        CHECK_AT(sweep(w.colliders, dio_xy(50, 40.5f), 0, 1), 50, 41.5f);
        const dio_sweep drop = {.box = {50, 40, 10, 10}, .motion = {0, 1}, .drop = true};
        CHECK_AT(dio_colliders_sweep(w.colliders, &drop), 50, 41);
        world_end(&w);
    }
}

TEST(a_rising_platform_carries_a_box)
{
    for (int one_way = 0; one_way < 2; one_way++) {
        world w;
        const dio_collider lift = dio_collider_add(
            world_start(&w), 0,
            &(dio_collider_desc){.shape = box_at(0, 100, 40, 4), .one_way = one_way});
        dio_movement moved = {.at = {15, 80}};
        for (int i = 1; i <= 100; i++) {
            dio_collider_set_position(w.colliders, lift, dio_xy(0, 100 - 0.7f * (float)i));
            moved = sweep(w.colliders, moved.at, 0, 0.2f);
            CHECK(moved.ground == (i >= 12));
        }
        CHECK_NEAR(moved.at.y, 20, 1e-4);
        world_end(&w);
    }
}

static void end_frame(world *w)
{
    const dio_signal *signals = NULL;
    size_t count = 0;
    CHECK_INT(dio_colliders_step(w->colliders, &signals, &count), DIO_OK);
    fixture_step(&w->f, 1);
}

TEST(a_one_way_lift_carries_a_box_however_its_moves_and_the_sweeps_interleave)
{
    for (int sweep_first = 0; sweep_first < 2; sweep_first++) {
        world w;
        const dio_collider lift =
            dio_collider_add(world_start(&w), 0,
                             &(dio_collider_desc){.shape = box_at(0, 100, 40, 4), .one_way = true});
        dio_movement moved = {.at = {15, 90}};
        for (int frame = 0; frame < 10; frame++) {
            const float y = (float)(99 - 2 * frame);
            if (sweep_first)
                moved = sweep(w.colliders, moved.at, 0, 0.2f);
            dio_collider_set_position(w.colliders, lift, dio_xy(0, y));
            dio_collider_set_position(w.colliders, lift, dio_xy(0, y - 1));
            dio_collider_set_position(w.colliders, lift, dio_xy(1, y - 1));
            if (!sweep_first)
                moved = sweep(w.colliders, moved.at, 0, 0.2f);
            CHECK(moved.ground);
            end_frame(&w);
        }
        CHECK_AT(sweep(w.colliders, moved.at, 0, 0.2f), 15, 70);
        /* At rest it is a platform like any other, and lets go of a box that has begun to drop. */
        end_frame(&w);
        const dio_movement dropped = sweep(w.colliders, dio_xy(15, 70.25f), 0, 0.25f);
        CHECK_AT(dropped, 15, 70.5f);
        const dio_hit none = dropped.vertical;
        CHECK(none.owner == DIO_ID_NONE && !none.collider.id && none.row == -1 && !none.normal.y);
        world_end(&w);
    }
}

TEST(a_box_that_begins_inside_takes_the_shortest_way_out_or_is_stuck)
{
    world w;
    add_shape(world_start(&w), box_at(0, 0, 100, 100));
    add_shape(w.colliders, dio_shape_circle(dio_xy(300, 0), 20));
    CHECK_AT(sweep(w.colliders, dio_xy(97, 50), 0, 0), 100, 50);
    CHECK_NEAR(sweep(w.colliders, dio_xy(295, -27), 0, 0).at.y, -30, 1e-4);
    const dio_movement moved = sweep(w.colliders, dio_xy(45, 45), 500, 0);
    CHECK(moved.stuck);
    CHECK_AT(moved, 45, 45);
    world_end(&w);
}

TEST(a_box_slides_down_a_slope_or_with_grip_stands_and_walks_on_it)
{
    world w;
    dio_colliders *colliders = world_start(&w);
    /* Two pieces rise 1 in 2 from a floor, and a cliff follows. */
    const float angle = dio_atan2(-1, 2), length = sqrtf(50 * 50 + 25 * 25);
    add_shape(colliders, box_at(-100, 0, 200, 10));
    add_shape(colliders, dio_shape_rotated_box(dio_xy(25, -12.5f), dio_xy(length, 0), angle));
    add_shape(colliders, dio_shape_capsule(dio_xy(50, -25), dio_xy(100, -50), 0));
    add_shape(colliders, dio_shape_capsule(dio_xy(100, -50), dio_xy(110, -100), 0));
    dio_sweep move = {.box = {-40, -10, 10, 10}, .motion = {1, 0.3f}, .grip = true};
    dio_movement moved = {0};
    for (int i = 0; i < 300; i++) {
        move.motion.x = i < 100 || i >= 200 ? 1.0f : 0.0f;
        moved = dio_colliders_sweep(colliders, &move);
        CHECK_THAT(moved.ground || moved.wall, "frame %d", i);
        CHECK_THAT(i >= 220 || !moved.wall, "frame %d", i);
        if (i == 99 || i == 199)
            CHECK_NEAR(moved.at.x, 60, 0.01);
        move.box = dio_xywh(moved.at.x, moved.at.y, 10, 10);
    }
    CHECK(moved.wall);
    CHECK_NEAR(moved.at.x, 90, 0.05);
    CHECK_NEAR(moved.at.y, -60, 0.25);
    moved = sweep(colliders, dio_xy(60, -45.001f), 0, 5);
    CHECK_NEAR(moved.at.x, 58, 0.01);
    CHECK_NEAR(moved.at.y, -44, 0.01);
    CHECK_NEAR(moved.vertical.normal.x, -1 / sqrt(5), 1e-5);
    world_end(&w);
}

static bool is_inside(const floor_plan *plan, const dio_shape *solids, dio_shape box)
{
    const dio_bounds bounds = dio_shape_bounds(&box);
    bool inside = false;
    for (int i = 0; i < SOLIDS; i++)
        inside |= dio_shape_overlap(solids[i], box, NULL, NULL);
    for (int n = 0; n < SIDE * SIDE; n++) {
        if (plan->tiles[n] == 1) {
            const dio_bounds tile = dio_tile_grid_bounds(&plan->grid, n % SIDE, n / SIDE);
            inside |= dio_bounds_overlap(&tile, &bounds);
        }
    }
    return inside;
}

/* Throws a box about in a walled room full of things. Returns how often it hit one. */
static int sweep_at_random(uint64_t seed)
{
    dio_random random = dio_random_seeded(seed);
    const float origin = (float[]){0, -120.3f, 20000.7f}[seed % 3];
    const dio_vec2 middle = {origin + 120, origin + 120};
    world w;
    floor_plan plan;
    dio_shape solids[SOLIDS], box;
    lay(&plan, world_start(&w), dio_xy(origin, origin), 10);
    for (int n = 0; n < SIDE * SIDE; n++) {
        const int chance = dio_random_int(&random, 1, 40);
        plan.tiles[n] = n / SIDE % (SIDE - 1) == 0 || n % SIDE % (SIDE - 1) == 0 ? 1
                        : chance < 3                                             ? chance
                                                                                 : 0;
    }
    for (int i = 0; i < SOLIDS; i++)
        add_shape(w.colliders, solids[i] = random_shape(&random, i % 4, middle, 110, 60));
    do
        box = random_shape(&random, DIO_SHAPE_BOX, middle, 90, 15);
    while (box.size.x < 0.5f || box.size.y < 0.5f || is_inside(&plan, solids, box));
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        const float speed = (float[]){0.01f, 3, 3, 30, 30, 100000}[i % 6];
        const dio_sweep move = {.box = {box.at.x, box.at.y, box.size.x, box.size.y},
                                .motion = random_shape(&random, 0, dio_xy(0, 0), speed, 1).at,
                                .grip = seed & 1};
        const dio_movement moved = dio_colliders_sweep(w.colliders, &move);
        const bool hit = moved.ground || moved.ceiling || moved.wall;
        const float short_by =
            dio_vec2_length(dio_vec2_subtract(dio_vec2_add(box.at, move.motion), moved.at));
        box.at = moved.at;
        hits += hit;
        if (!CHECK_THAT(!moved.stuck && !is_inside(&plan, solids, box) &&
                            (hit || short_by < 0.02f) &&
                            dio_rect_contains(dio_xywh(origin, origin, 240, 240), box.at),
                        "seed %d, move %d", (int)seed, i))
            break;
    }
    world_end(&w);
    return hits;
}

TEST(with_grip_a_box_does_not_climb_a_slope_that_is_too_steep)
{
    world w;
    add_shape(world_start(&w), dio_shape_capsule(dio_xy(0, 0), dio_xy(100, -150), 0));
    dio_sweep move = {.box = {10, -50, 10, 10}, .motion = {40, 0}};
    CHECK(dio_colliders_sweep(w.colliders, &move).at.y < -60);
    move.grip = true;
    const dio_movement moved = dio_colliders_sweep(w.colliders, &move);
    CHECK(moved.wall && !moved.ground);
    CHECK_NEAR(moved.at.y, -50, 0.01);
    world_end(&w);
}

TEST(a_swept_box_never_ends_inside_a_solid_or_beyond_a_wall)
{
    int hits = 0;
    for (uint64_t seed = 0; seed < 60; seed++)
        hits += sweep_at_random(seed);
    CHECK(hits > 5000);
}

TEST(a_fast_box_passes_through_no_thin_shape)
{
    dio_random random = dio_random_seeded(5);
    for (int i = 0; i < 400; i++) {
        world w;
        const dio_vec2 way = dio_vec2_rotate(dio_xy(1, 0), dio_random_float(&random, 0, 7));
        const dio_vec2 end = {-way.y * 50, way.x * 50}, from = dio_vec2_scale(way, -1000);
        add_shape(world_start(&w), i % 2 ? dio_shape_capsule(dio_vec2_scale(end, -1), end, 0)
                                         : dio_shape_rotated_box(dio_xy(0, 0), dio_xy(0, 100),
                                                                 dio_atan2(way.y, way.x)));
        const dio_vec2 at =
            sweep(w.colliders, dio_xy(from.x - 5, from.y - 5), way.x * 1e5f, way.y * 1e5f).at;
        CHECK_NEAR(dio_vec2_dot(dio_xy(at.x + 5, at.y + 5), way),
                   -5 * (fabsf(way.x) + fabsf(way.y)), 0.01);
        world_end(&w);
    }
}
