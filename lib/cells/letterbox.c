#include "cells/letterbox.h"

#include "base/number.h"

/* What sharpness may cost, in percent: of either side's length, and of true proportions. */
#define SIZE_TOLERANCE 10
#define SHAPE_TOLERANCE 13

static dio_cells_area largest_area(const dio_cells_desc *desc, int32_t width, int32_t height)
{
    const int64_t across = (int64_t)width * desc->cell_height;
    const int64_t down = (int64_t)height * desc->cell_width;
    dio_cells_area area = {.width = desc->width, .height = desc->height};
    if (across * desc->height > down * desc->width)
        area.height = dio_max(1, (int32_t)((2 * down * desc->width + across) / (2 * across)));
    else
        area.width = dio_max(1, (int32_t)((2 * across * desc->height + down) / (2 * down)));
    return area;
}

static bool within(int64_t value, int64_t ideal, int32_t percent)
{
    return value * 100 >= ideal * (100 - percent) && value * 100 <= ideal * (100 + percent);
}

/*
 * At these scales the edges of pixels fall on the edges of samples, so sprites are crisp and do
 * not shimmer as they move: a pixel is half a cell wide, or a whole number of cells.
 */
static dio_cells_area sharpen(const dio_cells_desc *desc, dio_cells_area area, int32_t width,
                              int32_t height)
{
    if (!within(desc->cell_height, 2 * (int64_t)desc->cell_width, SHAPE_TOLERANCE))
        return area;
    int32_t half_cells = dio_min(2 * desc->width / width, 4 * desc->height / height);
    if (half_cells > 1)
        half_cells -= half_cells % 2;
    if (width * half_cells % 2 != 0 || height * half_cells % 4 != 0)
        return area;
    const dio_cells_area sharp = {.width = width * half_cells / 2,
                                  .height = height * half_cells / 4};
    const bool near = sharp.width * 100 >= area.width * (100 - SIZE_TOLERANCE) &&
                      sharp.height * 100 >= area.height * (100 - SIZE_TOLERANCE);
    return near ? sharp : area;
}

dio_cells_area dio_letterbox(const dio_cells_desc *desc, int32_t width, int32_t height)
{
    dio_cells_area area = largest_area(desc, width, height);
    const bool has_margins = area.width < desc->width || area.height < desc->height;
    if (has_margins && desc->sampling == DIO_SAMPLING_AUTO)
        area = sharpen(desc, area, width, height);
    area.column = (desc->width - area.width) / 2;
    area.row = (desc->height - area.height) / 2;
    return area;
}

dio_cells_area dio_letterbox_exact(const dio_cells_desc *desc, const dio_frame *frame)
{
    const int32_t width = dio_min(frame->text_columns, desc->width);
    const int32_t height = dio_min(frame->text_rows, desc->height);
    return (dio_cells_area){(desc->width - width) / 2, (desc->height - height) / 2, width, height};
}
