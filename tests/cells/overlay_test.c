/* Text over the picture: where it goes, and that it can be read. */
#include "tests/cells/test_frame.h"

#include <stdio.h>
#include <stdlib.h>

static const dio_color WHITE = {255, 255, 255, 255}, CLEAR = {0, 0, 0, 0};

static int place_at(const test_frame *scene, int width, int height, const char *text)
{
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){.width = width, .height = height});
    const int place = find_text(cells, width, text);
    dio_cells_free(cells);
    return place;
}

static int luma(dio_cell_color color)
{
    return (2 * color.r + 5 * color.g + color.b) / 8;
}

TEST(text_keeps_to_its_anchor_at_any_size)
{
    test_frame *scene = test_frame_new(160, 96);
    test_frame_text(scene, 0, 0, DIO_ANCHOR_TOP_LEFT, "Score");
    test_frame_text(scene, 80, 48, DIO_ANCHOR_CENTER, "PAUSED\nresume");
    test_frame_text(scene, 160, 96, DIO_ANCHOR_BOTTOM_RIGHT, "v1.0");
    CHECK_INT(place_at(scene, 80, 24, "Score"), 0);
    CHECK_INT(place_at(scene, 80, 24, "PAUSED"), 11037);
    CHECK_INT(place_at(scene, 80, 24, "v1.0"), 23076);
    CHECK_INT(place_at(scene, 200, 50, "Score"), 1020);
    CHECK_INT(place_at(scene, 200, 50, "PAUSED"), 24097);
    CHECK_INT(place_at(scene, 200, 50, "resume"), 25097);
    CHECK_INT(place_at(scene, 200, 50, "v1.0"), 48176);
    CHECK_INT(place_at(scene, 40, 12, "PAUSED"), 5017);
    CHECK_INT(place_at(scene, 40, 12, "v1.0"), 11036);
    test_frame_free(scene);
}

TEST(text_stays_on_screen_where_it_fits)
{
    test_frame *scene = test_frame_new(160, 96);
    test_frame_text(scene, 100, 92, DIO_ANCHOR_TOP_LEFT, "thirty characters, to the edge");
    CHECK_INT(place_at(scene, 40, 12, "thirty characters, to the edge"), 11010);
    CHECK_INT(place_at(scene, 60, 6, "thirty characters, to the edge"), 5015);
    CHECK_INT(place_at(scene, 10, 3, "thirty cha"), 2000);
    CHECK_INT(place_at(scene, 1, 1, "t"), 0);
    test_frame_free(scene);
}

TEST(a_block_that_slides_off_is_not_pulled_back)
{
    test_frame *scene = test_frame_new(160, 96);
    test_frame_text(scene, -8, 0, DIO_ANCHOR_TOP_LEFT, "gonehere");
    scene->blocks[0].glyphs += 4;
    scene->blocks[0].glyph_count = 4;
    CHECK_INT(place_at(scene, 80, 24, "here"), 0);
    CHECK_INT(place_at(scene, 160, 48, "here"), 0);
    /* Its anchor is in column -2 here. */
    CHECK_INT(place_at(scene, 40, 12, "here"), 2);
    test_frame_free(scene);
}

TEST(blocks_that_were_apart_stay_apart_and_in_order)
{
    static const char *const words[] = {"Lives 3", "Coins 12", "Time 100", "New game",
                                        "Options", "Credits",  "Quit",     "Press Enter"};
    test_frame *scene = test_frame_new(160, 96);
    test_frame_text(scene, 0, 0, DIO_ANCHOR_TOP_LEFT, words[0]);
    test_frame_text(scene, 18, 0, DIO_ANCHOR_TOP_LEFT, words[1]);
    test_frame_text(scene, 56, 0, DIO_ANCHOR_TOP_RIGHT, words[2]);
    for (int i = 7; i >= 3; i--)
        test_frame_text(scene, 80, 64 + 4 * i, DIO_ANCHOR_TOP, words[i]);
    for (int width = 30; width <= 130; width += 5)
        for (int height = 8; height <= 40; height += 4) {
            dio_cells *cells =
                test_frame_draw(scene, (dio_cells_desc){.width = width, .height = height});
            int last = -1;
            for (int i = 0; i < 8; i++) {
                const int place = find_text(cells, width, words[i]);
                CHECK_THAT(place > last + (i == 1 ? 7 : 0), "%s at %dx%d", words[i], width, height);
                last = place;
            }
            dio_cells_free(cells);
        }
    test_frame_free(scene);
}

TEST(more_blocks_than_a_batch_are_all_shown)
{
    test_frame *scene = test_frame_new(160, 96);
    char words[TEST_FRAME_BLOCKS][16];
    for (int i = 0; i < TEST_FRAME_BLOCKS; i++) {
        snprintf(words[i], sizeof words[i], "<%d>", i);
        test_frame_text(scene, i % 10 * 16, i / 10 * 4, DIO_ANCHOR_TOP_LEFT, words[i]);
    }
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){.width = 160, .height = 48});
    for (int i = 0; i < TEST_FRAME_BLOCKS; i += 3)
        CHECK_INT(find_text(cells, 160, words[i]), i / 10 * 2000 + i % 10 * 16);
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(text_is_legible_in_any_colour_on_any_picture)
{
    static const uint32_t colors[] = {0x000000, 0xffffff, 0x808080, 0xff0000, 0x0000ff,
                                      0x00c000, 0xffff00, 0x303040, 0xa0c0ff, 0x604020};
    test_frame *scene = test_frame_new(10, 6);
    scene->frame.text_columns = 10;
    scene->frame.text_rows = 3;
    dio_text_glyph *glyphs = test_frame_text(scene, 0, 0, DIO_ANCHOR_TOP_LEFT, "0123456789");
    for (int i = 0; i < 10; i++)
        glyphs[i].color = dio_rgb(colors[i] >> 16, colors[i] >> 8, colors[i]);
    for (int ground = 0; ground < 10; ground++) {
        test_frame_fill(scene, 0, 0, 10, 6, colors[ground]);
        for (dio_glyphs mode = DIO_GLYPHS_ASCII; mode <= DIO_GLYPHS_HALF; mode++)
            for (dio_depth depth = 0; dio_depth_name(depth); depth++) {
                dio_cells *cells =
                    test_frame_draw(scene, (dio_cells_desc){10, 3, mode, .depth = depth});
                for (int i = 0; i < 10; i++) {
                    const dio_cell cell = cell_at(cells, i, 0);
                    CHECK_THAT(cell.text && abs(luma(cell.ink) - luma(cell.paper)) >= 28,
                               "%06x on %06x, %s at %s", colors[i], colors[ground],
                               dio_glyphs_name(mode), dio_depth_name(depth));
                }
                dio_cells_free(cells);
            }
    }
    test_frame_free(scene);
}

TEST(text_fades_into_its_background_and_that_into_the_picture)
{
    test_frame *scene = test_frame_new(160, 96);
    test_frame_fill(scene, 0, 0, 160, 96, 0x000064);
    dio_text_glyph *glyphs = test_frame_text(scene, 0, 0, DIO_ANCHOR_TOP_LEFT, "abcde");
    glyphs[0].bold = true;
    glyphs[1].color.a = 51;
    glyphs[2].background = dio_rgba(100, 0, 0, 51);
    glyphs[3].background = dio_rgb(250, 250, 250);
    glyphs[4].color.a = 1;
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){.glyphs = DIO_GLYPHS_HALF});
    const dio_cell *line = dio_cells_row(cells, 0);
    CHECK(line[0].bold && RGB(line[0].ink) == 0xffffff && RGB(line[0].paper) == 0x000064);
    CHECK_INT(RGB(line[1].ink), 0x333383);
    CHECK_INT(RGB(line[2].paper), 0x140050);
    CHECK_INT(RGB(line[3].paper), 0xfafafa);
    CHECK(!line[4].text && line[4].code == ' ');
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(text_is_set_apart_from_a_picture_of_characters)
{
    test_frame *scene = test_frame_new(160, 96);
    test_frame_fill(scene, 0, 0, 160, 96, 0xffffff);
    test_frame_text(scene, 6, 0, DIO_ANCHOR_TOP_LEFT, "GO ON");
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){.depth = DIO_DEPTH_NONE});
    CHECK_TEXT(dio_cells_print(cells, &(dio_cells_area){0, 0, 11, 2}, NULL),
               "@@ GO ON @@\n@@@@@@@@@@@\n");
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(wide_and_combining_characters_take_their_cells)
{
    test_frame *scene = test_frame_new(160, 96);
    test_frame_text(scene, 0, 0, DIO_ANCHOR_TOP_LEFT, "日本e\xcc\x81!");
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){.depth = DIO_DEPTH_NONE});
    const dio_cell *line = dio_cells_row(cells, 0);
    CHECK(line[0].code == 0x65e5 && line[0].width == 2 && !line[1].code && !line[1].width);
    CHECK(line[4].code == 'e' && line[4].marked && !line[5].marked);
    CHECK_TEXT(dio_cells_marks(cells, 4, 0), "\xcc\x81");
    CHECK_TEXT(dio_cells_marks(cells, 5, 0), "");
    CHECK_TEXT(dio_cells_print(cells, &(dio_cells_area){1, 0, 9, 1}, NULL), " 本e\xcc\x81!\n");
    CHECK_TEXT(dio_cells_print(cells, &(dio_cells_area){0, 0, 3, 1}, NULL), "日\n");
    CHECK_INT(dio_cells_write(cells, 1, 0, "語", WHITE, CLEAR, false), 2);
    CHECK_TEXT(dio_cells_print(cells, &(dio_cells_area){0, 0, 9, 1}, NULL), " 語 e\xcc\x81!\n");
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(outside_utf8_everything_is_ascii)
{
    test_frame *scene = test_frame_new(160, 96);
    test_frame_scramble(scene, 2);
    test_frame_text(scene, 0, 0, DIO_ANCHOR_TOP_LEFT, "Café e\xcc\x81 “→” 日!");
    for (dio_glyphs mode = 0; dio_glyphs_name(mode); mode++) {
        dio_cells *cells =
            test_frame_draw(scene, (dio_cells_desc){.glyphs = mode, .ascii_only = true});
        CHECK_INT(find_text(cells, 80, "Cafe e \">\" ? !"), 0);
        const char *bytes = dio_cells_present(cells, NULL);
        while (*bytes && (uint8_t)*bytes < 127)
            bytes++;
        CHECK_INT(*bytes, 0);
        dio_cells_free(cells);
    }
    test_frame_free(scene);
}

TEST(a_frontends_text_is_clipped_and_made_safe)
{
    dio_cells *cells = dio_cells_new(&(dio_cells_desc){8, 3, .depth = DIO_DEPTH_NONE});
    CHECK_INT(dio_cells_write(cells, -2, 0, "0123456789ab", WHITE, CLEAR, true), 12);
    CHECK_INT(dio_cells_write(cells, 0, 1, "\033[\xff\n", WHITE, CLEAR, false), 4);
    CHECK_INT(dio_cells_write(cells, -1, 2, "日abcdef本", WHITE, CLEAR, false), 10);
    CHECK_INT(dio_cells_write(cells, INT32_MAX, INT32_MIN, "far", WHITE, CLEAR, false), 3);
    CHECK_TEXT(dio_cells_print(cells, NULL, NULL), "23456789\n�[��\n abcdef\n");
    dio_cells_free(cells);
}

TEST(a_frame_made_by_hand_cannot_send_controls_or_write_outside)
{
    test_frame *scene = test_frame_new(160, 96);
    dio_text_glyph *glyphs = test_frame_text(scene, 0, 0, DIO_ANCHOR_TOP_LEFT, "abcd");
    glyphs[0].text[0] = '\033';
    for (size_t i = 0; i < sizeof glyphs[1].text; i++)
        glyphs[1].text[i] = 'x';
    glyphs[2].column = INT32_MAX;
    glyphs[3].row = INT32_MIN;
    test_frame_text(scene, 0, 0, DIO_ANCHOR_CENTER, "far");
    dio_text_block *far = &scene->blocks[1];
    far->x = far->column = far->width = INT32_MAX;
    far->y = far->row = far->height = INT32_MIN;
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){10, 3, .depth = DIO_DEPTH_NONE});
    CHECK_TEXT(dio_cells_print(cells, NULL, NULL), "�x\n\n\n");
    dio_cells_free(cells);
    test_frame_free(scene);
}
