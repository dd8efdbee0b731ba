/* The converter's state, shared by the files that fill the grid and the one that sends it. */
#ifndef DIO_CELLS_GRID_H
#define DIO_CELLS_GRID_H

#include "cells/palette.h"
#include "cells/sampler.h"

#include <diorama/cells.h>

/* The most that one cell sends: a move, attributes, two colours and its text. */
#define DIO_CELL_BYTES 96
/* What begins and ends a whole output, and the overrun of a fixed-size copy. */
#define DIO_OUTPUT_SLACK 128

typedef struct dio_marks {
    char text[sizeof((dio_text_glyph *)0)->text];
} dio_marks;

struct dio_cells {
    dio_cells_desc desc; /* with its defaults filled in, and the mode that is really used */
    dio_cells_desc room; /* the same, with the size that the margins leave for a frame */
    bool vector;

    /* Marks have a value only where their cell is marked, so most of their pages stay unused. */
    dio_cell *grid, *shown;
    dio_marks *marks, *shown_marks;
    bool shown_valid;
    char *output;
    char decimals[256][4]; /* digits and a semicolon */
    dio_text_cursor cursor, shown_cursor;

    int32_t frame_width, frame_height; /* of the part that is shown; 0 while there is no picture */
    int32_t frame_x, frame_y;          /* where that part starts, if the frame is cropped */
    dio_color *cropped;                /* its pixels then */
    size_t cropped_capacity;
    dio_cells_area picture;
    struct dio_inline_image *image; /* NULL unless the picture is real pixels */
    struct dio_contrast *contrast;  /* NULL unless it is in ascii-outline */
    dio_sampler sampler;
    dio_palette palette;
    uint32_t block_codes[256]; /* by mask of samples */
};

static inline size_t dio_cells_index(const dio_cells *cells, int32_t column, int32_t row)
{
    return (size_t)row * (size_t)cells->desc.width + (size_t)column;
}

static inline bool dio_cells_contain(const dio_cells *cells, int64_t column, int64_t row)
{
    return column >= 0 && column < cells->desc.width && row >= 0 && row < cells->desc.height;
}

/* Every blank has the same ink, so that cells which look equal are equal. */
static inline dio_cell dio_cells_blank(const dio_cells *cells, dio_cell_color paper)
{
    const dio_cell blank = {.code = ' ', .ink = cells->palette.black, .paper = paper, .width = 1};
    return blank;
}

#endif
