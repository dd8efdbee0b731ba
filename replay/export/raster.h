/* A frame as one image, with its text drawn in the built-in font. */
#ifndef DIO_REPLAY_EXPORT_RASTER_H
#define DIO_REPLAY_EXPORT_RASTER_H

#include <diorama/cells.h>

/* Starts zeroed, and keeps its memory from one picture to the next. */
typedef struct dio_raster {
    int32_t width, height;
    dio_color *pixels; /* opaque */
    size_t capacity;
} dio_raster;

void dio_raster_free(dio_raster *raster);
/* The canvas, enlarged by the least whole number that gives each cell of text room for the font. */
void dio_raster_draw_frame(dio_raster *raster, const dio_frame *frame);
/* Every character of a grid, as a terminal shows it. */
void dio_raster_draw_cells(dio_raster *raster, const dio_cells *cells, int32_t columns,
                           int32_t rows);

#endif
