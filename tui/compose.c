/* What the grid holds: the game's frame, and what the frontend writes over it. */
#include "tui/tui.h"

#include "tui/viewer/panels.h"

#include <inttypes.h>
#include <string.h>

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
    /* The message ends with the cause, and is printed whole at the end. */
    const char *unsaved = tui->session ? strrchr(dio_session_unsaved(tui->session), ':') : NULL;
    if (tui->glyphs_label_until)
        snprintf(label, size, " glyphs: %s ", dio_screen_glyphs_name(&tui->screen));
    else if (unsaved)
        snprintf(label, size, " not saved%s ", unsaved);
    else if (tui->viewer)
        return;
    else if (tui->paused)
        snprintf(label, size,
                 " paused at frame %" PRId64 ": space goes on, . steps, enter takes over ",
                 dio_app_frame_number(tui->app) - 1);
    else if (dio_session_scripted(tui->session))
        snprintf(label, size, " replay: space pauses, enter takes over ");
}

bool dio_tui_compose(dio_tui *tui)
{
    char label[96] = "";
    choose_label(tui, label, sizeof label);
    const dio_frame *frame = dio_app_frame(tui->app);
    const uint64_t look = screen_hash(frame);
    const bool plain = !label[0] && !tui->inspecting && !tui->viewer;
    if (plain && tui->plain && look == tui->shown)
        return false;
    tui->plain = plain;
    tui->shown = look;

    if (!tui->viewer && dio_overlay_too_small(&tui->screen, frame))
        return true;
    if ((tui->viewer ? dio_panels_draw(tui->viewer, &tui->screen)
                     : dio_cells_draw(tui->screen.cells, frame)) != DIO_OK) {
        dio_problem_set(&tui->problem, "out of memory for the picture");
        tui->quitting = true;
    }
    if (tui->inspecting)
        dio_overlay_inspector(&tui->screen, tui->session, &tui->counted, tui->controls.releases);
    if (label[0])
        dio_overlay_label(&tui->screen, label);
    return true;
}
