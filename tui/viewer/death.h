/* What the death of a worker means for the viewer. */
#ifndef DIO_TUI_VIEWER_DEATH_H
#define DIO_TUI_VIEWER_DEATH_H

#include "tui/viewer/shared.h"

/*
 * Changes the view so that the next worker does not die the same way. `status` is from waitpid().
 * False if there is nothing left to avoid.
 */
bool dio_death_note(dio_shared *shared, int status);

#endif
