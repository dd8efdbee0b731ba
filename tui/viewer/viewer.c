#include "tui/viewer/viewer.h"

#include "replay/script/duration.h"
#include "tui/viewer/watch.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Longer work is shown as under way, and keys can change it. */
#define SLICE (DIO_SECOND / 10)

static bool is_silent(const dio_viewer *self)
{
    return self->seeker.kind == DIO_RUN_SILENT;
}

/* What the game prints when it is only run again has been printed before. */
static void drop_printed(const dio_viewer *self)
{
    if (self->seeker.runs > 0 && is_silent(self))
        dio_shared_cut_printed(self->shared, self->printed);
}

static void on_phase(void *user, dio_phase phase)
{
    dio_viewer *self = user;
    dio_shared *shared = self->shared;
    const bool has_run = dio_seeker_frame(&self->seeker) + 1 < dio_timeline_hashed(self->timeline);
    shared->rerun = self->seeker.runs > 1 && has_run && phase != DIO_PHASE_IDLE;
    shared->phase = phase;
    shared->phases++;
    self->on_phase(self->config.player.self, phase);
}

static void name_file(void *user, const char *path)
{
    dio_viewer *self = user;
    if (dio_table_enter(&self->named_files, path)->number++ == 0)
        dio_watch_send(self->shared->paths, path);
}

static bool can_load_again(const dio_options *options)
{
    const char *script = options->script_count > 0 ? options->scripts[0] : "";
    const char *check = options->files.check ? options->files.check : "";
    return strcmp(script, "-") != 0 && strcmp(check, "-") != 0;
}

void dio_viewer_open(dio_viewer *self)
{
    dio_view *view = self->view = &self->shared->view;
    self->frame_rate = dio_duration_rate(self->options->game->frame_rate);
    self->timeline = dio_timeline_open(self->shared->files, self->options->game);
    self->config.progress = &self->shared->progress;
    self->seeker = (dio_seeker){.config = &self->config,
                                .timeline = self->timeline,
                                .on_phase = on_phase,
                                .on_file = self->options->watch ? name_file : NULL,
                                .user = self};
    view->played |= dio_options_live(self->options);
    if (view->findings.limited && view->findings.failure.has_frame)
        dio_timeline_extend(self->timeline, view->findings.failure.frame + 1);
    if (view->changed) {
        dio_timeline_forget_hashes(self->timeline);
        const bool loads = view->played ? !view->opened : can_load_again(self->options);
        view->task = loads ? DIO_TASK_LOAD : DIO_TASK_SHOW;
        view->changed = false;
    }
    if (view->task != DIO_TASK_LOAD && !dio_options_live(self->options))
        self->config.frames = 0;
}

static void stop_run(dio_viewer *self)
{
    const bool had_run = self->seeker.session != NULL;
    const dio_outcome outcome = dio_seeker_stop(&self->seeker);
    dio_inspector_forget(&self->inspector);
    if (had_run && !is_silent(self))
        dio_view_fail(self->view, &outcome.failure);
    else if (had_run)
        drop_printed(self);
}

dio_exit dio_viewer_close(dio_viewer *self)
{
    const dio_failure *failure = &self->view->findings.failure;
    stop_run(self);
    if (self->failed_silently && failure->kind != DIO_FAILURE_NONE)
        fprintf(stderr, "%s: %s\n", self->options->program, failure->summary.text);
    dio_timeline_free(self->timeline);
    dio_table_free(&self->named_files);
    dio_search_end(&self->search);
    dio_inspector_free(&self->inspector);
    return self->view->findings.status;
}

int64_t dio_viewer_frames(const dio_viewer *self)
{
    const dio_findings *findings = &self->view->findings;
    const int64_t frames = dio_timeline_frames(self->timeline);
    return findings->limited && findings->frames < frames ? findings->frames : frames;
}

int64_t dio_viewer_target(const dio_viewer *self)
{
    const int64_t last = dio_viewer_frames(self) - 1;
    return self->view->frame < last ? self->view->frame : last;
}

dio_view_mode dio_viewer_mode(const dio_viewer *self)
{
    return dio_viewer_target(self) == self->view->frame ? self->view->mode : DIO_VIEW_PAUSED;
}

bool dio_viewer_taken_over(const dio_viewer *self)
{
    return dio_seeker_app(&self->seeker) && !dio_session_scripted(self->seeker.session);
}

bool dio_viewer_busy(const dio_viewer *self)
{
    const int64_t target = dio_viewer_target(self);
    if (self->view->task != DIO_TASK_SHOW || self->leaving)
        return true;
    return target >= 0 &&
           (dio_seeker_frame(&self->seeker) != target || !self->seeker.drawn ||
            (dio_viewer_mode(self) == DIO_VIEW_LIVE && !dio_viewer_taken_over(self)));
}

void dio_viewer_go(dio_viewer *self, int64_t frame)
{
    const int64_t last = dio_viewer_frames(self) - 1;
    if (last < 0 || self->view->task == DIO_TASK_LOAD)
        return;
    self->view->frame = frame < 0 ? 0 : frame < last ? frame : last;
    self->view->mode = DIO_VIEW_PAUSED;
    self->view->task = DIO_TASK_SHOW;
    dio_search_end(&self->search);
}

static void start_run(dio_viewer *self, dio_run_kind kind)
{
    const dio_findings *findings = &self->view->findings;
    stop_run(self);
    dio_search_end(&self->search);
    if (findings->needs_process && !findings->unrepeatable && self->seeker.runs > 0) {
        self->leaving = true;
        return;
    }
    /* This run prints all again, but no longer comes to a failure in the frames that it drops. */
    if (kind == DIO_RUN_WRITING && findings->status == DIO_EXIT_SUCCESS && self->view->opened)
        dio_shared_cut_printed(self->shared, 0);
    fflush(stdout);
    self->printed = dio_shared_printed(self->shared);
    self->shared->progress.frames = 0;
    dio_seeker_start(&self->seeker, kind);
}

/* Tries the next of three remedies: drawing every frame, a new process for each run, and none. */
static void handle_difference(dio_viewer *self, int64_t frame)
{
    dio_findings *findings = &self->view->findings;
    findings->differs_at = frame;
    if (!findings->needs_drawing) {
        findings->needs_drawing = true;
    } else {
        findings->unrepeatable = findings->needs_process;
        findings->needs_process = true;
        findings->needs_drawing = false;
    }
    stop_run(self);
}

/* Runs one frame, and returns whether that went as it should. */
static bool step(dio_viewer *self, bool seen)
{
    dio_findings *findings = &self->view->findings;
    const int64_t frame = dio_seeker_frame(&self->seeker) + 1;
    self->seeker.thorough = findings->needs_drawing;
    self->seeker.trusting = findings->unrepeatable;
    const dio_seek_result result = dio_seeker_step(&self->seeker, seen);
    if (result == DIO_SEEK_DIFFERS) {
        handle_difference(self, frame);
        return false;
    }
    if (findings->failure.kind == DIO_FAILURE_NONE)
        self->failed_silently = is_silent(self);
    dio_view_fail(self->view, &dio_session_outcome(self->seeker.session)->failure);
    if (result == DIO_SEEK_STOPPED && frame < dio_timeline_frames(self->timeline))
        dio_view_limit(self->view, frame);
    return result == DIO_SEEK_RAN;
}

static void observe(dio_viewer *self)
{
    if (self->view->inspecting)
        dio_inspector_observe(&self->inspector, dio_seeker_app(&self->seeker));
}

static void choose_first_frame(dio_viewer *self, int64_t from)
{
    dio_view *view = self->view;
    const dio_failure *failure = &view->findings.failure;
    const int64_t pause_at = self->options->pause_at;
    const bool failed = failure->kind != DIO_FAILURE_NONE;
    if (view->played) {
        dio_viewer_go(self, INT64_MAX);
        view->mode = view->frame == pause_at ? DIO_VIEW_PAUSED : DIO_VIEW_LIVE;
    } else if (pause_at >= 0 || self->options->from) {
        dio_viewer_go(self, pause_at >= 0 ? pause_at : from);
    } else if (failed) {
        dio_viewer_go(self, failure->has_frame ? failure->frame : INT64_MAX);
    }
    if (!view->played && !failed && pause_at < 0 && !self->options->view)
        view->mode = DIO_VIEW_PLAYING;
    view->opened = true;
}

static void load(dio_viewer *self)
{
    dio_view *view = self->view;
    if (!self->seeker.session) {
        dio_timeline_clear(self->timeline);
        start_run(self, DIO_RUN_WRITING);
    }
    const bool ran = step(self, true);
    const int64_t frame = dio_seeker_frame(&self->seeker);
    const int64_t from = dio_session_from(self->seeker.session);
    if (ran && (!view->played || (frame < from && frame != self->options->pause_at)))
        return;
    if (!view->played)
        self->config.frames = 0;
    view->task = DIO_TASK_SHOW;
    if (!view->opened && frame >= 0)
        choose_first_frame(self, from);
    if (!ran)
        stop_run(self);
    /* With nothing to show and no change to wait for, the message is all there is to give. */
    self->quitting |= frame < 0 && !self->options->watch;
}

static void take_over(dio_viewer *self)
{
    dio_view *view = self->view;
    dio_findings *findings = &view->findings;
    if (!dio_app_running(dio_seeker_app(&self->seeker))) {
        view->mode = DIO_VIEW_PAUSED;
        dio_view_notify(view, "the game has ended here; step back to take over");
        return;
    }
    dio_session_take_over(self->seeker.session);
    view->played = true;
    findings->limited = false;
    findings->failure = dio_session_outcome(self->seeker.session)->failure;
    findings->printed.text[0] = '\0';
}

static void approach(dio_viewer *self)
{
    const int64_t target = dio_viewer_target(self);
    const int64_t next = dio_seeker_frame(&self->seeker) + 1;
    const bool live = dio_viewer_mode(self) == DIO_VIEW_LIVE;
    if (!dio_seeker_can_reach(&self->seeker, target) || (live && is_silent(self)))
        start_run(self, live ? DIO_RUN_WRITING : DIO_RUN_SILENT);
    else if (next > target)
        take_over(self);
    else if (step(self, next == target) && next >= target - 1)
        observe(self);
}

/* The last change is found by running from the start, and the next by running on. */
static void search(dio_viewer *self)
{
    dio_view *view = self->view;
    const bool backward = view->task == DIO_TASK_FIND_LAST;
    const int64_t origin = dio_viewer_target(self);
    const int64_t first = backward ? 0 : origin;
    const int64_t frame = dio_seeker_frame(&self->seeker);
    if (!self->seeker.session || (!self->search.begun && frame > first)) {
        start_run(self, DIO_RUN_SILENT);
        return;
    }
    if (frame >= first)
        dio_search_look(&self->search, dio_seeker_app(&self->seeker), view->path);
    const bool done =
        backward ? frame >= origin - 1 : self->search.found || frame >= dio_viewer_frames(self) - 1;
    if (!done) {
        step(self, false);
        return;
    }
    if (!self->search.found)
        dio_view_notify(view, "%s does not change %s this frame", view->path,
                        backward ? "before" : "after");
    const dio_view_task next =
        self->search.found && view->searches-- > 0 ? view->task : DIO_TASK_SHOW;
    dio_viewer_go(self, self->search.found ? self->search.frame : origin);
    view->task = next;
}

void dio_viewer_work(dio_viewer *self)
{
    self->leaving |= self->shared->reload;
    self->quitting |= getppid() != self->shared->supervisor;
    if (!dio_viewer_busy(self))
        return;
    const dio_time deadline = dio_clock_now() + SLICE;
    while (!self->leaving && !self->quitting && dio_viewer_busy(self) &&
           dio_clock_now() < deadline) {
        if (self->view->task == DIO_TASK_LOAD)
            load(self);
        else if (self->view->task == DIO_TASK_SHOW)
            approach(self);
        else
            search(self);
    }
    if (self->seeker.session)
        drop_printed(self);
}

static bool tick_live(dio_viewer *self)
{
    dio_view *view = self->view;
    /* First, so that after a crash the next build comes back to the frame of the crash. */
    view->frame++;
    const bool ran = step(self, true);
    view->frame = dio_seeker_frame(&self->seeker);
    observe(self);
    if (dio_session_failed(self->seeker.session)) {
        /* As after a crash, play goes on with the build that gets further. */
        dio_view_limit(view, ++view->frame);
        dio_timeline_extend(self->timeline, view->frame + 1);
    } else if (!ran || !dio_app_running(dio_seeker_app(&self->seeker))) {
        view->mode = DIO_VIEW_PAUSED;
        dio_view_notify(view, "the game has ended");
        self->quitting |= !self->options->view;
    }
    return ran;
}

static bool tick_playing(dio_viewer *self)
{
    enum { WHOLE = 1 << -DIO_VIEW_SLOWEST };
    dio_view *view = self->view;
    self->credit += 1 << (view->speed - DIO_VIEW_SLOWEST);
    const int64_t frame = view->frame + self->credit / WHOLE;
    self->credit %= WHOLE;
    dio_viewer_go(self, frame);
    if (view->frame < dio_viewer_frames(self) - 1)
        view->mode = DIO_VIEW_PLAYING;
    dio_viewer_work(self);
    return view->speed == 0 && !dio_viewer_busy(self);
}

bool dio_viewer_tick(dio_viewer *self)
{
    const dio_view_mode mode = dio_viewer_mode(self);
    if (mode == DIO_VIEW_PAUSED || dio_viewer_busy(self))
        return false;
    const int64_t before = self->view->frame;
    const bool heard = mode == DIO_VIEW_LIVE ? tick_live(self) : tick_playing(self);
    if (self->view->frame == self->options->pause_at && before != self->view->frame)
        self->view->mode = DIO_VIEW_PAUSED;
    return heard;
}
