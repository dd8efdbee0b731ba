/* The graphics manager's state. */
#ifndef DIO_GRAPHICS_GRAPHICS_H
#define DIO_GRAPHICS_GRAPHICS_H

#include "base/manager.h"
#include "graphics/surface.h"

#include <diorama/spot.h>

enum { DIO_OFFSCREEN_COUNT = 2 };

typedef struct dio_graphics {
    dio_surface *target; /* the canvas, or an offscreen surface */
    dio_area clip;       /* inside the target, or empty */
    int32_t origin_x, origin_y;
    dio_area cell_clip; /* the same view, on the text grid */
    dio_spot cell_origin;

    dio_surface canvas;
    dio_surface offscreen[DIO_OFFSCREEN_COUNT]; /* both created, or neither */
    dio_color *row;                             /* working room, as wide as the canvas */
    char *formatted;                            /* working room for dio_draw_textf() and spans */
    size_t formatted_capacity;

    dio_frame frame;
    dio_color *frame_pixels;
    dio_text_list frame_text;
    /* After a change of size the finished frame must last, yet the next flip cannot fail: this
     * becomes the canvas then, in place of the frame's pixels. */
    dio_color *spare;
} dio_graphics;

/* The manager; or NULL, with the misuse logged. */
static inline dio_graphics *dio_graphics_of(dio_app *app, const char *caller)
{
    if (app && app->graphics)
        return app->graphics;
    dio_manager_missing(app, caller, "graphics");
    return NULL;
}

/* The manager, for a function that draws. NULL if there is none, or in a hook whose drawing the
 * frame would clear. */
static inline dio_graphics *dio_graphics_for_drawing(dio_app *app, const char *caller)
{
    if (!app || !app->graphics || !app->stepping || app->drawing)
        return dio_graphics_of(app, caller);
    if (!app->warned_of_drawing)
        dio_log(app, DIO_LOG_WARNING,
                "%s: nothing shows unless it is drawn by a scene's ondraw or an object's draw hook",
                caller);
    app->warned_of_drawing = true;
    return NULL;
}

/* Creates both offscreen surfaces at a size, or neither. */
bool dio_offscreen_create(dio_app *app, dio_surface offscreen[static DIO_OFFSCREEN_COUNT],
                          dio_surface_size size);

#endif
