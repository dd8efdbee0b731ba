/* The sizes that a text grid can take as it follows the terminal. */
#ifndef DIO_BASE_GRID_SIZE_H
#define DIO_BASE_GRID_SIZE_H

#include <diorama/app.h>

/* The limits of a canvas and of an image alike, and of a side of the text grid. */
enum { DIO_MOST_SIDE = 16384, DIO_MOST_PIXELS = 64000000, DIO_MOST_TEXT_CELLS = 1000 };

/* On one axis: at least the described cells, and at most those that `most_pixels` hold. */
static inline int32_t dio_grid_side_limit(int32_t wanted, int32_t cells, int32_t pixels,
                                          int32_t most_pixels)
{
    const int32_t fitting =
        (most_pixels < DIO_MOST_SIDE ? most_pixels : DIO_MOST_SIDE) * cells / pixels;
    const int32_t most = fitting < DIO_MOST_TEXT_CELLS ? fitting : DIO_MOST_TEXT_CELLS;
    wanted = wanted < most ? wanted : most;
    return wanted > cells ? wanted : cells;
}

/* Turns a terminal's size into the grid's. The descriptor has its defaults filled in. */
static inline void dio_grid_size_limit(const dio_app_desc *desc, int32_t *columns, int32_t *rows)
{
    *columns = dio_grid_side_limit(*columns, desc->text_columns, desc->width,
                                   DIO_MOST_PIXELS / desc->height);
    const int32_t width = *columns * desc->width / desc->text_columns;
    *rows = dio_grid_side_limit(*rows, desc->text_rows, desc->height, DIO_MOST_PIXELS / width);
}

#endif
