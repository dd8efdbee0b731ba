#include "tui/viewer/panels.h"

#include "tui/viewer/banner.h"
#include "tui/viewer/help.h"
#include "tui/viewer/overlay.h"

#include <diorama/host.h>

enum { INSPECTOR_WIDTH = 36 };

static int64_t last_frame(const dio_viewer *viewer)
{
    const int64_t frames = dio_timeline_frames(viewer->timeline);
    return frames > 1 ? frames - 1 : 0;
}

static int32_t column_of(const dio_viewer *viewer, int64_t frame)
{
    const int64_t last = last_frame(viewer);
    return last > 0 ? (int32_t)((frame * (viewer->track.width - 1) + last / 2) / last) : 0;
}

int64_t dio_panels_frame_at(const dio_viewer *viewer, int32_t column)
{
    const int64_t steps = viewer->track.width > 1 ? viewer->track.width - 1 : 1;
    return ((column - viewer->track.column) * last_frame(viewer) + steps / 2) / steps;
}

static void draw_track(dio_viewer *viewer, dio_pen pen)
{
    const dio_failure *failure = &viewer->view->findings.failure;
    const int64_t target = dio_viewer_target(viewer);
    viewer->track = (dio_cells_area){pen.column, pen.row, pen.end - pen.column, 1};
    const int32_t head = target >= 0 ? column_of(viewer, target) : -1;
    const int32_t reach = column_of(viewer, dio_viewer_frames(viewer) - 1);
    const bool failed = failure->kind != DIO_FAILURE_NONE && failure->has_frame;
    const int32_t fault = failed ? column_of(viewer, failure->frame) : -1;
    for (int32_t column = 0; column < viewer->track.width; column++) {
        if (column == head)
            dio_pen_write(&pen, column == fault ? DIO_INK_ALARM : DIO_INK_STRONG, "●");
        else if (column == fault)
            dio_pen_write(&pen, DIO_INK_ALARM, "×");
        else if (column < head)
            dio_pen_write(&pen, DIO_INK_ACCENT, "━");
        else
            dio_pen_write(&pen, DIO_INK_FAINT, "%s", column <= reach ? "─" : "·");
    }
}

static void write_state(const dio_viewer *viewer, dio_pen *pen)
{
    static const char *const modes[] = {"PAUSED", "PLAYING", "LIVE"};
    static const char *const tasks[] = {"LOADING", "SEEKING", "FINDING", "FINDING"};
    static const dio_paper papers[] = {DIO_PAPER_PAUSED, DIO_PAPER_PLAYING, DIO_PAPER_LIVE};
    const dio_view_mode mode = dio_viewer_mode(viewer);
    pen->paper = papers[mode];
    dio_pen_write(pen, DIO_INK_DARK, " %s ",
                  dio_viewer_busy(viewer) ? tasks[viewer->view->task] : modes[mode]);
    pen->paper = DIO_PAPER_PANEL;
}

static void write_place(const dio_viewer *viewer, dio_pen *pen, int64_t frame)
{
    const long long hundredths = frame * 100 / viewer->frame_rate;
    const int32_t speed = viewer->view->speed;
    dio_pen_write(pen, DIO_INK_STRONG, " frame %lld", (long long)frame);
    dio_pen_write(pen, DIO_INK_FAINT, " of %lld", (long long)last_frame(viewer));
    dio_pen_write(pen, DIO_INK_PLAIN, "  %lld:%02lld.%02lld", hundredths / 6000,
                  hundredths / 100 % 60, hundredths % 100);
    if (speed != 0)
        dio_pen_write(pen, DIO_INK_ACCENT, "  %s%dx", speed < 0 ? "1/" : "",
                      1 << (speed < 0 ? -speed : speed));
}

static void draw_status(const dio_viewer *viewer, dio_pen pen)
{
    const dio_view *view = viewer->view;
    const int64_t frame = dio_seeker_frame(&viewer->seeker);
    write_state(viewer, &pen);
    if (frame < 0)
        return;
    write_place(viewer, &pen, frame);
    if (dio_viewer_busy(viewer))
        return;
    pen.column += 2;
    dio_buffer text = {0};
    if (view->path[0]) {
        dio_buffer_printf(&text, "%s = ", view->path);
        dio_search_add_value(&text, dio_seeker_app(&viewer->seeker), view->path);
        dio_pen_write_right(&pen, DIO_INK_PLAIN, text.bytes);
        dio_buffer_cut(&text, 0);
    }
    if (dio_viewer_mode(viewer) == DIO_VIEW_PAUSED)
        dio_timeline_describe(viewer->timeline, frame, &text);
    dio_pen_write(&pen, DIO_INK_CHANGE, "%s", dio_buffer_text(&text));
    dio_buffer_free(&text);
}

static bool has_notice(const dio_view *view)
{
    return view->notice_until != 0;
}

static void draw_last_row(const dio_viewer *viewer, dio_pen pen)
{
    const dio_view *view = viewer->view;
    if (view->prompt != DIO_PROMPT_NONE) {
        const bool filters = view->prompt == DIO_PROMPT_FILTER;
        dio_pen_write(&pen, DIO_INK_ACCENT, "%s",
                      filters ? "Fields whose paths hold: "
                              : "Go to a frame, or a time such as 12s: ");
        dio_pen_write(&pen, DIO_INK_STRONG, "%s_", filters ? view->filter : view->typed);
    } else if (has_notice(view)) {
        dio_pen_write(&pen, DIO_INK_ACCENT, "%s", view->notice.text);
    } else {
        dio_help_draw_row(view, dio_viewer_mode(viewer), pen);
    }
}

static dio_status draw_picture(const dio_viewer *viewer, const dio_screen *screen, int32_t right,
                               int32_t bottom)
{
    const dio_frame *frame = dio_app_frame(dio_seeker_app(&viewer->seeker));
    dio_cells_set_margins(screen->cells, right, bottom);
    if (dio_viewer_target(viewer) < 0)
        return dio_cells_draw(screen->cells, NULL);
    return dio_overlay_too_small(screen, frame) ? DIO_OK : dio_cells_draw(screen->cells, frame);
}

/* During live play the bar is there under --view, unless it would cover a game's own rows. */
static bool shows_bar(const dio_viewer *viewer, const dio_screen *screen)
{
    const dio_frame *frame = dio_app_frame(dio_seeker_app(&viewer->seeker));
    if (dio_viewer_mode(viewer) != DIO_VIEW_LIVE || dio_viewer_busy(viewer))
        return !viewer->view->hidden || viewer->view->prompt != DIO_PROMPT_NONE;
    const bool covers = frame && frame->grid != DIO_GRID_SCALED &&
                        frame->text_rows > screen->desc.height - DIO_BAR_ROWS;
    return viewer->options->view && !viewer->view->hidden && !covers;
}

dio_status dio_panels_draw(dio_viewer *viewer, const dio_screen *screen)
{
    dio_view *view = viewer->view;
    dio_cells *cells = screen->cells;
    const int32_t width = screen->desc.width, height = screen->desc.height;
    const bool busy = dio_viewer_busy(viewer);
    dio_banner banner;
    dio_banner_make(&banner, viewer, width);
    const int32_t banner_rows = view->hidden ? 0 : banner.count;
    const int32_t bar_rows = shows_bar(viewer, screen) ? DIO_BAR_ROWS : 0;
    const int32_t bottom = banner_rows + bar_rows;
    const int32_t right = !view->inspecting ? 0 : width < INSPECTOR_WIDTH ? width : INSPECTOR_WIDTH;
    const dio_status status = busy ? DIO_OK : draw_picture(viewer, screen, right, bottom);
    if (right > 0 && !busy)
        dio_inspector_draw(&viewer->inspector, view, dio_seeker_app(&viewer->seeker), cells,
                           (dio_cells_area){width - right, 0, right, height - bottom});

    const dio_cells_area below = {0, height - bottom, width, bottom};
    for (int32_t row = 0; row < banner_rows && !busy; row++) {
        dio_pen pen = dio_pen_begin(cells, below, row, banner.rows[row].paper);
        dio_pen_write(&pen, banner.rows[row].ink, "%s", banner.rows[row].text.text);
    }
    viewer->track = (dio_cells_area){0};
    if (bar_rows > 0) {
        draw_track(viewer, dio_pen_begin(cells, below, bottom - 3, DIO_PAPER_PANEL));
        draw_status(viewer, dio_pen_begin(cells, below, bottom - 2, DIO_PAPER_PANEL));
        draw_last_row(viewer, dio_pen_begin(cells, below, bottom - 1, DIO_PAPER_PANEL));
    } else if (has_notice(view)) {
        const int32_t length = dio_pen_measure(cells, view->notice.text) + 2;
        dio_pen pen = dio_pen_begin(cells, (dio_cells_area){width - length, 0, length, 1}, 0,
                                    DIO_PAPER_PAUSED);
        dio_pen_write(&pen, DIO_INK_DARK, "%s", view->notice.text);
    }
    if (view->helping)
        dio_help_draw_page(cells, (dio_cells_area){0, 0, width, height - bar_rows});
    return status;
}
