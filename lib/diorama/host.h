/* For frontends: making an app, posting events to it and receiving its reports. */
#ifndef DIORAMA_HOST_H
#define DIORAMA_HOST_H

#include <diorama/app.h>
#include <diorama/signal.h>

DIO_BEGIN_DECLS

typedef enum dio_report_kind {
    DIO_REPORT_INPUT = 1,         /* event: as the game receives it */
    DIO_REPORT_SCENE_INIT = 2,    /* name */
    DIO_REPORT_SCENE_START = 3,   /* name */
    DIO_REPORT_SCENE_DESTROY = 4, /* name */
    DIO_REPORT_ASSET = 5,         /* name, hash: a file has been loaded */
    DIO_REPORT_SOUND = 6,         /* name: a voice has started */
    DIO_REPORT_STORAGE = 7 /* stored: a value has been written or, with NULL bytes, removed */
} dio_report_kind;

/* One value of an app's storage. */
typedef struct dio_stored {
    const char *name;
    const void *bytes;
    size_t size;
} dio_stored;

/* Something that happened in an app, for its frontend. Pointers last until the callback returns. */
typedef struct dio_report {
    dio_report_kind kind;
    const dio_signal *event;
    const char *name; /* never a path of this machine */
    uint64_t hash;    /* of the file's bytes */
    const dio_stored *stored;
} dio_report;

/* What a frontend adds to a game's descriptor. Zero means the default. */
typedef struct dio_host {
    void *user;      /* for the callbacks, which run on the stepping thread */
    dio_log_fn *log; /* receives the same messages as the descriptor's log */
    void (*report)(void *user, const dio_report *report);
    const char *program_folder;       /* searched for assets after the game's own folder */
    const char *const *option_values; /* one for each of the game's options; NULL if not given */
    bool scalar_only;                 /* leave the vector paths unused */
    const dio_stored *stored;         /* what storage holds at the start; the app copies it */
    size_t stored_count;
    /* Receives each path at which a loader seeks a file, before it is opened; it may not exist. */
    void (*seek_file)(void *user, const char *path);
} dio_host;

/* Makes an app for a frontend, as dio_app_new() does. The host is copied, but not deeply. */
DIO_API dio_app *dio_app_new_hosted(const dio_app_desc *desc, const dio_host *host);
/* The app's descriptor, with the defaults filled in. */
DIO_API const dio_app_desc *dio_app_describe(const dio_app *app);
/* From the stepping thread: queues any signal but a collision as input for the next frame. */
DIO_API dio_status dio_app_post_event(dio_app *app, const dio_signal *event);
/* Sets whether dio_signal_post() is ignored, as it is while a script drives the run. */
DIO_API void dio_app_set_scripted(dio_app *app, bool scripted);
/* Sets whether frames are drawn; they are at first. */
DIO_API void dio_app_set_drawing(dio_app *app, bool drawing);

DIO_END_DECLS

#endif
