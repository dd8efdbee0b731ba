/* The ten pairs of shapes. */
#include "tests/collision/world.h"

#include <math.h>

enum { KINDS = 4, DIRECTIONS = 720 };

static dio_shape moved(dio_shape shape, dio_vec2 direction, float distance)
{
    shape.at = dio_vec2_add(shape.at, dio_vec2_scale(direction, distance));
    return shape;
}

/* Each reaches from x - 5 to x + 5, and is 10 or more high about y = 0. */
static dio_shape upright(int kind, float x)
{
    const dio_shape shapes[] = {
        box_at(x - 5, -8, 10, 16), dio_shape_rotated_box(dio_xy(x, 0), dio_xy(16, 10), DIO_PI / 2),
        dio_shape_circle(dio_xy(x, 0), 5), dio_shape_capsule(dio_xy(x, -3), dio_xy(x, 3), 5)};
    return shapes[kind];
}

TEST(every_pair_gives_its_normal_and_depth_and_touching_is_not_overlap)
{
    for (int a = 0; a < KINDS; a++) {
        for (int b = 0; b < KINDS; b++) {
            dio_vec2 normal;
            float depth = 0;
            CHECK(dio_shape_overlap(upright(a, 100), upright(b, 92), &normal, &depth));
            CHECK_NEAR(normal.x, -1, 1e-6);
            CHECK_NEAR(normal.y, 0, 1e-6);
            CHECK_NEAR(depth, 2, 1e-5);
            CHECK_THAT(!dio_shape_overlap(upright(a, 100), upright(b, 110), &normal, &depth),
                       "%d %d", a, b);
            CHECK(depth == 0 && normal.x == 0);
            CHECK(dio_shape_overlap(upright(a, 100), upright(b, 109.999f), NULL, NULL));
        }
    }
}

TEST(corners_are_not_rounded_nor_circles_squared)
{
    dio_vec2 normal;
    float depth = 0;
    CHECK(
        !dio_shape_overlap(box_at(0, 0, 10, 10), dio_shape_circle(dio_xy(13, 14), 5), NULL, NULL));
    CHECK(dio_shape_overlap(box_at(0, 0, 10, 10), dio_shape_circle(dio_xy(13, 14), 6), &normal,
                            &depth));
    CHECK_NEAR(normal.x, 0.6, 1e-6);
    CHECK_NEAR(normal.y, 0.8, 1e-6);
    CHECK_NEAR(depth, 1, 1e-5);
    CHECK(dio_shape_overlap(box_at(0, 0, 10, 10), box_at(7, 1, 10, 10), &normal, &depth));
    CHECK(normal.x == 1 && normal.y == 0 && depth == 3);
}

/* How far a shape reaches in a direction, worked out apart from the library. */
static double support(const dio_shape *shape, double x, double y)
{
    const double at = shape->at.x * x + shape->at.y * y;
    const double c = cos((double)shape->angle), s = sin((double)shape->angle);
    if (shape->kind == DIO_SHAPE_BOX)
        return at + fmax(0, shape->size.x * x) + fmax(0, shape->size.y * y);
    if (shape->kind == DIO_SHAPE_ROTATED_BOX)
        return at + (fabs(c * x + s * y) * shape->size.x + fabs(c * y - s * x) * shape->size.y) / 2;
    const double along = shape->span.x * x + shape->span.y * y;
    return at + shape->radius + (shape->kind == DIO_SHAPE_CAPSULE ? fmax(0, along) : 0);
}

TEST(the_depth_is_the_least_that_any_direction_needs)
{
    dio_random random = dio_random_seeded(1);
    for (int i = 0; i < 1600; i++) {
        const dio_shape a = random_shape(&random, i % KINDS, dio_xy(0, 0), 5, 20);
        const dio_shape b = random_shape(&random, i / KINDS % KINDS, dio_xy(0, 0), 5, 20);
        double least = INFINITY;
        for (int turn = 0; turn < DIRECTIONS; turn++) {
            const double x = cos(turn * 2 * M_PI / (double)DIRECTIONS),
                         y = sin(turn * 2 * M_PI / (double)DIRECTIONS);
            least = fmin(least, support(&a, x, y) + support(&b, -x, -y));
        }
        float depth = 0;
        dio_shape_overlap(a, b, NULL, &depth);
        /* Between two of the directions tried, the true least may be a little less. */
        CHECK_THAT(depth <= fmax(least, 0) + 1e-4 && depth >= least - 0.15, "pair %d: %g, not %g",
                   i, depth, least);
    }
}

TEST(moving_by_normal_times_depth_parts_any_overlapping_pair)
{
    dio_random random = dio_random_seeded(2);
    int overlaps[KINDS * KINDS] = {0}, wrong = 0;
    for (int i = 0; i < 48000; i++) {
        const float far = (float[]){0, 300, 100000}[i % 3];
        const int pair = i % (KINDS * KINDS);
        const dio_shape a = random_shape(&random, pair % KINDS, dio_xy(far, -far), 4, 20);
        const dio_shape b = random_shape(&random, pair / KINDS, dio_xy(far, -far), 4, 20);
        dio_vec2 normal;
        float depth = 0;
        const bool overlap = dio_shape_overlap(a, b, &normal, &depth);
        wrong += overlap != dio_shape_overlap(b, a, NULL, NULL);
        if (!overlap)
            continue;
        overlaps[pair]++;
        wrong += !(depth > 0) || !(fabsf(dio_vec2_length(normal) - 1) < 1e-6f) ||
                 dio_shape_overlap(a, moved(b, normal, depth), NULL, NULL) ||
                 dio_shape_overlap(moved(a, normal, -depth), b, NULL, NULL);
    }
    CHECK_INT(wrong, 0);
    for (int pair = 0; pair < KINDS * KINDS; pair++)
        CHECK(overlaps[pair] > 1000);
}

TEST(a_senseless_shape_overlaps_nothing)
{
    const dio_shape all = box_at(-100, -100, 200, 200);
    CHECK(!dio_shape_overlap(all, box_at(NAN, 0, 1, 1), NULL, NULL));
    CHECK(!dio_shape_overlap(dio_shape_circle(dio_xy(0, 0), -1), all, NULL, NULL));
    CHECK(!dio_shape_overlap(all, dio_shape_rotated_box(dio_xy(0, 0), dio_xy(1, 1), INFINITY), NULL,
                             NULL));
    CHECK(dio_shape_overlap(all, dio_shape_rotated_box(dio_xy(0, 0), dio_xy(1, 1), 1e30f), NULL,
                            NULL));
}
