/* Every way of drawing a texture. */
#include "tests/graphics/canvas.h"

#include <math.h>

static const dio_texture_style DEFAULTS = DIO_TEXTURE_DEFAULTS;

static const char *drawn(dio_app *app, const char *rows, float x, float y, dio_texture_style style)
{
    const dio_texture texture = canvas_texture(app, rows);
    dio_draw_texture_styled(app, texture, dio_xy(x, y), &style);
    dio_texture_unload(app, texture);
    return canvas_pixels(app);
}

TEST(a_texture_lands_on_the_nearest_pixel_and_is_clipped)
{
    fixture f;
    dio_app *app = canvas_start(&f, 4, 3);
    const dio_texture texture = canvas_texture(app, "RG|B_");
    dio_graphics_clear(app, WHITE);
    dio_draw_texture(app, texture, dio_xy(1.5f, 0.4f));
    dio_draw_texture_styled(app, texture, dio_xy(-1, 2), NULL);
    dio_draw_texture(app, texture, dio_xy(0, -1));
    CHECK_TEXT(canvas_pixels(app), "B#RG|##B#|G###");
    FIXTURE_END(&f);
}

TEST(a_source_rectangle_picks_a_part_and_beyond_the_texture_is_empty)
{
    fixture f;
    dio_app *app = canvas_start(&f, 4, 2);
    dio_texture_style style = DEFAULTS;
    style.source = dio_xywh(1, 1, 2, 1);
    CHECK_TEXT(drawn(app, "###|#RG", 1, 0, style), ".RG.|....");
    style.source = dio_xywh(-1, -1, 4, 2);
    CHECK_TEXT(drawn(app, "R", 0, 0, style), "....|.R..");
    style.flip_x = style.flip_y = true;
    CHECK_TEXT(drawn(app, "R", 0, 0, style), "..R.|....");
    style.scale = dio_xy(1, 2);
    CHECK_TEXT(drawn(app, "R", 0, 0, style), "..R.|..R.");
    style.source = dio_xywh(1, 0, 0, 1);
    CHECK_TEXT(drawn(app, "RG", 0, 0, style), "....|....");
    FIXTURE_END(&f);
}

TEST(flips_mirror_a_texture_in_place)
{
    fixture f;
    dio_app *app = canvas_start(&f, 3, 2);
    dio_texture_style style = DEFAULTS;
    style.flip_x = true;
    CHECK_TEXT(drawn(app, "RGB|#+_", 0, 0, style), "BGR|.+#");
    CHECK_TEXT(drawn(app, "RGB|#+_", -1, 0, style), "GR.|+#.");
    style.flip_y = true;
    CHECK_TEXT(drawn(app, "RGB|#+_", 0, 0, style), ".+#|BGR");
    style.flip_x = false;
    CHECK_TEXT(drawn(app, "RGB|#+_", 1, -1, style), ".RG|...");
    FIXTURE_END(&f);
}

TEST(each_axis_scales_about_the_pivot)
{
    fixture f;
    dio_app *app = canvas_start(&f, 6, 4);
    dio_texture_style style = DEFAULTS;
    style.scale = dio_xy(3, 2);
    CHECK_TEXT(drawn(app, "RG|B#", 0, 0, style), "RRRGGG|RRRGGG|BBB###|BBB###");
    style.scale = dio_xy(-2, 1);
    style.pivot = dio_xy(1, 1);
    CHECK_TEXT(drawn(app, "RG|B#", 3, 2, style), "......|.GGRR.|.##BB.|......");
    style = DEFAULTS;
    style.scale = dio_xy(1.5f, 0.5f);
    CHECK_TEXT(drawn(app, "####|RGRG", 0, 0, style), "RGGRGG|......|......|......");
    style.scale = dio_xy(0, 1);
    CHECK_TEXT(drawn(app, "R", 0, 0, style), "......|......|......|......");
    FIXTURE_END(&f);
}

TEST(a_positive_angle_turns_clockwise_about_the_pivot)
{
    static const char *const quarters[] = {"....|....|..RG|..B#", "....|....|BR..|#G..",
                                           "#B..|GR..|....|....", "..G#|..RB|....|...."};
    fixture f;
    dio_app *app = canvas_start(&f, 4, 4);
    dio_texture_style style = DEFAULTS;
    for (int quarter = -4; quarter <= 4; quarter++) {
        style.angle = (float)quarter * DIO_PI / 2;
        CHECK_TEXT(drawn(app, "RG|B#", 2, 2, style), quarters[(quarter + 4) % 4]);
    }
    style.angle = DIO_PI / 2;
    style.pivot = dio_xy(1, 1);
    style.flip_x = true;
    CHECK_TEXT(drawn(app, "RG|B#", 2, 2, style), "....|.#G.|.BR.|....");
    FIXTURE_END(&f);
}

TEST(any_turn_and_scale_shows_the_texel_under_each_pixel_s_centre)
{
    enum { SIDE = 40, WIDTH = 9, HEIGHT = 6 };
    fixture f;
    dio_app *app = canvas_start(&f, SIDE, SIDE);
    dio_color pixels[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = dio_rgb(i + 1, 0, 0);
    dio_texture texture = {0};
    CHECK_INT(dio_texture_load_pixels(app, "count", pixels, WIDTH, HEIGHT, &texture), DIO_OK);
    uint32_t seed = 2;
    for (int round = 0; round < 100; round++) {
        dio_texture_style style = DEFAULTS;
        style.angle = (float)canvas_random(&seed, 700) / 100;
        style.scale.x = (float)canvas_random(&seed, 100) / 10 - 4.95f;
        style.scale.y = (float)canvas_random(&seed, 100) / 10 - 4.95f;
        dio_draw_texture_styled(app, texture, dio_xy(20, 20), &style);
        const dio_color *found = canvas_finish(app)->pixels;
        const double sine = sin((double)style.angle), cosine = cos((double)style.angle);
        int wrong = 0;
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                const double u = ((x - 19.5) * cosine + (y - 19.5) * sine) / style.scale.x;
                const double v = ((y - 19.5) * cosine - (x - 19.5) * sine) / style.scale.y;
                const bool inside = u >= 0 && u < (double)WIDTH && v >= 0 && v < (double)HEIGHT;
                if (fabs(u - rint(u)) > 1e-3 && fabs(v - rint(v)) > 1e-3)
                    wrong += found[y * SIDE + x].r != (inside ? (int)v * WIDTH + (int)u + 1 : 0);
            }
        CHECK_INT(wrong, 0);
    }
    FIXTURE_END(&f);
}

TEST(tint_multiplies_and_opacity_fades)
{
    fixture f;
    dio_app *app = canvas_start(&f, 3, 1);
    dio_texture_style style = DEFAULTS;
    style.tint = RED;
    CHECK_TEXT(drawn(app, "#GR", 0, 0, style), "R.R");
    style = DEFAULTS;
    style.opacity = 0.5f;
    CHECK_TEXT(drawn(app, "#_#", 0, 0, style), "+.+");
    style.opacity = 7;
    CHECK_TEXT(drawn(app, "#_#", 0, 0, style), "#.#");
    style.opacity = 0;
    CHECK_TEXT(drawn(app, "#_#", 0, 0, style), "...");
    style.opacity = 0.5f;
    style.tint = dio_rgba(255, 0, 0, 102);
    dio_graphics_clear(app, BLUE);
    drawn(app, "#", 0, 0, style);
    CHECK_COLOR(dio_app_frame(app)->pixels[0], 0x3300ccff);
    FIXTURE_END(&f);
}

TEST(the_linear_filter_blends_neighbours_without_fringes)
{
    fixture f;
    dio_app *app = canvas_start(&f, 4, 1);
    dio_texture_style style = DEFAULTS;
    style.filter = DIO_FILTER_LINEAR;
    CHECK_TEXT(drawn(app, "RGB", 1, 0, style), ".RGB");
    CHECK_TEXT(drawn(app, ".#.", 0.5f, 0, style), ".++.");
    /* Neither the next frame of a sheet nor the colour under transparency bleeds in. */
    style.scale = dio_xy(2, 1);
    style.source = dio_xywh(1, 0, 2, 1);
    drawn(app, "GR_G", 0, 0, style);
    const dio_color *pixels = dio_app_frame(app)->pixels;
    CHECK_COLOR(pixels[0], 0xff0000ff);
    CHECK_COLOR(pixels[1], 0xbf0000ff);
    CHECK_COLOR(pixels[2], 0x400000ff);
    CHECK_COLOR(pixels[3], 0x000000ff);
    style.filter = 2;
    CHECK_TEXT(drawn(app, "RGB", 0, 0, style), "....");
    CHECK_MISUSE(&f, "dio_draw_texture_styled: 2 is not a filter");
    FIXTURE_END(&f);
}
