/* A grid of cells drawn through curses, in up to 256 colours. */
#ifndef DIO_TUI_OUTPUT_PAINTER_H
#define DIO_TUI_OUTPUT_PAINTER_H

#include <diorama/cells.h>

typedef struct dio_painter dio_painter;

/* curses must be open, and have the colours that the depth needs. */
dio_painter *dio_painter_new(dio_depth depth);
void dio_painter_free(dio_painter *painter);
/* Takes the terminal's size, and forgets what is on its screen. */
bool dio_painter_reset(dio_painter *painter, int32_t width, int32_t height);
/* Has curses write what changes the screen to this grid, which is no larger than it. */
void dio_painter_paint(dio_painter *painter, const dio_cells *cells, int32_t width, int32_t height);

#endif
