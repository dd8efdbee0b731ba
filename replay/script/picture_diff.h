/* Where two frames differ, and in what. */
#ifndef DIO_REPLAY_SCRIPT_PICTURE_DIFF_H
#define DIO_REPLAY_SCRIPT_PICTURE_DIFF_H

#include "replay/support/failure.h"

#include <diorama/frame.h>

/*
 * Adds indented lines on the first cells and the first pixel that differ, of which the failure gets
 * the very first. Returns, for the caller to free, whether each cell of the text grid differs; or
 * NULL if the sizes do.
 */
bool *dio_picture_diff(const dio_frame *expected, const dio_frame *found, dio_failure *failure,
                       dio_buffer *text);

#endif
