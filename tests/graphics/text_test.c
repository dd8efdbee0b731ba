/* Laying text out. Cells are 2x4 pixels. */
#include "graphics/view.h"
#include "tests/graphics/canvas.h"

#define BAD "\xef\xbf\xbd"
#define ACUTE "\xcc\x81"

static const char *drawn(dio_app *app, const char *text, float wrap)
{
    dio_draw_text(app, text, dio_xy(0, 0), WHITE, &(dio_text_style){.wrap = wrap});
    return canvas_text(app);
}

TEST(text_is_characters_with_their_style_and_leaves_the_pixels_alone)
{
    fixture f;
    dio_app *app = canvas_start(&f, 8, 8);
    const dio_text_style style = {.bold = true, .background = {1, 2, 3, 4}};
    dio_draw_textf(app, dio_xy(2, 4), RED, &style, "%c %d", 'a', 7);
    CHECK_TEXT(canvas_text(app), "....|.a 7");
    const dio_frame *frame = dio_app_frame(app);
    REQUIRE(frame->block_count == 1);
    const dio_text_block block = frame->blocks[0];
    CHECK(block.x == 2 && block.y == 4 && block.width == 3 && block.height == 1);
    CHECK(block.glyphs[2].bold);
    CHECK_COLOR(block.glyphs[2].color, 0xff0000ff);
    CHECK_COLOR(block.glyphs[2].background, 0x01020304);
    CHECK_COLOR(frame->pixels[5 * 8 + 3], 0x000000ff);
    CHECK_TEXT(canvas_text(app), "....|....");
    FIXTURE_END(&f);
}

TEST(nine_anchors_place_the_block_and_align_its_lines)
{
    static const char *const expected[] = {
        "abc....|d......|.......|.......", "..abc..|...d...|.......|.......",
        "....abc|......d|.......|.......", ".......|abc....|d......|.......",
        ".......|..abc..|...d...|.......", ".......|....abc|......d|.......",
        ".......|.......|abc....|d......", ".......|.......|..abc..|...d...",
        ".......|.......|....abc|......d"};
    fixture f;
    dio_app *app = canvas_start(&f, 14, 16);
    for (int anchor = 0; anchor < 9; anchor++) {
        const int x = anchor % 3 * 7, y = anchor / 3 * 8;
        dio_draw_text(app, "abc\nd", dio_xy((float)x, (float)y), WHITE,
                      &(dio_text_style){.anchor = anchor});
        CHECK_TEXT(canvas_text(app), expected[anchor]);
    }
    FIXTURE_END(&f);
}

TEST(lines_wrap_at_spaces_and_hyphens_or_else_anywhere)
{
    fixture f;
    dio_app *app = canvas_start(&f, 12, 12);
    CHECK_TEXT(drawn(app, "an ox is   big", 10), "an ox.|is....|big...");
    CHECK_TEXT(drawn(app, "abcdefghijk", 11), "abcde.|fghij.|k.....");
    CHECK_TEXT(drawn(app, "re-enter -12", 12), "re-...|enter.|-12...");
    CHECK_TEXT(drawn(app, "abcde \n  x", 10), "abcde.|  x...|......");
    CHECK_TEXT(drawn(app, "a\r\n\nb", 0), "a.....|......|b.....");
    CHECK_TEXT(drawn(app, "abc", 0.1f), "a.....|b.....|c.....");
    CHECK_TEXT(drawn(app, "abcdefghijk", 0), "abcdef|......|......");
    FIXTURE_END(&f);
}

TEST(wide_characters_take_two_cells_and_are_never_split)
{
    fixture f;
    dio_app *app = canvas_start(&f, 10, 8);
    CHECK_TEXT(drawn(app, "日本語a", 10), "日本.|語a..");
    CHECK_TEXT(drawn(app, "日本語", 0), "日本.|.....");
    CHECK_TEXT(drawn(app, "日本", 2), "日...|本...");
    CHECK_TEXT(drawn(app, "a😀b", 0), "a😀b.|.....");
    dio_draw_text(app, "日本", dio_xy(0, 0), WHITE, NULL);
    dio_draw_text(app, "x", dio_xy(2, 0), WHITE, NULL);
    dio_draw_text(app, "日本", dio_xy(-2, 4), WHITE, NULL);
    CHECK_TEXT(canvas_text(app), ".x本.|.本..");
    FIXTURE_END(&f);
}

TEST(combining_marks_join_their_letter)
{
    fixture f;
    dio_app *app = canvas_start(&f, 6, 4);
    CHECK_TEXT(drawn(app, "e" ACUTE "x", 0), "e" ACUTE "x.");
    CHECK_TEXT(drawn(app, ACUTE "x", 0), "◌" ACUTE "x.");
    CHECK_TEXT(drawn(app, "\xe1\x84\x92\xe1\x85\xa1\xe1\x86\xab", 0),
               "\xe1\x84\x92\xe1\x85\xa1\xe1\x86\xab.");
    CHECK_TEXT(drawn(app, "e" ACUTE ACUTE ACUTE ACUTE ACUTE ACUTE ACUTE ACUTE ACUTE "x", 0),
               "e" ACUTE ACUTE ACUTE ACUTE ACUTE ACUTE ACUTE "x.");
    /* A byte-order mark, a variation selector and a joiner. */
    CHECK_TEXT(drawn(app, "\xef\xbb\xbf♥\xef\xb8\x8f\xe2\x80\x8dx", 0), "♥x.");
    FIXTURE_END(&f);
}

TEST(controls_and_invalid_utf8_become_a_visible_replacement)
{
    fixture f;
    dio_app *app = canvas_start(&f, 8, 4);
    CHECK_TEXT(drawn(app, "\x1b[2J", 0), BAD "[2J");
    CHECK_TEXT(drawn(app, "\a\t\r\x7f", 0), BAD BAD BAD BAD);
    CHECK_TEXT(drawn(app, "\xc2\x9bx\xe2\x80\xa8", 0), BAD "x" BAD ".");
    CHECK_TEXT(drawn(app, (const char[]){'\xe2', '\x80', '\xae', 'x', 0}, 0), BAD "x..");
    CHECK_TEXT(drawn(app, "\xc0\x9bx\xff", 0), BAD BAD "x" BAD);
    CHECK_TEXT(drawn(app, "\xed\xa0\x80x", 0), BAD BAD BAD "x");
    CHECK_TEXT(drawn(app, "x\xe6\x97", 0), "x" BAD BAD ".");
    FIXTURE_END(&f);
}

TEST(measuring_gives_the_size_in_pixels)
{
    fixture f;
    dio_app *app = canvas_start(&f, 160, 96);
    dio_vec2 size = dio_text_measure(app, "日e" ACUTE "\nab", NULL);
    CHECK(size.x == 6 && size.y == 8);
    size = dio_text_measure(app, "one two three", &(dio_text_style){.wrap = 16});
    CHECK(size.x == 14 && size.y == 8);
    size = dio_text_measure(app, "", NULL);
    CHECK(size.x == 0 && size.y == 0);
    /* A measured width holds its text, although a cell is no whole number of pixels. */
    CHECK_INT(dio_graphics_set_size(app, 107, 96), DIO_OK);
    char text[80] = "";
    for (size_t length = 0; length < sizeof text - 1; length++) {
        text[length] = 'x';
        const dio_text_style style = {.wrap = dio_text_measure(app, text, NULL).x};
        CHECK_INT(dio_text_measure(app, text, &style).y, 4);
    }
    FIXTURE_END(&f);
}

TEST(text_is_moved_and_clipped_by_the_view)
{
    fixture f;
    dio_app *app = canvas_start(&f, 12, 12);
    dio_graphics_set_view(app, (dio_area){4, 4, 10, 8}, 2, 4);
    CHECK_TEXT(drawn(app, "abcde\nfghij", 0), "......|..bcd.|......");
    CHECK_INT(dio_app_frame(app)->blocks[0].width, 5);
    /* Text in a viewport's corner shows, wherever that falls on the grid. */
    for (int32_t top = 0; top < 8; top++) {
        dio_graphics_set_view(app, (dio_area){top, top, 12, 12}, top, top);
        CHECK_CONTAINS(drawn(app, "x", 0), "x");
    }
    FIXTURE_END(&f);
}

TEST(formatted_text_may_be_long)
{
    fixture f;
    dio_app *app = canvas_start(&f, 8, 4);
    dio_draw_textf(app, dio_xy(8, 0), WHITE, &(dio_text_style){.anchor = DIO_ANCHOR_TOP_RIGHT},
                   "%5000d", 123);
    CHECK_TEXT(canvas_text(app), " 123");
    FIXTURE_END(&f);
}

TEST(null_text_and_an_unknown_anchor_are_misuse)
{
    fixture f;
    dio_app *app = canvas_start(&f, 4, 4);
    dio_draw_text(app, NULL, dio_xy(0, 0), WHITE, NULL);
    CHECK_MISUSE(&f, "dio_draw_text: the text is NULL");
    dio_text_measure(app, "a", &(dio_text_style){.anchor = 9});
    CHECK_MISUSE(&f, "dio_text_measure: 9 is not an anchor");
    FIXTURE_END(&f);
}
