/* Text of several colours, and the width of emoji with skin tones. Cells are 2x4 pixels. */
#include "tests/graphics/canvas.h"

TEST(spans_wrap_align_and_measure_as_their_joined_text_does)
{
    const dio_text_span spans[] = {{.text = "The go"},
                                   {.text = ""},
                                   {.text = "blin", .color = GREEN},
                                   {.text = " hits "},
                                   {.text = "日本", RED},
                                   {.text = "!"},
                                   {0}};
    for (dio_grid_kind grid = DIO_GRID_SCALED; grid <= DIO_GRID_TERMINAL; grid++) {
        fixture f = {0};
        dio_app *app = canvas_start_with(
            &f, (dio_app_desc){.grid = grid, .width = 16, .height = 16, .text_columns = 8});
        const dio_text_style style = {.anchor = DIO_ANCHOR_TOP_RIGHT, .wrap = 14};
        dio_draw_spans(app, spans, dio_xy(16, 0), WHITE, &style);
        CHECK_TEXT(canvas_text(app), ".....The|..goblin|.hits 日|.....本!");
        const dio_frame *frame = dio_app_frame(app);
        CHECK_INT(frame->block_count, 1);
        CHECK_COLOR(canvas_glyph(frame, 3, 1)->color, 0xffffffff);
        CHECK_COLOR(canvas_glyph(frame, 4, 1)->color, 0x00ff00ff);
        CHECK_COLOR(canvas_glyph(frame, 1, 2)->color, 0xffffffff);
        CHECK_COLOR(canvas_glyph(frame, 5, 3)->color, 0xff0000ff);
        CHECK_COLOR(canvas_glyph(frame, 7, 3)->color, 0xffffffff);
        const dio_vec2 size = dio_spans_measure(app, spans, &style);
        CHECK(size.x == 14 && size.y == 16);
        FIXTURE_END(&f);
    }
}

TEST(a_span_adds_its_look_to_the_block_s)
{
    fixture f;
    dio_app *app = canvas_start(&f, 6, 4);
    const dio_text_span spans[] = {{.text = "a", .bold = true, .background = RED},
                                   {.text = "b", .reverse = true},
                                   {.text = "c"},
                                   {0}};
    dio_draw_spans(app, spans, dio_xy(0, 0), WHITE,
                   &(dio_text_style){.underline = true, .background = BLUE});
    const dio_text_glyph *glyphs = canvas_finish(app)->blocks[0].glyphs;
    CHECK(glyphs[0].bold && glyphs[0].underline && !glyphs[0].reverse);
    CHECK(!glyphs[1].bold && glyphs[1].underline && glyphs[1].reverse && !glyphs[2].reverse);
    CHECK_COLOR(glyphs[0].background, 0xff0000ff);
    CHECK_COLOR(glyphs[1].background, 0x0000ffff);
    FIXTURE_END(&f);
}

TEST(a_player_s_text_in_a_span_stays_text)
{
    fixture f;
    dio_app *app = canvas_start(&f, 32, 4);
    const dio_text_span spans[] = {
        {.text = "%n{red}\033[1m\xff", .color = RED}, {.text = "!"}, {0}};
    dio_draw_spans(app, spans, dio_xy(0, 0), WHITE, NULL);
    CHECK_TEXT(canvas_text(app), "%n{red}�[1m�!...");
    CHECK_COLOR(canvas_glyph(dio_app_frame(app), 11, 0)->color, 0xff0000ff);
    CHECK_COLOR(canvas_glyph(dio_app_frame(app), 12, 0)->color, 0xffffffff);
    CHECK(dio_spans_measure(app, &(dio_text_span){0}, NULL).y == 0);
    dio_draw_spans(app, NULL, dio_xy(0, 0), WHITE, NULL);
    CHECK_MISUSE(&f, "dio_draw_spans: the text is NULL");
    FIXTURE_END(&f);
}

TEST(a_skin_tone_joins_an_emoji_that_can_take_one)
{
    static const struct {
        const char *text;
        float cells;
    } cases[] = {
        {"👍🏽", 2},
        {"👍🏻👋🏿", 4},
        {"🫸🏽", 2},
        {"✌🏽", 2},
        {"✌\xef\xb8\x8f🏽", 2},
        {"🏽", 2},
        {"a🏽", 3},
        {"🍕🏽", 4},
        {"👍🏽🏽", 4},
        {"🇫🇷", 2},
    };
    fixture f;
    dio_app *app = canvas_start(&f, 6, 8);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        CHECK_THAT(dio_text_measure(app, cases[i].text, NULL).x == 2 * cases[i].cells, "%s",
                   cases[i].text);
    dio_draw_text(app, "👍🏽x👍🏽", dio_xy(0, 0), WHITE, &(dio_text_style){.wrap = 6});
    CHECK_TEXT(canvas_text(app), "👍🏽x|👍🏽.");
    FIXTURE_END(&f);
}
