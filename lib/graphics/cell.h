/* Drawing by column and row: what single cells, fills and borders share. */
#ifndef DIO_GRAPHICS_CELL_H
#define DIO_GRAPHICS_CELL_H

#include "graphics/graphics.h"

#include <diorama/cell_grid.h>

/* The manager, for a function that draws with a style; NULL if nothing is to be drawn. */
dio_graphics *dio_cell_graphics(dio_app *app, const char *caller, const dio_cell_style *style);
/* Makes a surface ready for glyphs in an area of its cells. Returns the block that they join. */
const dio_text_block *dio_cell_begin(dio_app *app, dio_surface *surface, dio_area cells);
/* Draws a character within the view's clip. The spot is on the grid, with the camera applied. */
void dio_cell_put(const dio_graphics *graphics, const dio_text_block *block, dio_spot spot,
                  uint32_t code, const dio_cell_style *style);
/* Fills an area of the grid, within the view's clip. */
void dio_cell_fill(dio_app *app, dio_area cells, uint32_t code, const dio_cell_style *style);
/* A game's rectangle of cells on the grid, through the camera. It stays within DIO_FAR. */
dio_area dio_cell_area(const dio_graphics *graphics, int32_t column, int32_t row, int32_t width,
                       int32_t height);

#endif
