#include "tui/guard.h"

#include "replay/support/crash.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

/* The loop deals with these. With the last three the game may end in order, unless it hangs. */
static const int signals[] = {SIGWINCH, SIGTSTP, SIGCONT, SIGINT, SIGTERM, SIGHUP};

enum {
    SIGNAL_COUNT = sizeof signals / sizeof *signals,
    WATCH_MILLISECONDS = 250,
    HANDLER_MILLISECONDS = 50, /* for another thread to handle a signal */
    CHECKS_BEFORE_KILL = 4     /* at one call, with a request to quit pending */
};

static struct {
    dio_tty *tty;
    dio_spool *spool;
    dio_shared *shared; /* NULL without a supervisor */
    dio_session *_Atomic session;
    pid_t process;
    atomic_uint notices;
    atomic_int ending;  /* the signal that asked the game to end */
    atomic_int typed;   /* the signal that a key asked for */
    atomic_uint calls;  /* odd while the game's code runs */
    atomic_bool forced; /* the next such signal is fatal */
    bool watching;

    struct sigaction old[SIGNAL_COUNT];

    pthread_t watchdog;
    int wake[2]; /* a pipe that stops the watchdog */
    pthread_mutex_t lock;
    dio_buffer unread; /* input that the watchdog has read, under the lock */
} guard;

static void clean_up(const char *what)
{
    dio_shared *shared = guard.shared;
    if (shared && shared->hung)
        what = "the game hangs: a frame did not end in time";
    dio_tty_restore(guard.tty);
    if (shared && !what)
        shared->state = DIO_WORKER_QUITTING;
    if (shared && shared->state != DIO_WORKER_QUITTING)
        shared->printed = dio_shared_printed(shared);
    else
        dio_spool_release(guard.spool);
    dio_session_report_crash(guard.session, what);
}

static void on_exit_call(void)
{
    fflush(stdout);
    dio_crash_clean_up(guard.shared ? "the game called exit(), where it should call dio_app_quit()"
                                    : NULL);
}

/* A key's signal is for the whole job, as if from the line discipline. */
static void pass_on(int number)
{
    if (atomic_exchange(&guard.typed, 0) == number && dio_tty_job(guard.tty) == DIO_JOB_FOREGROUND)
        kill(0, number);
    else
        raise(number);
}

static void die_by(int number)
{
    signal(number, SIG_DFL);
    pass_on(number);
}

static void on_notice(int number)
{
    guard.notices |= number == SIGWINCH  ? DIO_NOTICE_RESIZE
                     : number == SIGTSTP ? DIO_NOTICE_SUSPEND
                                         : DIO_NOTICE_DISTURBED;
}

static void on_end(int number)
{
    if (guard.forced || getpid() != guard.process) {
        dio_crash_clean_up(NULL);
        die_by(number);
    }
    if (number != SIGINT || guard.ending == 0)
        guard.ending = number;
    guard.notices |= DIO_NOTICE_QUIT;
}

static void install(size_t index)
{
    const int number = signals[index];
    sigaction(number, NULL, &guard.old[index]);
    /* nohup(1), and a shell without job control, mean what they say. */
    if (guard.old[index].sa_handler == SIG_IGN && (number == SIGHUP || number == SIGTSTP))
        return;
    const bool ends = number == SIGINT || number == SIGTERM || number == SIGHUP;
    struct sigaction action = {.sa_handler = ends ? on_end : on_notice,
                               .sa_flags = SA_RESTART | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

bool dio_guard_handle_key(const dio_token *token)
{
    const int number = token->label == DIO_KEY_C           ? SIGINT
                       : token->label == DIO_KEY_Z         ? SIGTSTP
                       : token->label == DIO_KEY_BACKSLASH ? SIGQUIT
                                                           : 0;
    if (!number || !token->control || token->motion == DIO_MOTION_RELEASE)
        return false;
    if (token->motion == DIO_MOTION_PRESS) {
        guard.typed = number;
        kill(guard.process, number);
    }
    return true;
}

static void handle_quit_key(void *unused, const dio_token *token)
{
    (void)unused;
    if (token->label != DIO_KEY_Z)
        dio_guard_handle_key(token);
}

/* Reads the terminal in place of the loop, if that is still inside the same call. */
static void read_for_loop(dio_parser *parser, unsigned calls)
{
    char bytes[4096];
    pthread_mutex_lock(&guard.lock);
    const ssize_t got = guard.calls == calls && guard.tty->taken
                            ? read(guard.tty->descriptor, bytes, sizeof bytes)
                            : 0;
    if (got > 0) {
        dio_buffer_add(&guard.unread, bytes, (size_t)got);
        dio_parser_feed(parser, bytes, (size_t)got);
    }
    pthread_mutex_unlock(&guard.lock);
}

void dio_guard_catch_up(dio_parser *parser)
{
    pthread_mutex_lock(&guard.lock);
    dio_parser_feed(parser, guard.unread.bytes, guard.unread.length);
    dio_buffer_free(&guard.unread);
    pthread_mutex_unlock(&guard.lock);
}

/* A game that hangs reads no keys and acts on no notice, so something else has to. */
static void *watch(void *unused)
{
    struct pollfd stop = {.fd = guard.wake[0], .events = POLLIN};
    dio_parser parser = {.emit = handle_quit_key};
    unsigned last_calls = 0;
    int ignored_checks = 0;
    while (poll(&stop, 1, WATCH_MILLISECONDS) <= 0) {
        const unsigned calls = guard.calls;
        const bool stuck = calls % 2 == 1 && calls == last_calls;
        last_calls = calls;
        if (stuck)
            read_for_loop(&parser, calls);
        else
            parser = (dio_parser){.emit = handle_quit_key};
        ignored_checks = stuck && (guard.notices & DIO_NOTICE_QUIT) ? ignored_checks + 1 : 0;
        if (ignored_checks >= CHECKS_BEFORE_KILL) {
            guard.forced = true;
            kill(guard.process, guard.ending);
        }
    }
    return unused;
}

static void start_watchdog(void)
{
    if (pipe(guard.wake) != 0)
        return;
    fcntl(guard.wake[0], F_SETFD, FD_CLOEXEC);
    fcntl(guard.wake[1], F_SETFD, FD_CLOEXEC);
    sigset_t all, mask;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &mask);
    guard.watching = pthread_create(&guard.watchdog, NULL, watch, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    if (!guard.watching) {
        close(guard.wake[0]);
        close(guard.wake[1]);
    }
}

static void stop_watchdog(void)
{
    if (!guard.watching)
        return;
    /* A byte, since a child of the game may hold the pipe open. */
    while (write(guard.wake[1], "", 1) < 0 && errno == EINTR)
        continue;
    pthread_join(guard.watchdog, NULL);
    close(guard.wake[0]);
    close(guard.wake[1]);
    guard.watching = false;
}

void dio_guard_start(dio_tty *tty, dio_spool *spool, dio_shared *shared)
{
    guard.shared = shared;
    guard.tty = tty;
    guard.spool = spool;
    guard.process = getpid();
    guard.notices = guard.calls = 0;
    guard.ending = guard.typed = 0;
    pthread_mutex_init(&guard.lock, NULL);
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        install(i);
    dio_crash_install(
        &(dio_crash_hooks){.clean_up = clean_up, .on_exit = on_exit_call, .resend = pass_on});
    start_watchdog();
}

void dio_guard_session(dio_session *session)
{
    guard.session = session;
}

void dio_guard_stop(void)
{
    stop_watchdog();
    pthread_mutex_destroy(&guard.lock);
    dio_buffer_free(&guard.unread);
    dio_crash_uninstall();
    if (guard.typed == SIGINT && guard.ending == SIGINT && !guard.forced)
        pass_on(SIGINT);
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        sigaction(signals[i], &guard.old[i], NULL);
    if (guard.ending == SIGTERM || guard.ending == SIGHUP) {
        fflush(NULL);
        raise(guard.ending);
    }
}

uint32_t dio_guard_notices(void)
{
    return atomic_exchange(&guard.notices, 0);
}

void dio_guard_watch(bool in_game)
{
    if (guard.calls % 2 != in_game)
        guard.calls++;
}

void dio_guard_suspend(void)
{
    struct sigaction handler, stop = {.sa_handler = SIG_DFL};
    sigemptyset(&stop.sa_mask);
    sigaction(SIGTSTP, &stop, &handler);
    pass_on(SIGTSTP);
    sigaction(SIGTSTP, &handler, NULL);
    /* Where nothing could continue the process, the kernel has not stopped it. */
    guard.notices |= DIO_NOTICE_DISTURBED;
}

/* The kernel would stop the process at its first use of the terminal, but then again after each
 * SIGCONT, so that SIGTERM could never end it. */
bool dio_guard_await_foreground(void)
{
    while (!guard.ending && dio_tty_job(guard.tty) == DIO_JOB_BACKGROUND) {
        kill(0, SIGTTOU);
        poll(NULL, 0, HANDLER_MILLISECONDS);
        /* With no SIGCONT it has not stopped: no shell is left to bring it forward. */
        if (!(atomic_fetch_and(&guard.notices, ~(unsigned)DIO_NOTICE_DISTURBED) &
              DIO_NOTICE_DISTURBED))
            return dio_tty_job(guard.tty) != DIO_JOB_BACKGROUND;
    }
    return !guard.ending;
}
