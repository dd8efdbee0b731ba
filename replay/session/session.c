#include "replay/session/session.h"

#include "replay/script/duration.h"
#include "replay/session/command.h"
#include "replay/session/media.h"
#include "replay/session/recorder.h"
#include "replay/session/script_source.h"
#include "replay/session/storage_folder.h"
#include "replay/session/tracer.h"
#include "replay/support/heap.h"
#include "replay/text/number.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { ROOM_FOR_PLACE = 256 };

struct dio_session {
    dio_session_config config;
    dio_logger logger;
    dio_script *own_script;
    dio_option_values option_values;
    dio_source source; /* of the replay; none once the player has the game */
    dio_stored_list own_stored;
    dio_timeline *timeline;
    bool rerunning; /* the timeline is the source */
    int64_t from;
    void (*on_file)(void *user, const char *path);
    void *file_user;
    dio_problem last_error;
    dio_feed *feed;
    dio_recorder *recorder;
    dio_tracer tracer;
    dio_media media;
    dio_app *app;
    bool stepping;
    bool has_frame; /* that was finished */
    bool over;
    bool finished;    /* the replay has had its last checks */
    dio_buffer where; /* the script's name, then scratch; a signal handler never has to grow it */
    size_t name_length;
    dio_buffer view_command; /* made beforehand, for a signal handler */
};

dio_session *dio_session_new(const dio_session_config *config)
{
    dio_session *session = dio_heap_new(1, sizeof *session);
    session->config = *config;
    session->source = config->source;
    dio_logger_start(&session->logger, &session->config);
    return session;
}

void dio_session_use_timeline(dio_session *session, dio_timeline *timeline)
{
    session->timeline = timeline;
    session->config.game.viewer = NULL;
    session->rerunning = dio_timeline_configure(timeline, &session->config);
    session->source = session->config.source;
}

void dio_session_tell_files(dio_session *session, void (*on_file)(void *user, const char *path),
                            void *user)
{
    session->on_file = on_file;
    session->file_user = user;
}

/* "level.play:8: frame 31", or as much of that as there is. */
static const char *locate(dio_session *session)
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
    dio_logger_add(&session->logger, level, locate(session), message);
    if (level >= DIO_LOG_ERROR)
        session->last_error = session->logger.last;
}

static void on_log(void *user, dio_log_level level, const char *message)
{
    dio_session_log(user, level, message);
}

static void on_file(void *user, const char *path)
{
    const dio_session *session = user;
    session->on_file(session->file_user, path);
}

/* The game is not told of a failure, since its replay would then take another course. */
static void save_value(dio_session *session, const dio_stored *value)
{
    const char *folder = session->config.storage_folder;
    dio_problem problem;
    if (!folder || dio_session_scripted(session))
        return;
    if (session->timeline)
        dio_timeline_note_saved(session->timeline, value->name);
    if (!dio_storage_folder_write(folder, value, &problem))
        dio_session_log(session, DIO_LOG_ERROR, problem.text);
}

static void on_report(void *user, const dio_report *report)
{
    dio_session *session = user;
    dio_tracer_add(&session->tracer, report);
    if (report->kind == DIO_REPORT_INPUT)
        dio_recorder_add(session->recorder, session->app, report->event);
    if (report->kind == DIO_REPORT_INPUT && session->timeline && !session->rerunning)
        dio_timeline_add(session->timeline, session->logger.outcome.frames - 1, report->event);
    if (report->kind == DIO_REPORT_STORAGE)
        save_value(session, report->stored);
    if (session->config.on_report)
        session->config.on_report(session->config.user, report);
    if (session->source.on_report)
        session->source.on_report(session->source.self, report);
}

static bool choose_source(dio_session *session)
{
    dio_session_config *config = &session->config;
    if (!config->source.advance && !config->script && config->script_path) {
        dio_problem problem;
        dio_lines *lines = dio_lines_open(config->script_path, &problem);
        config->script = session->own_script =
            dio_script_read(lines, config->game.desc->frame_rate, &problem);
        if (!config->script)
            return dio_logger_fail_input(&session->logger, problem.text);
    }
    if (config->source.advance)
        config->script = NULL;
    else if (config->script)
        session->source = dio_script_source(config->script, &session->logger);
    else if (config->check || (config->files.check && config->frames == 0))
        session->source = dio_tracer_source(&session->tracer);
    const char *name = config->script ? config->script->name : config->game.program;
    dio_buffer *where = &session->where;
    dio_buffer_add_visible(where, name, strlen(name));
    session->name_length = where->length;
    where->bytes =
        dio_heap_reserve(where->bytes, &where->capacity, where->length + ROOM_FOR_PLACE, 1);
    return true;
}

static uint64_t choose_seed(const dio_session *session)
{
    const dio_session_config *config = &session->config;
    const uint64_t described = config->game.desc->seed;
    if (config->has_seed)
        return config->seed;
    if (config->script && config->script->has_seed)
        return config->script->seed;
    if (session->source.self == &session->tracer)
        return dio_trace_reader_header(session->tracer.reader)->seed;
    if (dio_session_config_headless(config) || dio_session_scripted(session) || described != 0)
        return described;
    /* Live play differs each time, by a number that is short enough to type. */
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    dio_random random =
        dio_random_seeded((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec);
    return dio_random_bits(&random) % 1000000000;
}

static const dio_stored_list *choose_stored(dio_session *session)
{
    const dio_session_config *config = &session->config;
    dio_stored_list *own = &session->own_stored;
    if (config->stored)
        return config->stored;
    if (config->script)
        return &config->script->stored;
    if (session->source.self == &session->tracer) {
        /* The reader goes when the check ends, which may be before the session does. */
        const dio_stored_list *traced = dio_trace_reader_header(session->tracer.reader)->stored;
        dio_problem none;
        for (size_t index = 0; index < traced->count; index++)
            dio_stored_add(own, &traced->items[index], &none);
    } else if (config->storage_folder) {
        dio_storage_folder_read(config->storage_folder, own, on_log, session);
    }
    return own;
}

static bool choose_options(dio_session *session)
{
    dio_session_config *config = &session->config;
    const dio_trace_reader *reader = session->tracer.reader;
    const dio_option_list *list = config->script ? &config->script->options : NULL;
    const char *file = config->script ? config->script->name : NULL;
    if (session->source.self == &session->tracer) {
        list = dio_trace_reader_header(reader)->options;
        file = dio_trace_reader_name(reader);
    }
    dio_problem problem;
    if (!dio_option_values_merge(&session->option_values, config->game.desc->options,
                                 config->game.values, list, file, &problem))
        return dio_logger_fail_input(&session->logger, problem.text);
    config->game.values = dio_session_option_values(session);
    return true;
}

const char *const *dio_session_option_values(const dio_session *session)
{
    return (const char *const *)session->option_values.items;
}

static bool make_app(dio_session *session, uint64_t seed)
{
    const dio_session_config *config = &session->config;
    dio_app_desc desc = *config->game.desc;
    desc.seed = seed;
    desc.debug |= config->game.debug || dio_session_config_headless(config);
    const dio_host host = {.user = session,
                           .log = on_log,
                           .report = on_report,
                           .seek_file = session->on_file ? on_file : NULL,
                           .program_folder = config->game.folder,
                           .option_values = config->game.values,
                           .scalar_only = config->game.scalar_only,
                           .stored = config->stored->items,
                           .stored_count = config->stored->count};
    session->app = dio_app_new_hosted(&desc, &host);
    session->feed = session->app ? dio_feed_new(session->app, config->legacy_keyboard) : NULL;
    if (!session->feed)
        return dio_logger_fail_input(&session->logger, NULL);
    dio_app_set_scripted(session->app, dio_session_scripted(session));
    dio_app_set_drawing(session->app, !session->config.undrawn);
    return true;
}

static bool read_from(dio_session *session)
{
    const char *text = session->config.from;
    dio_words words = {0};
    const bool parsed = !text || (dio_words_split(&words, text, strlen(text)) &&
                                  dio_duration_parse(&words, session->config.game.desc->frame_rate,
                                                     &session->from) &&
                                  dio_words_finish(&words));
    dio_words_free(&words);
    if (parsed)
        return true;
    dio_problem problem;
    dio_problem_set(
        &problem,
        "--from takes a time of up to %d frames, such as 300, 500ms or 1.5s, not \"%.60s\"",
        DIO_MOST_FRAMES, text);
    return dio_logger_refuse(&session->logger, &problem);
}

/* A failure that has been found keeps the command that leads to it. */
static void choose_view_command(dio_session *session)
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

bool dio_session_start(dio_session *session)
{
    dio_logger *logger = &session->logger;
    session->over = true;
    if (!read_from(session) || !choose_source(session) ||
        !dio_tracer_open(&session->tracer, logger) || !choose_options(session) ||
        !dio_media_open(&session->media, logger))
        return false;
    choose_view_command(session);
    const uint64_t seed = session->config.seed = choose_seed(session);
    const dio_stored_list *stored = session->config.stored = choose_stored(session);
    if (session->timeline && !session->rerunning)
        dio_timeline_begin(session->timeline, &session->config);
    if (session->config.files.record &&
        !(session->recorder = dio_recorder_open(logger, seed, stored)))
        return false;
    if (!dio_logger_open_file(logger) || !make_app(session, seed) ||
        !dio_media_begin(&session->media, session->app))
        return false;
    dio_tracer_begin(&session->tracer, session->app, stored);
    session->over = false;
    return true;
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

static void drop_source(dio_session *session)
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
        save_value(session, &value);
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
    drop_source(session);
    dio_feed_release_all(session->feed);
    dio_app_set_scripted(session->app, false);
    choose_view_command(session);
    if (session->rerunning)
        cut_timeline(session);
}

/* What can be checked only once the replay is over. */
static void finish_replay(dio_session *session)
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
        finish_replay(session);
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
        finish_replay(session);
    return !session->over;
}

static bool print_safely(const char *text)
{
    return write(STDERR_FILENO, text, strlen(text)) >= 0;
}

static void print_crash(dio_session *session, const char *what)
{
    const char *repeat = session->config.name;
    const char *parts[] = {locate(session),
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
    drop_source(session);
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
        finish_replay(session);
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
