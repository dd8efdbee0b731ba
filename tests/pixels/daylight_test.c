/* Daylight art in ascii-outline, and dark hues among few colours. */
#include "tests/cells/test_frame.h"

#include <string.h>

enum { GRASS = 0x40764e, WATER = 0x344a62, SAND = 0xffcf94, INK = 0x18141e };

/* A body of 14 pixels in an outline of one. */
static void put_hero(test_frame *scene, int x, int y, uint32_t body, uint32_t outline)
{
    test_frame_fill(scene, x, y, 16, 16, outline);
    test_frame_fill(scene, x + 1, y + 1, 14, 14, body);
}

static dio_cells *outlines(const test_frame *scene, dio_depth depth)
{
    return test_frame_draw(scene,
                           (dio_cells_desc){.glyphs = DIO_GLYPHS_ASCII_OUTLINE, .depth = depth});
}

static int count_cells(const dio_cells *cells, dio_cells_area area, bool bold)
{
    int count = 0;
    for (int row = area.row; row < area.row + area.height; row++)
        for (int column = area.column; column < area.column + area.width; column++) {
            const dio_cell cell = cell_at(cells, column, row);
            count += bold ? cell.bold : !strchr(" .", (int)cell.code);
        }
    return count;
}

static const dio_cells_area EVERYWHERE = {0, 0, 80, 24};

TEST(even_and_grainy_ground_is_calm_and_keeps_its_hue)
{
    test_frame *scene = test_frame_new(160, 96);
    test_frame_fill(scene, 0, 0, 160, 96, SAND);
    for (int i = 0; i < 160 * 96; i += 37)
        test_frame_fill(scene, i % 160, i / 160, 1, 1, i % 2 ? 0xfff0e0 : 0xf0b878);
    for (dio_depth depth = 0; dio_depth_name(depth); depth++) {
        dio_cells *cells = outlines(scene, depth);
        CHECK_INT(count_cells(cells, EVERYWHERE, false), 0);
        const dio_cell cell = cell_at(cells, 40, 12);
        const dio_cell_color shown = depth <= DIO_DEPTH_256 ? cell.paper : cell.ink;
        CHECK(depth == DIO_DEPTH_NONE || (shown.r >= shown.g && shown.g > shown.b));
        CHECK(cell.paper.r < 200 && (depth <= DIO_DEPTH_256 || RGB(cell.paper) == 0));
        dio_cells_free(cells);
    }
    test_frame_free(scene);
}

TEST(a_character_stands_out_on_ground_of_its_own_hue_wherever_it_is)
{
    static const uint32_t cases[][3] = {{GRASS, GRASS, INK},
                                        {SAND, SAND, INK},
                                        {WATER, WATER, 0xffffff},
                                        {GRASS, 0x549658, 0x549658}};
    test_frame *scene = test_frame_new(160, 96);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (int step = 0; step < 8; step++) {
            const int x = step * 144 / 7, y = step * 80 / 7;
            test_frame_fill(scene, 0, 0, 160, 96, cases[i][0]);
            put_hero(scene, x, y, cases[i][1], cases[i][2]);
            dio_cells *cells = outlines(scene, step % 5);
            const dio_cells_area around = {x / 2, y / 4, 8 + x % 2, 4 + (y % 4 > 0)};
            const int bold = count_cells(cells, around, true);
            CHECK_THAT(bold >= 18 && bold == count_cells(cells, EVERYWHERE, true),
                       "case %zu at %d: %d", i, x, bold);
            const dio_cell cell = cell_at(cells, x / 2, y / 4 + 1);
            CHECK(cell.ink.r + cell.ink.g + cell.ink.b >
                  150 + cell.paper.r + cell.paper.g + cell.paper.b);
            dio_cells_free(cells);
        }
    test_frame_free(scene);
}

TEST(like_characters_side_by_side_do_not_hide_each_other)
{
    test_frame *scene = test_frame_new(160, 96);
    test_frame_fill(scene, 0, 0, 160, 96, GRASS);
    test_frame_fill(scene, 60, 40, 8, 8, 0xc03030);
    test_frame_fill(scene, 76, 40, 8, 8, 0xc03030);
    dio_cells *cells = outlines(scene, DIO_DEPTH_TRUE);
    CHECK_INT(count_cells(cells, EVERYWHERE, true), 16);
    const dio_cell figure = cell_at(cells, 31, 10);
    CHECK(figure.code == '@' && figure.ink.r == 255 && figure.ink.g < 96 && figure.paper.r < 48);
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(a_shore_is_a_line_wherever_the_cells_fall_and_at_any_scale)
{
    for (int scale = 1; scale <= 2; scale++)
        for (int y = 44; y < 48; y++) {
            test_frame *scene = test_frame_new(160 * scale, 96 * scale);
            test_frame_fill(scene, 0, 0, 160 * scale, 96 * scale, SAND);
            test_frame_fill(scene, 0, y * scale, 160 * scale, (96 - y) * scale, WATER);
            dio_cells *cells = outlines(scene, DIO_DEPTH_NONE);
            CHECK_INT(count_cells(cells, (dio_cells_area){0, 11, 80, 1}, false), 80);
            CHECK_INT(count_cells(cells, EVERYWHERE, false), 80);
            CHECK_INT(count_cells(cells, EVERYWHERE, true), 0);
            CHECK_INT(cell_at(cells, 40, 11).code, "\"--_"[y - 44]);
            dio_cells_free(cells);
            test_frame_free(scene);
        }
}

TEST(a_picture_that_scrolls_by_whole_cells_keeps_its_characters)
{
    test_frame *scene = test_frame_new(160, 104);
    test_frame_scramble(scene, 5);
    scene->frame.height = 96;
    dio_cells *before = outlines(scene, DIO_DEPTH_256);
    scene->frame.pixels += 4 * 160 + 2;
    dio_cells *after = outlines(scene, DIO_DEPTH_256);
    for (int row = 4; row < 19; row++)
        CHECK(memcmp(dio_cells_row(after, row) + 8, dio_cells_row(before, row + 1) + 9,
                     63 * sizeof(dio_cell)) == 0);
    CHECK(count_cells(after, EVERYWHERE, false) > 100);
    dio_cells_free(before);
    dio_cells_free(after);
    test_frame_free(scene);
}

static dio_cell_color matched(dio_depth depth, uint32_t rgb)
{
    test_frame *scene = test_frame_new(1, 2);
    test_frame_fill(scene, 0, 0, 1, 2, rgb);
    dio_cells *cells = test_frame_draw(
        scene,
        (dio_cells_desc){.width = 1, .height = 1, .glyphs = DIO_GLYPHS_HALF, .depth = depth});
    const dio_cell_color color = cell_at(cells, 0, 0).paper;
    dio_cells_free(cells);
    test_frame_free(scene);
    return color;
}

TEST(dark_colours_keep_their_hue_and_neighbours_stay_apart)
{
    static const uint32_t blues[] = {WATER, 0x2c3e53, 0x1a183c, 0x000040, 0x203a64, 0x101830};
    for (dio_depth depth = DIO_DEPTH_256; depth <= DIO_DEPTH_8; depth++)
        for (size_t i = 0; i < sizeof blues / sizeof *blues; i++) {
            const dio_cell_color color = matched(depth, blues[i]);
            CHECK_THAT(color.b > color.g && color.b >= color.r + 80, "%06x at %s", blues[i],
                       dio_depth_name(depth));
        }
    CHECK_INT(matched(DIO_DEPTH_256, 0x1e4020).index, 22);
    CHECK_INT(matched(DIO_DEPTH_256, 0x401c1c).index, 52);
    CHECK(matched(DIO_DEPTH_256, 0x303438).index >= 232 && matched(DIO_DEPTH_256, 0x04040c).b < 16);
    /* The outdoor map's grounds, and a night's sky, hills and trees. */
    static const uint32_t areas[] = {GRASS,    WATER,    0x7a2a2e, 0x68202e,
                                     0x0c0a22, 0x1a183c, 0x10423c};
    for (size_t i = 0; i < sizeof areas / sizeof *areas; i++)
        for (size_t j = 0; j < i; j++)
            CHECK_THAT(matched(DIO_DEPTH_256, areas[i]).index !=
                           matched(DIO_DEPTH_256, areas[j]).index,
                       "%06x and %06x", areas[i], areas[j]);
}
