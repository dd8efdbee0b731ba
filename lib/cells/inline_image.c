#include "cells/inline_image.h"

#include "base/number.h"
#include "cells/overlay.h"
#include "cells/pen.h"

enum { DEFAULT_COLORS = 256 };

static const dio_encoder *encoder_of(const dio_cells_desc *desc)
{
    return desc->images.protocol == DIO_PROTOCOL_KITTY ? &dio_kitty_encoder : &dio_sixel_encoder;
}

/* How many cells an image may have on one axis. */
static int32_t most_cells(int32_t limit, int32_t cell_size)
{
    return (limit > 0 ? dio_min(limit, DIO_RUNS_MAX_SIDE) : DIO_RUNS_MAX_SIDE) / cell_size;
}

/* The rows of an area that an image can cover without scrolling the screen. */
static int32_t usable_rows(const dio_cells_desc *desc, dio_cells_area area)
{
    return dio_min(area.height, desc->height - encoder_of(desc)->scrolls - area.row);
}

static dio_enlarge_axis centered(int32_t length, int32_t pixels, int32_t cell_size)
{
    const int32_t cells = (length + cell_size - 1) / cell_size;
    return (dio_enlarge_axis){cells, cell_size, (cells * cell_size - length) / 2, length,
                              dio_min(pixels, length)};
}

/* The largest whole multiple of the frame that fits in `room`, or else the largest reduction. */
static dio_cells_area place_scaled(const dio_cells_desc *desc, dio_cells_area room, int32_t width,
                                   int32_t height, dio_enlargement *placed)
{
    const int32_t rows = usable_rows(desc, room);
    int64_t across = (int64_t)desc->cell_width *
                     dio_min(room.width, most_cells(desc->images.max_width, desc->cell_width));
    int64_t down = (int64_t)desc->cell_height *
                   dio_min(rows, most_cells(desc->images.max_height, desc->cell_height));
    if (across <= 0 || down <= 0)
        return (dio_cells_area){0};
    const int64_t scale = dio_min((int32_t)(across / width), (int32_t)(down / height));
    if (scale > 0) {
        across = scale * width;
        down = scale * height;
    } else if (across * height > down * width) {
        across = (down * width + height - 1) / height;
    } else {
        down = (across * height + width - 1) / width;
    }
    placed->across = centered((int32_t)across, width, desc->cell_width);
    placed->down = centered((int32_t)down, height, desc->cell_height);
    return (dio_cells_area){room.column + (room.width - placed->across.cells) / 2,
                            room.row + (room.height - placed->down.cells) / 2, placed->across.cells,
                            placed->down.cells};
}

/* The pixels of an exact grid must lie in their own cells, at whatever scale that takes. */
static dio_cells_area place_exact(const dio_cells_desc *desc, dio_cells_area area,
                                  const dio_frame *frame, dio_enlargement *placed)
{
    if (area.width > most_cells(desc->images.max_width, desc->cell_width) ||
        area.height > most_cells(desc->images.max_height, desc->cell_height) ||
        usable_rows(desc, area) < 1)
        return (dio_cells_area){0};
    placed->across = centered(area.width * desc->cell_width, frame->width, desc->cell_width);
    placed->down = centered(area.height * desc->cell_height, frame->height, desc->cell_height);
    area.height = placed->down.cells = usable_rows(desc, area);
    return area;
}

dio_cells_area dio_inline_image_fit(const dio_cells_desc *desc, int32_t width, int32_t height)
{
    const dio_cells_area room = {0, 0, desc->width, desc->height};
    dio_enlargement unused;
    return place_scaled(desc, room, width, height, &unused);
}

/* The enlargement onto `area`, padded to a larger one. */
static dio_enlargement padded(dio_enlargement enlargement, dio_cells_area area, dio_cells_area to)
{
    enlargement.across.offset += (area.column - to.column) * enlargement.across.cell_size;
    enlargement.down.offset += (area.row - to.row) * enlargement.down.cell_size;
    enlargement.across.cells = to.width;
    enlargement.down.cells = to.height;
    return enlargement;
}

/* With an image under the text, kitty on some drivers draws no cell's paper, and so erases no text.
 * The image therefore takes in the margins too. */
static bool can_extend(const dio_cells_desc *desc)
{
    return encoder_of(desc)->under_text &&
           desc->width <= most_cells(desc->images.max_width, desc->cell_width) &&
           desc->height <= most_cells(desc->images.max_height, desc->cell_height);
}

/* Adds an array to the end of a block, and returns its offset. */
static uint64_t reserve(uint64_t *size, uint64_t count, size_t item_size)
{
    const uint64_t offset = (*size + 15) / 16 * 16;
    *size = offset + count * item_size;
    return offset;
}

static dio_inline_image *allocate(const dio_cells_desc *desc, dio_enlargement enlargement)
{
    const dio_encoder *encoder = encoder_of(desc);
    const dio_cells_area grid = {0, 0, desc->width, desc->height};
    const dio_enlargement largest =
        can_extend(desc) ? padded(enlargement, grid, grid) : enlargement;
    const dio_runs_limits limits = dio_enlarge_limits(&largest);
    const uint64_t count = (uint64_t)desc->width * (uint64_t)desc->height;
    const uint64_t pixel_count =
        (uint64_t)enlargement.across.pixels * (uint64_t)enlargement.down.pixels;
    uint64_t size = sizeof(dio_inline_image);
    const uint64_t pixels = reserve(&size, pixel_count, sizeof(dio_color));
    const uint64_t covers = reserve(&size, count, sizeof(uint32_t));
    const uint64_t text = reserve(&size, count, sizeof(dio_cell));
    const uint64_t edges = reserve(&size, limits.across, sizeof(uint16_t));
    const uint64_t strips = reserve(&size, limits.strips, sizeof(dio_strip));
    const uint64_t runs = reserve(&size, limits.across * limits.strips, sizeof(dio_run));
    const uint64_t scratch = reserve(&size, encoder->scratch_size(&limits), 1);
    /* Text can be sent both before and after the image. */
    const uint64_t output = reserve(
        &size, 2 * (count * DIO_CELL_BYTES + DIO_OUTPUT_SLACK) + encoder->output_size(&limits), 1);
    char *block = size <= PTRDIFF_MAX
                      ? desc->allocator.resize(desc->allocator.user, NULL, (size_t)size)
                      : NULL;
    if (!block)
        return NULL;
    dio_inline_image *image = memset(block, 0, offsetof(dio_inline_image, table.entries));
    image->encoder = encoder;
    enlargement.pixels = image->pixels = memset(block + pixels, 0, (size_t)(text - pixels));
    enlargement.covers = image->covers = (uint32_t *)(block + covers);
    enlargement.edges = (uint16_t *)(block + edges);
    enlargement.strips = (dio_strip *)(block + strips);
    enlargement.runs = (dio_run *)(block + runs);
    image->enlargement = enlargement;
    image->text = (dio_cell *)(block + text);
    image->scratch = block + scratch;
    image->output = block + output;
    return image;
}

bool dio_inline_image_resize(dio_cells *cells, const dio_frame *frame, dio_cells_area picture)
{
    const dio_cells_desc *desc = &cells->desc;
    dio_enlargement placed = {0};
    const dio_cells_area area =
        frame->grid == DIO_GRID_SCALED
            ? place_scaled(desc, picture, frame->width, frame->height, &placed)
            : place_exact(desc, picture, frame, &placed);
    dio_inline_image *image = allocate(desc, placed);
    if (!image)
        return false;
    const dio_sampler_desc shrinking = {.pixels_across = frame->width,
                                        .pixels_down = frame->height,
                                        .samples_across = placed.across.pixels,
                                        .samples_down = placed.down.pixels,
                                        .point = desc->sampling == DIO_SAMPLING_POINT,
                                        .vector = cells->vector};
    if (area.width > 0 &&
        (placed.across.pixels < frame->width || placed.down.pixels < frame->height) &&
        !dio_sampler_make(&image->shrinker, &shrinking, &desc->allocator)) {
        desc->allocator.resize(desc->allocator.user, image, 0);
        return false;
    }
    image->area = area;
    image->stale = true;
    if (cells->image) {
        image->on_screen = cells->image->on_screen;
        image->number = cells->image->number;
        cells->shown_valid &= image->encoder->erase != NULL;
    }
    dio_inline_image_free(cells);
    cells->image = image;
    return true;
}

void dio_inline_image_free(dio_cells *cells)
{
    if (!cells->image)
        return;
    const dio_allocator *allocator = &cells->desc.allocator;
    dio_sampler_free(&cells->image->shrinker, allocator);
    allocator->resize(allocator->user, cells->image, 0);
    cells->image = NULL;
}

void dio_inline_image_draw(dio_inline_image *image, const dio_frame *frame)
{
    const size_t width = (size_t)image->enlargement.across.pixels;
    for (int32_t y = 0; y < image->enlargement.down.pixels; y++) {
        const dio_color *row = frame->pixels + (ptrdiff_t)y * frame->width;
        if (image->shrinker.memory) {
            dio_sampler_read(&image->shrinker, frame->pixels, y, 1);
            row = image->shrinker.rows[0];
        }
        dio_color *copy = image->pixels + (size_t)y * width;
        image->stale = image->stale || memcmp(copy, row, width * sizeof *row) != 0;
        memcpy(copy, row, width * sizeof *row);
    }
}

/* The image shows a cell's paper, unless the picture itself will do. Returns the cell's cover. */
static uint32_t separate_above(dio_cells *cells, dio_cell *cell, int32_t column, int32_t row)
{
    const dio_enlargement *source = &cells->image->enlargement;
    const dio_frame frame = {
        .width = source->across.pixels, .height = source->down.pixels, .pixels = source->pixels};
    const dio_cell_color paper = cell->reverse ? cell->ink : cell->paper;
    if (!cell->text) {
        *cell = dio_cells_blank(cells, DIO_DEFAULT_PAPER);
        return DIO_UNCOVERED;
    }
    cell->ink = cell->reverse ? cell->paper : cell->ink;
    cell->paper = DIO_DEFAULT_PAPER;
    cell->reverse = false;
    const dio_cell_color behind =
        dio_palette_match(&cells->palette, dio_overlay_behind(cells, &frame, column, row));
    return dio_color_bits(paper) == dio_color_bits(behind) ? DIO_UNCOVERED
                                                           : dio_color_bits(paper) & 0xffffff;
}

/* The image leaves a hole for text and the cursor. Returns the cell's cover. */
static uint32_t separate_beside(const dio_cells *cells, dio_cell *cell, int32_t column, int32_t row)
{
    const dio_text_cursor cursor = cells->cursor;
    cell->text |= cursor.visible && cursor.column == column && cursor.row == row;
    if (cell->text)
        return DIO_RUN_HOLE;
    /* Text that goes keeps its paper until the image covers it. Black would flash. */
    const size_t index = dio_cells_index(cells, column, row);
    *cell = dio_cells_blank(cells,
                            cells->shown_valid ? cells->shown[index].paper : cells->palette.black);
    return DIO_UNCOVERED;
}

const dio_cell *dio_inline_image_separate(dio_cells *cells, dio_cells_area bounds)
{
    dio_inline_image *image = cells->image;
    const dio_cells_area area = can_extend(&cells->desc) ? bounds : image->area;
    image->stale |= memcmp(&area, &image->extent, sizeof area) != 0;
    image->extent = area;
    image->has_text = false;
    memcpy(image->text, cells->grid,
           dio_cells_index(cells, 0, cells->desc.height) * sizeof *cells->grid);
    uint32_t *covers = image->covers;
    for (int32_t row = area.row; row < area.row + area.height; row++)
        for (int32_t column = area.column; column < area.column + area.width; column++) {
            dio_cell *cell = &image->text[dio_cells_index(cells, column, row)];
            const uint32_t cover = image->encoder->under_text
                                       ? separate_above(cells, cell, column, row)
                                       : separate_beside(cells, cell, column, row);
            image->has_text |= cell->text;
            image->stale |= cover != *covers;
            *covers++ = cover;
        }
    return image->text;
}

char *dio_inline_image_encode(const dio_cells *cells, char *out, uint64_t number)
{
    dio_inline_image *image = cells->image;
    const int32_t colors = cells->desc.images.colors;
    const dio_enlargement enlargement = padded(image->enlargement, image->area, image->extent);
    const dio_runs runs = dio_enlarge(&enlargement);
    const dio_encoding encoding = {.image = &runs,
                                   .table = &image->table,
                                   .scratch = image->scratch,
                                   .colors = colors > 0 ? dio_min(colors, DIO_COLOR_TABLE_MAX)
                                                        : DEFAULT_COLORS,
                                   .number = number,
                                   .has_text = image->has_text};
    return image->encoder->encode(out, &encoding);
}

/* Stores which of `count` pixels is nearest to a place in the image, and says if it is there. */
static bool locate_on(const dio_enlarge_axis *axis, int64_t place, int32_t first, int32_t count,
                      int32_t *pixel)
{
    const int32_t last = axis->offset + axis->length - 1;
    const int32_t nearest = place < axis->offset ? axis->offset
                            : place > last       ? last
                                                 : (int32_t)place;
    if (pixel)
        *pixel = first + dio_enlarge_pixel_at(axis, nearest, count);
    return nearest == place;
}

bool dio_cells_locate_pixel(const dio_cells *cells, int32_t screen_x, int32_t screen_y, int32_t *x,
                            int32_t *y)
{
    const int32_t width = cells ? cells->desc.cell_width : 1;
    const int32_t height = cells ? cells->desc.cell_height : 1;
    const dio_inline_image *image = cells ? dio_inline_image_of(cells) : NULL;
    if (!image)
        return dio_cells_locate(cells, screen_x < 0 ? -1 : screen_x / width,
                                screen_y < 0 ? -1 : screen_y / height, x, y);
    const bool across =
        locate_on(&image->enlargement.across, screen_x - (int64_t)image->area.column * width,
                  cells->frame_x, cells->frame_width, x);
    const bool down =
        locate_on(&image->enlargement.down, screen_y - (int64_t)image->area.row * height,
                  cells->frame_y, cells->frame_height, y);
    return across && down;
}
