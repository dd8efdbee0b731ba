/* dio_tui_main(): what a game in a terminal needs, set up and taken down in order. */
#include <diorama/main.h>

#include "headless/main.h"
#include "tui/guard.h"
#include "tui/tui.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void play(dio_tui *tui, dio_spool *spool)
{
    tui->app = dio_session_app(tui->session);
    dio_screen_open(&tui->screen, tui->options, tui->terminfo);
    dio_spool_divert(spool);
    if (dio_controls_open(&tui->controls, tui->app))
        dio_tui_run(tui);
    else
        dio_problem_set(&tui->problem, "out of memory");
    fflush(stdout);
    dio_spool_release(spool);
    dio_controls_close(&tui->controls);
    dio_screen_close(&tui->screen);
    dio_link_free(&tui->link);
}

/* The guard has the session all through, since the game's first and last hooks can crash too. */
static dio_exit play_session(dio_tui *tui, dio_spool *spool)
{
    dio_session_config config = dio_session_config_from(tui->options);
    char *storage_folder = dio_storage_folder_from(tui->options);
    config.storage_folder = storage_folder;
    config.player = dio_tui_player(tui);
    tui->session = dio_session_new(&config);
    dio_guard_session(tui->session);
    dio_guard_watch(true);
    const bool started = dio_session_start(tui->session);
    dio_guard_watch(false);
    if (started)
        play(tui, spool);
    dio_guard_watch(true);
    const dio_outcome outcome = dio_session_end(tui->session);
    dio_guard_watch(false);
    dio_guard_session(NULL);
    dio_session_free(tui->session);
    free(storage_folder);
    return dio_failure_status(outcome.failure.kind);
}

static dio_exit play_in_terminal(const dio_options *options)
{
    dio_tty tty = {0};
    dio_terminfo terminfo = {0};
    dio_spool spool = {0};
    dio_tui tui = {.options = options, .tty = &tty, .terminfo = &terminfo};
    dio_exit status = DIO_EXIT_USAGE;

    if (dio_tty_open(&tty, &tui.problem) && !dio_spool_open(&spool))
        dio_problem_set(&tui.problem, "cannot make a temporary file: %s", strerror(errno));
    if (!tui.problem.text[0]) {
        dio_guard_start(&tty, &spool);
        if (dio_terminfo_open(&terminfo, &tui.problem))
            status = play_session(&tui, &spool);
        if (terminfo.warning.text[0])
            fprintf(stderr, "%s: warning: %s\n", options->program, terminfo.warning.text);
        dio_terminfo_close(&terminfo);
        dio_guard_stop();
    }
    dio_spool_close(&spool);
    dio_tty_close(&tty);
    if (!tui.problem.text[0])
        return status;
    fprintf(stderr, "%s: %s\n", options->program, tui.problem.text);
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
