#include "replay/support/crash.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdlib.h>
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
    {SIGSYS, NULL},
    {SIGALRM, NULL},
    {SIGUSR1, NULL},
    {SIGUSR2, NULL},
    {SIGXCPU, NULL},
    {SIGXFSZ, NULL},
};

enum { SIGNALS = sizeof signals / sizeof *signals, STACK_SIZE = 1 << 17 };

static struct {
    dio_crash_hooks hooks;
    pid_t process;
    atomic_bool armed;
    bool exit_hooked;
    struct sigaction old[SIGNALS];
    bool installed[SIGNALS];
    stack_t old_stack;
    _Alignas(max_align_t) char stack[STACK_SIZE]; /* a handler needs one after a stack overflow */
} crash;

bool dio_crash_clean_up(const char *what)
{
    if (getpid() != crash.process || !atomic_exchange(&crash.armed, false))
        return false;
    crash.hooks.clean_up(what);
    return true;
}

static void on_signal(int number, siginfo_t *information, void *context)
{
    (void)context;
    size_t index = 0;
    while (index + 1 < SIGNALS && signals[index].number != number)
        index++;
    dio_crash_clean_up(signals[index].what);
    sigaction(number, &crash.old[index], NULL);
    /* A bad access happens again on return, which shows a debugger or a core dump its place. */
    if (number == SIGSEGV &&
        (information->si_code == SEGV_MAPERR || information->si_code == SEGV_ACCERR))
        return;
    if (crash.hooks.resend)
        crash.hooks.resend(number);
    else
        raise(number);
}

static void on_exit_call(void)
{
    if (crash.armed)
        crash.hooks.on_exit();
}

#ifdef __ELF__
static void on_sanitizer_report(void)
{
    dio_crash_clean_up("the game crashed: a sanitizer stopped it");
}
#endif

void dio_crash_install(const dio_crash_hooks *hooks)
{
    /* A child has its parent's handlers, which must not be taken for the ones to fall back on. */
    if (crash.process != 0)
        dio_crash_uninstall();
    crash.hooks = *hooks;
    crash.process = getpid();
    crash.armed = true;
    crash.exit_hooked = crash.exit_hooked || atexit(on_exit_call) == 0;
#ifdef __ELF__
    if (__sanitizer_set_death_callback)
        __sanitizer_set_death_callback(on_sanitizer_report);
#endif
    sigaltstack(&(stack_t){.ss_sp = crash.stack, .ss_size = sizeof crash.stack}, &crash.old_stack);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    for (size_t index = 0; index < SIGNALS; index++) {
        sigaction(signals[index].number, NULL, &crash.old[index]);
        crash.installed[index] = signals[index].what || crash.old[index].sa_handler == SIG_DFL;
        if (crash.installed[index])
            sigaction(signals[index].number, &action, NULL);
    }
}

void dio_crash_uninstall(void)
{
    crash.armed = false;
    crash.process = 0;
    for (size_t index = 0; index < SIGNALS; index++)
        if (crash.installed[index])
            sigaction(signals[index].number, &crash.old[index], NULL);
    sigaltstack(&crash.old_stack, NULL);
}
