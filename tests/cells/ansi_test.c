/* The bytes for a terminal, as written and as libvterm understands them. */
#include "config.h"

#include "tests/cells/test_frame.h"

#include <string.h>

static const dio_color RED = {255, 0, 0, 255}, BLUE = {0, 0, 205, 255};

TEST(lines_are_coloured_as_the_depth_says)
{
    static const char *const expected[] = {
        "\033[1;38;2;255;0;0;48;2;0;0;205mhi\033[48;2;0;0;0m \033[0m\n",
        "\033[1;38;5;196;48;5;20mhi\033[48;5;16m \033[0m\n",
        "\033[1;91;44mhi\033[40m \033[0m\n",
        "\033[1;31;44mhi\033[40m \033[0m\n",
        "hi\n",
    };
    for (dio_depth depth = 0; dio_depth_name(depth); depth++) {
        dio_cells *cells = dio_cells_new(&(dio_cells_desc){3, 1, .depth = depth});
        dio_cells_write(cells, 0, 0, "hi", RED, BLUE, true);
        size_t size = 0;
        CHECK_TEXT(dio_cells_print(cells, NULL, &size), expected[depth]);
        CHECK_INT(size, strlen(expected[depth]));
        CHECK_TEXT(dio_cells_print(cells, &(dio_cells_area){-9, -9, INT32_MAX, 99}, NULL),
                   expected[depth]);
        CHECK_TEXT(dio_cells_print(cells, &(dio_cells_area){3, 0, 1, 1}, NULL), "");
        dio_cells_free(cells);
    }
}

TEST(only_what_changed_is_sent)
{
    dio_cells *cells = dio_cells_new(&(dio_cells_desc){2000, 2, .synchronized = true});
    size_t whole = 0, size = 0;
    dio_cells_present(cells, &whole);
    CHECK(!*dio_cells_present(cells, &size) && size == 0);
    dio_cells_write(cells, 1233, 1, "ab", RED, BLUE, false);
    dio_cells_write(cells, 1999, 1, "c", RED, BLUE, false);
    CHECK_TEXT(dio_cells_present(cells, NULL),
               "\033[?2026h\033[2;1234H\033[38;2;255;0;0;48;2;0;0;205mab\033[764Cc\033[0m"
               "\033[?2026l");
    dio_cells_draw(cells, NULL);
    dio_cells_invalidate(cells);
    dio_cells_present(cells, &size);
    CHECK_INT(size, whole);
    dio_cells_free(cells);
}

TEST(a_change_of_marks_alone_is_sent)
{
    dio_cells *cells = dio_cells_new(&(dio_cells_desc){2, 1, .depth = DIO_DEPTH_NONE});
    dio_cells_write(cells, 0, 0, "e\xcc\x81", RED, BLUE, false);
    dio_cells_present(cells, NULL);
    dio_cells_write(cells, 0, 0, "e\xcc\x80", RED, BLUE, false);
    CHECK_TEXT(dio_cells_present(cells, NULL), "\033[1;1He\xcc\x80\033[0m");
    dio_cells_free(cells);
}

TEST(the_cursor_is_shown_after_the_cells_and_when_only_it_has_moved)
{
    test_frame *scene = test_frame_new(160, 96);
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){0});
    CHECK(!strstr(dio_cells_present(cells, NULL), "?25"));
    scene->frame.cursor = (dio_text_cursor){.column = 4, .row = 2, .visible = true};
    dio_cells_draw(cells, &scene->frame);
    CHECK_TEXT(dio_cells_present(cells, NULL), "\033[3;5H\033[?25h");
    CHECK_TEXT(dio_cells_present(cells, NULL), "");
    scene->frame.cursor.column++;
    dio_cells_draw(cells, &scene->frame);
    CHECK_TEXT(dio_cells_present(cells, NULL), "\033[?25l\033[3;6H\033[?25h");
    scene->frame.cursor.visible = false;
    dio_cells_draw(cells, &scene->frame);
    CHECK_TEXT(dio_cells_present(cells, NULL), "\033[?25l");
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(the_cursor_is_placed_again_only_after_text_of_disputed_width)
{
    dio_cells *cells = dio_cells_new(&(dio_cells_desc){9, 1, .depth = DIO_DEPTH_NONE});
    dio_cells_present(cells, NULL);
    dio_cells_write(cells, 0, 0, "é─░★x", RED, BLUE, false);
    CHECK_TEXT(dio_cells_present(cells, NULL), "\033[1;1Hé─░★\033[1;5Hx\033[0m");
    dio_cells_write(cells, 0, 0, "日\xcc\x81", RED, BLUE, false);
    CHECK_TEXT(dio_cells_present(cells, NULL), "\033[1;1H日\xcc\x81\033[1;3H░★\033[0m");
    dio_cells_free(cells);
}

TEST(cells_of_the_same_colours_are_sent_together)
{
    test_frame *scene = test_frame_new(6, 2);
    test_frame_fill(scene, 0, 0, 6, 2, 0x010101);
    for (int x = 1; x < 6; x += 2)
        test_frame_fill(scene, x, 0, 1, 1, x == 3 ? 0x505050 : 0x303030);
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){6, 1, .glyphs = DIO_GLYPHS_HALF});
    CHECK_TEXT(dio_cells_present(cells, NULL),
               "\033[0m\033[1;1H\033[48;2;1;1;1m \033[C \033[C "
               "\033[4D\033[38;2;48;48;48m▀\033[3C▀\033[1;4H\033[38;2;80;80;80m▀\033[0m");
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(the_longest_cells_fit_the_output)
{
    dio_cells *cells = dio_cells_new(&(dio_cells_desc){2000, 1, .synchronized = true});
    for (int i = 0; i < 2000; i++)
        dio_cells_write(cells, i, 0, "\xf0\x9d\x90\x80\xe2\x83\x97\xcc\x81\xcc\x82\xcc\x83\xcc\x84",
                        dio_rgb(200, 200, 200 + i % 2), dio_rgb(100, 100, 100 + i % 2), i % 2);
    size_t size = 0;
    dio_cells_present(cells, &size);
    CHECK(size > 2000 * (size_t)60 && size <= 2000 * (size_t)72);
    dio_cells_free(cells);
}

#ifdef HAVE_VTERM
#include <vterm.h>

enum { WIDTH = 40, HEIGHT = 8 };

static bool same_color(VTermColor shown, dio_cell_color color, dio_depth depth)
{
    if (depth == DIO_DEPTH_NONE)
        return VTERM_COLOR_IS_DEFAULT_FG(&shown) || VTERM_COLOR_IS_DEFAULT_BG(&shown);
    if (depth != DIO_DEPTH_TRUE)
        return VTERM_COLOR_IS_INDEXED(&shown) && shown.indexed.idx == color.index;
    return VTERM_COLOR_IS_RGB(&shown) && !VTERM_COLOR_IS_DEFAULT_BG(&shown) &&
           shown.rgb.red == color.r && shown.rgb.green == color.g && shown.rgb.blue == color.b;
}

static int count_differences(VTerm *terminal, const dio_cells *cells, dio_depth depth)
{
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const dio_cell cell = cell_at(cells, i % WIDTH, i / WIDTH);
        if (cell.width == 0)
            continue;
        VTermScreenCell shown;
        vterm_screen_get_cell(vterm_obtain_screen(terminal), (VTermPos){i / WIDTH, i % WIDTH},
                              &shown);
        count += shown.attrs.underline != cell.underline || shown.attrs.reverse != cell.reverse;
        count += shown.chars[0] != cell.code || (uint8_t)shown.width != cell.width ||
                 (shown.chars[1] != 0) != cell.marked || !same_color(shown.bg, cell.paper, depth);
        if (cell.code != ' ' || cell.underline || cell.reverse)
            count += !same_color(shown.fg, cell.ink, depth) || shown.attrs.bold != cell.bold;
    }
    return count;
}

static void change_a_little(test_frame *scene, dio_cells *cells, uint32_t *state)
{
    static const char *const words[] = {"日本語", "a本e\xcc\x81", "plain text", "語 語"};
    const int x = (int)(next_random(state) % 40), y = (int)(next_random(state) % 20);
    test_frame_fill(scene, x, y, 13, 7, next_random(state));
    for (size_t i = 0; i < scene->glyph_count; i++) {
        const uint32_t bits = next_random(state) >> 8;
        scene->glyphs[i].bold = bits & 1;
        scene->glyphs[i].underline = bits & 2;
        scene->glyphs[i].reverse = bits & 4;
    }
    dio_cells_draw(cells, &scene->frame);
    for (int i = 0; i < 6; i++) {
        const uint32_t bits = next_random(state);
        dio_cells_write(cells, (int)(bits % (WIDTH + 4)) - 4, i % 2 * (HEIGHT - 1),
                        words[bits >> 8 & 3], RED, BLUE, bits >> 10 & 1);
    }
}

TEST(a_terminal_that_is_sent_the_differences_shows_the_grid)
{
    test_frame *scene = test_frame_new(60, 28);
    test_frame_text(scene, 30, 14, DIO_ANCHOR_CENTER, "a b  c ─│é d");
    uint32_t state = 1;
    for (dio_glyphs mode = 0; dio_glyphs_name(mode); mode++)
        for (dio_depth depth = 0; dio_depth_name(depth); depth++) {
            VTerm *terminal = vterm_new(HEIGHT, WIDTH);
            vterm_set_utf8(terminal, 1);
            vterm_screen_reset(vterm_obtain_screen(terminal), 1);
            vterm_input_write(terminal, "\033[1;7;35mleft over", 18);
            test_frame_scramble(scene, state);
            dio_cells *cells =
                test_frame_draw(scene, (dio_cells_desc){WIDTH, HEIGHT, mode, .depth = depth});
            for (int frame = 0; frame < 10; frame++) {
                size_t size = 0;
                const char *bytes = dio_cells_present(cells, &size);
                vterm_input_write(terminal, bytes, size);
                CHECK_THAT(count_differences(terminal, cells, depth) == 0, "%s at %s, frame %d",
                           dio_glyphs_name(mode), dio_depth_name(depth), frame);
                change_a_little(scene, cells, &state);
            }
            dio_cells_free(cells);
            vterm_free(terminal);
        }
    test_frame_free(scene);
}
#else
TEST(a_terminal_that_is_sent_the_differences_shows_the_grid)
{
    SKIP("libvterm is not installed");
}
#endif
