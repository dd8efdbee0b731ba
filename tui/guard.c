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
    LOOKS_BEFORE_POP = 4, /* at one call into the game */
    LOOKS_BEFORE_KILL = 4 /* at one call, with a request to quit unheard */
};

static struct {
    dio_tty *tty;
    dio_spool *spool;
    dio_session *_Atomic session;
    pid_t process;
    atomic_bool armed;
    atomic_uint notices;
    atomic_int ending;  /* the signal that asked the game to end */
    atomic_uint calls;  /* odd while the game's code runs */
    atomic_bool forced; /* the next such signal is fatal */
    bool exit_hooked;

    struct sigaction old[SIGNAL_COUNT];
    bool installed[SIGNAL_COUNT];
    stack_t old_stack;
    _Alignas(max_align_t) char stack[STACK_SIZE]; /* a handler needs one after a stack overflow */

    pthread_t watchdog;
    int wake[2]; /* a pipe that stops the watchdog */
    bool watching;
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

static void die_by(int number)
{
    signal(number, SIG_DFL);
    raise(number);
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
        raise(number);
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

/* A game that hangs reads no keys and acts on no notice, so something else has to. */
static void *watch(void *unused)
{
    struct pollfd stop = {.fd = guard.wake[0], .events = POLLIN};
    unsigned last_calls = 0;
    int stuck = 0, disobedient = 0;
    while (poll(&stop, 1, WATCH_MILLISECONDS) <= 0) {
        const unsigned calls = guard.calls;
        stuck = calls % 2 == 1 && calls == last_calls ? stuck + (stuck < LOOKS_BEFORE_POP) : 0;
        disobedient = stuck && (guard.notices & DIO_NOTICE_QUIT) ? disobedient + 1 : 0;
        last_calls = calls;
        if (stuck == LOOKS_BEFORE_POP && dio_tty_pop_keyboard(guard.tty))
            guard.notices |= DIO_NOTICE_DISTURBED;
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
    guard.ending = 0;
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
    guard.armed = false;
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
    raise(SIGTSTP);
    sigaction(SIGTSTP, &handler, NULL);
    /* Where nothing could continue the process, the kernel has not stopped it. */
    guard.notices |= DIO_NOTICE_DISTURBED;
}
