/* dio_tui_main(): what a game in a terminal needs, set up and taken down in order. */
#include <diorama/main.h>

#include "tui/guard.h"
#include "tui/play.h"

#include <errno.h>
#include <string.h>

static void open_devices(dio_play *play)
{
    play->gamepads = dio_gamepads_open();
    if (play->options->mute)
        return;
    /* The sound libraries complain at length of each device that is not there. */
    const int errors = dio_spool_mute();
    play->speaker = dio_speaker_open(play->app);
    dio_spool_unmute(errors);
}

static void close_devices(dio_play *play)
{
    const int errors = dio_spool_mute();
    dio_speaker_close(play->speaker);
    dio_spool_unmute(errors);
    dio_gamepads_close(play->gamepads);
}

static dio_exit play_session(dio_play *play, dio_spool *spool)
{
    dio_exit status = DIO_EXIT_SUCCESS;
    play->session = dio_session_open(play->options, &status);
    if (!play->session)
        return status;
    dio_guard_session(play->session);
    play->app = dio_session_app(play->session);
    dio_screen_open(&play->screen, play->options, play->terminfo);
    open_devices(play);

    dio_spool_divert(spool);
    if (dio_controls_open(&play->controls, play->app))
        dio_play_run(play);
    else
        dio_problem_set(&play->problem, "out of memory");
    dio_tty_give_back(play->tty);
    fflush(stdout);
    dio_spool_release(spool);

    close_devices(play);
    dio_controls_close(&play->controls);
    dio_screen_close(&play->screen);
    dio_link_free(&play->link);
    dio_guard_session(NULL);
    return dio_session_close(play->session);
}

static dio_exit play_in_terminal(const dio_options *options)
{
    dio_tty tty = {0};
    dio_terminfo terminfo = {0};
    dio_spool spool = {0};
    dio_play play = {.options = options, .tty = &tty, .terminfo = &terminfo};
    dio_exit status = DIO_EXIT_USAGE;

    if (dio_tty_open(&tty, &play.problem) && !dio_spool_open(&spool))
        dio_problem_set(&play.problem, "cannot make a temporary file: %s", strerror(errno));
    if (!play.problem.text[0]) {
        dio_guard_start(&tty, &spool);
        if (dio_terminfo_open(&terminfo, &play.problem))
            status = play_session(&play, &spool);
        dio_terminfo_close(&terminfo);
        dio_guard_stop();
    }
    dio_spool_close(&spool);
    dio_tty_close(&tty);
    if (!play.problem.text[0])
        return status;
    fprintf(stderr, "%s: %s\n", options->program, play.problem.text);
    return DIO_EXIT_USAGE;
}

int dio_tui_main(const dio_app_desc *game, int argc, char **argv)
{
    dio_options options;
    dio_exit status = DIO_EXIT_SUCCESS;
    if (!dio_options_parse(&options, game, true, argc, argv, &status))
        return (int)status;
    status = options.headless ? dio_headless_run(&options) : play_in_terminal(&options);
    dio_options_free(&options);
    return (int)status;
}
