/* Drawing by cell: characters, papers, fills, borders, the cursor, and the grid's size. */
#include "graphics/view.h"
#include "tests/graphics/canvas.h"

static const dio_color CLEAR = {0, 0, 0, 0};
static const dio_cell_style PLAIN = {.ink = DIO_RGB(255, 255, 255)};

static dio_app *start(fixture *f, dio_grid_kind grid, int32_t columns, int32_t rows)
{
    *f = (fixture){0};
    return canvas_start_with(f, (dio_app_desc){.grid = grid,
                                               .width = 2 * columns,
                                               .height = 4 * rows,
                                               .text_columns = columns,
                                               .text_rows = rows});
}

static dio_text_glyph shown(dio_app *app, int32_t column, int32_t row)
{
    const dio_text_glyph *glyph = canvas_glyph(dio_app_frame(app), column, row);
    REQUIRE(glyph);
    return *glyph;
}

static void resize(dio_app *app, int32_t columns, int32_t rows)
{
    REQUIRE(dio_app_post_event(
                app, &(dio_signal){.kind = DIO_SIGNAL_RESIZE, .grid = {columns, rows}}) == DIO_OK);
    REQUIRE(dio_app_step(app) == DIO_OK);
}

TEST(a_cell_has_its_character_colours_and_attributes_in_every_kind_of_grid)
{
    for (dio_grid_kind grid = DIO_GRID_SCALED; grid <= DIO_GRID_TERMINAL; grid++) {
        fixture f;
        dio_app *app = start(&f, grid, 6, 2);
        dio_draw_cell(app, 1, 0, '@', RED, BLUE);
        dio_draw_cell(app, 3, 1, 0x65e5, GREEN, CLEAR);
        dio_draw_cell_styled(app, 5, 1, 0x2592,
                             &(dio_cell_style){RED, GREEN, .underline = true, .reverse = true});
        dio_draw_cell_styled(app, 0, 1, 'b', &(dio_cell_style){RED, .bold = true});
        CHECK_TEXT(canvas_text(app), ".@....|b..日▒");
        CHECK_COLOR(shown(app, 1, 0).color, 0xff0000ff);
        CHECK_COLOR(shown(app, 1, 0).background, 0x0000ffff);
        CHECK(shown(app, 5, 1).underline && shown(app, 5, 1).reverse && !shown(app, 5, 1).bold);
        CHECK(shown(app, 0, 1).bold && !shown(app, 0, 1).underline && !shown(app, 0, 1).reverse);
        CHECK_INT(dio_app_frame(app)->grid, grid);
        FIXTURE_END(&f);
    }
}

TEST(any_number_is_a_safe_character_and_any_place_is_clipped)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_FIXED, 8, 1);
    static const uint32_t codes[] = {0, 27, 0x9b, 0xd800, UINT32_MAX, 0x301, 0x200d, 0xad};
    for (int32_t i = 0; i < 8; i++)
        dio_draw_cell(app, i, 0, codes[i], WHITE, BLACK);
    static const int32_t far[] = {INT32_MIN, -1, 8, INT32_MAX};
    for (size_t i = 0; i < 4; i++) {
        dio_draw_cell(app, far[i], 0, 'x', WHITE, BLACK);
        dio_draw_cell(app, 0, far[i], 'x', WHITE, BLACK);
        dio_draw_cursor(app, far[i], 0);
        dio_draw_cell_fill(app, far[i], far[i], INT32_MIN, INT32_MAX, 'x', &PLAIN);
    }
    dio_draw_cell_border(app, -9, -9, INT32_MAX, INT32_MAX, DIO_BORDER_HEAVY, &PLAIN);
    CHECK_TEXT(canvas_text(app), " ����◌\xcc\x81  ");
    CHECK(!dio_app_frame(app)->cursor.visible);
    dio_draw_cell_styled(app, 0, 0, 'x', NULL);
    CHECK_MISUSE(&f, "dio_draw_cell_styled: the style is NULL");
    dio_draw_cell_border(app, 0, 0, 2, 1, (dio_border)5, &PLAIN);
    CHECK_MISUSE(&f, "5 is not a kind of border");
    FIXTURE_END(&f);
}

TEST(paper_that_is_not_opaque_lies_on_the_cell_s_earlier_paper)
{
    for (dio_grid_kind grid = DIO_GRID_SCALED; grid <= DIO_GRID_FIXED; grid++) {
        fixture f;
        dio_app *app = start(&f, grid, 6, 1);
        dio_draw_cell_fill(app, 0, 0, 5, 1, '-', &(dio_cell_style){WHITE, .paper = BLUE});
        dio_draw_cell_styled(app, 5, 0, '-', &(dio_cell_style){GREEN, BLUE, .reverse = true});
        dio_draw_rect(app, dio_xywh(6, 0, 2, 4), dio_rgba(0, 0, 0, 51));
        dio_draw_rect(app, dio_xywh(8, 0, 2, 4), RED);
        dio_draw_cell(app, 0, 0, 'a', WHITE, CLEAR);
        dio_draw_cell(app, 1, 0, 'b', WHITE, dio_rgba(255, 0, 0, 51));
        dio_draw_text(app, "cdef", dio_grid_xy(app, 2, 0), WHITE, NULL);
        CHECK_TEXT(canvas_text(app), "abcdef");
        static const uint32_t papers[] = {0x0000ffff, 0x3300ccff, 0x0000ffff,
                                          0x0000ccff, 0,          0x00ff00ff};
        for (int32_t i = 0; i < 6; i++)
            CHECK_COLOR(shown(app, i, 0).background, papers[i]);
        CHECK_COLOR(shown(app, 3, 0).color, 0xffffffff);
        FIXTURE_END(&f);
    }
}

TEST(text_alone_on_a_scaled_grid_takes_no_earlier_background)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_SCALED, 2, 1);
    dio_draw_cell(app, 0, 0, 'a', WHITE, BLUE);
    canvas_finish(app);
    dio_draw_text(app, "a", dio_xy(0, 0), WHITE, &(dio_text_style){.background = BLUE});
    dio_draw_text(app, "b", dio_xy(0, 0), WHITE, NULL);
    CHECK_TEXT(canvas_pixels(app), "....|....|....|....");
    CHECK_COLOR(shown(app, 0, 0).background, 0);
    FIXTURE_END(&f);
}

TEST(half_of_a_wide_character_becomes_a_space_in_its_colours)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_FIXED, 8, 2);
    dio_draw_cell_fill(app, -1, 0, 10, 2, 0x65e5, &(dio_cell_style){WHITE, .paper = BLUE});
    dio_draw_cell(app, 1, 1, 'a', WHITE, RED);
    dio_draw_cell(app, 4, 1, 0x672c, WHITE, RED);
    CHECK_TEXT(canvas_text(app), " 日日日 | a  本  ");
    for (int32_t column = 2; column < 8; column++)
        CHECK_COLOR(shown(app, column, 1).background, column / 2 == 2 ? 0xff0000ff : 0x0000ffff);
    FIXTURE_END(&f);
}

TEST(pixels_and_cells_cover_each_other_in_the_order_drawn)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_FIXED, 5, 1);
    dio_draw_rect(app, dio_xywh(0, 0, 4, 4), RED);
    dio_draw_cell_fill(app, 1, 0, 3, 1, 'a', &(dio_cell_style){WHITE, .paper = BLUE});
    dio_draw_cell(app, 4, 0, ' ', WHITE, BLUE);
    dio_draw_texture(app, canvas_texture(app, "GGG_G|GG___"), dio_xy(4, 0));
    CHECK_TEXT(canvas_text(app), ".a.a.");
    const dio_frame *frame = dio_app_frame(app);
    CHECK_TEXT(canvas_letters(frame->pixels, 10, 3), "RRBBGGGBGB|RRBBGGBBBB|RRBBBBBBBB");
    FIXTURE_END(&f);
}

TEST(clearing_an_exact_grid_to_a_colour_gives_paper_and_not_a_picture)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_FIXED, 4, 1);
    dio_draw_text(app, "abcd", dio_xy(0, 0), WHITE, NULL);
    dio_graphics_set_view(app, (dio_area){2, 0, 6, 4}, 0, 0);
    dio_graphics_clear(app, GREEN);
    dio_graphics_reset_view(app);
    CHECK_TEXT(canvas_text(app), "a  d");
    CHECK_COLOR(shown(app, 2, 0).background, 0x00ff00ff);
    CHECK_TEXT(canvas_text(app), "....");
    FIXTURE_END(&f);
}

TEST(borders_join_where_they_meet_their_own_kind)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_FIXED, 7, 5);
    dio_draw_cell_border(app, 0, 0, 7, 5, DIO_BORDER_ROUNDED, &PLAIN);
    dio_draw_cell_border(app, 2, 0, 1, 5, DIO_BORDER_SINGLE, &PLAIN);
    dio_draw_cell_border(app, 0, 2, 7, 1, DIO_BORDER_ROUNDED, &PLAIN);
    dio_draw_cell_border(app, 4, 1, 2, 3, DIO_BORDER_DOUBLE, &PLAIN);
    CHECK_TEXT(canvas_text(app), "╭─┬───╮|│.│.╔╗│|├─┼─║║┤|│.│.╚╝│|╰─┴───╯");
    dio_draw_cell_border(app, -2, -1, 5, 3, DIO_BORDER_HEAVY, &PLAIN);
    dio_draw_cell_border(app, 4, 0, 3, 3, DIO_BORDER_ASCII, &PLAIN);
    dio_draw_cell_border(app, 0, 3, 3, 2, DIO_BORDER_SINGLE, &PLAIN);
    dio_draw_cell_border(app, 2, 3, 9, 2, DIO_BORDER_SINGLE, &PLAIN);
    dio_draw_cell_border(app, 3, 0, 0, 2, DIO_BORDER_SINGLE, &PLAIN);
    CHECK_TEXT(canvas_text(app), "..┃.+-+|━━┛.|.||....+-+|┌─┬────|└─┴────");
    FIXTURE_END(&f);
}

TEST(cells_follow_the_camera_and_keep_to_the_viewport)
{
    for (dio_grid_kind grid = DIO_GRID_SCALED; grid <= DIO_GRID_FIXED; grid++) {
        fixture f;
        dio_app *app = start(&f, grid, 6, 3);
        dio_graphics_set_view(app, (dio_area){2, 4, 10, 12}, 2 - 20, 4 - 40);
        dio_draw_cell_fill(app, 0, 0, 99, 99, '-', &PLAIN);
        dio_draw_cell(app, 10, 10, 'a', WHITE, CLEAR);
        dio_draw_cell(app, 9, 10, 'b', WHITE, CLEAR);
        dio_draw_text(app, "cde", dio_grid_xy(app, 12, 11), WHITE, NULL);
        dio_draw_cursor(app, 11, 11);
        dio_graphics_reset_view(app);
        CHECK_TEXT(canvas_text(app), "......|.a---.|.--cd.");
        const dio_text_cursor cursor = dio_app_frame(app)->cursor;
        CHECK(cursor.visible && cursor.column == 2 && cursor.row == 2);
        FIXTURE_END(&f);
    }
}

TEST(the_cursor_lasts_a_frame_and_a_later_scene_can_cover_it)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_FIXED, 4, 1);
    const uint64_t without = dio_frame_hash(canvas_finish(app));
    dio_draw_cursor(app, 0, 0);
    const uint64_t first = dio_frame_hash(canvas_finish(app));
    dio_draw_cursor(app, 1, 0);
    CHECK(first != without && dio_frame_hash(canvas_finish(app)) != first);
    CHECK(dio_frame_hash(canvas_finish(app)) == without);
    for (int32_t covered = 1; covered <= 2; covered++) {
        dio_draw_cursor(app, 2, 0);
        dio_draw_text(app, "abcd", dio_xy(0, 0), WHITE, NULL);
        dio_graphics_reset_view(app);
        dio_draw_cell(app, covered, 0, 'x', WHITE, BLUE);
        CHECK_INT(canvas_finish(app)->cursor.visible, covered != 2);
    }
    FIXTURE_END(&f);
}

TEST(each_attribute_changes_the_picture_hash)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_FIXED, 1, 1);
    uint64_t hashes[8];
    for (int i = 0; i < 8; i++) {
        dio_draw_cell_styled(app, 0, 0, 'a', &(dio_cell_style){RED, RED, i & 1, i & 2, i & 4});
        hashes[i] = dio_frame_hash(canvas_finish(app));
        for (int other = 0; other < i; other++)
            CHECK(hashes[i] != hashes[other]);
    }
    FIXTURE_END(&f);
}

TEST(an_exact_grid_gets_a_canvas_that_suits_it)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.grid = DIO_GRID_FIXED, .text_columns = 200});
    CHECK(dio_grid_columns(app) == 200 && dio_grid_rows(app) == 24);
    CHECK(dio_graphics_size(app).x == 400 && dio_graphics_size(app).y == 96);
    resize(app, 300, 90);
    CHECK(dio_grid_columns(app) == 200 && dio_grid_rows(app) == 24);
    FIXTURE_END(&f);
    f = (fixture){0};
    CHECK(!fixture_start_with(&f, &(dio_app_desc){.grid = (dio_grid_kind)3}));
    CHECK_MISUSE(&f, "not a kind of grid");
}

TEST(a_terminal_grid_follows_resizes_within_its_limits_and_keeps_its_pixels_a_cell)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.grid = DIO_GRID_TERMINAL,
                                                     .width = 400,
                                                     .height = 10,
                                                     .text_columns = 20,
                                                     .text_rows = 10});
    static const int32_t steps[][4] = {{33, 17, 33, 17},
                                       {5, 40, 20, 40},
                                       {21, 1, 21, 10},
                                       {2000, 10, 819, 10},
                                       {20, 9999, 20, 1000}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        resize(app, steps[i][0], steps[i][1]);
        const dio_frame *frame = dio_app_frame(app);
        CHECK(dio_grid_columns(app) == steps[i][2] && dio_grid_rows(app) == steps[i][3]);
        CHECK(frame->text_columns == steps[i][2] && frame->text_rows == steps[i][3]);
        CHECK(frame->width == 20 * steps[i][2] && frame->height == steps[i][3]);
    }
    CHECK_INT(dio_graphics_set_size(app, 10, 10), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "the canvas follows the terminal");
    FIXTURE_END(&f);
}

TEST(a_resize_that_finds_no_memory_is_tried_again)
{
    for (long failing = 1;; failing++) {
        fixture f;
        dio_app *app = fixture_start(&f, &(dio_app_desc){.grid = DIO_GRID_TERMINAL});
        REQUIRE(dio_offscreen_reserve(app) == DIO_OK);
        resize(app, 81, 25);
        dio_app_post_event(app, &(dio_signal){.kind = DIO_SIGNAL_RESIZE, .grid = {90, 30}});
        f.fail_at = f.allocations + failing;
        const bool failed = dio_app_step(app) != DIO_OK;
        CHECK_INT(dio_grid_columns(app), failed ? 81 : 90);
        f.fail_at = 0;
        fixture_step(&f, 1);
        CHECK_INT(dio_app_frame(app)->text_rows, 30);
        FIXTURE_END(&f);
        if (!failed) {
            CHECK(failing > 10);
            return;
        }
    }
}

TEST(the_mouse_is_in_the_cell_that_the_terminal_reported)
{
    static const int32_t sizes[][2] = {{0, 0}, {30, 10}, {160, 96}, {47, 13}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        fixture f;
        dio_app *app = fixture_start(&f, &(dio_app_desc){.grid = DIO_GRID_FIXED,
                                                         .width = sizes[i][0],
                                                         .height = sizes[i][1],
                                                         .text_columns = 30,
                                                         .text_rows = 10});
        dio_cells *cells = dio_cells_new(&(dio_cells_desc){.width = 41, .height = 14});
        REQUIRE(dio_cells_draw(cells, dio_app_frame(app)) == DIO_OK);
        for (int32_t column = 0; column < 30; column++) {
            dio_signal move = {.kind = DIO_SIGNAL_MOUSE_MOVE};
            CHECK(
                dio_cells_locate(cells, column + 5, column % 10 + 2, &move.mouse.x, &move.mouse.y));
            dio_app_post_event(app, &move);
            fixture_step(&f, 1);
            const dio_spot back = dio_grid_cell_at(app, dio_grid_xy(app, column - 9, column - 9));
            CHECK(dio_mouse_cell(app).column == column && dio_mouse_cell(app).row == column % 10);
            CHECK(back.column == column - 9 && back.row == column - 9);
        }
        dio_cells_free(cells);
        FIXTURE_END(&f);
    }
}

TEST(a_slide_moves_an_exact_grid_by_whole_cells)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_FIXED, 4, 1);
    REQUIRE(dio_offscreen_reserve(app) == DIO_OK);
    dio_offscreen_begin(app, 0);
    dio_draw_cell(app, 0, 0, 'a', WHITE, RED);
    dio_draw_cell(app, 1, 0, 'b', WHITE, BLUE);
    dio_offscreen_end(app);
    dio_offscreen_place(app, 0, (dio_area){0, 0, 8, 4}, 3, 1, (dio_area){0, 0, 8, 4});
    CHECK_TEXT(canvas_text(app), ".ab.");
    CHECK_TEXT(canvas_letters(dio_app_frame(app)->pixels, 8, 1), "..RRBB..");
    dio_offscreen_place(app, 0, (dio_area){0, 0, 8, 4}, 0, 0, (dio_area){0, 0, 3, 4});
    CHECK_TEXT(canvas_pixels(app), "RR......|RR......|RR......|RR......");
    FIXTURE_END(&f);
}

TEST(a_fade_of_an_exact_grid_mixes_the_papers)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_FIXED, 4, 1);
    REQUIRE(dio_offscreen_reserve(app) == DIO_OK);
    dio_offscreen_begin(app, 0);
    dio_draw_cell(app, 0, 0, 'a', WHITE, RED);
    dio_draw_rect(app, dio_xywh(4, 0, 2, 4), WHITE);
    dio_offscreen_begin(app, 1);
    dio_draw_cell_fill(app, 0, 0, 3, 1, 'b', &(dio_cell_style){WHITE, .paper = BLUE});
    dio_offscreen_end(app);
    dio_offscreen_mix(app, 64);
    CHECK_TEXT(canvas_text(app), "a ..");
    CHECK_COLOR(shown(app, 0, 0).background, 0xbf0040ff);
    CHECK_COLOR(shown(app, 0, 0).color, 0xffffff7f);
    CHECK_COLOR(shown(app, 1, 0).background, 0x000040ff);
    dio_offscreen_mix(app, 255);
    CHECK_TEXT(canvas_text(app), "bbb.");
    CHECK_COLOR(shown(app, 0, 0).background, 0x0000ffff);
    FIXTURE_END(&f);
}

TEST(steady_frames_of_cells_allocate_nothing)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_FIXED, 80, 24);
    long allocations = 0;
    for (int frame = 0; frame < 4; frame++) {
        allocations = frame == 2 ? f.allocations : allocations;
        for (int32_t i = 0; i < 3 * 80 * 24; i++)
            dio_draw_cell(app, i % 80, i / 80 % 24, 'a' + i / (80 * 24), WHITE, BLUE);
        canvas_finish(app);
        CHECK_TEXT(shown(app, 79, 23).text, "c");
    }
    CHECK_INT(f.allocations, allocations);
    FIXTURE_END(&f);
}

TEST(what_was_drawn_before_a_cell_never_tints_it)
{
    for (int32_t width = 2; width <= 12; width += 10) {
        fixture f = {0};
        dio_app *app = canvas_start_with(
            &f, (dio_app_desc){
                    .grid = DIO_GRID_FIXED, .width = width, .text_columns = 4, .text_rows = 1});
        dio_draw_cell(app, 0, 0, 0x65e5, WHITE, BLUE);
        dio_draw_rect(app, dio_xywh(0, 0, 12, 4), dio_rgba(0, 0, 0, 51));
        dio_draw_cell(app, 2, 0, 'b', WHITE, RED);
        dio_draw_cell(app, 0, 0, 'a', WHITE, CLEAR);
        CHECK_TEXT(canvas_text(app), "a b.");
        CHECK_COLOR(shown(app, 0, 0).color, 0xffffffff);
        CHECK_COLOR(shown(app, 1, 0).background, 0x0000ccff);
        CHECK_COLOR(shown(app, 2, 0).color, 0xffffffff);
        CHECK_COLOR(dio_app_frame(app)->pixels[width * 2 / 3], 0xff0000ff);
        dio_draw_cell(app, 0, 0, 'a', WHITE, CLEAR);
        dio_draw_rect(app, dio_xywh(0, 0, 12, 4), dio_rgba(0, 0, 0, 51));
        dio_draw_cell(app, 1, 0, 'b', WHITE, CLEAR);
        CHECK_TEXT(canvas_text(app), "ab..");
        CHECK_COLOR(shown(app, 0, 0).color, 0xccccccff);
        CHECK_COLOR(shown(app, 1, 0).color, 0xffffffff);
        FIXTURE_END(&f);
    }
}

TEST(a_border_does_not_join_a_line_that_is_covered)
{
    fixture f;
    dio_app *app = start(&f, DIO_GRID_FIXED, 3, 3);
    dio_draw_cell_border(app, 0, 1, 3, 1, DIO_BORDER_SINGLE, &PLAIN);
    dio_draw_rect(app, dio_xywh(2, 4, 2, 4), RED);
    dio_draw_cell_border(app, 1, 0, 1, 3, DIO_BORDER_SINGLE, &PLAIN);
    CHECK_TEXT(canvas_text(app), ".│.|─│─|.│.");
    FIXTURE_END(&f);
}
