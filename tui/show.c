/* Which picture the terminal gets, and when. */
#include "tui/play.h"

#include <inttypes.h>

#define GLYPHS_LABEL_TIME (3 * DIO_SECOND / 2)
#define METER_SPAN (DIO_SECOND / 2)

void dio_play_refit(dio_play *play, bool next_glyphs)
{
    const dio_tty_size size = dio_tty_measure(play->tty);
    if (!(next_glyphs ? dio_screen_next_glyphs : dio_screen_fit)(&play->screen, size)) {
        dio_problem_set(&play->problem, "out of memory for a screen of %" PRId32 "x%" PRId32,
                        size.width, size.height);
        play->quitting = true;
    }
    if (next_glyphs)
        play->glyphs_label_until = dio_clock_now() + GLYPHS_LABEL_TIME;
    play->plain = false;
    play->stale = true;
}

/* The picture hash knows text only by its cell on the game's grid, and a terminal's may be finer.
 */
static uint64_t look_of(const dio_frame *frame)
{
    uint64_t hash = frame ? dio_frame_hash(frame) : 0;
    for (size_t i = 0; frame && i < frame->block_count; i++) {
        const dio_text_block *block = &frame->blocks[i];
        hash ^= (uint64_t)(uint32_t)block->x << 32 | (uint32_t)block->y;
        hash *= UINT64_C(0x9e3779b97f4a7c15);
    }
    return hash;
}

static void choose_label(const dio_play *play, char *label, size_t size)
{
    if (play->glyphs_label_until)
        snprintf(label, size, " glyphs: %s ", dio_glyphs_name(play->screen.desc.glyphs));
    else if (play->paused)
        snprintf(label, size,
                 " paused at frame %" PRId64 ": space goes on, . steps, enter takes over ",
                 dio_app_frame_number(play->app) - 1);
    else if (dio_session_scripted(play->session))
        snprintf(label, size, " replay: space pauses, enter takes over ");
}

/* Returns false if the grid is as it should be already. */
static bool compose(dio_play *play)
{
    char label[96] = "";
    choose_label(play, label, sizeof label);
    const dio_frame *frame = dio_app_frame(play->app);
    const uint64_t look = look_of(frame);
    const bool plain = !label[0] && !play->inspecting;
    if (plain && play->plain && look == play->shown)
        return false;
    play->plain = plain;
    play->shown = look;

    if (dio_overlay_too_small(&play->screen, frame))
        return true;
    if (dio_cells_draw(play->screen.cells, frame) != DIO_OK) {
        dio_problem_set(&play->problem, "out of memory for the picture");
        play->quitting = true;
    }
    if (play->inspecting)
        dio_overlay_inspector(&play->screen, play->session, &play->counted,
                              play->controls.releases);
    if (label[0])
        dio_overlay_label(&play->screen, label);
    return true;
}

static void keep_time(dio_play *play, dio_time now)
{
    if (play->glyphs_label_until && now >= play->glyphs_label_until) {
        play->glyphs_label_until = 0;
        play->stale = true;
    }
    if (now - play->meter_start >= METER_SPAN) {
        play->counted = play->counting;
        play->counted.span = now - play->meter_start;
        play->counting = (dio_meter){0};
        play->meter_start = now;
    }
}

void dio_play_show(dio_play *play)
{
    const dio_time start = dio_clock_now();
    keep_time(play, start);
    if (!play->stale || play->problem.text[0] || !dio_link_ready(&play->link, start))
        return;
    play->stale = false;
    if (!compose(play))
        return;
    dio_screen_send(&play->screen, &play->link.output);
    if (!dio_link_has_output(&play->link))
        return;
    const dio_time end = dio_clock_now();
    play->counting.pictures++;
    play->counting.bytes += (int64_t)play->link.output.length;
    play->counting.showing += end - start;
    dio_link_end_picture(&play->link, end);
}
