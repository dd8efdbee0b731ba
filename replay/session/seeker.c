#include "replay/session/seeker.h"

static void enter(dio_seeker *self, dio_phase phase)
{
    if (self->on_phase)
        self->on_phase(self->user, phase);
}

dio_outcome dio_seeker_stop(dio_seeker *self)
{
    dio_session *session = self->session;
    if (!session)
        return (dio_outcome){0};
    enter(self, DIO_PHASE_ENDING);
    const dio_outcome outcome = dio_session_end(session);
    self->session = NULL;
    enter(self, DIO_PHASE_IDLE);
    dio_session_free(session);
    dio_buffer_free(&self->unprinted);
    return outcome;
}

void dio_seeker_start(dio_seeker *self, dio_run_kind kind)
{
    dio_seeker_stop(self);
    dio_session_config config = *self->config;
    if (kind == DIO_RUN_SILENT) {
        config.files = (dio_file_names){0};
        config.storage_folder = NULL;
        config.show = false;
        config.failures = &self->unprinted;
    }
    self->session = dio_session_new(&config);
    self->kind = kind;
    self->runs++;
    self->drawn = false;
    dio_session_use_timeline(self->session, self->timeline);
    dio_session_tell_files(self->session, self->on_file, self->user);
    enter(self, DIO_PHASE_STARTING);
    dio_session_start(self->session);
    enter(self, DIO_PHASE_IDLE);
}

dio_app *dio_seeker_app(const dio_seeker *self)
{
    return self->session ? dio_session_app(self->session) : NULL;
}

int64_t dio_seeker_frame(const dio_seeker *self)
{
    return dio_app_frame_number(dio_seeker_app(self)) - 1;
}

bool dio_seeker_can_reach(const dio_seeker *self, int64_t frame)
{
    const int64_t last = dio_seeker_frame(self);
    return self->session && (last < frame || (last == frame && self->drawn));
}

static bool writes_every_picture(const dio_seeker *self)
{
    const dio_file_names *files = &self->config->files;
    return self->kind == DIO_RUN_WRITING && (files->trace || files->cast || files->gif);
}

/* Keeps the hashes that are new, and returns whether the others are as they were. */
static bool compare_frame(dio_seeker *self, int64_t frame)
{
    dio_app *app = dio_seeker_app(self);
    const dio_frame *picture = self->drawn ? dio_app_frame(app) : NULL;
    const dio_frame_hashes now = {dio_app_state_hash(app), picture ? dio_frame_hash(picture) : 0};
    if (frame < dio_timeline_hashed(self->timeline)) {
        const dio_frame_hashes before = dio_timeline_hashes(self->timeline, frame);
        if (now.state != before.state)
            return false;
        if (before.picture != 0)
            return now.picture == before.picture;
    }
    dio_timeline_set_hashes(self->timeline, frame, now);
    return true;
}

dio_seek_result dio_seeker_step(dio_seeker *self, bool seen)
{
    const int64_t frame = dio_seeker_frame(self) + 1;
    const bool is_new = frame >= dio_timeline_hashed(self->timeline);
    const bool draws = seen || self->thorough || writes_every_picture(self);
    dio_app_set_drawing(dio_seeker_app(self), draws);
    enter(self, DIO_PHASE_FRAME);
    const bool ran = dio_session_step(self->session);
    self->drawn = ran ? draws : self->drawn;
    /* A hash can cost more than the frame, so most frames go by without one. */
    const bool same = ran ? (!is_new && !draws) || compare_frame(self, frame) : is_new;
    enter(self, DIO_PHASE_IDLE);
    if (!same && !self->trusting)
        return DIO_SEEK_DIFFERS;
    return ran ? DIO_SEEK_RAN : DIO_SEEK_STOPPED;
}
