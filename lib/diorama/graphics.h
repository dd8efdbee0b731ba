/* The graphics manager: the canvas, and shapes on it. */
#ifndef DIORAMA_GRAPHICS_H
#define DIORAMA_GRAPHICS_H

#include <diorama/cell_grid.h>
#include <diorama/color.h>
#include <diorama/maths.h>

DIO_BEGIN_DECLS

/* Starts the graphics manager, with the descriptor's canvas. */
DIO_API dio_status dio_graphics_initialize(dio_app *app);
/* Stops the graphics manager. */
DIO_API dio_status dio_graphics_shutdown(dio_app *app);
/* The size of the canvas, in pixels. */
DIO_API dio_vec2 dio_graphics_size(dio_app *app);
/* Gives the canvas another size, and clears it. */
DIO_API dio_status dio_graphics_set_size(dio_app *app, int32_t width, int32_t height);
/* Fills the canvas, or from a scene its viewport, and removes the text there. */
DIO_API void dio_graphics_clear(dio_app *app, dio_color color);
/* Makes what has been drawn the finished frame. dio_app_step() does this. */
DIO_API void dio_graphics_flip(dio_app *app);

/* Draws one pixel. */
DIO_API void dio_draw_point(dio_app *app, dio_vec2 at, dio_color color);
/* Draws a line one pixel wide, with both its ends. */
DIO_API void dio_draw_line(dio_app *app, dio_vec2 from, dio_vec2 to, dio_color color);
/* Draws a filled rectangle. */
DIO_API void dio_draw_rect(dio_app *app, dio_rect rect, dio_color color);
/* Draws the outermost pixels of a rectangle. */
DIO_API void dio_draw_rect_outline(dio_app *app, dio_rect rect, dio_color color);
/* Draws a filled circle. */
DIO_API void dio_draw_circle(dio_app *app, dio_vec2 center, float radius, dio_color color);
/* Draws the outermost pixels of a circle. */
DIO_API void dio_draw_circle_outline(dio_app *app, dio_vec2 center, float radius, dio_color color);

DIO_END_DECLS

#endif
