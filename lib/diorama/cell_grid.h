/* The text grid as character cells: its size, and drawing on it by column and row. */
#ifndef DIORAMA_CELL_GRID_H
#define DIORAMA_CELL_GRID_H

#include <diorama/color.h>
#include <diorama/maths.h>
#include <diorama/spot.h>

DIO_BEGIN_DECLS

/* How a cell looks. Paper that is not opaque lets the cell's earlier paper show. */
typedef struct dio_cell_style {
    dio_color ink, paper;
    bool bold, underline;
    bool reverse; /* ink and paper change places, even on a terminal without colour */
} dio_cell_style;

/* The lines of a box. */
typedef enum dio_border {
    DIO_BORDER_SINGLE = 0,
    DIO_BORDER_ROUNDED = 1,
    DIO_BORDER_HEAVY = 2,
    DIO_BORDER_DOUBLE = 3,
    DIO_BORDER_ASCII = 4
} dio_border;

/* The text grid's width in cells. Under DIO_GRID_TERMINAL it can change between frames. */
DIO_API int32_t dio_grid_columns(dio_app *app);
/* The text grid's height in cells. Under DIO_GRID_TERMINAL it can change between frames. */
DIO_API int32_t dio_grid_rows(dio_app *app);
/* A cell's top left corner in canvas pixels; or the size in pixels of so many cells. */
DIO_API dio_vec2 dio_grid_xy(dio_app *app, int32_t column, int32_t row);
/* The cell that holds a pixel; or the size in cells of a size in pixels. */
DIO_API dio_spot dio_grid_cell_at(dio_app *app, dio_vec2 point);
/* The cell of the text grid that the mouse is over. */
DIO_API dio_spot dio_mouse_cell(dio_app *app);

/* Draws a Unicode code point in a cell, and in the next if it is wide. */
DIO_API void dio_draw_cell(dio_app *app, int32_t column, int32_t row, uint32_t code, dio_color ink,
                           dio_color paper);
/* Draws a Unicode code point in a cell, with bold, underline or reverse as a style says. */
DIO_API void dio_draw_cell_styled(dio_app *app, int32_t column, int32_t row, uint32_t code,
                                  const dio_cell_style *style);
/* Fills a rectangle of cells with one character. */
DIO_API void dio_draw_cell_fill(dio_app *app, int32_t column, int32_t row, int32_t width,
                                int32_t height, uint32_t code, const dio_cell_style *style);
/* Draws lines in the outermost cells of a rectangle, joined to lines of their kind that they meet.
 * A width or height of 1 gives a single line. */
DIO_API void dio_draw_cell_border(dio_app *app, int32_t column, int32_t row, int32_t width,
                                  int32_t height, dio_border border, const dio_cell_style *style);
/* Shows the terminal's text cursor in a cell, for this frame. */
DIO_API void dio_draw_cursor(dio_app *app, int32_t column, int32_t row);

DIO_END_DECLS

#endif
