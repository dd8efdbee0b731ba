/* The viewer's keys, as it shows them. */
#ifndef DIO_TUI_VIEWER_HELP_H
#define DIO_TUI_VIEWER_HELP_H

#include "tui/viewer/pen.h"
#include "tui/viewer/view.h"

/* Those most likely to be wanted, as far as they fit. */
void dio_help_draw_row(const dio_view *view, dio_view_mode mode, dio_pen pen);
/* All of them, in the middle of an area. */
void dio_help_draw_page(dio_cells *cells, dio_cells_area area);

#endif
