/* A game's cells in terminals of other sizes: exact grids, and scaled ones that must be cropped. */
#include "tests/graphics/canvas.h"

#include <stdio.h>
#include <string.h>

static const dio_color CLEAR = {0, 0, 0, 0};

static dio_cells *show(const dio_frame *frame, dio_cells_desc desc)
{
    dio_cells *cells = dio_cells_new(&desc);
    REQUIRE(cells && dio_cells_draw(cells, frame) == DIO_OK);
    return cells;
}

static const char *printed(const dio_frame *frame, int32_t width, int32_t height)
{
    static char text[16384];
    dio_cells *cells = show(frame, (dio_cells_desc){width, height, .depth = DIO_DEPTH_NONE});
    snprintf(text, sizeof text, "%s", dio_cells_print(cells, NULL, NULL));
    dio_cells_free(cells);
    return text;
}

static uint32_t rgb(dio_cell_color color)
{
    return (uint32_t)color.r << 16 | color.g << 8 | color.b;
}

static dio_app *start(fixture *f, dio_app_desc desc)
{
    *f = (fixture){0};
    return canvas_start_with(f, desc);
}

static dio_app *start_fixed(fixture *f, int32_t columns, int32_t rows, dio_color background)
{
    dio_app *app = start(f, (dio_app_desc){.grid = DIO_GRID_FIXED,
                                           .text_columns = columns,
                                           .text_rows = rows,
                                           .background = background});
    dio_graphics_clear(app, background);
    return app;
}

TEST(an_exact_grid_is_centred_or_gives_way_to_a_notice)
{
    fixture f;
    dio_app *app = start_fixed(&f, 12, 3, BLACK);
    dio_draw_text(app, "top\n\nbottom 日é·▒", dio_xy(0, 0), WHITE, NULL);
    dio_draw_cursor(app, 3, 0);
    const dio_frame *frame = canvas_finish(app);
    CHECK_TEXT(printed(frame, 12, 3), "top\n\nbottom 日é·▒\n");
    CHECK_TEXT(printed(frame, 19, 6), "\n   top\n\n   bottom 日é·▒\n\n\n");
    CHECK_TEXT(printed(frame, 20, 2), " Terminal too small\n     needs 12x3\n");
    CHECK_TEXT(printed(frame, 11, 3), "\n too small\nneeds 12x3\n");
    int32_t column = 0, row = 0;
    dio_cells *cells = show(frame, (dio_cells_desc){19, 6, .ascii_only = true});
    CHECK(dio_cells_cursor(cells, &column, &row) && column == 6 && row == 1);
    CHECK_INT(dio_cells_row(cells, 3)[14].code, ':');
    CHECK_INT(dio_cells_draw(cells, canvas_finish(app)), DIO_OK);
    CHECK(!dio_cells_cursor(cells, &column, &row));
    dio_cells_free(cells);
    FIXTURE_END(&f);
}

TEST(an_exact_grid_keeps_its_colours_and_attributes_in_every_mode)
{
    fixture f;
    dio_app *app = start_fixed(&f, 4, 1, dio_rgb(0, 0, 200));
    dio_draw_cell(app, 0, 0, 'a', dio_rgb(10, 10, 10), dio_rgb(20, 20, 20));
    dio_draw_cell(app, 1, 0, 'b', dio_rgb(0, 0, 190), CLEAR);
    dio_draw_cell_styled(app, 2, 0, ' ', &(dio_cell_style){RED, GREEN, true, true, true});
    const dio_frame *frame = canvas_finish(app);
    for (dio_glyphs mode = DIO_GLYPHS_ASCII; mode <= DIO_GLYPHS_BRAILLE; mode++) {
        dio_cells *cells = show(frame, (dio_cells_desc){.width = 5, .height = 1, .glyphs = mode});
        const dio_cell *line = dio_cells_row(cells, 0);
        CHECK(rgb(line[0].ink) == 0x0a0a0a && rgb(line[0].paper) == 0x141414);
        CHECK(rgb(line[1].ink) == 0x0000be && rgb(line[1].paper) == 0x0000c8);
        CHECK(rgb(line[2].ink) == 0xff0000 && line[2].bold && line[2].underline && line[2].reverse);
        CHECK(line[3].code == ' ' && rgb(line[3].paper) == 0x0000c8 &&
              rgb(line[4].paper) == 0x0000c8);
        dio_cells_free(cells);
    }
    for (dio_depth depth = DIO_DEPTH_256; depth <= DIO_DEPTH_8; depth++) {
        dio_cells *cells = show(frame, (dio_cells_desc){.width = 4, .height = 1, .depth = depth});
        const dio_cell *line = dio_cells_row(cells, 0);
        CHECK(line[0].ink.index != line[0].paper.index && line[1].ink.index != line[1].paper.index);
        CHECK_INT(line[1].paper.index, line[3].paper.index);
        dio_cells_free(cells);
    }
    FIXTURE_END(&f);
}

TEST(a_texture_among_cells_is_drawn_in_characters)
{
    fixture f;
    dio_app *app = start_fixed(&f, 5, 2, BLACK);
    dio_draw_cell_fill(app, 0, 0, 5, 2, '.', &(dio_cell_style){.ink = WHITE});
    dio_draw_texture(app, canvas_texture(app, "######|######|######|######"), dio_xy(2, 4));
    dio_draw_cell(app, 2, 1, 'x', WHITE, CLEAR);
    CHECK_TEXT(printed(canvas_finish(app), 5, 2), ".....\n.@x@.\n");
    FIXTURE_END(&f);
}

TEST(nothing_of_the_last_frame_is_left_in_an_exact_grid)
{
    fixture f;
    dio_app *app = start_fixed(&f, 4, 2, BLACK);
    dio_draw_text(app, "日本\nabcd", dio_xy(0, 0), WHITE, NULL);
    dio_cells *cells = show(canvas_finish(app), (dio_cells_desc){4, 2, .depth = DIO_DEPTH_NONE});
    dio_draw_text(app, "x語\ne", dio_xy(0, 0), WHITE, NULL);
    dio_draw_cell(app, 3, 0, 0x65e5, dio_rgba(9, 9, 9, 1), BLUE);
    CHECK_INT(dio_cells_draw(cells, canvas_finish(app)), DIO_OK);
    CHECK_TEXT(dio_cells_print(cells, NULL, NULL), "x語\ne\n");
    dio_draw_cell_fill(app, 0, 0, 4, 2, 0x65e5,
                       &(dio_cell_style){dio_rgba(9, 9, 9, 1), .paper = BLUE});
    CHECK_INT(dio_cells_draw(cells, canvas_finish(app)), DIO_OK);
    CHECK_TEXT(dio_cells_print(cells, NULL, NULL), "\n\n");
    dio_cells_free(cells);
    FIXTURE_END(&f);
}

static char map_at(int32_t column, int32_t row)
{
    return (char)(column == 41 && row == 13 ? '@' : 'A' + (column * 7 + row * 3) % 26);
}

/* Rows 1 to 22 of the 80x24 screen: a cell at a time, a word at a time, or a line at a time. */
static void draw_map(dio_app *app, int32_t piece)
{
    for (int32_t row = 1; row < 23; row++)
        for (int32_t column = 0; column < 80; column += piece) {
            char text[81] = {0};
            for (int32_t i = 0; i < piece; i++)
                text[i] = (char)(map_at(column + i, row) == '@' ? '.' : map_at(column + i, row));
            dio_draw_text(app, text, dio_grid_xy(app, column, row), WHITE, NULL);
        }
    dio_draw_cell(app, 41, 13, '@', WHITE, CLEAR);
    dio_draw_cursor(app, 41, 13);
}

TEST(a_scaled_screen_of_text_is_cropped_and_never_garbled)
{
    static const int32_t pieces[] = {1, 20, 80};
    static const int32_t sizes[][2] = {{80, 23}, {79, 24}, {77, 22}, {100, 21}, {60, 40}, {41, 13}};
    fixture f;
    dio_app *app = start(&f, (dio_app_desc){0});
    for (size_t p = 0; p < 3; p++) {
        draw_map(app, pieces[p]);
        const dio_frame *frame = canvas_finish(app);
        for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++) {
            dio_cells *cells =
                show(frame, (dio_cells_desc){.width = sizes[s][0], .height = sizes[s][1]});
            int32_t hero_column = 0, hero_row = 0, x = 0, y = 0, wrong = 0;
            CHECK(dio_cells_cursor(cells, &hero_column, &hero_row));
            for (int32_t row = 0; row < sizes[s][1]; row++)
                for (int32_t column = 0; column < sizes[s][0]; column++) {
                    const int32_t c = column - hero_column + 41, r = row - hero_row + 13;
                    const bool on_map = c >= 0 && c < 80 && r >= 1 && r < 23;
                    wrong += (char)dio_cells_row(cells, row)[column].code !=
                             (on_map ? map_at(c, r) : ' ');
                }
            CHECK_THAT(wrong == 0, "%d wrong in pieces of %d at %dx%d", wrong, pieces[p],
                       sizes[s][0], sizes[s][1]);
            CHECK(dio_cells_locate(cells, hero_column, hero_row, &x, &y) && x / 2 == 41 &&
                  y / 4 == 13);
            dio_cells_free(cells);
        }
    }
    FIXTURE_END(&f);
}

TEST(a_cropped_picture_stays_under_its_text)
{
    fixture f;
    dio_app *app = start(&f, (dio_app_desc){0});
    draw_map(app, 1);
    dio_draw_rect(app, dio_xywh(2 * 70, 4 * 20, 2, 4), RED);
    dio_cells *cells =
        show(canvas_finish(app), (dio_cells_desc){70, 20, .glyphs = DIO_GLYPHS_HALF});
    const dio_cell *line = dio_cells_row(cells, 18);
    CHECK(!line[65].text && rgb(line[65].paper) == 0xff0000 &&
          (char)line[64].code == map_at(69, 20));
    dio_cells_free(cells);
    FIXTURE_END(&f);
}

TEST(a_few_labels_keep_their_corners_in_a_terminal_one_row_short)
{
    fixture f;
    dio_app *app = start(&f, (dio_app_desc){0});
    dio_draw_text(app, "Score", dio_xy(0, 0), WHITE, NULL);
    dio_draw_text(app, "Name: ab", dio_xy(0, 92), WHITE, NULL);
    dio_draw_cursor(app, 8, 23);
    const dio_frame *frame = canvas_finish(app);
    CHECK_CONTAINS(printed(frame, 80, 23), "Score");
    CHECK_CONTAINS(printed(frame, 80, 23), "Name: ab");
    int32_t column = 0, row = 0;
    dio_cells *cells = show(frame, (dio_cells_desc){.width = 160, .height = 48});
    CHECK(dio_cells_cursor(cells, &column, &row) && column == 8 && row == 46);
    dio_cells_free(cells);
    FIXTURE_END(&f);
}

TEST(words_side_by_side_and_lines_that_are_flush_stay_together)
{
    fixture f;
    dio_app *app = start(&f, (dio_app_desc){0});
    for (int32_t column = 0; column < 70; column++) {
        dio_draw_text(app, "ab", dio_grid_xy(app, column, 5), WHITE, NULL);
        dio_draw_text(app, "cd", dio_grid_xy(app, column + 2, 5), RED, NULL);
        CHECK_CONTAINS(printed(canvas_finish(app), 79, 23), "abcd");
    }
    dio_draw_textf(app, dio_xy(0, 0), WHITE, NULL, "a%79s", "z");
    dio_draw_text(app, "b", dio_xy(0, 4), WHITE, NULL);
    CHECK_CONTAINS(printed(canvas_finish(app), 80, 23), "z\nb\n");
    FIXTURE_END(&f);
}

TEST(a_picture_in_an_exact_grid_lies_on_its_dark_background_and_dims_with_it)
{
    fixture f;
    dio_app *app = start_fixed(&f, 2, 1, dio_rgb(0, 0, 50));
    dio_draw_rect(app, dio_xywh(0, 0, 2, 2), WHITE);
    dio_draw_rect(app, dio_xywh(2, 0, 2, 4), dio_rgba(0, 0, 0, 51));
    dio_cells *cells = show(canvas_finish(app), (dio_cells_desc){.width = 2, .height = 1});
    const dio_cell *line = dio_cells_row(cells, 0);
    CHECK(line[0].code != ' ' && rgb(line[0].paper) == 0x000032);
    CHECK(line[1].code == ' ' && rgb(line[1].paper) == 0x000028);
    dio_cells_free(cells);
    FIXTURE_END(&f);
}

TEST(of_256_colours_a_cell_gets_the_nearest)
{
    static const struct {
        dio_color color;
        uint8_t index;
    } cases[] = {{DIO_RGB(0, 0, 0), 16},        {DIO_RGB(20, 20, 44), 234},
                 {DIO_RGB(0, 0, 80), 17},       {DIO_RGB(255, 114, 116), 204},
                 {DIO_RGB(238, 238, 238), 255}, {DIO_RGB(250, 250, 250), 231},
                 {DIO_RGB(8, 8, 8), 232}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fixture f;
        dio_app *app = start_fixed(&f, 2, 1, cases[i].color);
        dio_draw_cell(app, 0, 0, 'a', GREEN, cases[i].color);
        dio_cells *cells = show(canvas_finish(app), (dio_cells_desc){2, 1, .depth = DIO_DEPTH_256});
        CHECK_INT(dio_cells_row(cells, 0)[0].paper.index, cases[i].index);
        CHECK_INT(dio_cells_row(cells, 0)[1].paper.index, cases[i].index);
        dio_cells_free(cells);
        FIXTURE_END(&f);
    }
}

TEST(of_few_colours_a_dark_paper_is_black_and_its_ink_is_not)
{
    fixture f;
    dio_app *app = start_fixed(&f, 1, 1, BLACK);
    dio_draw_cell(app, 0, 0, 'a', dio_rgb(60, 10, 10), dio_rgb(20, 24, 60));
    const dio_frame *frame = canvas_finish(app);
    for (dio_depth depth = DIO_DEPTH_16; depth <= DIO_DEPTH_8; depth++) {
        dio_cells *cells = show(frame, (dio_cells_desc){1, 1, .depth = depth});
        CHECK(dio_cells_row(cells, 0)->paper.index == 0 && dio_cells_row(cells, 0)->ink.index == 1);
        dio_cells_free(cells);
    }
    FIXTURE_END(&f);
}
