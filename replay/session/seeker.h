/*
 * Reaching any frame of a timeline by running the game again from its start, in a fresh app. Each
 * frame's hashes are kept when it first runs, so that a game which runs differently is caught.
 */
#ifndef DIO_REPLAY_SESSION_SEEKER_H
#define DIO_REPLAY_SESSION_SEEKER_H

#include "replay/session/session.h"

/* Which of the game's code is running. */
typedef enum dio_phase {
    DIO_PHASE_IDLE,
    DIO_PHASE_STARTING,
    DIO_PHASE_FRAME,
    DIO_PHASE_ENDING
} dio_phase;

typedef enum dio_seek_result {
    DIO_SEEK_RAN,
    DIO_SEEK_STOPPED, /* no frame ran: the replay or the game has ended, or has failed */
    DIO_SEEK_DIFFERS  /* the frame is not as it was in an earlier run */
} dio_seek_result;

typedef enum dio_run_kind {
    DIO_RUN_SILENT, /* it writes no file and prints nothing */
    DIO_RUN_WRITING /* it does all that the configuration asks */
} dio_run_kind;

/* Starts zeroed, but for the first group of members; the hooks may be NULL. */
typedef struct dio_seeker {
    const dio_session_config *config; /* which has a player */
    dio_timeline *timeline;
    void (*on_phase)(void *user, dio_phase phase);
    void (*on_file)(void *user, const char *path); /* as dio_host's seek_file */
    void *user;
    bool thorough; /* draw and compare every frame, and not only those that are to be seen */
    bool trusting; /* compare none */

    dio_session *session; /* NULL between runs */
    dio_run_kind kind;
    int64_t runs; /* started */
    bool drawn;   /* its last frame was */
    dio_buffer unprinted;
} dio_seeker;

/* Ends the run, if there is one, and starts another. If that fails, its first step stops. */
void dio_seeker_start(dio_seeker *self, dio_run_kind kind);
/* Ends the run, if there is one, and says how it turned out. */
dio_outcome dio_seeker_stop(dio_seeker *self);
/* NULL if there is no run, or it could not start. */
dio_app *dio_seeker_app(const dio_seeker *self);
/* The last frame that has run; -1 if none has. */
int64_t dio_seeker_frame(const dio_seeker *self);
/* Whether this run can still show a frame: it has yet to run it, or has just drawn it. */
bool dio_seeker_can_reach(const dio_seeker *self, int64_t frame);
/* Runs the next frame. One that is to be seen is drawn, and held to its earlier hashes. */
dio_seek_result dio_seeker_step(dio_seeker *self, bool seen);

#endif
