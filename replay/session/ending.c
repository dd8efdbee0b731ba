/* The end of a session, in order or by a crash. */
#include "replay/session/state.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool print_safely(const char *text)
{
    return write(STDERR_FILENO, text, strlen(text)) >= 0;
}

static void print_crash(dio_session *session, const char *what)
{
    const char *repeat = session->config.name;
    const char *parts[] = {dio_session_locate(session),
                           ": ",
                           what,
                           "\n",
                           repeat ? "  that was not in the first run of --verify, but in " : NULL,
                           repeat,
                           "\n",
                           NULL};
    for (size_t index = 0; parts[index]; index++)
        print_safely(parts[index]);
    if (session->stepping)
        print_safely(dio_buffer_text(&session->view_command));
}

/* A parent process reads this once the run has died. */
static void share_crash(const dio_session *session, dio_outcome *shared, const char *what)
{
    const int64_t frames = session->logger.outcome.frames;
    *shared = (dio_outcome){
        .failure = {.kind = DIO_FAILURE_CRASH, .has_frame = frames > 0, .frame = frames - 1},
        .frames = frames};
    memcpy(shared->failure.summary.text, what, strnlen(what, sizeof(dio_problem) - 1));
}

void dio_session_report_crash(dio_session *session, const char *what)
{
    if (session) {
        if (!session->rerunning)
            dio_recorder_flush(session->recorder);
        dio_tracer_flush(&session->tracer);
        dio_logger_flush(&session->logger);
    }
    dio_output_remove_unfinished();
    if (!session || !what)
        return;
    print_crash(session, what);
    if (session->config.progress)
        share_crash(session, &session->config.progress->outcome, what);
}

/* The files come first, so that a crash in the game's last hooks loses none of them. */
static void close_all(dio_session *session, bool keep)
{
    dio_recorder *recorder = session->recorder;
    session->recorder = NULL;
    dio_recorder_close(recorder, keep);
    dio_tracer_close(&session->tracer, keep);
    dio_media_close(&session->media, keep ? session->app : NULL);
    dio_session_drop_source(session);
    dio_feed_free(session->feed);
    dio_app_free(session->app);
}

static void warn_if_nothing_shown(dio_session *session)
{
    const int64_t frames = session->logger.outcome.frames;
    if (session->from == 0 || frames > session->from || session->timeline)
        return;
    dio_problem text;
    dio_problem_set(&text, "the run ended with frame %lld, before --from %s", (long long)frames - 1,
                    session->config.from);
    dio_session_log(session, DIO_LOG_WARNING, text.text);
}

dio_outcome dio_session_end(dio_session *session)
{
    dio_logger *logger = &session->logger;
    const dio_failure *failure = &logger->outcome.failure;
    if (session->app) {
        /* A frontend may stop on a frame after which the script has only assertions left. */
        if (!session->over && session->source.finish && !dio_session_failed(session))
            session->source.advance(session->source.self, session->app, session->feed);
        dio_session_finish_replay(session);
        warn_if_nothing_shown(session);
        if (session->config.inspect)
            session->config.inspect(session->config.user, session->app);
    }
    close_all(session, session->has_frame && !session->rerunning &&
                           dio_failure_status(failure->kind) != DIO_EXIT_USAGE);
    if (dio_failure_status(failure->kind) == DIO_EXIT_FAILURE && failure->has_frame)
        dio_logger_print(logger, dio_buffer_text(&session->view_command));
    dio_logger_stop(logger);
    return logger->outcome;
}

void dio_session_free(dio_session *session)
{
    dio_script_free(session->own_script);
    dio_option_values_free(&session->option_values);
    dio_stored_free(&session->own_stored);
    dio_buffer_free(&session->where);
    dio_buffer_free(&session->view_command);
    free(session);
}
