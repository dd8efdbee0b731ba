#include "headless/run/run.h"

#include "replay/support/crash.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

/* Ticks are counted, and not time, so that a process that was suspended does not seem hung. */
enum { TICKS = 5 };

static struct {
    dio_session *session;
    dio_progress *progress;
    int64_t timeout;
    struct sigaction old_alarm, old_size;
    int64_t ticked_frames;
    int32_t idle_ticks;
} watched;

static void report_to_session(const char *what)
{
    dio_session_report_crash(watched.session, what);
}

static void on_tick(int number)
{
    (void)number;
    dio_progress *progress = watched.progress;
    const int64_t frames = progress->frames;
    watched.idle_ticks =
        frames >= 0 && frames == watched.ticked_frames ? watched.idle_ticks + 1 : 0;
    watched.ticked_frames = frames;
    if (watched.idle_ticks < TICKS ||
        !dio_crash_clean_up("the game hangs: no frame ended within --timeout"))
        return;
    progress->outcome.failure.kind = DIO_FAILURE_HANG;
    progress->finished = true;
    _exit(DIO_EXIT_FAILURE);
}

/* Whatever status the game gave, a test that was cut short must not pass. */
static void on_exit_call(void)
{
    if (dio_crash_clean_up("the game called exit(), where it should call dio_app_quit()")) {
        fflush(NULL);
        _exit(DIO_EXIT_FAILURE);
    }
}

static void set_ticks(int64_t timeout)
{
    const int64_t microseconds = timeout * 1000 / TICKS;
    const struct timeval period = {(time_t)(microseconds / 1000000),
                                   (suseconds_t)(microseconds % 1000000)};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

void dio_run_watch_with(void (*report)(const char *what), dio_progress *progress, int64_t timeout)
{
    watched.progress = progress;
    watched.timeout = timeout;
    watched.idle_ticks = 0;
    /* A limit on file size then fails the write, which is reported and tidied up. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, &watched.old_size);
    if (timeout > 0) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART},
                  &watched.old_alarm);
        set_ticks(timeout);
    }
    dio_crash_install(&(dio_crash_hooks){.clean_up = report, .on_exit = on_exit_call});
}

void dio_run_watch(dio_session *session, dio_progress *progress, int64_t timeout)
{
    watched.session = session;
    dio_run_watch_with(report_to_session, progress, timeout);
}

void dio_run_unwatch(void)
{
    dio_crash_uninstall();
    if (watched.timeout > 0) {
        set_ticks(0);
        sigaction(SIGALRM, &watched.old_alarm, NULL);
    }
    sigaction(SIGXFSZ, &watched.old_size, NULL);
    watched.progress = NULL;
}

dio_outcome dio_run(const dio_session_config *config)
{
    dio_progress progress = {0};
    dio_session_config own = *config;
    own.progress = config->progress ? config->progress : &progress;
    dio_session *session = dio_session_new(&own);
    dio_run_watch(session, own.progress, config->game.timeout);
    if (dio_session_start(session))
        while (dio_session_step(session))
            continue;
    const dio_outcome outcome = dio_session_end(session);
    dio_run_unwatch();
    dio_session_free(session);
    return outcome;
}
