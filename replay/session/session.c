/* A session's frames, and the change from a replay to the player. */
#include "replay/session/state.h"

#include "replay/session/command.h"
#include "replay/session/storage_folder.h"
#include "replay/text/number.h"

#include <string.h>

const char *dio_session_locate(dio_session *session)
{
    dio_buffer *where = &session->where;
    const int64_t line = session->source.line ? session->source.line(session->source.self) : 0;
    if (!session->stepping)
        return session->config.game.program;
    dio_buffer_cut(where, session->name_length);
    if (line > 0) {
        dio_buffer_add_char(where, ':');
        dio_buffer_add_integer(where, line);
    }
    dio_buffer_add_text(where, ": frame ");
    dio_buffer_add_integer(where, session->logger.outcome.frames - 1);
    return where->bytes;
}

void dio_session_log(dio_session *session, dio_log_level level, const char *message)
{
    dio_logger_add(&session->logger, level, dio_session_locate(session), message);
    if (level >= DIO_LOG_ERROR)
        session->last_error = session->logger.last;
}

/* The game is not told of a failure, since its replay would then take another course. */
void dio_session_save_value(dio_session *session, const dio_stored *value)
{
    const char *folder = session->config.storage_folder;
    dio_problem problem;
    if (!folder || dio_session_scripted(session))
        return;
    if (session->timeline)
        dio_timeline_note_saved(session->timeline, value->name);
    const uint64_t name = dio_text_hash(value->name, strlen(value->name));
    if (!dio_storage_folder_write(folder, value, &problem)) {
        dio_session_log(session, DIO_LOG_ERROR, problem.text);
        session->unsaved = problem;
        session->unsaved_name = name;
    } else if (name == session->unsaved_name) {
        session->unsaved.text[0] = '\0';
    }
}

const char *dio_session_unsaved(const dio_session *session)
{
    return session->unsaved.text;
}

const char *const *dio_session_option_values(const dio_session *session)
{
    return (const char *const *)session->option_values.items;
}

void dio_session_choose_view_command(dio_session *session)
{
    const dio_session_config *config = &session->config;
    if (session->logger.outcome.failure.kind != DIO_FAILURE_NONE || config->failures)
        return;
    dio_buffer_free(&session->view_command);
    if (dio_session_scripted(session) || dio_session_config_headless(config))
        dio_view_command(&session->view_command, config);
    else
        dio_view_recording_command(&session->view_command, config);
}

dio_app *dio_session_app(const dio_session *session)
{
    return session->app;
}

const dio_stored_list *dio_session_stored(const dio_session *session)
{
    return session->config.stored;
}

int64_t dio_session_from(const dio_session *session)
{
    return session->from;
}

const dio_outcome *dio_session_outcome(const dio_session *session)
{
    return &session->logger.outcome;
}

bool dio_session_scripted(const dio_session *session)
{
    return session->source.advance != NULL;
}

const char *dio_session_last_message(const dio_session *session)
{
    return session->logger.last.text;
}

const char *dio_session_last_error(const dio_session *session)
{
    return session->last_error.text;
}

/* Misuse sets the exit status of live play too, but is no reason to take the game from a player. */
bool dio_session_failed(const dio_session *session)
{
    const dio_logger *logger = &session->logger;
    return logger->stopping || (logger->outcome.failure.kind != DIO_FAILURE_NONE &&
                                dio_session_config_headless(&session->config));
}

void dio_session_drop_source(dio_session *session)
{
    const dio_source source = session->source;
    session->source = (dio_source){0};
    if (source.free)
        source.free(source.self);
}

/* What the dropped frames saved is undone, so that the folder agrees with the game. */
static void cut_timeline(dio_session *session)
{
    session->rerunning = false;
    dio_timeline_cut(session->timeline, session->logger.outcome.frames);
    for (size_t index = 0; dio_timeline_saved(session->timeline, index); index++) {
        dio_stored value = {.name = dio_timeline_saved(session->timeline, index)};
        value.bytes = dio_storage_read(session->app, value.name, &value.size);
        dio_session_save_value(session, &value);
    }
}

void dio_session_take_over(dio_session *session)
{
    if (!dio_session_scripted(session))
        return;
    if (session->tracer.compare)
        dio_session_log(session, DIO_LOG_WARNING,
                        "the player took over, so the check is unfinished");
    dio_tracer_end_check(&session->tracer, false);
    dio_session_drop_source(session);
    dio_feed_release_all(session->feed);
    dio_app_set_scripted(session->app, false);
    dio_session_choose_view_command(session);
    if (session->rerunning)
        cut_timeline(session);
}

void dio_session_finish_replay(dio_session *session)
{
    if (session->finished)
        return;
    session->finished = true;
    if (session->source.finish && !dio_session_failed(session))
        session->source.finish(session->source.self, session->app);
    dio_tracer_end_check(&session->tracer, !dio_session_failed(session));
}

/* Queues the next frame's input, and returns whether there is to be such a frame. */
static bool prepare_frame(dio_session *session)
{
    const dio_session_config *config = &session->config;
    const int64_t frames = session->logger.outcome.frames;
    const dio_source *source = dio_session_scripted(session) ? &session->source : &config->player;
    const bool wanted =
        source->advance ? source->advance(source->self, session->app, session->feed) : frames == 0;
    if (dio_session_failed(session) || !dio_app_running(session->app))
        return false;
    if (config->frames > 0)
        return frames < config->frames;
    if (wanted || dio_session_config_headless(config) || session->timeline)
        return wanted;
    if (dio_session_scripted(session))
        dio_session_finish_replay(session);
    dio_session_take_over(session);
    return !dio_session_failed(session);
}

static void run_frame(dio_session *session)
{
    dio_logger *logger = &session->logger;
    dio_feed_advance(session->feed);
    logger->outcome.frames++;
    if (session->config.progress)
        session->config.progress->frames = logger->outcome.frames;
    session->stepping = true;
    const dio_status status = dio_app_step(session->app);
    if (status != DIO_OK) {
        const bool unreadable =
            status == DIO_ERR_FILE || status == DIO_ERR_FORMAT || status == DIO_ERR_LIMIT;
        dio_logger_fail(logger,
                        &(dio_failure){.kind = unreadable ? DIO_FAILURE_INPUT : DIO_FAILURE_GAME,
                                       .mark = (uint64_t)-status,
                                       .has_frame = true,
                                       .frame = logger->outcome.frames - 1},
                        NULL);
    } else {
        session->has_frame = true;
        if (!session->rerunning)
            dio_recorder_step(session->recorder);
        dio_tracer_step(&session->tracer, session->app);
        if (logger->outcome.frames > session->from)
            dio_media_step(&session->media, session->app);
        if (session->source.after_frame && !dio_session_failed(session))
            session->source.after_frame(session->source.self, session->app);
    }
    session->stepping = false;
}

bool dio_session_step(dio_session *session)
{
    session->over = session->over || dio_session_failed(session) || !prepare_frame(session);
    if (!session->over)
        run_frame(session);
    else if (session->timeline && session->app)
        dio_session_finish_replay(session);
    return !session->over;
}
