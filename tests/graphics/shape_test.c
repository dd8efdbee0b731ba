#include "graphics/view.h"
#include "tests/graphics/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HALF_WHITE dio_rgba(255, 255, 255, 128)

TEST(points_and_rectangles_round_to_the_nearest_pixel)
{
    fixture f;
    dio_app *app = canvas_start(&f, 5, 3);
    dio_draw_point(app, dio_xy(-0.5f, 0.49f), RED);
    dio_draw_point(app, dio_xy(-0.51f, 1), RED);
    dio_draw_point(app, dio_xy(4.5f, 0), RED);
    dio_draw_rect(app, dio_xywh(1.5f, 0.6f, 2, 9), GREEN);
    dio_draw_rect(app, dio_xywh(2, 1, -2, 2), BLUE);
    CHECK_TEXT(canvas_pixels(app), "R....|..GG.|..GG.");
    FIXTURE_END(&f);
}

TEST(alpha_blends_to_the_nearest_level)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    for (int alpha = 0; alpha < 256; alpha++) {
        dio_graphics_clear(app, dio_rgb(0, 255, 77));
        dio_draw_point(app, dio_xy(0, 0), dio_rgba(255, 0, 201, alpha));
        const dio_color found = canvas_finish(app)->pixels[0];
        CHECK(found.r == alpha && found.g == 255 - alpha && found.a == 255);
        CHECK_NEAR(found.b, (201.0 * alpha + 77.0 * (255 - alpha)) / 255, 1);
    }
    FIXTURE_END(&f);
}

TEST(translucent_outlines_touch_each_pixel_once)
{
    fixture f;
    dio_app *app = canvas_start(&f, 8, 4);
    dio_draw_rect_outline(app, dio_xywh(0, 0, 4, 4), HALF_WHITE);
    dio_draw_rect_outline(app, dio_xywh(5, 0, 1, 3), HALF_WHITE);
    dio_draw_rect_outline(app, dio_xywh(5, 3, 3, 1), HALF_WHITE);
    CHECK_TEXT(canvas_pixels(app), "++++.+..|+..+.+..|+..+.+..|++++.+++");
    FIXTURE_END(&f);
}

TEST(a_circle_covers_the_pixel_centres_within_it)
{
    fixture f;
    dio_app *app = canvas_start(&f, 7, 6);
    dio_draw_circle(app, dio_xy(3, 3), 3, HALF_WHITE);
    CHECK_TEXT(canvas_pixels(app), ".++++..|++++++.|++++++.|++++++.|++++++.|.++++..");
    dio_draw_circle_outline(app, dio_xy(3, 3), 3, HALF_WHITE);
    CHECK_TEXT(canvas_pixels(app), ".++++..|+....+.|+....+.|+....+.|+....+.|.++++..");
    dio_draw_circle(app, dio_xy(1.5f, 1.5f), 1, RED);
    dio_draw_circle(app, dio_xy(5, 4), 0.1f, GREEN);
    dio_draw_circle(app, dio_xy(3.5f, 4.5f), 0, BLUE);
    CHECK_TEXT(canvas_pixels(app), ".R.....|RRR....|.R.....|.......|.....G.|.......");
    FIXTURE_END(&f);
}

TEST(a_line_has_both_its_ends)
{
    fixture f;
    dio_app *app = canvas_start(&f, 7, 3);
    dio_draw_line(app, dio_xy(0, 0), dio_xy(6, 2), HALF_WHITE);
    CHECK_TEXT(canvas_pixels(app), "++.....|..+++..|.....++");
    dio_draw_line(app, dio_xy(2, 0), dio_xy(0, 2), RED);
    dio_draw_line(app, dio_xy(4, 2), dio_xy(4, 1), GREEN);
    dio_draw_line(app, dio_xy(6, 0), dio_xy(6, 0), BLUE);
    CHECK_TEXT(canvas_pixels(app), "..R...B|.R..G..|R...G..");
    FIXTURE_END(&f);
}

TEST(a_line_stays_within_half_a_pixel_and_is_the_same_backward)
{
    fixture f;
    dio_app *app = canvas_start(&f, 24, 24);
    uint32_t seed = 5;
    for (int i = 0; i < 300; i++) {
        int at[4];
        for (int k = 0; k < 4; k++)
            at[k] = (int)canvas_random(&seed, 24);
        const int dx = at[2] - at[0], dy = at[3] - at[1];
        const int steps = abs(dx) > abs(dy) ? abs(dx) : abs(dy);
        const dio_vec2 from = {(float)at[0], (float)at[1]}, to = {(float)at[2], (float)at[3]};
        dio_draw_line(app, to, from, HALF_WHITE);
        const uint64_t backward = dio_frame_hash(canvas_finish(app));
        dio_draw_line(app, from, to, HALF_WHITE);
        const dio_frame *frame = canvas_finish(app);
        int near = 0, lit = 0;
        for (int p = 0; p < 24 * 24; p++) {
            lit += frame->pixels[p].r != 0;
            near += frame->pixels[p].r == 128 &&
                    2 * abs((p % 24 - at[0]) * dy - (p / 24 - at[1]) * dx) <= steps;
        }
        CHECK(lit == steps + 1 && near == lit && dio_frame_hash(frame) == backward);
    }
    FIXTURE_END(&f);
}

static void draw_everything(dio_app *app, dio_texture texture, dio_vec2 a, dio_vec2 b)
{
    const dio_color color = {250, 130, 10, 90};
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    dio_draw_point(app, a, color);
    dio_draw_line(app, a, b, color);
    dio_draw_rect(app, dio_xywh(a.x, a.y, b.x, b.y), color);
    dio_draw_rect_outline(app, dio_xywh(a.x, a.y, b.x, b.y), color);
    dio_draw_circle(app, a, b.x, color);
    dio_draw_circle_outline(app, a, b.y, color);
    dio_draw_text(app, "text\nmore", a, color, &(dio_text_style){.wrap = b.x});
    dio_draw_texture(app, texture, a);
    style.scale = b;
    dio_draw_texture_styled(app, texture, a, &style);
    style.angle = a.x;
    style.pivot = b;
    style.filter = DIO_FILTER_LINEAR;
    dio_draw_texture_styled(app, texture, a, &style);
    style.source = dio_xywh(a.x, a.y, b.x, b.y);
    style.opacity = a.y;
    style.flip_x = true;
    dio_draw_texture_styled(app, texture, dio_xy(0, 0), &style);
}

TEST(any_coordinate_is_safe_and_stays_inside_the_clip)
{
    static const float values[] = {NAN,   INFINITY, -INFINITY, 3e38f,  -3e38f,
                                   -5e9f, 3e8f,     1e-40f,    -1e-4f, 3};
    enum { COUNT = sizeof values / sizeof values[0] };
    fixture f;
    dio_app *app = canvas_start(&f, 12, 4);
    const dio_texture texture = canvas_texture(app, "RG|B_");
    dio_graphics_set_view(app, (dio_area){1, 1, 11, 3}, 1, 1);
    for (int i = 0; i < COUNT * COUNT * COUNT * COUNT; i++)
        draw_everything(
            app, texture, dio_xy(values[i % COUNT], values[i / COUNT % COUNT]),
            dio_xy(values[i / COUNT / COUNT % COUNT], values[i / COUNT / COUNT / COUNT]));
    dio_graphics_clear(app, WHITE);
    CHECK_TEXT(canvas_pixels(app), "............|.##########.|.##########.|............");
    FIXTURE_END(&f);
}

TEST(nan_draws_nothing_wherever_the_camera_is)
{
    static const int32_t origins[] = {0, DIO_FAR, INT32_MAX, INT32_MIN};
    fixture f;
    dio_app *app = canvas_start(&f, 4, 4);
    const dio_texture texture = canvas_texture(app, "RG|B_");
    const uint64_t blank = dio_frame_hash(canvas_finish(app));
    for (size_t i = 0; i < 4; i++) {
        dio_graphics_set_view(app, (dio_area){0, 0, 4, 4}, origins[i], origins[i]);
        draw_everything(app, texture, dio_xy(NAN, NAN), dio_xy(3, 3));
        draw_everything(app, texture, dio_xy(1, NAN), dio_xy(NAN, 3));
        CHECK_INT(dio_frame_hash(canvas_finish(app)), blank);
    }
    FIXTURE_END(&f);
}

TEST(huge_shapes_keep_their_place)
{
    fixture f;
    dio_app *app = canvas_start(&f, 5, 3);
    dio_draw_line(app, dio_xy(0, 0), dio_xy(3e30f, 1e30f), RED);
    dio_draw_line(app, dio_xy(-1e20f, 2), dio_xy(1e30f, 2), GREEN);
    CHECK_TEXT(canvas_pixels(app), "RR...|..RRR|GGGGG");
    dio_draw_circle(app, dio_xy(0, 0), 1e30f, BLUE);
    dio_draw_circle(app, dio_xy(2, 1e6f + 2), 1e6f, RED);
    dio_draw_rect(app, dio_xywh(4, 0, INFINITY, 1), WHITE);
    CHECK_TEXT(canvas_pixels(app), "BBBB#|BBBBB|RRRRR");
    FIXTURE_END(&f);
}

TEST(a_view_shows_the_same_pixels_moved_and_cut)
{
    enum { SIDE = 32 };
    fixture f;
    dio_app *app = canvas_start(&f, SIDE, SIDE);
    const dio_texture texture = canvas_texture(app, "RG#|B_+");
    dio_color whole[SIDE * SIDE];
    uint32_t seed = 9;
    for (int i = 0; i < 60; i++) {
        float at[4];
        for (int k = 0; k < 4; k++)
            at[k] = (float)canvas_random(&seed, 160) / 4 - 8;
        dio_graphics_reset_view(app);
        dio_graphics_clear(app, BLACK);
        draw_everything(app, texture, dio_xy(at[0], at[1]), dio_xy(at[2], at[3]));
        memcpy(whole, canvas_finish(app)->pixels, sizeof whole);
        dio_graphics_set_view(app, (dio_area){7, 3, 26, 20}, 2, -5);
        draw_everything(app, texture, dio_xy(at[0], at[1]), dio_xy(at[2], at[3]));
        const dio_color *cut = canvas_finish(app)->pixels;
        int wrong = 0;
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                const bool inside = x >= 7 && x < 26 && y >= 3 && y < 20;
                const dio_color expected = inside ? whole[(y + 5) * SIDE + x - 2] : BLACK;
                wrong += memcmp(&cut[y * SIDE + x], &expected, sizeof expected) != 0;
            }
        CHECK_INT(wrong, 0);
    }
    const dio_rect visible = dio_graphics_visible(app);
    CHECK(visible.x == 5 && visible.y == 8 && visible.width == 19 && visible.height == 17);
    FIXTURE_END(&f);
}
