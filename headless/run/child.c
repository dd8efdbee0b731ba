#define _DEFAULT_SOURCE /* for MAP_ANONYMOUS */
#include "headless/run/child.h"

#include "replay/support/heap.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { MOST_PRINTED = 1 << 18, LOOK_MILLISECONDS = 250, EXIT_MARKS = 256 };

void *dio_shared_memory_new(size_t size)
{
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return shared == MAP_FAILED ? NULL : shared;
}

void dio_shared_memory_free(void *shared, size_t size)
{
    if (shared)
        munmap(shared, size);
}

/* Elsewhere than on Linux, the child of a killed parent runs to its own end. */
static void end_with_parent(pid_t parent)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    if (getppid() != parent)
        _exit(DIO_EXIT_FAILURE);
}

/* The pipe stays open to the end even if nothing is captured, so that its closing tells of that. */
_Noreturn static void run_child(dio_child *child, const dio_child_work *work, const int ends[2])
{
    close(ends[0]);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    if (work->captured) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
    }
    if (work->throwaway)
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dio_progress *progress = &child->shared->progress;
    progress->outcome = work->run(work->user, child->shared);
    progress->finished = true;
    fflush(NULL);
    if (work->throwaway)
        _exit((int)dio_failure_status(progress->outcome.failure.kind));
    exit((int)dio_failure_status(progress->outcome.failure.kind));
}

bool dio_child_start(dio_child *child, const dio_child_work *work, dio_problem *problem)
{
    int ends[2];
    if (!child->shared)
        child->shared = dio_shared_memory_new(sizeof *child->shared);
    if (!child->shared || pipe(ends) != 0)
        return dio_problem_set(problem, "cannot prepare a process: %s", strerror(errno));
    memset(child->shared, 0, sizeof *child->shared);
    dio_buffer_cut(&child->printed, 0);
    fflush(NULL);
    const pid_t parent = getpid();
    const pid_t process = fork();
    if (process == 0) {
        end_with_parent(parent);
        run_child(child, work, ends);
    }
    const int error = errno;
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return dio_problem_set(problem, "cannot start a process: %s", strerror(error));
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    child->process = process;
    child->pipe = ends[0];
    return true;
}

/* Keeps the newest of what the child prints, which is what tells why it ended. */
static ssize_t read_output(dio_child *child)
{
    char bytes[16384];
    const ssize_t size = read(child->pipe, bytes, sizeof bytes);
    dio_buffer *printed = &child->printed;
    if (size > 0 && printed->length > MOST_PRINTED) {
        memmove(printed->bytes, printed->bytes + printed->length - MOST_PRINTED / 2,
                MOST_PRINTED / 2);
        dio_buffer_cut(printed, MOST_PRINTED / 2);
    }
    if (size > 0)
        dio_buffer_add(printed, bytes, (size_t)size);
    return size;
}

/* `status` is NULL if there is none to be had, as when the game ignores SIGCHLD. */
static void settle_outcome(dio_child *child, const int *status)
{
    const dio_progress *progress = &child->shared->progress;
    const bool signalled = status && WIFSIGNALED(*status);
    const int code = status && WIFEXITED(*status) ? WEXITSTATUS(*status) : 0;
    child->outcome = progress->outcome;
    if (progress->finished &&
        (progress->outcome.failure.kind != DIO_FAILURE_NONE || (!signalled && code == 0)))
        return;
    dio_failure *failure = &child->outcome.failure;
    child->outcome.frames = progress->frames;
    failure->kind = DIO_FAILURE_CRASH;
    failure->mark = (uint64_t)(signalled ? WTERMSIG(*status) : EXIT_MARKS + code);
    failure->has_frame = progress->frames > 0;
    failure->frame = progress->frames - 1;
    /* Of any other end, the child has printed the cause. */
    if (signalled && WTERMSIG(*status) == SIGKILL)
        dio_buffer_printf(&child->printed, "frame %lld: the game was killed (SIGKILL)\n",
                          (long long)progress->frames - 1);
}

static bool reap(dio_child *child, int flags)
{
    int status = 0;
    pid_t ended = 0;
    do
        ended = waitpid(child->process, &status, flags);
    while (ended < 0 && errno == EINTR);
    if (ended == 0)
        return false;
    while (read_output(child) > 0)
        continue;
    close(child->pipe);
    child->process = 0;
    settle_outcome(child, ended > 0 ? &status : NULL);
    return true;
}

dio_child *dio_child_wait(dio_child *children, size_t count)
{
    struct pollfd *pipes = dio_heap_new(count, sizeof *pipes);
    dio_child *ended = NULL;
    bool busy = false;
    for (size_t index = 0; index < count; index++) {
        pipes[index] =
            (struct pollfd){children[index].process ? children[index].pipe : -1, POLLIN, 0};
        busy |= children[index].process != 0;
    }
    while (busy && !ended) {
        const int ready = poll(pipes, count, LOOK_MILLISECONDS);
        for (size_t index = 0; index < count && !ended; index++) {
            dio_child *child = &children[index];
            const bool closed = ready > 0 && pipes[index].revents && read_output(child) == 0;
            /* A process that the game has started may hold the pipe open after the child's end. */
            if (child->process && (closed || ready == 0) && reap(child, closed ? 0 : WNOHANG))
                ended = child;
        }
    }
    free(pipes);
    return ended;
}

void dio_child_free(dio_child *child)
{
    dio_shared_memory_free(child->shared, sizeof *child->shared);
    dio_buffer_free(&child->printed);
    *child = (dio_child){0};
}
