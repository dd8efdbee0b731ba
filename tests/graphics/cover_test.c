/* What later drawing does to text, and what offscreen surfaces do with it. Cells are 2x4 pixels. */
#include "graphics/view.h"
#include "tests/graphics/canvas.h"

static void write_at(dio_app *app, const char *text, float x, float y)
{
    dio_draw_text(app, text, dio_xy(x, y), WHITE, NULL);
}

static dio_text_glyph finished_glyph(dio_app *app, size_t block, size_t glyph)
{
    const dio_frame *frame = dio_app_frame(app);
    REQUIRE(block < frame->block_count && glyph < frame->blocks[block].glyph_count);
    return frame->blocks[block].glyphs[glyph];
}

TEST(opaque_drawing_hides_earlier_text_but_not_later)
{
    fixture f;
    dio_app *app = canvas_start(&f, 16, 4);
    write_at(app, "abcdefgh", 0, 0);
    dio_draw_rect(app, dio_xywh(2, 0, 6, 4), BLUE);
    dio_draw_texture(app, canvas_texture(app, "RR__RR|RR__RR|RR__RR"), dio_xy(10, 0));
    write_at(app, "X", 4, 0);
    CHECK_TEXT(canvas_text(app), "a.X.e.g.");
    CHECK_COLOR(finished_glyph(app, 0, 2).color, 0xffffffff);
    FIXTURE_END(&f);
}

TEST(a_mirrored_or_scaled_texture_covers_where_it_lands)
{
    fixture f;
    dio_app *app = canvas_start(&f, 12, 4);
    dio_texture_style style = DIO_TEXTURE_DEFAULTS;
    style.flip_x = true;
    write_at(app, "abcd", 2, 0);
    dio_draw_texture_styled(app, canvas_texture(app, "RRRR____|RRRR____"), dio_xy(0, 0), &style);
    CHECK_TEXT(canvas_text(app), ".a..d.");
    style.scale = dio_xy(4, 4);
    write_at(app, "abcd", 2, 0);
    dio_draw_texture_styled(app, canvas_texture(app, "_R_"), dio_xy(0, 0), &style);
    CHECK_TEXT(canvas_text(app), ".a..d.");
    FIXTURE_END(&f);
}

TEST(a_speck_leaves_a_letter_alone_but_specks_add_up)
{
    fixture f;
    dio_app *app = canvas_start(&f, 4, 4);
    write_at(app, "ab", 0, 0);
    dio_draw_point(app, dio_xy(1, 2), RED);
    for (int y = 0; y < 4; y++)
        dio_draw_point(app, dio_xy(2, (float)y), RED);
    CHECK_TEXT(canvas_text(app), "a.");
    CHECK_COLOR(finished_glyph(app, 0, 0).color, 0xffffffff);
    FIXTURE_END(&f);
}

TEST(a_translucent_overlay_tints_text_as_it_does_pixels)
{
    fixture f;
    dio_app *app = canvas_start(&f, 4, 4);
    dio_graphics_clear(app, WHITE);
    dio_draw_text(app, "a", dio_xy(0, 0), WHITE, &(dio_text_style){.background = {0, 255, 0, 99}});
    dio_draw_rect(app, dio_xywh(0, 0, 4, 4), dio_rgba(0, 0, 255, 155));
    write_at(app, "b", 2, 0);
    CHECK_TEXT(canvas_text(app), "ab");
    CHECK_COLOR(dio_app_frame(app)->pixels[0], 0x6464ffff);
    CHECK_COLOR(finished_glyph(app, 0, 0).color, 0x6464ffff);
    CHECK_COLOR(finished_glyph(app, 0, 0).background, 0x00649b63);
    CHECK_COLOR(finished_glyph(app, 1, 0).color, 0xffffffff);
    FIXTURE_END(&f);
}

TEST(later_text_replaces_earlier_and_clearing_removes_it)
{
    fixture f;
    dio_app *app = canvas_start(&f, 10, 4);
    write_at(app, "old", 0, 0);
    write_at(app, "n w!", 0, 0);
    dio_draw_text(app, "none", dio_xy(0, 0), dio_rgba(9, 9, 9, 0), NULL);
    CHECK_TEXT(canvas_text(app), "n w!.");
    CHECK_INT(dio_app_frame(app)->block_count, 1);
    write_at(app, "gone", 0, 0);
    dio_graphics_clear(app, BLACK);
    write_at(app, "half", 2, 0);
    dio_graphics_set_view(app, (dio_area){0, 0, 6, 4}, 0, 0);
    dio_graphics_clear(app, BLACK);
    CHECK_TEXT(canvas_text(app), "...lf");
    FIXTURE_END(&f);
}

TEST(covering_works_where_cells_are_smaller_than_pixels)
{
    fixture f = {0};
    dio_app *app = canvas_start_with(
        &f, (dio_app_desc){.width = 2, .height = 1, .text_columns = 8, .text_rows = 1});
    write_at(app, "abcdefgh", 0, 0);
    dio_draw_point(app, dio_xy(0, 0), RED);
    write_at(app, "X", 0, 0);
    CHECK_TEXT(canvas_text(app), "X...efgh");
    FIXTURE_END(&f);
}

static const dio_area ALL = {0, 0, 99, 99};

TEST(an_offscreen_surface_starts_transparent_and_is_placed_with_its_alpha)
{
    fixture f;
    dio_app *app = canvas_start(&f, 3, 1);
    CHECK_INT(dio_offscreen_reserve(app), DIO_OK);
    CHECK_INT(dio_graphics_set_size(app, 6, 1), DIO_OK);
    const long allocations = f.allocations;
    CHECK_INT(dio_offscreen_reserve(app), DIO_OK);
    CHECK_INT(f.allocations, allocations);
    dio_offscreen_begin(app, 1);
    dio_graphics_clear(app, GREEN);
    dio_offscreen_begin(app, 1);
    dio_draw_rect(app, dio_xywh(0, 0, 2, 1), RED);
    dio_draw_point(app, dio_xy(3, 0), dio_rgba(255, 255, 255, 128));
    dio_draw_rect(app, dio_xywh(4, 0, 2, 1), WHITE);
    dio_offscreen_end(app);
    CHECK_TEXT(canvas_pixels(app), "......");
    dio_draw_rect(app, dio_xywh(0, 0, 2, 1), BLUE);
    dio_offscreen_place(app, 1, (dio_area){1, 0, 6, 1}, -1, 0, (dio_area){0, 0, 4, 1});
    CHECK_TEXT(canvas_pixels(app), "RB+#..");
    dio_offscreen_place(app, 1, ALL, INT32_MAX, INT32_MIN, ALL);
    CHECK_TEXT(canvas_pixels(app), "......");
    FIXTURE_END(&f);
}

TEST(an_offscreen_surface_carries_its_text_and_covers_the_canvas_s)
{
    fixture f;
    dio_app *app = canvas_start(&f, 16, 8);
    CHECK_INT(dio_offscreen_reserve(app), DIO_OK);
    dio_offscreen_begin(app, 0);
    write_at(app, "abcdef", 0, 0);
    dio_draw_rect(app, dio_xywh(4, 0, 2, 4), RED);
    dio_offscreen_end(app);
    write_at(app, "12345678", 0, 4);
    dio_offscreen_place(app, 0, (dio_area){2, 0, 16, 8}, 2, 4, (dio_area){0, 0, 12, 8});
    CHECK_TEXT(canvas_text(app), "........|12b.de78");
    CHECK_INT(dio_app_frame(app)->blocks[1].x, 2);
    FIXTURE_END(&f);
}

TEST(a_cross_fade_mixes_the_pixels_and_lets_the_texts_take_turns)
{
    static const struct {
        uint8_t amount, opacity;
        char text[3];
        uint32_t pixel;
    } steps[] = {{0, 255, "a.", 0xff0000ff},
                 {64, 127, "a.", 0xbf0040ff},
                 {192, 129, ".b", 0x3f00c0ff},
                 {255, 255, ".b", 0x0000ffff}};
    fixture f;
    dio_app *app = canvas_start(&f, 4, 4);
    CHECK_INT(dio_offscreen_reserve(app), DIO_OK);
    for (size_t index = 0; index < 2; index++) {
        dio_offscreen_begin(app, index);
        dio_graphics_clear(app, index ? BLUE : RED);
        write_at(app, index ? "b" : "a", index ? 2 : 0, 0);
    }
    dio_offscreen_end(app);
    for (size_t i = 0; i < 4; i++) {
        write_at(app, "xy", 0, 0);
        dio_offscreen_mix(app, steps[i].amount);
        CHECK_TEXT(canvas_text(app), steps[i].text);
        CHECK_COLOR(dio_app_frame(app)->pixels[15], steps[i].pixel);
        CHECK_INT(finished_glyph(app, 0, 0).color.a, steps[i].opacity);
    }
    dio_offscreen_begin(app, 1);
    dio_offscreen_end(app);
    dio_graphics_clear(app, GREEN);
    dio_offscreen_mix(app, 64);
    CHECK_COLOR(canvas_finish(app)->pixels[0], 0xbf4000ff);
    FIXTURE_END(&f);
}

TEST(where_cells_share_pixels_each_glyph_is_tinted_once_by_what_came_after_it)
{
    fixture f = {0};
    dio_app *app = canvas_start_with(
        &f, (dio_app_desc){.width = 6, .height = 1, .text_columns = 6, .text_rows = 2});
    write_at(app, "日abc", 0, 0);
    dio_draw_rect(app, dio_xywh(0, 0, 3, 1), dio_rgba(0, 0, 0, 51));
    write_at(app, "d", 5, 0);
    dio_draw_rect(app, dio_xywh(2, 0, 2, 1), dio_rgba(0, 0, 0, 51));
    write_at(app, "e", 5, 0);
    CHECK_TEXT(canvas_text(app), "日abce|......");
    static const uint32_t colors[] = {0xccccccff, 0xa3a3a3ff, 0xccccccff, 0xffffffff};
    for (size_t i = 0; i < 4; i++)
        CHECK_COLOR(finished_glyph(app, 0, i).color, colors[i]);
    FIXTURE_END(&f);
}
