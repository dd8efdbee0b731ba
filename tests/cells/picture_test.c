/* Pixels to glyphs and colours. */
#include "tests/cells/test_frame.h"

#include <stdlib.h>
#include <string.h>

/* One cell, from a pixel for each sample: those in the mask have the first colour. */
static dio_cell fit_mask(dio_glyphs mode, dio_depth depth, int mask, uint32_t on, uint32_t off)
{
    static const int across[] = {2, 2, 1, 2, 2, 2}, down[] = {4, 4, 2, 2, 3, 4};
    test_frame *scene = test_frame_new(across[mode], down[mode]);
    for (int i = 0; i < across[mode] * down[mode]; i++)
        test_frame_fill(scene, i % across[mode], i / across[mode], 1, 1, mask >> i & 1 ? on : off);
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){1, 1, mode, .depth = depth});
    const dio_cell cell = cell_at(cells, 0, 0);
    dio_cells_free(cells);
    test_frame_free(scene);
    return cell;
}

static uint32_t code_for(dio_glyphs mode, dio_depth depth, int mask)
{
    return fit_mask(mode, depth, mask, 0xffffff, 0).code;
}

static int index_for(dio_depth depth, uint32_t rgb)
{
    return fit_mask(DIO_GLYPHS_HALF, depth, 0, 0, rgb).paper.index;
}

TEST(the_vector_path_gives_the_scalar_bits)
{
    static const int shapes[][4] = {{130, 48, 65, 12}, {333, 187, 37, 11}, {7, 5, 70, 25},
                                    {1, 1, 3, 2},      {600, 700, 2, 1},   {66, 37, 33, 9}};
    for (uint32_t i = 0; i < sizeof shapes / sizeof shapes[0]; i++) {
        test_frame *scene = test_frame_new(shapes[i][0], shapes[i][1]);
        test_frame_scramble(scene, i + 1);
        for (dio_glyphs mode = 0; dio_glyphs_name(mode); mode++)
            for (dio_sampling sampling = 1; sampling <= DIO_SAMPLING_POINT; sampling++) {
                dio_cells_desc desc = {shapes[i][2], shapes[i][3], mode, .sampling = sampling};
                dio_cells *vector = test_frame_draw(scene, desc);
                desc.scalar_only = true;
                dio_cells *scalar = test_frame_draw(scene, desc);
                int different = 0;
                for (int row = 0; row < desc.height; row++)
                    different += memcmp(dio_cells_row(vector, row), dio_cells_row(scalar, row),
                                        desc.width * sizeof(dio_cell)) != 0;
                CHECK_THAT(!different, "%s, shape %u", dio_glyphs_name(mode), i);
                dio_cells_free(vector);
                dio_cells_free(scalar);
            }
        test_frame_free(scene);
    }
}

TEST(block_modes_show_two_colours_exactly)
{
    static const int masks[] = {[DIO_GLYPHS_HALF] = 3, 15, 63};
    for (dio_glyphs mode = DIO_GLYPHS_HALF; mode <= DIO_GLYPHS_SEXTANT; mode++)
        for (int mask = 1; mask < masks[mode]; mask++) {
            const dio_cell bold = fit_mask(mode, DIO_DEPTH_TRUE, mask, 0xf0c020, 0x102080);
            const dio_cell faint = fit_mask(mode, DIO_DEPTH_TRUE, mask, 0x808380, 0x808080);
            CHECK(RGB(bold.ink) == 0xf0c020 && RGB(bold.paper) == 0x102080);
            CHECK(RGB(faint.ink) == 0x808380 && RGB(faint.paper) == 0x808080);
            CHECK_INT(bold.code, code_for(mode, DIO_DEPTH_NONE, mask));
            CHECK_INT(faint.code, bold.code);
        }
}

TEST(masks_have_the_code_points_that_unicode_gives_them)
{
    static const uint32_t quadrants[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    for (int mask = 0; mask < 16; mask++)
        CHECK_INT(code_for(DIO_GLYPHS_QUADRANT, DIO_DEPTH_NONE, mask), quadrants[mask]);
    for (int mask = 0; mask < 4; mask++)
        CHECK_INT(code_for(DIO_GLYPHS_HALF, DIO_DEPTH_NONE, mask), U" ▀▄█"[mask]);
    uint32_t next = 0x1fb00;
    for (int mask = 1; mask < 63; mask++) {
        const uint32_t expected = mask == 21 ? U'▌' : mask == 42 ? U'▐' : next++;
        CHECK_INT(code_for(DIO_GLYPHS_SEXTANT, DIO_DEPTH_NONE, mask), expected);
    }
    for (int bit = 0; bit < 8; bit++) {
        CHECK_INT(code_for(DIO_GLYPHS_BRAILLE, DIO_DEPTH_NONE, 1 << bit), U"⠁⠈⠂⠐⠄⠠⡀⢀"[bit]);
        CHECK_INT(code_for(DIO_GLYPHS_BRAILLE, DIO_DEPTH_TRUE, 1 << bit), U"⠁⠈⠂⠐⠄⠠⡀⢀"[bit]);
    }
}

TEST(a_cell_of_many_colours_is_split_by_least_squares)
{
    /* Red against green, with little difference in brightness to go by. */
    static const uint32_t colors[] = {0xf00000, 0x006400, 0x006000, 0xe00010, 0x005c00, 0x006000};
    test_frame *scene = test_frame_new(2, 3);
    for (int i = 0; i < 6; i++)
        test_frame_fill(scene, i % 2, i / 2, 1, 1, colors[i]);
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){1, 1, .glyphs = DIO_GLYPHS_SEXTANT});
    const dio_cell cell = cell_at(cells, 0, 0);
    CHECK_INT(cell.code, code_for(DIO_GLYPHS_SEXTANT, DIO_DEPTH_NONE, 0x36));
    CHECK_INT(RGB(cell.ink), 0x006000);
    CHECK_INT(RGB(cell.paper), 0xe80008);
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(flat_colour_stays_exact_at_any_scale)
{
    static const int sizes[][2] = {{1, 1}, {3, 2}, {333, 187}, {900, 17}, {5, 2000}};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        test_frame *scene = test_frame_new(sizes[i][0], sizes[i][1]);
        test_frame_fill(scene, 0, 0, sizes[i][0], sizes[i][1], 0xff8101);
        for (dio_glyphs mode = DIO_GLYPHS_ASCII_FILL; mode <= DIO_GLYPHS_BRAILLE; mode++) {
            dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){23, 7, .glyphs = mode});
            const dio_cells_area area = dio_cells_picture(cells);
            int exact = 0;
            for (int row = 0; row < 7; row++)
                for (int column = 0; column < 23; column++) {
                    const dio_cell cell = cell_at(cells, column, row);
                    exact += cell.code == ' ' && RGB(cell.paper) == 0xff8101;
                }
            CHECK_INT(exact, area.width * area.height);
            dio_cells_free(cells);
        }
        test_frame_free(scene);
    }
}

TEST(averaging_weighs_by_area_and_point_sampling_invents_no_colour)
{
    test_frame *scene = test_frame_new(3, 3);
    test_frame_fill(scene, 1, 0, 1, 3, 0x5a5a5a);
    test_frame_fill(scene, 2, 0, 1, 3, 0xf0f0f0);
    dio_cells_desc desc = {2, 1, .glyphs = DIO_GLYPHS_HALF};
    dio_cells *average = test_frame_draw(scene, desc);
    CHECK_INT(cell_at(average, 0, 0).paper.g, 30);
    CHECK_INT(cell_at(average, 1, 0).paper.g, 190);
    desc.sampling = DIO_SAMPLING_POINT;
    dio_cells *point = test_frame_draw(scene, desc);
    CHECK_INT(cell_at(point, 0, 0).paper.g, 0);
    CHECK_INT(cell_at(point, 1, 0).paper.g, 240);
    dio_cells_free(average);
    dio_cells_free(point);
    test_frame_free(scene);
}

TEST(ascii_draws_a_disc_with_a_round_outline)
{
    test_frame *scene = test_frame_new(24, 24);
    test_frame_fill(scene, 0, 0, 24, 24, 0x101020);
    for (int y = 0; y < 24; y++)
        for (int x = 0; x < 24; x++)
            if ((2 * x - 23) * (2 * x - 23) + (2 * y - 23) * (2 * y - 23) < 22 * 22)
                test_frame_fill(scene, x, y, 1, 1, 0xffd040);
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){12, 6, .depth = DIO_DEPTH_NONE});
    CHECK_TEXT(dio_cells_print(cells, NULL, NULL), "  ,oaggao.\n"
                                                   " a@@@@@@@@a\n"
                                                   "i@@@@@@@@@@i\n"
                                                   "!@@@@@@@@@@!\n"
                                                   " Y@@@@@@@@P\n"
                                                   "  '\"YMMP\"`\n");
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(ascii_loses_no_spark_and_no_dark_hue)
{
    for (int bit = 0; bit < 8; bit++) {
        const dio_cell spark = fit_mask(DIO_GLYPHS_ASCII, 0, 1 << bit, 0x0000ff, 0x101020);
        CHECK(spark.code != ' ' && RGB(spark.ink) == 0x0000ff && RGB(spark.paper) == 0);
        CHECK_INT(RGB(fit_mask(DIO_GLYPHS_ASCII, 0, 1 << bit, 0xffffff, 0x707070).ink), 0xffffff);
    }
    for (dio_depth depth = 0; dio_depth_name(depth); depth++) {
        const dio_cell dim = fit_mask(DIO_GLYPHS_ASCII, depth, 0, 0, 0x202060);
        CHECK(dim.code != ' ' && RGB(dim.ink) != 0 && !dim.bold);
        CHECK_INT(fit_mask(DIO_GLYPHS_ASCII, depth, 0, 0, 0xe03030).bold, depth != DIO_DEPTH_NONE);
    }
}

TEST(ascii_takes_the_commoner_colour_and_not_a_mixture)
{
    CHECK_INT(RGB(fit_mask(DIO_GLYPHS_ASCII, 0, 0x1f, 0xff0000, 0x00ff00).ink), 0xff0000);
    CHECK_INT(RGB(fit_mask(DIO_GLYPHS_ASCII, 0, 0x07, 0xff0000, 0x00ff00).ink), 0x00ff00);
}

TEST(ascii_grows_denser_with_brightness)
{
    static const char order[] = " .:+%#@";
    for (dio_depth depth = 0; depth <= DIO_DEPTH_NONE; depth += DIO_DEPTH_NONE) {
        const char *last = order;
        for (uint32_t grey = 0; grey < 256; grey += 5) {
            const dio_cell cell = fit_mask(DIO_GLYPHS_ASCII, depth, 0, 0, grey * 0x010101);
            CHECK(cell.code == (uint8_t)last[0] || cell.code == (uint8_t) * ++last);
            REQUIRE(*last);
        }
        CHECK_INT(*last, '@');
    }
}

TEST(ascii_fill_puts_its_ink_where_the_detail_is)
{
    const dio_cell low = fit_mask(DIO_GLYPHS_ASCII_FILL, 0, 0xc0, 0xc0c0c0, 0x202020);
    CHECK(strchr("_,;j", (int)low.code) && low.ink.g > 0xa0 && low.paper.g < 0x50);
    const dio_cell high = fit_mask(DIO_GLYPHS_ASCII_FILL, 0, 0x0c, 0x202020, 0xc0c0c0);
    CHECK(strchr("^*\"'", (int)high.code) && high.ink.g < 0x40 && high.paper.g > 0x90);
}

TEST(every_mode_keeps_to_its_glyphs_and_every_depth_to_its_colours)
{
    static const uint32_t lowest[] = {' ', ' ', 0x2580, 0x2580, 0x2588, 0x2801, ' ', 0x2580};
    static const uint32_t highest[] = {'~', '~', 0x2588, 0x259f, 0x1fb3b, 0x28ff, '~', 0x259f};
    static const int first_index[] = {0, 16, 0, 0, 0}, last_index[] = {0, 255, 15, 7, 0};
    test_frame *scene = test_frame_new(80, 48);
    test_frame_scramble(scene, 9);
    for (dio_glyphs mode = 0; dio_glyphs_name(mode); mode++)
        for (dio_depth depth = 0; dio_depth_name(depth); depth++) {
            dio_cells *cells =
                test_frame_draw(scene, (dio_cells_desc){44, 12, mode, .depth = depth});
            int strays = 0, marks = 0;
            for (int i = 0; i < 44 * 12; i++) {
                const dio_cell cell = cell_at(cells, i % 44, i / 44);
                marks += cell.code != ' ';
                strays +=
                    cell.code != ' ' && (cell.code < lowest[mode] || cell.code > highest[mode]);
                strays += cell.ink.index < first_index[depth] || cell.ink.index > last_index[depth];
                strays +=
                    cell.paper.index < first_index[depth] || cell.paper.index > last_index[depth];
                strays += cell.width != 1 || cell.text || cell.marked;
            }
            CHECK_THAT(strays == 0 && marks > 50, "%s at %s: %d strays, %d marks",
                       dio_glyphs_name(mode), dio_depth_name(depth), strays, marks);
            dio_cells_free(cells);
        }
    test_frame_free(scene);
}

TEST(the_colours_of_the_256_stand_for_themselves)
{
    static const uint32_t levels[] = {0, 95, 135, 175, 215, 255};
    for (int i = 0; i < 216; i++)
        CHECK_INT(
            index_for(DIO_DEPTH_256, levels[i / 36] << 16 | levels[i / 6 % 6] << 8 | levels[i % 6]),
            16 + i);
    for (int i = 0; i < 24; i++)
        CHECK_INT(index_for(DIO_DEPTH_256, (8 + 10 * i) * 0x010101), 232 + i);
    CHECK_INT(index_for(DIO_DEPTH_256, 0x965f32), 130);
}

TEST(basic_colours_go_by_hue)
{
    static const uint32_t cases[][3] = {
        {0x000000, 0, 0}, {0x101028, 0, 0},  {0x800000, 1, 1}, {0xff2020, 9, 1},  {0x289640, 2, 2},
        {0x965f32, 3, 3}, {0xffd73c, 11, 3}, {0x0000c0, 4, 4}, {0x4678ff, 12, 4}, {0xc86ef0, 13, 5},
        {0x20b0b0, 6, 6}, {0x808080, 8, 7},  {0xc8c8d0, 7, 7}, {0xffffff, 15, 7},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        CHECK_INT(index_for(DIO_DEPTH_16, cases[i][0]), cases[i][1]);
        CHECK_INT(index_for(DIO_DEPTH_8, cases[i][0]), cases[i][2]);
    }
}

TEST(a_change_stays_in_its_cell_and_a_still_picture_sends_nothing)
{
    test_frame *scene = test_frame_new(64, 32);
    for (dio_glyphs mode = 0; dio_glyphs_name(mode); mode++)
        for (dio_depth depth = 0; dio_depth_name(depth); depth++) {
            test_frame_scramble(scene, 3);
            test_frame_fill(scene, 20, 12, 2, 4, 0);
            dio_cells *cells =
                test_frame_draw(scene, (dio_cells_desc){32, 8, mode, .depth = depth});
            dio_cells_present(cells, NULL);
            dio_cells_draw(cells, &scene->frame);
            CHECK_TEXT(dio_cells_present(cells, NULL), "");
            /* Its cells depend on what is around them. */
            if (mode == DIO_GLYPHS_ASCII_OUTLINE) {
                dio_cells_free(cells);
                continue;
            }
            test_frame_fill(scene, 20, 12, 2, 4, 0xffffff);
            dio_cells_draw(cells, &scene->frame);
            const char *bytes = dio_cells_present(cells, NULL);
            CHECK_THAT(strncmp(bytes, "\033[4;11H", 7) == 0 && !strpbrk(bytes + 7, "HC"),
                       "%s at %s", dio_glyphs_name(mode), dio_depth_name(depth));
            dio_cells_free(cells);
        }
    test_frame_free(scene);
}
