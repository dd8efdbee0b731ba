/* The inside of a session, for the three files that start it, run it and end it. */
#ifndef DIO_REPLAY_SESSION_STATE_H
#define DIO_REPLAY_SESSION_STATE_H

#include "replay/session/media.h"
#include "replay/session/recorder.h"
#include "replay/session/session.h"
#include "replay/session/tracer.h"

struct dio_session {
    dio_session_config config;
    dio_logger logger;
    dio_script *own_script;
    dio_option_values option_values;
    dio_source source; /* of the replay; none once the player has the game */
    dio_stored_list own_stored;
    dio_timeline *timeline;
    bool rerunning; /* the timeline is the source */
    int64_t from;
    void (*on_file)(void *user, const char *path);
    void *file_user;
    dio_problem last_error;
    dio_problem unsaved;
    uint64_t unsaved_name; /* a hash */
    dio_feed *feed;
    dio_recorder *recorder;
    dio_tracer tracer;
    dio_media media;
    dio_app *app;
    bool stepping;
    bool has_frame; /* that was finished */
    bool over;
    bool finished;    /* the replay has had its last checks */
    dio_buffer where; /* the script's name, then scratch; a signal handler never has to grow it */
    size_t name_length;
    dio_buffer view_command; /* made beforehand, for a signal handler */
};

/* "level.play:8: frame 31", or as much of that as there is. */
const char *dio_session_locate(dio_session *session);
/* Writes it to the player's folder, unless a replay drives the run. */
void dio_session_save_value(dio_session *session, const dio_stored *value);
/* A failure that has been found keeps the command that leads to it. */
void dio_session_choose_view_command(dio_session *session);
void dio_session_drop_source(dio_session *session);
/* What can be checked only once the replay is over. */
void dio_session_finish_replay(dio_session *session);

#endif
