/* dio_tui_main(): what a game in a terminal needs, set up and taken down in order. */
#include <diorama/main.h>

#include "headless/main.h"
#include "tui/guard.h"
#include "tui/tui.h"
#include "tui/viewer/supervisor.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The caller frees its storage folder. */
static dio_session_config configure(dio_tui *tui)
{
    dio_session_config config = dio_session_config_from(tui->options);
    config.storage_folder = dio_storage_folder_from(tui->options);
    config.player = dio_tui_player(tui);
    return config;
}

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
    const dio_session_config config = configure(tui);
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
    free((char *)config.storage_folder);
    return dio_failure_status(outcome.failure.kind);
}

static dio_exit complain(const dio_options *options, const dio_problem *problem)
{
    fprintf(stderr, "%s: %s\n", options->program, problem->text);
    return DIO_EXIT_USAGE;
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
        dio_guard_start(&tty, &spool, NULL);
        if (dio_terminfo_open(&terminfo, &tui.problem))
            status = play_session(&tui, &spool);
        if (terminfo.warning.text[0])
            fprintf(stderr, "%s: warning: %s\n", options->program, terminfo.warning.text);
        dio_terminfo_close(&terminfo);
        dio_guard_stop();
    }
    dio_spool_close(&spool);
    dio_tty_close(&tty);
    return tui.problem.text[0] ? complain(options, &tui.problem) : status;
}

/* It does not return if another worker is to follow. */
static dio_exit view(dio_tui *tui, dio_shared *shared)
{
    dio_viewer viewer = {.options = tui->options,
                         .shared = shared,
                         .config = configure(tui),
                         .on_phase = dio_tui_view_phase};
    tui->viewer = &viewer;
    dio_viewer_open(&viewer);
    dio_screen_open(&tui->screen, tui->options, tui->terminfo);
    if (shared->view.has_glyphs)
        tui->screen.desc.glyphs = shared->view.glyphs;
    const bool leaving = dio_tui_run(tui);
    fflush(stdout);
    if (!leaving)
        dio_spool_release(&shared->spool);
    const dio_exit status = dio_viewer_close(&viewer);
    if (leaving) {
        shared->state = DIO_WORKER_LEAVING;
        fflush(NULL);
        _exit(DIO_EXIT_SUCCESS);
    }
    tui->viewer = NULL;
    free((char *)viewer.config.storage_folder);
    dio_screen_close(&tui->screen);
    dio_link_free(&tui->link);
    return status;
}

static dio_exit view_in_terminal(const dio_options *options, int argc, char **argv)
{
    dio_terminfo terminfo = {0};
    dio_tui tui = {.options = options, .terminfo = &terminfo};
    dio_shared *shared = dio_shared_import(&tui.problem);
    if (!shared && !tui.problem.text[0])
        shared = dio_supervise(options, argc, argv, &tui.problem);
    if (!shared)
        return complain(options, &tui.problem);
    dio_exit status = DIO_EXIT_USAGE;
    tui.tty = &shared->tty;
    tui.tty->terminfo = &terminfo;
    shared->state = DIO_WORKER_RUNNING;
    dio_guard_start(tui.tty, &shared->spool, shared);
    if (dio_terminfo_open(&terminfo, &tui.problem))
        status = view(&tui, shared);
    shared->state = DIO_WORKER_QUITTING;
    dio_terminfo_close(&terminfo);
    dio_guard_stop();
    return tui.problem.text[0] ? complain(options, &tui.problem) : status;
}

int dio_tui_main(const dio_app_desc *game, int argc, char **argv)
{
    dio_options options;
    dio_exit status = DIO_EXIT_SUCCESS;
    if (!dio_options_parse(&options, game, true, argc, argv, &status))
        return (int)status;
    if (options.headless)
        status = dio_headless_run(&options);
    else if (options.view || options.watch)
        status = view_in_terminal(&options, argc, argv);
    else
        status = play_in_terminal(&options);
    dio_options_free(&options);
    return (int)status;
}
