/* Which picture the terminal gets, and when. */
#include "tui/tui.h"

#include <inttypes.h>

#define GLYPHS_LABEL_TIME (3 * DIO_SECOND / 2)
#define METER_SPAN (DIO_SECOND / 2)

void dio_tui_refit(dio_tui *tui, bool next_glyphs)
{
    const dio_tty_size size = dio_tty_measure(tui->tty);
    if (tui->screen.taken_at != tui->tty->taken_at)
        dio_screen_forget_terminal(&tui->screen, tui->tty->images, &tui->link.output);
    tui->screen.taken_at = tui->tty->taken_at;
    if (!(next_glyphs ? dio_screen_next_glyphs : dio_screen_fit)(&tui->screen, size)) {
        dio_problem_set(&tui->problem, "out of memory for a screen of %" PRId32 "x%" PRId32,
                        size.width, size.height);
        tui->quitting = true;
    }
    /* The mouse needs the picture's place, and a slow link may not take a picture for a while. */
    const bool on_the_way = tui->viewer && dio_viewer_busy(tui->viewer);
    dio_cells_draw(tui->screen.cells, on_the_way ? NULL : dio_app_frame(tui->app));
    if (next_glyphs)
        tui->glyphs_label_until = dio_clock_now() + GLYPHS_LABEL_TIME;
    tui->plain = false;
    tui->stale = true;
}

void dio_tui_take_reply(dio_tui *tui, const char *reply)
{
    if (dio_screen_take_reply(&tui->screen, reply, &tui->link.output))
        dio_tui_refit(tui, false);
}

static void keep_time(dio_tui *tui, dio_time now)
{
    if (tui->glyphs_label_until && now >= tui->glyphs_label_until) {
        tui->glyphs_label_until = 0;
        tui->stale = true;
    }
    if (now - tui->meter_start >= METER_SPAN) {
        tui->counted = tui->counting;
        tui->counted.span = now - tui->meter_start;
        tui->counting = (dio_meter){0};
        tui->meter_start = now;
    }
}

void dio_tui_show(dio_tui *tui)
{
    const dio_time start = dio_clock_now();
    keep_time(tui, start);
    if (!dio_screen_prepare(&tui->screen, &tui->link.output, start) || !tui->stale ||
        tui->problem.text[0] || !dio_link_ready(&tui->link, start))
        return;
    tui->stale = false;
    if (!dio_tui_compose(tui))
        return;
    if (tui->screen.desc.images.protocol != DIO_PROTOCOL_NONE)
        tui->tty->images = tui->screen.desc.images.protocol;
    dio_screen_send(&tui->screen, &tui->link.output);
    if (!dio_link_has_output(&tui->link))
        return;
    const dio_time end = dio_clock_now();
    tui->counting.pictures++;
    tui->counting.bytes += (int64_t)tui->link.output.length;
    tui->counting.showing += end - start;
    dio_link_end_picture(&tui->link, end);
}
