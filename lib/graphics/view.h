/* For the scene layer: viewports, cameras, and the offscreen surfaces that transitions use.
 * Without a graphics manager each of these does nothing, but for the first two, which need it. */
#ifndef DIO_GRAPHICS_VIEW_H
#define DIO_GRAPHICS_VIEW_H

#include "graphics/area.h"

/* Clears the canvas to the background. */
void dio_graphics_begin_frame(dio_app *app);
/* Makes the canvas the finished frame. */
void dio_graphics_finish_frame(dio_app *app);

/* Gives the text grid the size that input last asked for, and the canvas the pixels for it. */
dio_status dio_graphics_follow_terminal(dio_app *app);

/* Later drawing, text included, has the origin added to it and is then clipped. */
void dio_graphics_set_view(dio_app *app, dio_area clip, int32_t origin_x, int32_t origin_y);
/* The whole canvas, unmoved, as it is between scenes. */
void dio_graphics_reset_view(dio_app *app);
/* The clip, in drawing coordinates. */
dio_rect dio_graphics_visible(const dio_app *app);

/* Allocates the two offscreen surfaces, once; they follow the canvas's size from then on. */
dio_status dio_offscreen_reserve(dio_app *app);
/* Makes offscreen surface 0 or 1 transparent, and sends drawing there. The view stays. */
void dio_offscreen_begin(dio_app *app, size_t index);
/* Sends drawing to the canvas again. */
void dio_offscreen_end(dio_app *app);
/* Draws part of an offscreen surface, moved, on the canvas. It obeys `clip`, not the view. */
void dio_offscreen_place(dio_app *app, size_t index, dio_area source, int32_t dx, int32_t dy,
                         dio_area clip);
/* Draws a cross-fade from offscreen surface 0 (amount 0) to 1 (255) over the whole canvas. */
void dio_offscreen_mix(dio_app *app, uint8_t amount);

#endif
