/* Snapshot files: a picture hash, which decides, and the screen as text, for people. */
#ifndef DIO_HEADLESS_SCRIPT_SNAPSHOT_H
#define DIO_HEADLESS_SCRIPT_SNAPSHOT_H

#include "headless/buffer.h"
#include "headless/journal.h"
#include "headless/options.h"

#include <diorama/frame.h>

/* Holds a frame to a file or, with --update, the file to the frame. Adds what there is to say. */
dio_fault dio_snapshot_check(const char *path, const dio_frame *frame, const dio_options *options,
                             dio_buffer *text);

#endif
