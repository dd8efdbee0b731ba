#include "tui/viewer/view.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NOTICE_TIME (4 * DIO_SECOND)

void dio_view_notify(dio_view *view, const char *format, ...)
{
    char text[sizeof view->notice.text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    dio_problem_set(&view->notice, "%s", text);
    view->notice_until = dio_clock_now() + NOTICE_TIME;
}

void dio_view_fail(dio_view *view, const dio_failure *failure)
{
    dio_findings *findings = &view->findings;
    if (failure->kind == DIO_FAILURE_NONE || findings->failure.kind != DIO_FAILURE_NONE)
        return;
    findings->failure = *failure;
    findings->status = dio_failure_status(failure->kind);
    view->hidden = false;
    /* A check also has words such as "picture", and summaries such as "foe:*.hp". */
    if (!view->path[0] && strpbrk(failure->path, ".:") && !strchr(failure->path, '*'))
        memcpy(view->path, failure->path, sizeof view->path);
}

void dio_view_limit(dio_view *view, int64_t frames)
{
    view->findings.limited = true;
    view->findings.frames = frames;
}
