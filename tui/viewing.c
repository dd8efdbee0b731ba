/* The loop's side of the viewer: keeping the terminal and the devices in step with its runs. */
#include "tui/tui.h"

#include "tui/guard.h"
#include "tui/viewer/commands.h"

/* The controls belong to one app, and the guard to one session. */
void dio_tui_view_phase(void *user, dio_phase phase)
{
    dio_tui *tui = user;
    tui->session = tui->viewer->seeker.session;
    tui->app = dio_seeker_app(&tui->viewer->seeker);
    dio_guard_session(tui->session);
    dio_guard_watch(phase != DIO_PHASE_IDLE);
    const bool releases = tui->controls.releases;
    if (phase == DIO_PHASE_ENDING) {
        dio_controls_close(&tui->controls);
        tui->controls = (dio_controls){0};
        tui->took_over = false;
    } else if (tui->app && !tui->controls.app && !dio_controls_open(&tui->controls, tui->app)) {
        dio_problem_set(&tui->problem, "out of memory");
        tui->quitting = true;
    }
    tui->controls.releases = releases;
}

static void follow_viewer(dio_tui *tui)
{
    dio_viewer *viewer = tui->viewer;
    const bool paused = dio_viewer_busy(viewer) || dio_viewer_mode(viewer) == DIO_VIEW_PAUSED;
    /* The game would not learn of a key that comes up during the pause. */
    if (paused && !tui->paused)
        dio_controls_reset(&tui->controls, tui->controls.releases);
    /* A new app has to be told anew of each pad. */
    if (!tui->took_over && dio_viewer_taken_over(viewer)) {
        dio_gamepads_close(tui->gamepads);
        tui->gamepads = dio_gamepads_open();
        tui->took_over = true;
    }
    if (!paused && tui->paused)
        dio_tui_resume(tui);
    tui->paused = paused;
    tui->quitting |= viewer->quitting;
}

void dio_tui_view_work(dio_tui *tui)
{
    dio_view *view = tui->viewer->view;
    tui->stale |= dio_viewer_busy(tui->viewer);
    view->has_glyphs = true;
    view->glyphs = tui->screen.desc.glyphs;
    dio_viewer_work(tui->viewer);
    follow_viewer(tui);
    if (view->notice_until != 0 && dio_clock_now() >= view->notice_until) {
        view->notice_until = 0;
        tui->stale = true;
    }
}

bool dio_tui_view_step(dio_tui *tui)
{
    if (dio_viewer_tick(tui->viewer))
        dio_speaker_feed(tui->speaker, tui->app);
    follow_viewer(tui);
    tui->stale = true;
    return !tui->viewer->quitting;
}

bool dio_tui_view_take(dio_tui *tui, const dio_token *token)
{
    const dio_cells_desc *screen = &tui->screen.desc;
    dio_token in_cells = *token;
    if (token->unit == DIO_UNIT_PIXEL && screen->cell_width > 0 && screen->cell_height > 0) {
        in_cells.column /= screen->cell_width;
        in_cells.row /= screen->cell_height;
    }
    if (!dio_viewer_take(tui->viewer, &in_cells))
        return false;
    follow_viewer(tui);
    tui->stale = true;
    return true;
}
