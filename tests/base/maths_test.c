#include "tests/harness/test.h"

#include "base/number.h"

#include <diorama/easing.h>
#include <diorama/random.h>

#include <math.h>
#include <string.h>

/* One unit in the last place of a float of that size. */
static double ulp(double value)
{
    return fmax(fabs(value) * 0x1p-23, 0x1p-149);
}

TEST(sine_and_cosine_are_right_to_the_last_place)
{
    dio_random random = dio_random_seeded(1);
    for (int i = 0; i < 100000; i++) {
        const float limit = i % 2 ? 7 : 1e6f;
        const float x = dio_random_float(&random, -limit, limit);
        CHECK_NEAR(dio_sin(x), sin(x), ulp(sin(x)));
        CHECK_NEAR(dio_cos(x), cos(x), ulp(cos(x)));
    }
    CHECK(dio_sin(0) == 0 && dio_cos(0) == 1);
    CHECK(isnan(dio_sin(INFINITY)) && isnan(dio_cos(NAN)));
    CHECK(fabsf(dio_sin(3e38f)) <= 1);
}

static bool agree(float found, double expected)
{
    if (isnan(expected) || isinf((float)expected))
        return isnan(expected) ? isnan(found) : found == (float)expected;
    return fabs(found - expected) <= ulp(expected) && !signbit(found) == !signbit(expected);
}

TEST(atan2_and_pow_agree_with_the_c_library)
{
    const float odd[] = {0,     -0.0f,  1,     -1,       2,         -3, 0.5f,
                         -0.5f, 1e-40f, 3e38f, INFINITY, -INFINITY, NAN};
    const int count = sizeof odd / sizeof *odd;
    dio_random random = dio_random_seeded(2);
    for (int i = 0; i < 100000; i++) {
        const float a = i < count * count ? odd[i / count] : dio_random_float(&random, -9, 99);
        const float b = i < count * count ? odd[i % count] : dio_random_float(&random, -30, 30);
        CHECK_THAT(agree(dio_atan2(a, b), atan2(a, b)), "atan2(%g, %g)", a, b);
        CHECK_THAT(agree(dio_pow(a, b), pow(a, b)), "pow(%g, %g) = %g", a, b, dio_pow(a, b));
    }
    CHECK(dio_pow(2, 10) == 1024 && dio_pow(10, 3) == 1000 && dio_pow(-2, 3) == -8);
}

TEST(vectors_measure_turn_and_mix)
{
    CHECK(dio_vec2_length(dio_xy(3, -4)) == 5);
    CHECK_NEAR(dio_vec2_normalize(dio_xy(3e30f, 4e30f)).y, 0.8, 1e-7);
    CHECK(dio_vec2_length(dio_vec2_normalize(dio_xy(0, 0))) == 0);
    CHECK_NEAR(dio_vec2_rotate(dio_xy(2, 0), DIO_PI / 2).y, 2, 1e-6);
    CHECK(dio_vec2_dot(dio_vec2_subtract(dio_xy(4, 6), dio_xy(1, 2)), dio_xy(1, 10)) == 43);
    CHECK(dio_lerp(0.1f, 0.7f, 1) == 0.7f && dio_lerp(2, 4, 0.5f) == 3);
    CHECK(dio_clamp(5, 0, 1) == 1 && dio_clamp(-5, 0, 1) == 0 && dio_clamp(NAN, 2, 3) == 2);
    CHECK(dio_rect_contains(dio_xywh(0, 0, 2, 2), dio_xy(0, 0)));
    CHECK(!dio_rect_contains(dio_xywh(0, 0, 2, 2), dio_xy(2, 1)));
}

TEST(any_float_becomes_an_integer)
{
    CHECK_INT(dio_floor(-0.5f), -1);
    CHECK_INT(dio_floor(NAN), -DIO_FAR);
    CHECK_INT(dio_floor(INFINITY), DIO_FAR);
    CHECK_INT(dio_round(-0.5f), 0);
    CHECK_INT(dio_round(0.49999997f), 0);
    CHECK_INT(dio_round(1e30f), DIO_FAR);
}

TEST(the_generator_gives_splitmix64s_published_sequence)
{
    dio_random random = dio_random_seeded(0);
    CHECK(dio_random_bits(&random) == 0xe220a8397b1dcdafu);
    CHECK(dio_random_bits(&random) == 0x6e789e6aa1b965f4u);
}

TEST(random_numbers_fill_their_range_evenly)
{
    dio_random random = dio_random_seeded(3);
    int counts[5] = {0};
    for (int i = 0; i < 50000; i++) {
        const int value = dio_random_int(&random, -2, 2);
        REQUIRE(value >= -2 && value <= 2);
        counts[value + 2]++;
        CHECK(dio_random_float(&random, 16777216, 16777218) < 16777218);
    }
    for (int i = 0; i < 5; i++)
        CHECK_NEAR(counts[i], 10000, 400);
    CHECK(dio_random_int(&random, INT32_MIN, INT32_MAX) != dio_random_int(&random, INT32_MIN, 0));
    CHECK_INT(dio_random_int(&random, 4, 1), 4);
}

TEST(the_generator_of_no_app_gives_the_low_end)
{
    CHECK(!dio_app_random(NULL));
    CHECK_INT(dio_random_int(dio_app_random(NULL), 3, 9), 3);
    CHECK_NEAR(dio_random_float(NULL, 2, 5), 2, 0);
}

TEST(each_easing_has_its_usual_values_and_no_jump)
{
    /* The IN curve of each family at a half, by its formula. */
    static const struct {
        dio_easing in, out, in_out;
        double half;
    } families[] = {
#define FAMILY(name, half) \
    {DIO_EASING_##name##_IN, DIO_EASING_##name##_OUT, DIO_EASING_##name##_IN_OUT, half}
        FAMILY(QUAD, 0.25),
        FAMILY(CUBIC, 0.125),
        FAMILY(EXPO, 31.0 / 1023),
        FAMILY(CIRC, 0.133975),
        FAMILY(BACK, -0.087698),
        FAMILY(ELASTIC, -15.5 / 1023),
        {DIO_EASING_SINE_IN, DIO_EASING_SINE_OUT, DIO_EASING_SINE, 0.292893},
        {DIO_EASING_BOUNCE_IN, DIO_EASING_BOUNCE, DIO_EASING_BOUNCE_IN_OUT, 0.234375},
    };
    for (size_t i = 0; i < sizeof families / sizeof *families; i++) {
        CHECK_NEAR(dio_ease(families[i].in, 0.5f), families[i].half, 1e-5);
        CHECK_NEAR(dio_ease(families[i].out, 0.5f), 1 - families[i].half, 1e-5);
        CHECK_NEAR(dio_ease(families[i].in_out, 0.25f), families[i].half / 2, 1e-5);
        CHECK_NEAR(dio_ease(families[i].in_out, 0.75f), 1 - families[i].half / 2, 1e-5);
    }
    for (dio_easing easing = 0; easing <= DIO_EASING_ELASTIC_IN_OUT + 1; easing++) {
        CHECK(dio_ease(easing, -1) == 0 && dio_ease(easing, 1) == 1);
        for (int i = 0; i < 1000; i++)
            CHECK_NEAR(dio_ease(easing, (i + 1) / 1000.0f), dio_ease(easing, i / 1000.0f), 0.05);
    }
}
