#define _DEFAULT_SOURCE /* for MAP_ANONYMOUS */
#include "headless/supervisor.h"

#ifdef __linux__
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bool can_fork_unnoticed(void)
{
    struct sigaction on_child;
    sigaction(SIGCHLD, NULL, &on_child);
    FILE *status = on_child.sa_handler == SIG_DFL ? fopen("/proc/self/status", "re") : NULL;
    if (!status)
        return false;
    int32_t facts = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        facts += strcmp(line, "Threads:\t1\n") == 0 || strcmp(line, "TracerPid:\t0\n") == 0;
    fclose(status);
    return facts == 2;
}

/* Signals are blocked, and taken one by one, so that none of the game's handlers runs here. */
static int await_child(pid_t child, const sigset_t *taken)
{
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t information;
        const int number = sigwaitinfo(taken, &information);
        /* What the terminal sends goes to the whole group. */
        if (number > 0 && number != SIGCHLD && information.si_code != SI_KERNEL)
            kill(child, number);
    }
    return status;
}

_Noreturn static void end_by_signal(int number)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* the child's is the one to keep */
    signal(number, SIG_DFL);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    _exit(DIO_EXIT_FAILURE);
}

_Noreturn static void end_as(int status, const dio_progress *progress, const char *program)
{
    if (WIFSIGNALED(status))
        end_by_signal(WTERMSIG(status));
    if (progress->finished || progress->outcome.failure.kind != DIO_FAILURE_NONE)
        _exit(WEXITSTATUS(status));
    fprintf(stderr, "%s: frame %lld: %s\n", program,
            (long long)(progress->frames > 0 ? progress->frames - 1 : 0), DIO_ENDED_ABRUPTLY);
    _exit(DIO_EXIT_FAILURE);
}

dio_progress *dio_supervisor_start(const char *program)
{
    /* A program that makes one run after another keeps the one supervisor. */
    static dio_progress *progress;
    static pid_t supervised;
    if (progress && supervised == getpid())
        return memset(progress, 0, sizeof *progress);
    void *shared = can_fork_unnoticed() ? mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE,
                                               MAP_SHARED | MAP_ANONYMOUS, -1, 0)
                                        : MAP_FAILED;
    if (shared == MAP_FAILED)
        return NULL;
    progress = shared;
    sigset_t taken, before;
    sigfillset(&taken);
    sigdelset(&taken, SIGTSTP);
    sigprocmask(SIG_BLOCK, &taken, &before);
    fflush(NULL);
    const pid_t child = fork();
    if (child > 0)
        end_as(await_child(child, &taken), progress, program);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (child == 0) {
        supervised = getpid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    return progress;
}
#else
dio_progress *dio_supervisor_start(const char *program)
{
    (void)program;
    return NULL;
}
#endif

void dio_supervisor_finish(dio_progress *progress)
{
    if (progress)
        progress->finished = true;
}
