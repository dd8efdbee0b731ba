#include "tui/viewer/supervisor.h"

#include "replay/support/heap.h"
#include "replay/support/program.h"
#include "tui/viewer/death.h"
#include "tui/viewer/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Ticks are counted, and not time, so that a process that was suspended does not seem hung. */
enum { TICK_MILLISECONDS = 50, TICKS_TO_LEAVE = 20, TICKS_TO_DIE = 60 };

static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCHLD};

enum { SIGNALS = sizeof signals / sizeof *signals };

static struct {
    const dio_options *options;
    dio_shared *shared;
    _Atomic pid_t worker; /* 0 if there is none */
    atomic_int ending;    /* the signal that asked for the end */
    struct sigaction old[SIGNALS];

    char *program;
    char **arguments;
    bool rebuilt;
    dio_watch watch;
    const char *changed; /* the file for which the worker has been asked to leave */
    int paths;
} supervisor;

/* A signal for this process alone is meant for the game. */
static void forward(int number)
{
    const int error = errno;
    const bool ends = number != SIGTSTP;
    /* A worker that quits on Ctrl-C sends that to its whole job, and must not get it back. */
    if (number != SIGCHLD && !(ends && supervisor.shared->state == DIO_WORKER_QUITTING)) {
        const pid_t worker = supervisor.worker;
        supervisor.ending = ends ? number : supervisor.ending;
        if (worker > 0)
            kill(worker, number);
    }
    errno = error;
}

static void install_handlers(void)
{
    struct sigaction action = {.sa_handler = forward};
    sigfillset(&action.sa_mask);
    for (size_t index = 0; index < SIGNALS; index++) {
        sigaction(signals[index], NULL, &supervisor.old[index]);
        if (supervisor.old[index].sa_handler != SIG_IGN || signals[index] == SIGCHLD)
            sigaction(signals[index], &action, NULL);
    }
}

static void raise_by_default(int number)
{
    struct sigaction handler;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &handler);
    raise(number);
    sigaction(number, &handler, NULL);
}

static void become_worker(const sigset_t *mask)
{
    const dio_findings *findings = &supervisor.shared->view.findings;
    for (size_t index = 0; index < SIGNALS; index++)
        sigaction(signals[index], &supervisor.old[index], NULL);
    pthread_sigmask(SIG_SETMASK, mask, NULL);
    close(supervisor.paths);
    /* With no frame to show, this build will do to say why. */
    if (supervisor.rebuilt && !(findings->limited && findings->frames == 0)) {
        dio_shared_export(supervisor.shared);
        execv(supervisor.program, supervisor.arguments);
        fprintf(stderr, "cannot run %s: %s\n", supervisor.program, strerror(errno));
        _exit(DIO_EXIT_USAGE);
    }
    dio_watch_free(&supervisor.watch);
    free(supervisor.program);
    free(supervisor.arguments);
}

/* As fork(). */
static pid_t start_worker(void)
{
    dio_shared *shared = supervisor.shared;
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    supervisor.paths = ends[0];
    shared->paths = ends[1];
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    shared->reload = shared->hung = shared->rerun = false;
    shared->state = DIO_WORKER_NEW;
    shared->phase = DIO_PHASE_IDLE;
    shared->progress = (dio_progress){0};
    shared->printed = -1;

    sigset_t all, mask;
    sigfillset(&all);
    fflush(NULL);
    pthread_sigmask(SIG_BLOCK, &all, &mask);
    const pid_t worker = fork();
    if (worker == 0) {
        become_worker(&mask);
        return 0;
    }
    const int error = errno;
    supervisor.worker = worker;
    close(ends[1]);
    if (worker > 0 && supervisor.ending)
        kill(worker, supervisor.ending);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    errno = error;
    return worker;
}

/* `stuck` counts the ticks that the worker has spent in one call of the game's code. */
static void stop_if_hung(int64_t stuck)
{
    dio_shared *shared = supervisor.shared;
    const int64_t timeout = supervisor.options->timeout;
    const int64_t allowed = shared->reload ? TICKS_TO_LEAVE
                            : timeout > 0  ? timeout / TICK_MILLISECONDS + 1
                                           : INT32_MAX;
    if (stuck > allowed + TICKS_TO_DIE)
        kill(supervisor.worker, SIGKILL);
    else if (stuck > allowed && !atomic_exchange(&shared->hung, true))
        kill(supervisor.worker, SIGALRM);
}

static void look_for_changes(void)
{
    if (!supervisor.options->watch || supervisor.changed)
        return;
    supervisor.changed = dio_watch_look(&supervisor.watch);
    supervisor.shared->reload = supervisor.changed != NULL;
}

/* The two stop together, and go on together even if only this one is told to. */
static pid_t stop_with_worker(int *status)
{
    /* SIGCONT would cancel a new request to stop that was forwarded meanwhile. */
    sigset_t stops, mask;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTSTP);
    pthread_sigmask(SIG_BLOCK, &stops, &mask);
    raise(SIGSTOP);
    const pid_t changed = waitpid(supervisor.worker, status, WNOHANG | WCONTINUED | WUNTRACED);
    if (changed == 0)
        kill(supervisor.worker, SIGCONT);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return changed;
}

static bool has_ended(int *status)
{
    pid_t changed = waitpid(supervisor.worker, status, WNOHANG | WUNTRACED);
    while (changed > 0 && WIFSTOPPED(*status) && WSTOPSIG(*status) == SIGTSTP)
        changed = stop_with_worker(status);
    return changed > 0 && (WIFEXITED(*status) || WIFSIGNALED(*status));
}

/* Returns its status. */
static int await_worker(void)
{
    const dio_shared *shared = supervisor.shared;
    struct pollfd paths = {.fd = supervisor.paths, .events = POLLIN};
    unsigned phases = shared->phases;
    int status = 0;
    for (int64_t stuck = 0; !has_ended(&status);) {
        /* SIGCHLD interrupts this. */
        const int ready = poll(&paths, 1, TICK_MILLISECONDS);
        if (ready > 0 && !dio_watch_receive(&supervisor.watch, paths.fd))
            paths.fd = -1;
        if (ready != 0)
            continue;
        const bool in_game = shared->phase != DIO_PHASE_IDLE || shared->state == DIO_WORKER_NEW;
        stuck = in_game && shared->phases == phases ? stuck + 1 : 0;
        phases = shared->phases;
        look_for_changes();
        stop_if_hung(stuck);
    }
    supervisor.worker = 0;
    while (poll(&paths, 1, 0) > 0 && dio_watch_receive(&supervisor.watch, paths.fd))
        continue;
    close(supervisor.paths);
    return status;
}

static void prepare_reload(void)
{
    dio_view *view = &supervisor.shared->view;
    const char *slash = strrchr(supervisor.changed, '/');
    dio_view_notify(view, "reloaded: %s changed", slash ? slash + 1 : supervisor.changed);
    supervisor.changed = NULL;
    supervisor.rebuilt |= dio_watch_accept(&supervisor.watch);
    view->findings = (dio_findings){0};
    view->changed = view->reloaded = true;
    dio_shared_cut_printed(supervisor.shared, 0);
}

/* For a worker that could not do it. */
static void give_terminal_back(void)
{
    dio_shared *shared = supervisor.shared;
    dio_terminfo terminfo = {0};
    dio_problem problem;
    if (shared->tty.taken) {
        dio_terminfo_open(&terminfo, &problem);
        shared->tty.terminfo = &terminfo;
        dio_tty_restore(&shared->tty);
        dio_terminfo_close(&terminfo);
    }
    dio_spool_release(&shared->spool);
}

/* The worker has gone back to main(), so this process must not. */
_Noreturn static void end_as(int status)
{
    const bool quit = supervisor.shared->state == DIO_WORKER_QUITTING;
    const int number = !quit && supervisor.ending ? supervisor.ending
                       : WIFSIGNALED(status)      ? WTERMSIG(status)
                                                  : 0;
    give_terminal_back();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (number)
        raise_by_default(number);
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : DIO_EXIT_FAILURE);
}

static bool start_watching(int argc, char **argv, dio_problem *problem)
{
    const dio_options *options = supervisor.options;
    supervisor.program = dio_program_path(argv[0]);
    if (!supervisor.program)
        return dio_problem_set(problem, "--watch cannot find the program; start it by its path");
    supervisor.arguments = dio_heap_new((size_t)argc + 1, sizeof *argv);
    memcpy(supervisor.arguments, argv, (size_t)argc * sizeof *argv);
    dio_watch_add(&supervisor.watch, supervisor.program);
    if (options->script_count > 0)
        dio_watch_add(&supervisor.watch, options->scripts[0]);
    if (options->files.check)
        dio_watch_add(&supervisor.watch, options->files.check);
    return true;
}

dio_shared *dio_supervise(const dio_options *options, int argc, char **argv, dio_problem *problem)
{
    supervisor.options = options;
    if (options->watch && !start_watching(argc, argv, problem))
        return NULL;
    dio_shared *shared = supervisor.shared = dio_shared_new(problem);
    if (!shared)
        return NULL;
    install_handlers();
    pid_t worker = 0;
    while ((worker = start_worker()) > 0) {
        const int status = await_worker();
        if (shared->state == DIO_WORKER_QUITTING || supervisor.ending)
            end_as(status);
        const bool left = shared->state == DIO_WORKER_LEAVING && status == 0;
        if (supervisor.changed)
            prepare_reload();
        else if (!left && !dio_death_note(shared, status))
            end_as(status);
    }
    if (worker == 0)
        return shared;
    dio_problem_set(problem, "cannot start a process: %s", strerror(errno));
    give_terminal_back();
    return NULL;
}
