/* The frame loop: as many frames as the wall clock asks for, and a picture of the last. */
#include "tui/play.h"

#include "tui/guard.h"

#include <poll.h>

/* After a stall, the game makes up no more time than this. */
#define MOST_ARREARS (DIO_SECOND / 10)
/* A signal handled on another thread interrupts no poll(), and is seen this late. */
#define LONGEST_SLEEP (DIO_SECOND / 20)

/* Returns false once the run has ended. */
static bool step(dio_play *play)
{
    const dio_time start = dio_clock_now();
    if (!dio_session_scripted(play->session)) {
        dio_controls_advance(&play->controls, start);
        dio_gamepads_poll(play->gamepads, play->app);
    }
    dio_guard_watch(true);
    const bool ran = dio_session_step(play->session);
    dio_guard_watch(false);
    if (!ran)
        return false;
    dio_speaker_feed(play->speaker, play->app);
    play->counting.frames++;
    play->counting.stepping += dio_clock_now() - start;
    play->stale = true;
    play->paused |= dio_app_frame_number(play->app) - 1 == play->options->pause_at;
    return dio_app_running(play->app);
}

static void reset_clock(dio_play *play)
{
    play->epoch = dio_clock_now();
    play->epoch_frames = 1;
}

static dio_time next_frame_time(const dio_play *play)
{
    return play->epoch + play->epoch_frames * DIO_SECOND / dio_app_describe(play->app)->frame_rate;
}

static bool run_due_frames(dio_play *play)
{
    for (; play->single_steps > 0; play->single_steps--)
        if (!step(play))
            return false;
    const dio_time now = dio_clock_now();
    const dio_time arrears = now - next_frame_time(play);
    if (arrears > MOST_ARREARS)
        play->epoch += arrears - MOST_ARREARS + 1;
    /* Frames slower than real time must not keep keys and pictures waiting. */
    while (!play->paused && next_frame_time(play) <= now && dio_clock_now() - now < MOST_ARREARS) {
        if (!step(play))
            return false;
        if (++play->epoch_frames > dio_app_describe(play->app)->frame_rate) {
            play->epoch += DIO_SECOND;
            play->epoch_frames = 1;
        }
    }
    if (play->paused)
        reset_clock(play);
    return true;
}

/* At the start, and whenever something else may have had the terminal. */
static void take_terminal(dio_play *play)
{
    dio_link_reset(&play->link);
    /* Some terminals lose the shell's cursor if they are sent to the other screen twice. */
    dio_tty_give_back(play->tty);
    dio_tty_take(play->tty, play->terminfo);
    dio_buffer_add_text(&play->link.output, dio_buffer_text(&play->terminfo->enter));
    dio_play_start_listening(play);
    dio_play_refit(play, false);
    reset_clock(play);
}

static void obey_notices(dio_play *play)
{
    uint32_t notices = dio_guard_notices();
    if ((notices & DIO_NOTICE_SUSPEND) && !(notices & DIO_NOTICE_QUIT)) {
        dio_tty_give_back(play->tty);
        dio_guard_suspend();
        notices |= dio_guard_notices();
    }
    if (notices & DIO_NOTICE_QUIT)
        play->quitting = true;
    else if (notices & DIO_NOTICE_DISTURBED)
        take_terminal(play);
    else if (notices & DIO_NOTICE_RESIZE)
        dio_play_refit(play, false);
}

static void sleep_until_needed(const dio_play *play)
{
    dio_time deadline = dio_clock_now() + LONGEST_SLEEP;
    if (!play->paused && next_frame_time(play) < deadline)
        deadline = next_frame_time(play);
    if (dio_play_listen_deadline(play) < deadline)
        deadline = dio_play_listen_deadline(play);
    struct pollfd terminal = {.fd = play->tty->descriptor,
                              .events =
                                  dio_link_has_output(&play->link) ? POLLIN | POLLOUT : POLLIN};
    poll(&terminal, 1, dio_clock_timeout(deadline));
}

static void send_output(dio_play *play)
{
    play->hung_up |= !dio_link_flush(&play->link, play->tty->descriptor);
}

void dio_play_run(dio_play *play)
{
    /* A game that cannot start leaves the terminal untouched. */
    if (!step(play))
        return;
    take_terminal(play);
    play->meter_start = dio_clock_now();
    for (;;) {
        send_output(play);
        dio_play_show(play);
        send_output(play);
        sleep_until_needed(play);
        obey_notices(play);
        if (!play->quitting)
            dio_play_listen(play);
        if (play->quitting || play->hung_up)
            break;
        if (!run_due_frames(play))
            return;
    }
    /* The game hears of it, and has one frame in which to save. */
    dio_app_post_event(play->app, &(dio_signal){.kind = DIO_SIGNAL_QUIT});
    step(play);
}
