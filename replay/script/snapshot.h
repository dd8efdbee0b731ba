/* Snapshot files: a picture hash, which decides, and the screen as text, for people. */
#ifndef DIO_REPLAY_SCRIPT_SNAPSHOT_H
#define DIO_REPLAY_SCRIPT_SNAPSHOT_H

#include "replay/support/failure.h"

#include <diorama/frame.h>

typedef struct dio_snapshot_settings {
    bool update, scalar_only;
    const char *program; /* what a note begins with */
} dio_snapshot_settings;

/* Holds a frame to a file or, with --update, the file to the frame. Adds what there is to say. */
dio_failure_kind dio_snapshot_check(const char *path, const dio_frame *frame,
                                    const dio_snapshot_settings *settings, dio_buffer *text);

#endif
