/* What curses makes of a cell's attributes and the text cursor. */
#include "tests/cells/test_frame.h"
#include "tui/output/painter.h"

#include <curses.h>

TEST(curses_is_given_each_attribute_and_the_cursor)
{
    FILE *file = tmpfile();
    REQUIRE(file);
    SCREEN *screen = newterm("xterm-256color", file, file);
    REQUIRE(screen);
    dio_painter *painter = dio_painter_new(DIO_DEPTH_16);
    CHECK(dio_painter_reset(painter, 80, 24));
    test_frame *scene = test_frame_new(160, 96);
    dio_text_glyph *glyphs = test_frame_text(scene, 0, 0, DIO_ANCHOR_TOP_LEFT, "a b");
    glyphs[0].bold = glyphs[1].underline = glyphs[2].reverse = true;
    glyphs[1].color = dio_rgb(255, 0, 0);
    scene->frame.cursor = (dio_text_cursor){.column = 7, .row = 3, .visible = true};
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){.depth = DIO_DEPTH_16});
    dio_painter_paint(painter, cells, 80, 24);
    CHECK(getcurx(curscr) == 7 && getcury(curscr) == 3 && curs_set(1) == 1);

    static const chtype expected[] = {A_BOLD, A_UNDERLINE, A_REVERSE, A_NORMAL};
    for (int column = 0; column < 4; column++)
        CHECK_INT(mvinch(0, column) & (A_BOLD | A_UNDERLINE | A_REVERSE), expected[column]);
    /* An underlined space needs its ink. */
    short ink = 0, paper = 0;
    CHECK(pair_content(PAIR_NUMBER(mvinch(0, 1)), &ink, &paper) == OK && ink == 9);

    dio_cells_draw(cells, NULL);
    dio_painter_paint(painter, cells, 80, 24);
    CHECK_INT(curs_set(0), 0);
    dio_cells_free(cells);
    test_frame_free(scene);
    dio_painter_free(painter);
    endwin();
    delscreen(screen);
    fclose(file);
}
