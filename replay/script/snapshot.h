/* Snapshot files: a picture hash, which decides, the screen as text, and the picture itself. */
#ifndef DIO_REPLAY_SCRIPT_SNAPSHOT_H
#define DIO_REPLAY_SCRIPT_SNAPSHOT_H

#include "replay/script/saved_frame.h"
#include "replay/support/failure.h"

typedef struct dio_snapshot_settings {
    bool update, scalar_only;
    const char *program; /* what a note begins with */
} dio_snapshot_settings;

/*
 * Holds a frame to a file or, with --update, the file to the frame. Adds what there is to say, and
 * gives the failure the file and the first thing that differs.
 */
dio_failure_kind dio_snapshot_check(const char *path, const dio_frame *frame,
                                    const dio_snapshot_settings *settings, dio_failure *failure,
                                    dio_buffer *text);
/* The picture in a snapshot; NULL if that is damaged, or from release 0.1, which kept none. */
dio_saved_frame *dio_snapshot_read_picture(const char *path);

#endif
