#include "cells/grid.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/vector.h"
#include "cells/crop.h"
#include "cells/exact.h"
#include "cells/letterbox.h"
#include "cells/overlay.h"
#include "cells/picture.h"
#include "cells/placement.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MAX_FRAME_SIDE 65536

_Static_assert(sizeof(dio_cell) == 16, "cells are compared as bytes, so they have no padding");

static void log_message(const dio_cells_desc *desc, dio_log_level level, const char *format, ...)
    DIO_PRINTF(3, 4);

static void log_message(const dio_cells_desc *desc, dio_log_level level, const char *format, ...)
{
    if (!desc->log)
        return;
    char message[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    desc->log(desc->user, level, message);
}

static bool check_desc(const dio_cells_desc *desc)
{
    if (desc->width < 0 || desc->width > DIO_CELLS_MAX_WIDTH || desc->height < 0 ||
        desc->height > DIO_CELLS_MAX_HEIGHT) {
        log_message(desc, DIO_LOG_MISUSE,
                    "dio_cells_new: the size %dx%d is not within 1x1 to %dx%d", (int)desc->width,
                    (int)desc->height, DIO_CELLS_MAX_WIDTH, DIO_CELLS_MAX_HEIGHT);
        return false;
    }
    const char *fault = NULL;
    if (!dio_glyphs_name(desc->glyphs))
        fault = "unknown glyph mode";
    else if (!dio_depth_name(desc->depth))
        fault = "unknown colour depth";
    else if ((unsigned)desc->sampling > DIO_SAMPLING_POINT)
        fault = "unknown sampling";
    else if ((unsigned)desc->images.protocol > DIO_PROTOCOL_SIXEL)
        fault = "unknown image protocol";
    else if (desc->cell_width < 0 || desc->cell_width > UINT16_MAX || desc->cell_height < 0 ||
             desc->cell_height > UINT16_MAX)
        fault = "a cell's proportions are not within 0 to 65535";
    if (fault)
        log_message(desc, DIO_LOG_MISUSE, "dio_cells_new: %s", fault);
    return !fault;
}

static dio_cells_desc with_defaults(dio_cells_desc desc)
{
    desc.width = desc.width ? desc.width : 80;
    desc.height = desc.height ? desc.height : 24;
    dio_picture_choose_mode(&desc);
    if (desc.cell_width == 0 || desc.cell_height == 0) {
        desc.cell_width = 1;
        desc.cell_height = 2;
    }
    if (!desc.allocator.resize)
        desc.allocator.resize = dio_memory_standard;
    return desc;
}

/* Blanks every cell outside the picture. */
static void blank_margins(dio_cells *cells, dio_cell_color paper)
{
    const dio_cell blank = dio_cells_blank(cells, paper);
    const dio_cells_area picture = cells->picture;
    for (int32_t row = 0; row < cells->desc.height; row++) {
        dio_cell *line = cells->grid + dio_cells_index(cells, 0, row);
        const bool beside = row >= picture.row && row < picture.row + picture.height;
        for (int32_t column = 0; column < picture.column; column++)
            line[column] = blank;
        for (int32_t column = picture.column + (beside ? picture.width : 0);
             column < cells->desc.width; column++)
            line[column] = blank;
    }
}

static void remove_picture(dio_cells *cells)
{
    cells->frame_width = cells->frame_height = cells->frame_x = cells->frame_y = 0;
    cells->picture = (dio_cells_area){0};
    blank_margins(cells, cells->palette.black);
}

dio_cells *dio_cells_new(const dio_cells_desc *desc)
{
    const dio_cells_desc asked = desc ? *desc : (dio_cells_desc){0};
    if (!check_desc(&asked))
        return NULL;
    const dio_cells_desc resolved = with_defaults(asked);
    const size_t count = (size_t)resolved.width * (size_t)resolved.height;
    const size_t size = sizeof(dio_cells) + 2 * count * (sizeof(dio_cell) + sizeof(dio_marks)) +
                        count * DIO_CELL_BYTES + DIO_OUTPUT_SLACK;
    dio_cells *cells = resolved.allocator.resize(resolved.allocator.user, NULL, size);
    if (!cells) {
        log_message(&resolved, DIO_LOG_ERROR, "out of memory: no room for %dx%d cells",
                    (int)resolved.width, (int)resolved.height);
        return NULL;
    }
    memset(cells, 0, sizeof *cells);
    cells->desc = cells->room = resolved;
    cells->vector = !resolved.scalar_only && dio_vector_available();
    cells->grid = (dio_cell *)(cells + 1);
    cells->shown = cells->grid + count;
    cells->marks = (dio_marks *)(cells->shown + count);
    cells->shown_marks = cells->marks + count;
    cells->output = (char *)(cells->shown_marks + count);
    for (unsigned value = 0; value < 256; value++) {
        char digits[8] = {0};
        snprintf(digits, sizeof digits, "%u;", value);
        memcpy(cells->decimals[value], digits, sizeof cells->decimals[value]);
    }
    dio_palette_start(&cells->palette, resolved.depth);
    dio_picture_list_codes(cells);
    remove_picture(cells);
    return cells;
}

void dio_cells_free(dio_cells *cells)
{
    if (!cells)
        return;
    const dio_allocator allocator = cells->desc.allocator;
    dio_picture_free(cells);
    if (cells->cropped)
        allocator.resize(allocator.user, cells->cropped, 0);
    allocator.resize(allocator.user, cells, 0);
}

static const char *frame_error(const dio_frame *frame)
{
    if (frame->width < 1 || frame->width > MAX_FRAME_SIDE || frame->height < 1 ||
        frame->height > MAX_FRAME_SIDE)
        return "a size that is not within 1x1 to 65536x65536";
    if (!frame->pixels)
        return "no pixels";
    if ((frame->block_count > 0 || frame->grid != DIO_GRID_SCALED) &&
        (frame->text_columns < 1 || frame->text_rows < 1))
        return "text but no text grid";
    for (size_t i = 0; i < frame->block_count; i++)
        if (!frame->blocks || (frame->blocks[i].glyph_count > 0 && !frame->blocks[i].glyphs))
            return "a count of blocks or glyphs but no array";
    return NULL;
}

/* Gets ready to show a frame of that size in that area. */
static dio_status set_picture(dio_cells *cells, const dio_frame *frame, dio_cells_area picture)
{
    const bool same = frame->width == cells->frame_width && frame->height == cells->frame_height &&
                      memcmp(&picture, &cells->picture, sizeof picture) == 0;
    if (!same && !dio_picture_resize(cells, frame, picture)) {
        log_message(&cells->desc, DIO_LOG_ERROR, "out of memory: no room to scale a %dx%d frame",
                    (int)frame->width, (int)frame->height);
        return DIO_ERR_MEMORY;
    }
    cells->picture = picture;
    cells->frame_width = frame->width;
    cells->frame_height = frame->height;
    dio_picture_begin(cells, frame);
    return DIO_OK;
}

static dio_status draw_exact(dio_cells *cells, const dio_frame *frame)
{
    /* It cannot shrink, so it takes as much of the margins as it needs. */
    const dio_cells_desc room = {
        .width = dio_max(cells->room.width, dio_min(frame->text_columns, cells->desc.width)),
        .height = dio_max(cells->room.height, dio_min(frame->text_rows, cells->desc.height))};
    const dio_cells_area picture = dio_letterbox_exact(&room, frame);
    if (picture.width < frame->text_columns || picture.height < frame->text_rows) {
        remove_picture(cells);
        dio_exact_notice(cells, frame);
        return DIO_OK;
    }
    const dio_status status = set_picture(cells, frame, picture);
    if (status != DIO_OK)
        return status;
    blank_margins(cells, dio_exact_paper(cells, frame->background));
    dio_exact_draw(cells, frame);
    return DIO_OK;
}

static dio_status draw_cropped(dio_cells *cells, const dio_frame *frame)
{
    dio_crop crop;
    if (!dio_crop_make(cells, frame, &crop)) {
        log_message(&cells->desc, DIO_LOG_ERROR, "out of memory: no room to crop a %dx%d frame",
                    (int)frame->width, (int)frame->height);
        return DIO_ERR_MEMORY;
    }
    const dio_status status = set_picture(cells, &crop.frame, crop.picture);
    if (status != DIO_OK)
        return status;
    cells->frame_x = crop.x;
    cells->frame_y = crop.y;
    blank_margins(cells, cells->palette.black);
    dio_picture_draw(cells, &crop.frame);
    dio_overlay_draw_moved(cells, &crop.frame, crop.shift);
    return DIO_OK;
}

static dio_status draw_scaled(dio_cells *cells, const dio_frame *frame)
{
    const dio_cells_area picture = dio_picture_area(&cells->room, frame);
    if (dio_placement_garbles(&cells->room, picture, frame))
        return draw_cropped(cells, frame);
    const dio_status status = set_picture(cells, frame, picture);
    if (status != DIO_OK)
        return status;
    blank_margins(cells, cells->palette.black);
    dio_picture_draw(cells, frame);
    dio_overlay_draw(cells, frame);
    return DIO_OK;
}

void dio_cells_set_margins(dio_cells *cells, int32_t right, int32_t bottom)
{
    if (!cells)
        return;
    cells->room.width = dio_max(cells->desc.width - dio_max(right, 0), 1);
    cells->room.height = dio_max(cells->desc.height - dio_max(bottom, 0), 1);
}

dio_status dio_cells_draw(dio_cells *cells, const dio_frame *frame)
{
    if (!cells)
        return DIO_ERR_ARGUMENT;
    const char *fault = frame ? frame_error(frame) : NULL;
    if (fault) {
        log_message(&cells->desc, DIO_LOG_MISUSE, "%s: the frame has %s", __func__, fault);
        return DIO_ERR_ARGUMENT;
    }
    cells->cursor = (dio_text_cursor){0};
    cells->frame_x = cells->frame_y = 0;
    if (!frame) {
        remove_picture(cells);
        return DIO_OK;
    }
    return frame->grid == DIO_GRID_SCALED ? draw_scaled(cells, frame) : draw_exact(cells, frame);
}

bool dio_cells_cursor(const dio_cells *cells, int32_t *column, int32_t *row)
{
    if (!cells || !cells->cursor.visible)
        return false;
    if (column)
        *column = cells->cursor.column;
    if (row)
        *row = cells->cursor.row;
    return true;
}

const dio_cell *dio_cells_row(const dio_cells *cells, int32_t row)
{
    if (!cells || !dio_cells_contain(cells, 0, row))
        return NULL;
    return cells->grid + dio_cells_index(cells, 0, row);
}

const char *dio_cells_marks(const dio_cells *cells, int32_t column, int32_t row)
{
    if (!cells || !dio_cells_contain(cells, column, row))
        return "";
    const size_t index = dio_cells_index(cells, column, row);
    return cells->grid[index].marked ? cells->marks[index].text : "";
}

dio_cells_area dio_cells_picture(const dio_cells *cells)
{
    return cells ? cells->picture : (dio_cells_area){0};
}

/* The pixel under the centre of a cell, on one axis; the nearest for a cell beyond the picture. */
static int32_t pixel_under(int64_t cell, int32_t cell_count, int32_t pixel_count)
{
    if (cell < 0 || cell_count == 0)
        return 0;
    if (cell >= cell_count)
        return pixel_count - 1;
    return (int32_t)((2 * cell + 1) * pixel_count / (2 * (int64_t)cell_count));
}

bool dio_cells_locate(const dio_cells *cells, int32_t column, int32_t row, int32_t *x, int32_t *y)
{
    const dio_cells_area picture = dio_cells_picture(cells);
    const int64_t across = (int64_t)column - picture.column;
    const int64_t down = (int64_t)row - picture.row;
    if (x)
        *x = cells ? cells->frame_x + pixel_under(across, picture.width, cells->frame_width) : 0;
    if (y)
        *y = cells ? cells->frame_y + pixel_under(down, picture.height, cells->frame_height) : 0;
    return across >= 0 && across < picture.width && down >= 0 && down < picture.height;
}
