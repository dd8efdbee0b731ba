/* The whole of a Tiled map as one picture. */
#ifndef DIO_TOOL_MAP_PICTURE_H
#define DIO_TOOL_MAP_PICTURE_H

#include <diorama/frontend.h>

typedef struct dio_map_picture {
    dio_color *pixels; /* straight alpha; for free() */
    int32_t width, height;
} dio_map_picture;

/* Draws a map at time 0, on transparency, in an app that has graphics and textures and has not
 * run. On failure dio_app_error() has the cause. */
dio_status dio_map_picture_draw(dio_app *app, const char *file, dio_map_picture *picture);

#endif
