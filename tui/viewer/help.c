#include "tui/viewer/help.h"

typedef struct hint {
    const char *keys, *effect;
} hint;

static const hint live[] = {{"F3", "pause and rewind"}, {"F1", "fields"}, {0}};
static const hint moving[] = {{", .", "frame"},
                              {"← →", "1s"},
                              {"< >", "10s"},
                              {"space", "play"},
                              {"enter", "take over"},
                              {"i", "fields"},
                              {"g", "go to"},
                              {"- +", "speed"},
                              {"home end", "ends"},
                              {"q", "quit"},
                              {0}};
static const hint inspecting[] = {
    {", .", "frame"},       {"↑ ↓", "choose"}, {"[ ]", "last, next change"},
    {"/", "filter"},        {"i", "close"},    {"space", "play"},
    {"enter", "take over"}, {"← →", "1s"},     {0}};

static const hint page[] = {
    {", .", "a frame back, or on"},
    {"← →", "a second"},
    {"< >", "ten seconds"},
    {"home end", "the first frame, or the last"},
    {"p n", "the previous input, or the next"},
    {"g 0-9", "go to a frame or a time"},
    {"f", "go to the failure"},
    {"mouse", "drag the timeline; the wheel steps"},
    {"space", "play or pause"},
    {"- +", "slower, or faster"},
    {"enter", "take over, dropping the later frames"},
    {"F3", "pause live play"},
    {"i F1", "show the fields"},
    {"↑ ↓ pgup pgdn", "choose a field"},
    {"/", "filter the fields"},
    {"[ ]", "its last change, or its next"},
    {"tab", "hide the bar"},
    {"q", "quit"},
};

enum { PAGE_ROWS = sizeof page / sizeof *page, PAGE_WIDTH = 58, KEYS_WIDTH = 18 };

void dio_help_draw_row(const dio_view *view, dio_view_mode mode, dio_pen pen)
{
    const hint *hints = mode == DIO_VIEW_LIVE ? live : view->inspecting ? inspecting : moving;
    if (mode != DIO_VIEW_LIVE) {
        dio_pen_write_right(&pen, DIO_INK_FAINT, "keys");
        dio_pen_write_right(&pen, DIO_INK_ACCENT, "?");
    }
    for (const hint *next = hints; next->keys; next++) {
        const bool pauses = mode == DIO_VIEW_PLAYING && next->keys[0] == 's';
        const char *effect = pauses ? "pause" : next->effect;
        const int32_t width =
            dio_pen_measure(pen.cells, next->keys) + 1 + dio_pen_measure(pen.cells, effect);
        if (pen.column + width > pen.end)
            return;
        dio_pen_write(&pen, DIO_INK_ACCENT, "%s", next->keys);
        dio_pen_write(&pen, DIO_INK_FAINT, " %s", effect);
        pen.column += 2;
    }
}

static void draw_edge(dio_pen pen, const char *left, const char *right)
{
    dio_pen_write(&pen, DIO_INK_FAINT, "%s", left);
    while (pen.column < pen.end - 1)
        dio_pen_write(&pen, DIO_INK_FAINT, "─");
    dio_pen_write(&pen, DIO_INK_FAINT, "%s", right);
}

void dio_help_draw_page(dio_cells *cells, dio_cells_area area)
{
    const int32_t spare_columns = area.width > PAGE_WIDTH ? area.width - PAGE_WIDTH : 0;
    const int32_t spare_rows = area.height > PAGE_ROWS ? area.height - PAGE_ROWS : 0;
    const dio_cells_area box = {spare_columns / 2, spare_rows / 2, PAGE_WIDTH, PAGE_ROWS};
    draw_edge(dio_pen_begin(cells, box, -1, DIO_PAPER_PANEL), "┌", "┐");
    draw_edge(dio_pen_begin(cells, box, PAGE_ROWS, DIO_PAPER_PANEL), "└", "┘");
    for (int32_t row = 0; row < PAGE_ROWS; row++) {
        dio_pen pen = dio_pen_begin(cells, box, row, DIO_PAPER_PANEL);
        dio_pen_write(&pen, DIO_INK_FAINT, "│ ");
        dio_pen_write_right(&pen, DIO_INK_FAINT, "│");
        dio_pen_write(&pen, DIO_INK_ACCENT, "%s", page[row].keys);
        pen.column = box.column + KEYS_WIDTH;
        dio_pen_write(&pen, DIO_INK_PLAIN, "%s", page[row].effect);
    }
}
