/* Making a session: choosing its input, seed, options and storage, and then its app. */
#include "replay/session/state.h"

#include "replay/script/duration.h"
#include "replay/session/script_source.h"
#include "replay/session/storage_folder.h"
#include "replay/support/heap.h"
#include "replay/text/number.h"

#include <string.h>
#include <time.h>

enum { ROOM_FOR_PLACE = 256 };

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

static void on_log(void *user, dio_log_level level, const char *message)
{
    dio_session_log(user, level, message);
}

static void on_file(void *user, const char *path)
{
    const dio_session *session = user;
    dio_output_protect(path);
    if (session->on_file)
        session->on_file(session->file_user, path);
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
        dio_session_save_value(session, report->stored);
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

static bool make_app(dio_session *session, uint64_t seed)
{
    const dio_session_config *config = &session->config;
    dio_app_desc desc = *config->game.desc;
    desc.seed = seed;
    desc.debug |= config->game.debug || dio_session_config_headless(config);
    const dio_host host = {.user = session,
                           .log = on_log,
                           .report = on_report,
                           .seek_file = on_file,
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

bool dio_session_start(dio_session *session)
{
    dio_logger *logger = &session->logger;
    session->over = true;
    if (!read_from(session) || !choose_source(session) ||
        !dio_tracer_open(&session->tracer, logger) || !choose_options(session) ||
        !dio_media_open(&session->media, logger))
        return false;
    dio_session_choose_view_command(session);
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
