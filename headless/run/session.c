#include "headless/session.h"

#include "headless/heap.h"
#include "headless/run/exports.h"
#include "headless/run/recorder.h"
#include "headless/run/tracer.h"
#include "headless/script/player.h"
#include "headless/text/number.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { ROOM_FOR_LAST_WORDS = 256 };

typedef enum driver {
    DRIVER_NONE, /* the player, or nothing */
    DRIVER_SCRIPT,
    DRIVER_TRACE /* the input that the checked trace holds */
} driver;

struct dio_session {
    dio_plan plan;
    const dio_options *options;
    dio_journal journal;
    dio_script *own_script;
    driver driver;
    dio_player *player;
    dio_feed *feed;
    dio_recorder *recorder;
    dio_tracer tracer;
    dio_exports exports;
    dio_app *app;
    bool stepping;
    bool has_frame; /* that was finished */
    bool over;
    dio_buffer where; /* the script's name, then scratch; a signal handler never has to grow it */
    size_t name_length;
};

dio_session *dio_session_new(const dio_plan *plan)
{
    dio_session *session = dio_heap_new(1, sizeof *session);
    session->plan = *plan;
    session->options = plan->options;
    dio_journal_start(&session->journal, plan->options, plan->failures);
    return session;
}

/* "level.play:8: frame 31", or as much of that as there is. */
static const char *locate(dio_session *session)
{
    dio_buffer *where = &session->where;
    const int64_t line = session->player ? dio_player_line(session->player) : 0;
    if (!session->stepping)
        return session->options->program;
    dio_buffer_cut(where, session->name_length);
    if (line > 0) {
        dio_buffer_add_char(where, ':');
        dio_buffer_add_integer(where, line);
    }
    dio_buffer_add_text(where, ": frame ");
    dio_buffer_add_integer(where, session->journal.outcome.frames - 1);
    return where->bytes;
}

void dio_session_log(dio_session *session, dio_log_level level, const char *message)
{
    dio_journal_log(&session->journal, level, locate(session), message);
}

static void on_log(void *user, dio_log_level level, const char *message)
{
    dio_session_log(user, level, message);
}

static void on_report(void *user, const dio_report *report)
{
    dio_session *session = user;
    dio_tracer_hear(&session->tracer, report);
    if (report->kind == DIO_REPORT_INPUT)
        dio_recorder_hear(session->recorder, session->app, report->event);
    else if (report->kind == DIO_REPORT_SOUND && session->player && report->name)
        dio_player_hear(session->player, report->name);
}

static bool choose_driver(dio_session *session)
{
    const dio_options *options = session->options;
    dio_plan *plan = &session->plan;
    if (!plan->script && options->script_count > 0) {
        dio_problem problem;
        dio_lines *lines = dio_lines_open(options->scripts[0], &problem);
        plan->script = session->own_script =
            dio_script_read(lines, options->game->frame_rate, &problem);
        if (!plan->script)
            return dio_journal_fail(&session->journal, DIO_FAULT_INPUT, 0, problem.text);
    }
    if (plan->script) {
        session->driver = DRIVER_SCRIPT;
        session->player = dio_player_new(plan->script, options, &session->journal);
    } else if (plan->check || (options->check && options->frames == 0)) {
        session->driver = DRIVER_TRACE;
    }
    const char *name = plan->script ? plan->script->name : options->program;
    dio_buffer *where = &session->where;
    dio_buffer_add_visible(where, name, strlen(name));
    session->name_length = where->length;
    where->bytes =
        dio_heap_reserve(where->bytes, &where->capacity, where->length + ROOM_FOR_LAST_WORDS, 1);
    return true;
}

static uint64_t choose_seed(const dio_session *session)
{
    const dio_options *options = session->options;
    if (options->has_seed)
        return options->seed;
    if (session->driver == DRIVER_SCRIPT && session->plan.script->has_seed)
        return session->plan.script->seed;
    if (session->driver == DRIVER_TRACE)
        return dio_trace_reader_header(session->tracer.reader)->seed;
    if (options->headless || session->driver != DRIVER_NONE || options->game->seed != 0)
        return options->game->seed;
    /* Live play differs each time, by a number that is short enough to type. */
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    dio_random random =
        dio_random_seeded((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec);
    return dio_random_bits(&random) % 1000000000;
}

static bool make_app(dio_session *session, uint64_t seed)
{
    const dio_options *options = session->options;
    dio_app_desc desc = *options->game;
    desc.seed = seed;
    desc.debug |= options->debug || options->headless;
    const dio_host host = {.user = session,
                           .log = on_log,
                           .report = on_report,
                           .program_folder = options->program_folder,
                           .option_values = options->game_values,
                           .scalar_only = options->scalar_only};
    session->app = dio_app_new_hosted(&desc, &host);
    session->feed = session->app ? dio_feed_new(session->app, options->legacy_keyboard) : NULL;
    if (!session->feed)
        return dio_journal_fail(&session->journal, DIO_FAULT_INPUT, 0, NULL);
    dio_app_set_scripted(session->app, session->driver != DRIVER_NONE);
    dio_app_set_drawing(session->app, !session->plan.undrawn);
    return true;
}

bool dio_session_start(dio_session *session)
{
    dio_journal *journal = &session->journal;
    session->over = true;
    if (!choose_driver(session) || !dio_tracer_open(&session->tracer, &session->plan, journal) ||
        !dio_exports_open(&session->exports, journal))
        return false;
    const uint64_t seed = choose_seed(session);
    if (session->options->record && !(session->recorder = dio_recorder_open(journal, seed)))
        return false;
    if (!dio_journal_open_file(journal) || !make_app(session, seed) ||
        !dio_exports_begin(&session->exports, session->app))
        return false;
    dio_tracer_begin(&session->tracer, session->app);
    session->over = false;
    return true;
}

dio_app *dio_session_app(const dio_session *session)
{
    return session->app;
}

bool dio_session_scripted(const dio_session *session)
{
    return session->driver != DRIVER_NONE;
}

const char *dio_session_last_message(const dio_session *session)
{
    return session->journal.last.text;
}

/* Misuse sets the exit status of live play too, but is no reason to take the game from a player. */
static bool has_failed(const dio_session *session)
{
    const dio_journal *journal = &session->journal;
    return journal->stopping ||
           (journal->outcome.fault != DIO_FAULT_NONE && session->options->headless);
}

void dio_session_take_over(dio_session *session)
{
    if (session->driver == DRIVER_NONE)
        return;
    if (session->tracer.compare)
        dio_session_log(session, DIO_LOG_WARNING,
                        "the player took over, so the check is unfinished");
    dio_tracer_end_check(&session->tracer, false);
    dio_player_free(session->player);
    session->player = NULL;
    session->driver = DRIVER_NONE;
    dio_feed_let_go(session->feed);
    dio_app_set_scripted(session->app, false);
}

/* What can be judged only once the replay is over. */
static void finish_replay(dio_session *session)
{
    if (session->player && !has_failed(session))
        dio_player_finish(session->player, session->app);
    dio_tracer_end_check(&session->tracer, !has_failed(session));
}

/* Queues the next frame's input, and returns whether there is to be such a frame. */
static bool prepare_frame(dio_session *session)
{
    const dio_options *options = session->options;
    const int64_t frames = session->journal.outcome.frames;
    bool wanted = frames == 0;
    if (session->driver == DRIVER_SCRIPT)
        wanted = dio_player_advance(session->player, session->app, session->feed) == DIO_CUE_FRAME;
    else if (session->driver == DRIVER_TRACE)
        wanted = dio_tracer_replay(&session->tracer, session->feed);
    if (has_failed(session) || !dio_app_running(session->app))
        return false;
    if (options->frames > 0)
        return frames < options->frames;
    if (wanted || options->headless)
        return wanted;
    if (session->driver != DRIVER_NONE)
        finish_replay(session);
    dio_session_take_over(session);
    return !has_failed(session);
}

static void run_frame(dio_session *session)
{
    dio_journal *journal = &session->journal;
    dio_feed_advance(session->feed);
    journal->outcome.frames++;
    if (session->plan.progress)
        session->plan.progress->frames = journal->outcome.frames;
    session->stepping = true;
    const dio_status status = dio_app_step(session->app);
    if (status != DIO_OK) {
        const bool unreadable =
            status == DIO_ERR_FILE || status == DIO_ERR_FORMAT || status == DIO_ERR_LIMIT;
        dio_journal_fail(journal, unreadable ? DIO_FAULT_INPUT : DIO_FAULT_GAME, (uint64_t)-status,
                         NULL);
    } else {
        session->has_frame = true;
        dio_recorder_step(session->recorder);
        dio_tracer_step(&session->tracer, session->app);
        dio_exports_step(&session->exports, session->app);
        if (session->player && !has_failed(session))
            dio_player_observe(session->player, session->app);
    }
    session->stepping = false;
}

bool dio_session_step(dio_session *session)
{
    session->over = session->over || has_failed(session) || !prepare_frame(session);
    if (!session->over)
        run_frame(session);
    return !session->over;
}

void dio_session_rescue(dio_session *session)
{
    if (session) {
        dio_recorder_rescue(session->recorder);
        dio_tracer_rescue(&session->tracer);
        dio_journal_rescue(&session->journal);
    }
    dio_output_remove_unfinished();
}

void dio_session_mourn(dio_session *session, const char *what)
{
    const char *repeat = session->plan.name;
    const char *parts[] = {locate(session),
                           ": ",
                           what,
                           "\n",
                           repeat ? "  that was not in the first run of --verify, but in " : NULL,
                           repeat,
                           "\n",
                           NULL};
    dio_session_rescue(session);
    for (size_t index = 0; parts[index]; index++)
        if (write(STDERR_FILENO, parts[index], strlen(parts[index])) < 0)
            return;
}

/* The files come first, so that a crash in the game's last hooks loses none of them. */
static void take_down(dio_session *session, bool keep)
{
    dio_recorder *recorder = session->recorder;
    session->recorder = NULL;
    dio_recorder_close(recorder, keep);
    dio_tracer_close(&session->tracer, keep);
    dio_exports_close(&session->exports, keep ? session->app : NULL);
    dio_player_free(session->player);
    session->player = NULL;
    dio_feed_free(session->feed);
    dio_app_free(session->app);
}

dio_outcome dio_session_end(dio_session *session)
{
    dio_journal *journal = &session->journal;
    if (session->app) {
        /* A frontend may stop on a frame after which the script has only assertions left. */
        if (!session->over && session->player && !has_failed(session))
            dio_player_advance(session->player, session->app, session->feed);
        finish_replay(session);
        if (session->plan.inspect)
            session->plan.inspect(session->plan.user, session->app);
    }
    take_down(session,
              session->has_frame && dio_outcome_status(journal->outcome) != DIO_EXIT_USAGE);
    dio_journal_stop(journal);
    return journal->outcome;
}

void dio_session_free(dio_session *session)
{
    dio_script_free(session->own_script);
    dio_buffer_free(&session->where);
    free(session);
}
