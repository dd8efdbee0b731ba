/* The viewer on the screen: the timeline, its keys, and where the picture and the rest go. */
#ifndef DIO_TUI_VIEWER_PANELS_H
#define DIO_TUI_VIEWER_PANELS_H

#include "tui/output/screen.h"
#include "tui/viewer/viewer.h"

enum { DIO_BAR_ROWS = 3 };

/* Draws the whole grid. While the viewer is busy, the last picture stays. */
dio_status dio_panels_draw(dio_viewer *viewer, const dio_screen *screen);
/* The frame under a column of the timeline. */
int64_t dio_panels_frame_at(const dio_viewer *viewer, int32_t column);

#endif
