/* Running a plan, with a net under it for a game that crashes, hangs or calls exit(). */
#include "headless/run/plan.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

/* A sanitizer reports and exits without a signal. This is NULL in a program built without one. */
#ifdef __ELF__
extern void __sanitizer_set_death_callback(void (*callback)(void))
    __attribute__((weak, visibility("default")));
#endif

static const struct {
    int number;
    const char *what; /* NULL for a signal that is no fault of the game's */
} signals[] = {
    {SIGSEGV, "the game crashed: bad memory access (SIGSEGV)"},
    {SIGBUS, "the game crashed: bad memory access (SIGBUS)"},
    {SIGFPE, "the game crashed: arithmetic error (SIGFPE)"},
    {SIGILL, "the game crashed: illegal instruction (SIGILL)"},
    {SIGTRAP, "the game crashed: trap (SIGTRAP)"},
    {SIGABRT, "the game crashed: aborted (SIGABRT)"},
    {SIGINT, NULL},
    {SIGTERM, NULL},
    {SIGHUP, NULL},
    {SIGQUIT, NULL},
    {SIGPIPE, NULL},
};

/* Ticks are counted, and not time, so that a process that was suspended does not seem hung. */
enum { SIGNALS = sizeof signals / sizeof *signals, STACK_SIZE = 1 << 16, TICKS = 5 };

static struct {
    dio_session *_Atomic session;
    dio_progress *progress;
    pid_t process;
    struct sigaction old[SIGNALS], old_alarm, old_size;
    stack_t old_stack;
    int64_t ticked_frames;
    int32_t idle_ticks;
    bool exit_hooked;
    _Alignas(max_align_t) char stack[STACK_SIZE]; /* a handler needs one after a stack overflow */
} net;

/* The session, for the first to ask. A child that the game has forked has no part in it. */
static dio_session *claim_session(void)
{
    return getpid() == net.process ? atomic_exchange(&net.session, NULL) : NULL;
}

static bool mourn(const char *what)
{
    dio_session *session = claim_session();
    if (session && what)
        dio_session_mourn(session, what);
    else if (session)
        dio_session_rescue(session);
    return session != NULL;
}

static void on_signal(int number, siginfo_t *information, void *context)
{
    (void)context;
    size_t index = 0;
    while (index + 1 < SIGNALS && signals[index].number != number)
        index++;
    mourn(signals[index].what);
    sigaction(number, &net.old[index], NULL);
    /* A bad access happens again on return, which shows a debugger or a sanitizer its true place.
     */
    const bool recurs = number == SIGSEGV && (information->si_code == SEGV_MAPERR ||
                                              information->si_code == SEGV_ACCERR);
    if (!recurs)
        raise(number);
}

static void on_tick(int number)
{
    (void)number;
    const int64_t frames = net.progress->frames;
    net.idle_ticks = frames == net.ticked_frames ? net.idle_ticks + 1 : 0;
    net.ticked_frames = frames;
    if (net.idle_ticks < TICKS || !mourn("the game hangs: no frame ended within --timeout"))
        return;
    net.progress->outcome = (dio_outcome){.fault = DIO_FAULT_HANG, .frames = frames};
    net.progress->finished = true;
    _exit(DIO_EXIT_FAILURE);
}

static void on_sanitizer_report(void)
{
    mourn("the game crashed: a sanitizer stopped it");
}

/* Whatever status the game gave, a test that was cut short must not pass. */
static void on_exit_call(void)
{
    if (mourn("the game called exit(), where it should call dio_app_quit()")) {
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

static void spread_net(dio_session *session, const dio_plan *plan)
{
    net.process = getpid();
    net.progress = plan->progress;
    net.idle_ticks = 0;
    net.session = session;
    net.exit_hooked = net.exit_hooked || atexit(on_exit_call) == 0;
#ifdef __ELF__
    if (__sanitizer_set_death_callback)
        __sanitizer_set_death_callback(on_sanitizer_report);
#endif
    sigaltstack(&(stack_t){.ss_sp = net.stack, .ss_size = sizeof net.stack}, &net.old_stack);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    for (size_t index = 0; index < SIGNALS; index++) {
        sigaction(signals[index].number, NULL, &net.old[index]);
        /* A signal that is ignored, or that the game handles, need not be the end. */
        if (signals[index].what || net.old[index].sa_handler == SIG_DFL)
            sigaction(signals[index].number, &action, NULL);
    }
    /* A limit on file size then fails the write, which is reported and tidied up. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, &net.old_size);
    if (plan->options->timeout > 0) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART},
                  &net.old_alarm);
        set_ticks(plan->options->timeout);
    }
}

static void fold_net(const dio_plan *plan)
{
    net.session = NULL;
    if (plan->options->timeout > 0) {
        set_ticks(0);
        sigaction(SIGALRM, &net.old_alarm, NULL);
    }
    net.progress = NULL;
    sigaction(SIGXFSZ, &net.old_size, NULL);
    for (size_t index = 0; index < SIGNALS; index++)
        sigaction(signals[index].number, &net.old[index], NULL);
    sigaltstack(&net.old_stack, NULL);
}

dio_outcome dio_plan_run(const dio_plan *plan)
{
    dio_progress progress = {0};
    dio_plan watched = *plan;
    watched.progress = plan->progress ? plan->progress : &progress;
    dio_session *session = dio_session_new(&watched);
    spread_net(session, &watched);
    if (dio_session_start(session))
        while (dio_session_step(session))
            continue;
    const dio_outcome outcome = dio_session_end(session);
    fold_net(&watched);
    dio_session_free(session);
    return outcome;
}
