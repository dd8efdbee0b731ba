/* Where a session's input comes from: the player, a script, a trace, or anything else. */
#ifndef DIO_REPLAY_SESSION_SOURCE_H
#define DIO_REPLAY_SESSION_SOURCE_H

#include "replay/script/feed.h"

/* Each function gets `self` first, and all but `advance` may be NULL. A zeroed source is none. */
typedef struct dio_source {
    void *self;
    /* Posts the next frame's input, and returns whether the source wants that frame to run. */
    bool (*advance)(void *self, dio_app *app, dio_feed *feed);
    void (*on_report)(void *self, const dio_report *report);
    void (*after_frame)(void *self, dio_app *app);
    /* At the end of its input or of the run, unless that has failed. */
    void (*finish)(void *self, dio_app *app);
    /* The line of its file that is being carried out, or 0. Safe in a signal handler. */
    int64_t (*line)(const void *self);
    void (*free)(void *self);
} dio_source;

#endif
