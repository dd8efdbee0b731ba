/* What the frontend writes over a game's picture. It reads the game, and never changes it. */
#ifndef DIO_TUI_VIEWER_OVERLAY_H
#define DIO_TUI_VIEWER_OVERLAY_H

#include "replay/session/session.h"
#include "replay/support/clock.h"
#include "tui/output/screen.h"

/* Counts over some span of time. */
typedef struct dio_meter {
    dio_time span;
    int64_t frames, pictures, bytes;
    dio_time stepping, showing;
} dio_meter;

/* The F1 panel. */
void dio_overlay_inspector(const dio_screen *screen, const dio_session *session,
                           const dio_meter *meter, bool releases);
/* One line at the bottom right. */
void dio_overlay_label(const dio_screen *screen, const char *text);
/* If the grid is too small for the frame, replaces it with a message, and returns true. */
bool dio_overlay_too_small(const dio_screen *screen, const dio_frame *frame);

#endif
