/* The viewer: it brings the game to the frame that the view asks for, by whatever runs it takes. */
#ifndef DIO_TUI_VIEWER_VIEWER_H
#define DIO_TUI_VIEWER_VIEWER_H

#include "replay/text/table.h"
#include "tui/viewer/inspector.h"
#include "tui/viewer/search.h"
#include "tui/viewer/shared.h"

typedef struct dio_viewer {
    const dio_options *options;
    dio_shared *shared;
    dio_view *view;
    dio_session_config config;
    int32_t frame_rate;
    void (*on_phase)(void *user, dio_phase phase); /* gets config.player.self */

    dio_timeline *timeline;
    dio_seeker seeker;
    dio_table named_files; /* to the supervisor */
    off_t printed;         /* before a silent run began */
    int32_t credit;        /* towards the next frame of slow playback */
    dio_search search;
    dio_inspector inspector;
    dio_cells_area track; /* where the timeline was last drawn */
    bool failed_silently; /* the failure has not been printed */
    bool leaving;         /* this process is to make way for another */
    bool quitting;
} dio_viewer;

/* The first group of members is set, but for the view and the rate. */
void dio_viewer_open(dio_viewer *self);
/* Completes the files, and returns the exit status. */
dio_exit dio_viewer_close(dio_viewer *self);

/* How many frames can be shown. */
int64_t dio_viewer_frames(const dio_viewer *self);
/* The nearest of them to the one that is wanted; -1 if there is none. */
int64_t dio_viewer_target(const dio_viewer *self);
/* Whether the game is not yet where the view wants it. */
bool dio_viewer_busy(const dio_viewer *self);
/* Whether the app is the one that the player plays, paused or not. */
bool dio_viewer_taken_over(const dio_viewer *self);
/* The view's mode, or paused where that cannot be had. */
dio_view_mode dio_viewer_mode(const dio_viewer *self);

/* Runs frames for a moment at most, while it is busy. */
void dio_viewer_work(dio_viewer *self);
/* One frame of real time has passed. Returns whether it ran a frame that is to be heard. */
bool dio_viewer_tick(dio_viewer *self);
/* Pauses at a frame, or the nearest that there is. */
void dio_viewer_go(dio_viewer *self, int64_t frame);

#endif
