/* The built-in font, and letters drawn in it. */
#include "tests/harness/fixture.h"

#include <utf8proc.h>

#include <string.h>

static dio_font_bitmap picture_of(int32_t code)
{
    uint8_t text[5] = {0};
    utf8proc_encode_char(code, text);
    return dio_font_character((const char *)text);
}

static bool same(dio_font_bitmap a, dio_font_bitmap b)
{
    return memcmp(a.rows, b.rows, sizeof a.rows) == 0;
}

TEST(each_character_of_latin_1_has_a_picture_of_its_own)
{
    const dio_font_bitmap missing = dio_font_character("漢"), blank = dio_font_character(" ");
    CHECK(!same(missing, blank) && same(picture_of(0xa0), blank));
    for (int32_t code = '!'; code <= 0xff; code++) {
        if ((code >= 0x7f && code <= 0xa0) || code == 0xad)
            continue;
        const dio_font_bitmap own = picture_of(code);
        CHECK_THAT(!same(own, missing) && !same(own, blank) && !own.fills_cell, "U+%04X", code);
        for (int32_t other = '!'; other < code; other++)
            CHECK_THAT(other == 0xad || !same(own, picture_of(other)), "U+%04X, U+%04X", code,
                       other);
    }
    CHECK(dio_font_character("i").rows[3] == 0x04 && dio_font_character("ï").rows[3] == 0x0a);
    CHECK(same(dio_font_character("e\xcc\x81"), dio_font_character("é")));
    CHECK(same(dio_font_character("\xff"), missing) && same(dio_font_character(NULL), blank));
}

static uint32_t column_of(dio_font_bitmap bitmap, int x)
{
    uint32_t bits = 0;
    for (int y = 0; y < DIO_FONT_HEIGHT; y++)
        bits |= (uint32_t)(bitmap.rows[y] >> x & 1) << y;
    return bits;
}

TEST(the_lines_of_a_box_meet_their_neighbours)
{
    const char *const boxes[][5] = {{"┌", "─", "│", "┘", "┼"},
                                    {"╔", "═", "║", "╝", "╬"},
                                    {"┏", "━", "┃", "┛", "╋"},
                                    {"╭", "─", "│", "╯", "┼"},
                                    {"╓", "─", "║", "╜", "╫"}};
    for (size_t i = 0; i < 5; i++) {
        dio_font_bitmap part[5];
        for (size_t j = 0; j < 5; j++)
            part[j] = dio_font_character(boxes[i][j]);
        const uint32_t across = column_of(part[1], 0), down = part[2].rows[0];
        CHECK(across && down && part[0].fills_cell);
        CHECK(column_of(part[0], 5) == across && column_of(part[3], 0) == across);
        CHECK(part[0].rows[11] == down && part[3].rows[0] == down);
        CHECK(!column_of(part[0], 0) && !part[0].rows[0] && !column_of(part[3], 5));
        CHECK(column_of(part[4], 0) == across && part[4].rows[11] == down);
    }
    CHECK_INT(dio_font_character("║").rows[6], 0x0a);
}

TEST(blocks_sextants_and_braille_fill_their_parts_of_the_cell)
{
    static const struct {
        const char *text;
        uint32_t left, right;
    } cases[] = {{"▀", 0x03f, 0x03f},    {"▄", 0xfc0, 0xfc0},    {"█", 0xfff, 0xfff},
                 {"▌", 0xfff, 0},        {"▐", 0, 0xfff},        {"▚", 0x03f, 0xfc0},
                 {"▟", 0xfc0, 0xfff},    {"🬀", 0x00f, 0},     {"🬔", 0xff0, 0x00f},
                 {"🬨", 0x00f, 0xfff}, {"🬻", 0xff0, 0xfff}, {"⡑", 0x603, 0x018}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const dio_font_bitmap bitmap = dio_font_character(cases[i].text);
        CHECK_THAT(column_of(bitmap, 0) == cases[i].left && column_of(bitmap, 4) == cases[i].right,
                   "%s", cases[i].text);
    }
}

TEST(letters_are_enlarged_anchored_and_shadowed)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    const dio_letters_style style = {
        .anchor = DIO_ANCHOR_BOTTOM_RIGHT, .scale = 2, .shadow = DIO_RGB(0, 9, 0)};
    const dio_vec2 size = dio_letters_measure("▀x█\n▀", &style);
    CHECK(size.x == 36 && size.y == 48 && dio_letters_measure("", NULL).y == 0);
    dio_draw_letters(app, "▀ █\n▀", dio_xy(100, 60), dio_rgb(9, 0, 0), &style);
    dio_draw_letters(app, "far", dio_xy(1e30f, -1e30f), dio_rgb(9, 0, 0), NULL);
    dio_graphics_flip(app);
    const dio_color(*pixels)[160] = (const void *)dio_app_frame(app)->pixels;
    CHECK(pixels[12][64].r == 9 && pixels[23][75].r == 9 && pixels[12][63].r == 0);
    CHECK(pixels[11][64].r == 0 && pixels[25][77].g == 9 && pixels[26][77].g == 0);
    CHECK(pixels[47][88].r == 9 && pixels[47][99].r == 9 && pixels[47][87].r == 0);
    CHECK_INT(dio_app_frame(app)->block_count, 0);
    FIXTURE_END(&f);
}
