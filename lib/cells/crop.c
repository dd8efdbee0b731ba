#include "cells/crop.h"

#include "base/number.h"
#include "cells/letterbox.h"

#include <string.h>

/* On one axis: what is left of the text grid, and of the pixels under it. */
typedef struct part {
    int32_t first_cell, first_pixel, pixels;
} part;

static part middle(int32_t shown, int32_t cells, int32_t pixels)
{
    const int32_t first_cell = (cells - shown) / 2;
    const int32_t first = (int32_t)((int64_t)first_cell * pixels / cells);
    const int32_t end = (int32_t)((int64_t)(first_cell + shown) * pixels / cells);
    return (part){first_cell, first, dio_max(end - first, 1)};
}

bool dio_crop_make(dio_cells *cells, const dio_frame *frame, dio_crop *crop)
{
    const dio_cells_area picture = dio_letterbox_exact(&cells->room, frame);
    const part across = middle(picture.width, frame->text_columns, frame->width);
    const part down = middle(picture.height, frame->text_rows, frame->height);
    const size_t width = (size_t)across.pixels, size = width * (size_t)down.pixels;
    if (size > cells->cropped_capacity) {
        const dio_allocator *allocator = &cells->desc.allocator;
        dio_color *room = allocator->resize(allocator->user, cells->cropped, size * sizeof *room);
        if (!room)
            return false;
        cells->cropped = room;
        cells->cropped_capacity = size;
    }
    for (int32_t y = 0; y < down.pixels; y++)
        memcpy(cells->cropped + (size_t)y * width,
               frame->pixels + (ptrdiff_t)(down.first_pixel + y) * frame->width +
                   across.first_pixel,
               width * sizeof *frame->pixels);
    *crop =
        (dio_crop){.frame = *frame,
                   .x = across.first_pixel,
                   .y = down.first_pixel,
                   .picture = picture,
                   .shift = {picture.column - across.first_cell, picture.row - down.first_cell}};
    crop->frame.pixels = cells->cropped;
    crop->frame.width = across.pixels;
    crop->frame.height = down.pixels;
    return true;
}
