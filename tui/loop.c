/* The frame loop: as many frames as the wall clock asks for, and a picture of the last. */
#include "tui/tui.h"

#include "tui/guard.h"
#include "tui/viewer/panels.h"

#include <poll.h>

/* After a stall, the game makes up no more time than this. */
#define MOST_LAG (DIO_SECOND / 10)
/* A signal handled on another thread interrupts no poll(), and is seen this late. */
#define LONGEST_SLEEP (DIO_SECOND / 20)

static int64_t frame_rate(const dio_tui *tui)
{
    return tui->viewer ? tui->viewer->frame_rate : dio_app_describe(tui->app)->frame_rate;
}

/* That of the next frame, on the game's own clock. */
static dio_time frame_play_time(const dio_tui *tui)
{
    const int64_t frame = dio_app_frame_number(tui->app);
    const int64_t rate = frame_rate(tui);
    return frame / rate * DIO_SECOND + frame % rate * DIO_SECOND / rate;
}

/* Keys and the mouse have been posted as they came. */
static bool advance_player(void *self, dio_app *app, dio_feed *feed)
{
    (void)feed;
    dio_tui *tui = self;
    /* The app drops this unless its grid follows the terminal, and the size is new. */
    const dio_cells_desc *screen = &tui->screen.desc;
    const bool has_bar = tui->options->view && screen->height > DIO_BAR_ROWS;
    dio_app_post_event(
        app, &(dio_signal){.kind = DIO_SIGNAL_RESIZE,
                           .grid = {screen->width, screen->height - (has_bar ? DIO_BAR_ROWS : 0)}});
    tui->resized = false;
    dio_controls_advance(&tui->controls, frame_play_time(tui));
    dio_gamepads_poll(tui->gamepads, app);
    return true;
}

dio_source dio_tui_player(dio_tui *tui)
{
    return (dio_source){.self = tui, .advance = advance_player};
}

/* Whether the last frame came before --from, and is neither shown nor heard. */
static bool is_early(const dio_tui *tui)
{
    return !tui->viewer && !tui->paused &&
           dio_app_frame_number(tui->app) <= dio_session_from(tui->session);
}

/* Returns false once the run has ended. */
static bool step(dio_tui *tui)
{
    if (tui->viewer)
        return dio_tui_view_step(tui);
    const dio_time start = dio_clock_now();
    dio_guard_watch(true);
    const bool ran = dio_session_step(tui->session);
    dio_guard_watch(false);
    if (!ran)
        return false;
    if (!is_early(tui))
        dio_speaker_feed(tui->speaker, tui->app);
    tui->counting.frames++;
    tui->counting.stepping += dio_clock_now() - start;
    tui->stale = true;
    if (dio_app_frame_number(tui->app) - 1 == tui->options->pause_at) {
        tui->paused = true;
        /* The game would not learn of a key that comes up during the pause. */
        dio_controls_reset(&tui->controls, tui->controls.releases);
    }
    return dio_app_running(tui->app);
}

static void reset_clock(dio_tui *tui)
{
    tui->epoch = dio_clock_now();
    tui->epoch_frames = 1;
}

static dio_time next_frame_time(const dio_tui *tui)
{
    return tui->epoch + tui->epoch_frames * DIO_SECOND / frame_rate(tui);
}

dio_time dio_tui_play_time(const dio_tui *tui)
{
    const dio_time lag = dio_clock_now() - next_frame_time(tui);
    return frame_play_time(tui) + (lag < MOST_LAG ? lag : MOST_LAG);
}

static void open_speaker(dio_tui *tui)
{
    if (tui->options->mute || tui->tried_sound)
        return;
    tui->tried_sound = true;
    /* The sound libraries complain at length of each device that is not there. */
    const int errors = dio_spool_mute();
    tui->speaker = dio_speaker_open(tui->app);
    dio_spool_unmute(errors);
    if (!tui->speaker && tui->viewer)
        dio_view_notify(tui->viewer->view, "%s", dio_session_last_message(tui->session));
}

/* Sound is decoded as it is first mixed, so music that began long ago needs a moment first. */
void dio_tui_resume(dio_tui *tui)
{
    dio_sample first;
    open_speaker(tui);
    if (tui->speaker && (!tui->viewer || tui->viewer->view->speed == 0))
        dio_mixer_render(tui->app, &first, 1);
    reset_clock(tui);
}

static bool run_early_frames(dio_tui *tui)
{
    for (const dio_time start = dio_clock_now();
         is_early(tui) && dio_clock_now() - start < MOST_LAG;)
        if (!step(tui))
            return false;
    if (!is_early(tui))
        dio_tui_resume(tui);
    return true;
}

static bool run_due_frames(dio_tui *tui)
{
    if (is_early(tui))
        return run_early_frames(tui);
    for (; tui->single_steps > 0; tui->single_steps--)
        if (!step(tui))
            return false;
    const dio_time now = dio_clock_now();
    const dio_time lag = now - next_frame_time(tui);
    if (lag > MOST_LAG)
        tui->epoch += lag - MOST_LAG + 1;
    /* Frames slower than real time must not keep keys and pictures waiting. */
    while (!tui->paused && next_frame_time(tui) <= now && dio_clock_now() - now < MOST_LAG) {
        if (!step(tui))
            return false;
        if (++tui->epoch_frames > frame_rate(tui)) {
            tui->epoch += DIO_SECOND;
            tui->epoch_frames = 1;
        }
    }
    if (tui->paused)
        reset_clock(tui);
    return true;
}

/* At the start, and whenever something else may have had the terminal. */
static void take_terminal(dio_tui *tui, bool inherited)
{
    dio_link_reset(&tui->link);
    if (!dio_guard_await_foreground()) {
        if (!(dio_guard_notices() & DIO_NOTICE_QUIT))
            dio_problem_set(&tui->problem, "cannot play in the background; use --headless there");
        tui->quitting = true;
        return;
    }
    /* Some terminals lose the shell's cursor if they are sent to the other screen twice. So start
     * afresh; but leaving reads an answer, for which a shell's line discipline will not do. */
    if (tui->tty->taken && !inherited) {
        dio_tty_take(tui->tty, tui->terminfo);
        dio_tty_restore(tui->tty);
    }
    dio_tty_take(tui->tty, tui->terminfo);
    if (!inherited)
        dio_buffer_add_text(&tui->link.output, dio_buffer_text(&tui->terminfo->enter));
    dio_tui_reset_input(tui);
    dio_tui_refit(tui, false);
    reset_clock(tui);
}

static void handle_notices(dio_tui *tui)
{
    uint32_t notices = tui->quitting ? 0 : dio_guard_notices();
    if ((notices & DIO_NOTICE_SUSPEND) && !(notices & DIO_NOTICE_QUIT)) {
        dio_tty_restore(tui->tty);
        dio_guard_suspend();
        notices |= dio_guard_notices();
    }
    if (notices & DIO_NOTICE_QUIT)
        tui->quitting = true;
    else if (notices & DIO_NOTICE_DISTURBED)
        take_terminal(tui, false);
    else if (notices & DIO_NOTICE_RESIZE)
        dio_tui_refit(tui, false);
    tui->resized |= (notices & DIO_NOTICE_RESIZE) && tui->options->game->grid == DIO_GRID_TERMINAL;
}

static void sleep_until_needed(const dio_tui *tui)
{
    dio_time deadline = dio_clock_now() + LONGEST_SLEEP;
    if (!tui->paused && next_frame_time(tui) < deadline)
        deadline = next_frame_time(tui);
    if (is_early(tui) || (tui->viewer && dio_viewer_busy(tui->viewer)))
        deadline = 0;
    if (dio_tui_input_deadline(tui) < deadline)
        deadline = dio_tui_input_deadline(tui);
    struct pollfd terminal = {.fd = tui->tty->descriptor,
                              .events =
                                  dio_link_has_output(&tui->link) ? POLLIN | POLLOUT : POLLIN};
    poll(&terminal, 1, dio_clock_timeout(deadline));
}

static void send_output(dio_tui *tui)
{
    tui->hung_up |= !dio_link_flush(&tui->link, tui->tty->descriptor, dio_clock_now());
}

/* A grid that follows the terminal would be too large for a moment after that has shrunk. */
static bool has_picture(const dio_tui *tui)
{
    const bool live = !tui->paused && tui->session && !dio_session_scripted(tui->session);
    return !is_early(tui) && !(tui->resized && live);
}

static bool is_leaving(const dio_tui *tui)
{
    return tui->viewer && tui->viewer->leaving && !tui->quitting && !tui->hung_up;
}

/* Returns false if the run has ended by itself. */
static bool loop(dio_tui *tui)
{
    take_terminal(tui, tui->tty->taken);
    send_output(tui);
    tui->meter_start = dio_clock_now();
    while (!tui->quitting && !tui->hung_up) {
        if (tui->viewer)
            dio_tui_view_work(tui);
        if (is_leaving(tui))
            break;
        if (!run_due_frames(tui))
            return false;
        send_output(tui);
        if (has_picture(tui))
            dio_tui_show(tui);
        send_output(tui);
        sleep_until_needed(tui);
        handle_notices(tui);
        if (!tui->quitting)
            dio_tui_read_input(tui);
        /* Again, for the signals that keys have raised. */
        handle_notices(tui);
    }
    return true;
}

/* The next worker takes the terminal as it is, so no picture may be left half sent. */
static void finish_output(dio_tui *tui)
{
    const dio_time deadline = dio_clock_now() + DIO_SECOND;
    for (send_output(tui); dio_link_has_output(&tui->link) && !tui->hung_up; send_output(tui))
        if (poll(&(struct pollfd){.fd = tui->tty->descriptor, .events = POLLOUT}, 1,
                 dio_clock_timeout(deadline)) == 0)
            return;
}

/* The game is told, and has one frame in which to save. */
static void tell_game_to_quit(dio_tui *tui)
{
    if (tui->viewer && (!dio_viewer_taken_over(tui->viewer) || !dio_app_running(tui->app)))
        return;
    dio_controls_flush(&tui->controls);
    dio_app_post_event(tui->app, &(dio_signal){.kind = DIO_SIGNAL_QUIT});
    if (tui->viewer)
        dio_seeker_step(&tui->viewer->seeker, true);
    else
        step(tui);
}

/* A game that cannot start leaves the terminal and the devices untouched. */
static bool start(dio_tui *tui)
{
    /* The first frame may depend on the terminal's size. */
    dio_tui_refit(tui, false);
    if (tui->viewer) {
        tui->paused = true;
        dio_tui_view_work(tui);
        return !tui->quitting;
    }
    if (!step(tui))
        return false;
    tui->gamepads = dio_gamepads_open();
    open_speaker(tui);
    if (!is_early(tui))
        dio_speaker_feed(tui->speaker, tui->app);
    return true;
}

bool dio_tui_run(dio_tui *tui)
{
    const bool interrupted = start(tui) && loop(tui);
    const bool leaving = is_leaving(tui);
    if (tui->viewer && !leaving)
        tui->viewer->shared->state = DIO_WORKER_QUITTING;
    if (leaving)
        finish_output(tui);
    else if (interrupted)
        tell_game_to_quit(tui);
    if (!leaving)
        dio_tty_restore(tui->tty);
    dio_speaker_close(tui->speaker);
    dio_gamepads_close(tui->gamepads);
    return leaving;
}
