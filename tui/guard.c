#include "tui/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* A sanitizer reports and exits without a signal. This is NULL in a program built without one. */
#ifdef __ELF__
extern void __sanitizer_set_death_callback(void (*callback)(void))
    __attribute__((weak, visibility("default")));
#endif

typedef enum duty {
    DUTY_NOTICE, /* the loop deals with it */
    DUTY_END,    /* the game may end in order, unless it hangs */
    DUTY_CRASH,  /* clean up, then on to the old handler */
    DUTY_FATAL   /* the same, but only if the game has no handler */
} duty;

static const struct {
    int number;
    duty duty;
} signals[] = {
    {SIGWINCH, DUTY_NOTICE}, {SIGTSTP, DUTY_NOTICE}, {SIGCONT, DUTY_NOTICE}, {SIGINT, DUTY_END},
    {SIGTERM, DUTY_END},     {SIGHUP, DUTY_END},     {SIGSEGV, DUTY_CRASH},  {SIGBUS, DUTY_CRASH},
    {SIGFPE, DUTY_CRASH},    {SIGILL, DUTY_CRASH},   {SIGABRT, DUTY_CRASH},  {SIGQUIT, DUTY_FATAL},
    {SIGTRAP, DUTY_FATAL},   {SIGSYS, DUTY_FATAL},   {SIGPIPE, DUTY_FATAL},  {SIGALRM, DUTY_FATAL},
    {SIGUSR1, DUTY_FATAL},   {SIGUSR2, DUTY_FATAL},  {SIGXCPU, DUTY_FATAL},  {SIGXFSZ, DUTY_FATAL},
};

enum {
    SIGNAL_COUNT = sizeof signals / sizeof *signals,
    STACK_SIZE = 1 << 17,
    WATCH_MILLISECONDS = 250,
    HANDLER_MILLISECONDS = 50, /* for another thread to handle a signal */
    LOOKS_BEFORE_KILL = 4      /* at one call, with a request to quit unheard */
};

static struct {
    dio_tty *tty;
    dio_spool *spool;
    dio_session *_Atomic session;
    pid_t process;
    atomic_uint notices;
    atomic_int ending; /* the signal that asked the game to end */
    atomic_int typed;  /* the signal that a key asked for */
    atomic_uint calls; /* odd while the game's code runs */
    atomic_bool armed;
    atomic_bool forced; /* the next such signal is fatal */
    bool exit_hooked, watching;

    struct sigaction old[SIGNAL_COUNT];
    bool installed[SIGNAL_COUNT];
    stack_t old_stack;
    _Alignas(max_align_t) char stack[STACK_SIZE]; /* a handler needs one after a stack overflow */

    pthread_t watchdog;
    int wake[2]; /* a pipe that stops the watchdog */
    pthread_mutex_t lock;
    dio_buffer overheard; /* input that the watchdog has read, under the lock */
} guard;

static void clean_up(void)
{
    /* A child that the game has forked does not own the terminal. */
    if (getpid() != guard.process || !atomic_exchange(&guard.armed, false))
        return;
    dio_tty_give_back(guard.tty);
    dio_spool_release(guard.spool);
    dio_session_rescue(guard.session);
}

static void on_exit_call(void)
{
    if (guard.armed)
        fflush(stdout);
    clean_up();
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

static void on_crash(int number, siginfo_t *information, void *context)
{
    (void)context;
    clean_up();
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        if (signals[i].number == number)
            sigaction(number, &guard.old[i], NULL);
    /* A bad access happens again on return, and shows a debugger or a core dump its true place. */
    if (number != SIGSEGV || information->si_code <= 0 || information->si_code > SEGV_ACCERR)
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
        clean_up();
        die_by(number);
    }
    if (number != SIGINT || guard.ending == 0)
        guard.ending = number;
    guard.notices |= DIO_NOTICE_QUIT;
}

static void install(size_t index)
{
    const int number = signals[index].number;
    const duty job = signals[index].duty;
    struct sigaction *old = &guard.old[index];
    sigaction(number, NULL, old);
    /* nohup(1), and a shell without job control, mean what they say. */
    const bool ignored = old->sa_handler == SIG_IGN && (number == SIGHUP || number == SIGTSTP);
    guard.installed[index] = !ignored && (job != DUTY_FATAL || old->sa_handler == SIG_DFL);
    if (!guard.installed[index])
        return;

    struct sigaction action = {.sa_flags = SA_RESTART | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    if (job == DUTY_NOTICE || job == DUTY_END) {
        action.sa_handler = job == DUTY_END ? on_end : on_notice;
    } else {
        action.sa_sigaction = on_crash;
        action.sa_flags |= SA_SIGINFO;
    }
    sigaction(number, &action, NULL);
}

bool dio_guard_obey_key(const dio_token *token)
{
    const int number = token->key == DIO_KEY_C           ? SIGINT
                       : token->key == DIO_KEY_Z         ? SIGTSTP
                       : token->key == DIO_KEY_BACKSLASH ? SIGQUIT
                                                         : 0;
    if (!number || !token->control || token->motion == DIO_MOTION_RELEASE)
        return false;
    if (token->motion == DIO_MOTION_PRESS) {
        guard.typed = number;
        kill(guard.process, number);
    }
    return true;
}

static void hear_ending(void *unused, const dio_token *token)
{
    (void)unused;
    if (token->key != DIO_KEY_Z)
        dio_guard_obey_key(token);
}

/* Reads the terminal in place of the loop, if that is still inside the same call. */
static void overhear(dio_parser *parser, unsigned calls)
{
    char bytes[4096];
    pthread_mutex_lock(&guard.lock);
    const ssize_t got = guard.calls == calls && guard.tty->taken
                            ? read(guard.tty->descriptor, bytes, sizeof bytes)
                            : 0;
    if (got > 0) {
        dio_buffer_add(&guard.overheard, bytes, (size_t)got);
        dio_parser_feed(parser, bytes, (size_t)got);
    }
    pthread_mutex_unlock(&guard.lock);
}

void dio_guard_catch_up(dio_parser *parser)
{
    pthread_mutex_lock(&guard.lock);
    dio_parser_feed(parser, guard.overheard.bytes, guard.overheard.length);
    dio_buffer_free(&guard.overheard);
    pthread_mutex_unlock(&guard.lock);
}

/* A game that hangs reads no keys and acts on no notice, so something else has to. */
static void *watch(void *unused)
{
    struct pollfd stop = {.fd = guard.wake[0], .events = POLLIN};
    dio_parser parser = {.emit = hear_ending};
    unsigned last_calls = 0;
    int disobedient = 0;
    while (poll(&stop, 1, WATCH_MILLISECONDS) <= 0) {
        const unsigned calls = guard.calls;
        const bool stuck = calls % 2 == 1 && calls == last_calls;
        last_calls = calls;
        if (stuck)
            overhear(&parser, calls);
        else
            parser = (dio_parser){.emit = hear_ending};
        disobedient = stuck && (guard.notices & DIO_NOTICE_QUIT) ? disobedient + 1 : 0;
        if (disobedient >= LOOKS_BEFORE_KILL) {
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

void dio_guard_start(dio_tty *tty, dio_spool *spool)
{
    guard.tty = tty;
    guard.spool = spool;
    guard.process = getpid();
    guard.notices = guard.calls = 0;
    guard.ending = guard.typed = 0;
    pthread_mutex_init(&guard.lock, NULL);
    guard.armed = true;
    guard.exit_hooked = guard.exit_hooked || atexit(on_exit_call) == 0;
#ifdef __ELF__
    if (__sanitizer_set_death_callback)
        __sanitizer_set_death_callback(clean_up);
#endif
    sigaltstack(&(stack_t){.ss_sp = guard.stack, .ss_size = sizeof guard.stack}, &guard.old_stack);
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        install(i);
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
    dio_buffer_free(&guard.overheard);
    guard.armed = false;
    if (guard.typed == SIGINT && guard.ending == SIGINT && !guard.forced)
        pass_on(SIGINT);
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        if (guard.installed[i])
            sigaction(signals[i].number, &guard.old[i], NULL);
    sigaltstack(&guard.old_stack, NULL);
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
