/* A frame with its text as one image. */
#include "replay/export/raster.h"
#include "tests/harness/fixture.h"

/* The pixels of a cell that have a colour, as the font gives them. */
static bool shows(const dio_raster *raster, int x, int y, const char *text, uint8_t red)
{
    const dio_font_bitmap bitmap = dio_font_character(text);
    for (int row = 0; row < DIO_FONT_HEIGHT; row++)
        for (int column = 0; column < DIO_FONT_WIDTH; column++)
            if ((raster->pixels[(y + row) * raster->width + x + column].r == red) !=
                (bitmap.rows[row] >> column & 1))
                return false;
    return true;
}

TEST(a_raster_is_the_enlarged_canvas_with_its_text_on_the_grid)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_draw_point(app, dio_xy(159, 95), dio_rgb(1, 2, 3));
    dio_draw_text(app, "é漢b", dio_xy(4, 8), dio_rgb(250, 250, 250),
                  &(dio_text_style){.background = DIO_RGB(0, 0, 77)});
    dio_graphics_flip(app);
    dio_raster raster = {0};
    dio_raster_draw_frame(&raster, dio_app_frame(app));
    REQUIRE(raster.width == 480 && raster.height == 288);
    CHECK(raster.pixels[285 * 480 + 477].b == 3 && raster.pixels[284 * 480 + 477].b == 0);
    CHECK(shows(&raster, 12, 24, "é", 250) && shows(&raster, 30, 24, "b", 250));
    CHECK(raster.pixels[24 * 480 + 29].b == 77 && raster.pixels[24 * 480 + 36].b == 0);

    dio_cells *cells = dio_cells_new(&(dio_cells_desc){.width = 10, .height = 2});
    dio_cells_write(cells, 3, 1, "e\xcc\x81", dio_rgb(200, 0, 0), dio_rgb(0, 5, 0), false);
    dio_raster_draw_cells(&raster, cells, 10, 2);
    CHECK(raster.width == 60 && raster.height == 24 && shows(&raster, 18, 12, "é", 200));
    CHECK(raster.pixels[12 * 60 + 18].g == 5 && raster.pixels[0].a == 255);
    dio_cells_free(cells);
    dio_raster_free(&raster);
    FIXTURE_END(&f);
}

TEST(a_raster_shows_reverse_underline_and_the_cursor_and_centres_letters_in_large_cells)
{
    static const dio_color pixels[4 * 2] = {{0}};
    const dio_text_glyph glyphs[] = {
        {.text = "A",
         .width = 1,
         .reverse = true,
         .color = DIO_RGB(9, 0, 0),
         .background = DIO_RGB(70, 0, 0)},
        {.text = " ", .column = 1, .width = 1, .underline = true, .color = DIO_RGB(9, 0, 0)}};
    const dio_text_block block = {.glyphs = glyphs, .glyph_count = 2};
    const dio_frame frame = {.width = 4,
                             .height = 2,
                             .pixels = pixels,
                             .text_columns = 3,
                             .text_rows = 1,
                             .blocks = &block,
                             .block_count = 1,
                             .grid = DIO_GRID_FIXED,
                             .cursor = {2, 0, true}};
    dio_raster raster = {0};
    dio_raster_draw_frame(&raster, &frame);
    REQUIRE(raster.width == 24 && raster.height == 12);
    CHECK(shows(&raster, 1, 0, "A", 70) && raster.pixels[7].r == 9);
    CHECK(raster.pixels[11 * 24 + 10].r == 9 && raster.pixels[10 * 24 + 10].r == 0);
    CHECK(raster.pixels[16].g == 255 && raster.pixels[15].g == 0);
    dio_raster_free(&raster);
}

TEST(bold_text_is_thicker_and_light_text_on_a_picture_has_a_shadow)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    dio_graphics_clear(app, dio_rgb(99, 99, 99));
    dio_draw_text(app, "|", dio_xy(0, 0), dio_rgb(250, 250, 250), NULL);
    dio_draw_text(app, "|", dio_xy(2, 0), dio_rgb(9, 9, 9), &(dio_text_style){.bold = true});
    dio_graphics_flip(app);
    dio_raster raster = {0};
    dio_raster_draw_frame(&raster, dio_app_frame(app));
    const uint8_t row[] = {99, 99, 250, 0, 99, 99, 99, 99, 9, 9, 99, 99};
    for (int x = 0; x < 12; x++)
        CHECK_INT(raster.pixels[6 * 480 + x].r, row[x]);
    dio_raster_free(&raster);
    FIXTURE_END(&f);
}
