#include "tui/viewer/banner.h"

#include <string.h>

enum { MOST_ROWS_A_TEXT = 3 };

typedef struct maker {
    dio_banner *banner;
    size_t room; /* in bytes, which are never fewer than cells */
    dio_paper paper;
    dio_buffer text;
} maker;

/* Takes the text, breaking it at spaces. */
static void add_rows(maker *self, dio_ink ink)
{
    dio_banner *banner = self->banner;
    const char *text = dio_buffer_text(&self->text);
    for (int32_t row = 1; *text && banner->count < DIO_BANNER_ROWS; row++) {
        size_t length = strlen(text);
        if (length > self->room && row < MOST_ROWS_A_TEXT) {
            size_t space = self->room;
            while (space > 0 && text[space] != ' ')
                space--;
            length = space > 0 ? space : strcspn(text, " ");
        }
        banner->rows[banner->count].paper = self->paper;
        banner->rows[banner->count].ink = ink;
        dio_problem_set(&banner->rows[banner->count++].text, "%.*s", (int)length, text);
        text += length + strspn(text + length, " ");
    }
    dio_buffer_free(&self->text);
}

static void add_failure(maker *self, const dio_viewer *viewer)
{
    const dio_findings *findings = &viewer->view->findings;
    const dio_failure *failure = &findings->failure;
    dio_failure_add_place(&self->text, failure);
    dio_buffer_add_text(&self->text, failure->summary.text);
    if (self->text.length > 0 && self->text.bytes[self->text.length - 1] == ':')
        dio_buffer_add_text(&self->text, " (printed on quitting)");
    add_rows(self, DIO_INK_STRONG);
    if (failure->kind == DIO_FAILURE_DIVERGENCE && failure->path[0])
        dio_buffer_printf(&self->text, "%s: expected %s, found %s", failure->path,
                          failure->expected, failure->found);
    else if (findings->printed.text[0])
        dio_buffer_printf(&self->text, "last printed: %s", findings->printed.text);
    add_rows(self, DIO_INK_PLAIN);
}

static void add_difference(maker *self, const dio_findings *findings)
{
    const char *cause =
        findings->unrepeatable
            ? ", even in a new process, so this may not be what was played. Does it read a clock, "
              "or a file that has changed?"
        : findings->needs_process
            ? " in one process. Does it keep state in static variables? Going back restarts it."
            : " unless it is drawn. Does drawing change its state? Every frame is now drawn.";
    dio_buffer_printf(&self->text, "The game does not replay the same: frame %lld differs%s",
                      (long long)findings->differs_at, cause);
    add_rows(self, DIO_INK_STRONG);
}

void dio_banner_make(dio_banner *banner, const dio_viewer *viewer, int32_t width)
{
    const dio_view *view = viewer->view;
    const dio_findings *findings = &view->findings;
    const dio_session *session = viewer->seeker.session;
    const bool failed = findings->failure.kind != DIO_FAILURE_NONE;
    maker self = {banner, (size_t)(width > 3 ? width - 2 : 1), DIO_PAPER_FAILURE, {0}};
    banner->count = 0;
    if (failed)
        add_failure(&self, viewer);
    else if (findings->limited)
        dio_buffer_printf(&self.text, "The game now ends with frame %lld, before its input does.",
                          (long long)findings->frames - 1);
    else if (view->reloaded && session)
        dio_buffer_add_text(&self.text, dio_session_last_error(session));
    add_rows(&self, DIO_INK_STRONG);
    if (viewer->options->watch &&
        (findings->limited || (failed && view->frame > dio_viewer_target(viewer))))
        dio_buffer_add_text(&self.text, "Waiting for the next change; the play is kept.");
    add_rows(&self, DIO_INK_PLAIN);

    self.paper = DIO_PAPER_WARNING;
    if (findings->needs_drawing || findings->needs_process)
        add_difference(&self, findings);
    if (dio_timeline_damaged(viewer->timeline))
        dio_buffer_add_text(&self.text, "A temporary file cannot be written, so a crash or a "
                                        "reload would lose part of the play.");
    add_rows(&self, DIO_INK_STRONG);
}
