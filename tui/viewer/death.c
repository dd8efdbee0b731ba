#include "tui/viewer/death.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* An assertion, the C library and the dynamic linker each explain themselves in one last line. */
static void read_last_line(const dio_shared *shared, dio_problem *line)
{
    char tail[512];
    const off_t end = shared->printed >= 0 ? shared->printed : dio_shared_printed(shared);
    const off_t start = end >= (off_t)sizeof tail ? end - (off_t)sizeof tail + 1 : 0;
    const ssize_t got = pread(shared->spool.descriptor, tail, (size_t)(end - start), start);
    size_t length = got > 0 ? (size_t)got : 0;
    while (length > 0 && tail[length - 1] == '\n')
        length--;
    tail[length] = '\0';
    const char *newline = strrchr(tail, '\n');
    dio_problem_set(line, "%s", newline ? newline + 1 : tail);
}

static dio_failure describe(const dio_shared *shared, int status)
{
    dio_failure failure = shared->progress.outcome.failure;
    const char *what =
        shared->state == DIO_WORKER_NEW ? "the program did not start" : "the game was stopped";
    if (failure.kind == DIO_FAILURE_NONE && WIFSIGNALED(status))
        dio_problem_set(&failure.summary, "%s: %s", what, strsignal(WTERMSIG(status)));
    else if (failure.kind == DIO_FAILURE_NONE)
        dio_problem_set(&failure.summary, "%s: exit status %d", what, WEXITSTATUS(status));
    if (shared->phase == DIO_PHASE_ENDING)
        dio_problem_set(&failure.summary, "as its app was freed, %s", failure.summary.text);
    failure.kind = shared->hung ? DIO_FAILURE_HANG : DIO_FAILURE_CRASH;
    failure.has_frame = shared->phase == DIO_PHASE_FRAME && shared->progress.frames > 0;
    failure.frame = shared->progress.frames - 1;
    return failure;
}

bool dio_death_note(dio_shared *shared, int status)
{
    dio_view *view = &shared->view;
    dio_findings *findings = &view->findings;
    const dio_failure failure = describe(shared, status);
    if (findings->limited && findings->frames == 0)
        return false;
    if (shared->rerun && !findings->needs_process) {
        findings->needs_process = true;
        findings->differs_at = failure.has_frame ? failure.frame : 0;
        return true;
    }
    /* What a crash in the last hooks spoils is only the process, which had no more to do. */
    if (shared->phase != DIO_PHASE_ENDING) {
        findings->failure.kind = DIO_FAILURE_NONE;
        dio_view_limit(view, failure.has_frame ? failure.frame : 0);
        if (!view->opened && failure.has_frame) {
            view->frame = failure.frame;
            view->mode = view->played ? DIO_VIEW_LIVE : DIO_VIEW_PAUSED;
            view->opened = true;
        }
        view->task = DIO_TASK_SHOW;
    }
    if (findings->failure.kind == DIO_FAILURE_NONE)
        read_last_line(shared, &findings->printed);
    dio_view_fail(view, &failure);
    return true;
}
