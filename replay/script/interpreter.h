/* Carrying out a script's commands between the frames of a run. */
#ifndef DIO_REPLAY_SCRIPT_INTERPRETER_H
#define DIO_REPLAY_SCRIPT_INTERPRETER_H

#include "replay/script/feed.h"
#include "replay/script/script.h"
#include "replay/script/snapshot.h"

typedef enum dio_script_status {
    DIO_SCRIPT_NEEDS_FRAME, /* run one */
    DIO_SCRIPT_DONE,        /* the script is over */
    DIO_SCRIPT_FAILED       /* on_message has been called */
} dio_script_status;

typedef struct dio_interpreter dio_interpreter;

typedef struct dio_interpreter_desc {
    const dio_script *script; /* which must outlast the interpreter */
    dio_snapshot_settings snapshots;
    /* Gets a failure with the text that follows its place, or with NULL a note. */
    void (*on_message)(void *user, const dio_failure *failure, const char *text);
    void *user;
} dio_interpreter_desc;

dio_interpreter *dio_interpreter_new(const dio_interpreter_desc *desc);
void dio_interpreter_free(dio_interpreter *self);

/* Carries out commands until one needs a frame. */
dio_script_status dio_interpreter_advance(dio_interpreter *self, dio_app *app, dio_feed *feed);
/* Something has happened in the frame being run. */
void dio_interpreter_add_report(dio_interpreter *self, const dio_report *report);
/* After each frame: tests the `always` lines. */
void dio_interpreter_observe(dio_interpreter *self, dio_app *app);
/* At the end of a run that has not failed: fails it for any assertion that was never tested. */
void dio_interpreter_finish(dio_interpreter *self, dio_app *app);
/* The line being carried out, or 0 after the last. */
int64_t dio_interpreter_line(const dio_interpreter *self);

#endif
