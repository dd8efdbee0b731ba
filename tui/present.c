/* Which picture the terminal gets, and when. */
#include "tui/tui.h"

#include <inttypes.h>

#define GLYPHS_LABEL_TIME (3 * DIO_SECOND / 2)
#define METER_SPAN (DIO_SECOND / 2)

void dio_tui_refit(dio_tui *tui, bool next_glyphs)
{
    const dio_tty_size size = dio_tty_measure(tui->tty);
    if (!(next_glyphs ? dio_screen_next_glyphs : dio_screen_fit)(&tui->screen, size)) {
        dio_problem_set(&tui->problem, "out of memory for a screen of %" PRId32 "x%" PRId32,
                        size.width, size.height);
        tui->quitting = true;
    }
    /* The mouse needs the picture's place, and a slow link may not take a picture for a while. */
    dio_cells_draw(tui->screen.cells, dio_app_frame(tui->app));
    if (next_glyphs)
        tui->glyphs_label_until = dio_clock_now() + GLYPHS_LABEL_TIME;
    tui->plain = false;
    tui->stale = true;
}

/* The picture hash knows text only by its cell on the game's grid, and a terminal's may be finer.
 */
static uint64_t screen_hash(const dio_frame *frame)
{
    uint64_t hash = frame ? dio_frame_hash(frame) : 0;
    for (size_t i = 0; frame && i < frame->block_count; i++) {
        const dio_text_block *block = &frame->blocks[i];
        hash ^= (uint64_t)(uint32_t)block->x << 32 | (uint32_t)block->y;
        hash *= UINT64_C(0x9e3779b97f4a7c15);
    }
    return hash;
}

static void choose_label(const dio_tui *tui, char *label, size_t size)
{
    if (tui->glyphs_label_until)
        snprintf(label, size, " glyphs: %s ", dio_glyphs_name(tui->screen.desc.glyphs));
    else if (tui->paused)
        snprintf(label, size,
                 " paused at frame %" PRId64 ": space goes on, . steps, enter takes over ",
                 dio_app_frame_number(tui->app) - 1);
    else if (dio_session_scripted(tui->session))
        snprintf(label, size, " replay: space pauses, enter takes over ");
}

/* Returns false if the grid is as it should be already. */
static bool compose(dio_tui *tui)
{
    char label[96] = "";
    choose_label(tui, label, sizeof label);
    const dio_frame *frame = dio_app_frame(tui->app);
    const uint64_t look = screen_hash(frame);
    const bool plain = !label[0] && !tui->inspecting;
    if (plain && tui->plain && look == tui->shown)
        return false;
    tui->plain = plain;
    tui->shown = look;

    if (dio_overlay_too_small(&tui->screen, frame))
        return true;
    if (dio_cells_draw(tui->screen.cells, frame) != DIO_OK) {
        dio_problem_set(&tui->problem, "out of memory for the picture");
        tui->quitting = true;
    }
    if (tui->inspecting)
        dio_overlay_inspector(&tui->screen, tui->session, &tui->counted, tui->controls.releases);
    if (label[0])
        dio_overlay_label(&tui->screen, label);
    return true;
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
    if (!tui->stale || tui->problem.text[0] || !dio_link_ready(&tui->link, start))
        return;
    tui->stale = false;
    if (!compose(tui))
        return;
    dio_screen_send(&tui->screen, &tui->link.output);
    if (!dio_link_has_output(&tui->link))
        return;
    const dio_time end = dio_clock_now();
    tui->counting.pictures++;
    tui->counting.bytes += (int64_t)tui->link.output.length;
    tui->counting.showing += end - start;
    dio_link_end_picture(&tui->link, end);
}
