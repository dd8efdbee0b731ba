#include "replay/export/raster.h"

#include "replay/support/heap.h"

#include <diorama/letters.h>

#include <utf8proc.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_SIDE = 8192 }; /* a canvas is not enlarged beyond this */

typedef struct box {
    int32_t x, y, width, height;
} box;

void dio_raster_free(dio_raster *raster)
{
    free(raster->pixels);
    *raster = (dio_raster){0};
}

static void set_size(dio_raster *raster, int32_t width, int32_t height)
{
    raster->width = width;
    raster->height = height;
    raster->pixels = dio_heap_reserve(raster->pixels, &raster->capacity,
                                      (size_t)width * (size_t)height, sizeof *raster->pixels);
}

static uint8_t mix(uint8_t under, uint8_t over, uint8_t alpha)
{
    return (uint8_t)((under * (255 - alpha) + over * alpha + 127) / 255);
}

static void fill(dio_raster *raster, box area, dio_color color)
{
    const int32_t right = MIN(area.x + area.width, raster->width);
    const int32_t bottom = MIN(area.y + area.height, raster->height);
    for (int32_t y = MAX(area.y, 0); color.a > 0 && y < bottom; y++) {
        dio_color *row = raster->pixels + (size_t)y * (size_t)raster->width;
        for (int32_t x = MAX(area.x, 0); x < right; x++)
            row[x] = dio_rgb(mix(row[x].r, color.r, color.a), mix(row[x].g, color.g, color.a),
                             mix(row[x].b, color.b, color.a));
    }
}

static void invert(dio_raster *raster, box area)
{
    for (int32_t y = MAX(area.y, 0); y < MIN(area.y + area.height, raster->height); y++) {
        dio_color *row = raster->pixels + (size_t)y * (size_t)raster->width;
        for (int32_t x = MAX(area.x, 0); x < MIN(area.x + area.width, raster->width); x++)
            row[x] = dio_rgb(255 - row[x].r, 255 - row[x].g, 255 - row[x].b);
    }
}

/* The part of an area that one cell of a grid takes. */
static box part_of(box area, int32_t columns, int32_t rows, int32_t column, int32_t row)
{
    const int32_t x = column * area.width / columns, y = row * area.height / rows;
    return (box){area.x + x, area.y + y, (column + 1) * area.width / columns - x,
                 (row + 1) * area.height / rows - y};
}

static void draw_bitmap(dio_raster *raster, const dio_font_bitmap *bitmap, box area,
                        dio_color color)
{
    for (int32_t y = 0; y < DIO_FONT_HEIGHT; y++)
        for (int32_t x = 0; bitmap->rows[y] >> x; x++)
            if (bitmap->rows[y] >> x & 1)
                fill(raster, part_of(area, DIO_FONT_WIDTH, DIO_FONT_HEIGHT, x, y), color);
}

/* Thickens each stroke to the right, unless that closes a gap or touches the next letter. */
static void embolden(dio_font_bitmap *bitmap)
{
    /* Three strokes leave no room: a thicker W would read as N. */
    if (memchr(bitmap->rows, 0x15, sizeof bitmap->rows))
        return;
    const uint32_t letter = (1U << (DIO_FONT_WIDTH - 1)) - 1;
    for (size_t y = 0; y < DIO_FONT_HEIGHT; y++) {
        const uint32_t row = bitmap->rows[y];
        bitmap->rows[y] = (uint8_t)(row | (row << 1 & ~(row >> 1) & letter));
    }
}

/* Text over a picture gets a shadow, as a terminal frontend darkens the cell behind it. */
static void draw_glyph(dio_raster *raster, const dio_text_glyph *glyph, box cell, bool shadowed)
{
    dio_font_bitmap bitmap = dio_font_character(glyph->text);
    box area = cell;
    const int32_t zoom = MAX(1, MIN(cell.width / DIO_FONT_WIDTH, cell.height / DIO_FONT_HEIGHT));
    if (!bitmap.fills_cell) {
        area.width = zoom * DIO_FONT_WIDTH;
        area.height = zoom * DIO_FONT_HEIGHT;
        area.x += (cell.width - area.width) / 2;
        area.y += (cell.height - area.height) / 2;
    }
    if (glyph->bold && !bitmap.fills_cell)
        embolden(&bitmap);
    if (glyph->underline)
        bitmap.rows[DIO_FONT_HEIGHT - 1] = (1U << DIO_FONT_WIDTH) - 1;
    const dio_color paper = glyph->reverse ? glyph->color : glyph->background;
    const dio_color behind = glyph->background;
    const dio_color ink = glyph->reverse ? dio_rgb(behind.r, behind.g, behind.b) : glyph->color;
    const bool dark = 2 * ink.r + 5 * ink.g + ink.b < 8 * 64;
    fill(raster, cell, paper);
    if (shadowed && !dark && !bitmap.fills_cell && paper.a < 255)
        draw_bitmap(raster, &bitmap, (box){area.x + zoom, area.y + zoom, area.width, area.height},
                    dio_rgba(0, 0, 0, ink.a));
    draw_bitmap(raster, &bitmap, area, ink);
}

static void enlarge(dio_raster *raster, const dio_frame *frame, int32_t scale)
{
    set_size(raster, frame->width * scale, frame->height * scale);
    const size_t width = (size_t)raster->width;
    for (int32_t y = 0; y < raster->height; y++) {
        dio_color *row = raster->pixels + (size_t)y * width;
        const dio_color *source = frame->pixels + (size_t)(y / scale) * (size_t)frame->width;
        if (y % scale > 0)
            memcpy(row, row - width, width * sizeof *row);
        else
            for (int32_t x = 0; x < raster->width; x++)
                row[x] = source[x / scale];
    }
}

void dio_raster_draw_frame(dio_raster *raster, const dio_frame *frame)
{
    const int32_t columns = frame->text_columns, rows = frame->text_rows;
    const int32_t wanted = MAX((columns * DIO_FONT_WIDTH - 1) / frame->width,
                               (rows * DIO_FONT_HEIGHT - 1) / frame->height) +
                           1;
    enlarge(raster, frame, MAX(1, MIN(wanted, MOST_SIDE / MAX(frame->width, frame->height))));
    const box whole = {0, 0, raster->width, raster->height};
    for (const dio_text_block *block = frame->blocks; block < frame->blocks + frame->block_count;
         block++) {
        for (size_t index = 0; index < block->glyph_count; index++) {
            const dio_text_glyph *glyph = &block->glyphs[index];
            const int32_t column = block->column + glyph->column, row = block->row + glyph->row;
            if (column < 0 || column >= columns || row < 0 || row >= rows)
                continue;
            box cell = part_of(whole, columns, rows, column, row);
            if (glyph->width == 2)
                cell.width += part_of(whole, columns, rows, column + 1, row).width;
            draw_glyph(raster, glyph, cell, frame->grid == DIO_GRID_SCALED);
        }
    }
    if (frame->cursor.visible)
        invert(raster, part_of(whole, columns, rows, frame->cursor.column, frame->cursor.row));
}

void dio_raster_draw_cells(dio_raster *raster, const dio_cells *cells, int32_t columns,
                           int32_t rows)
{
    set_size(raster, columns * DIO_FONT_WIDTH, rows * DIO_FONT_HEIGHT);
    memset(raster->pixels, 0, (size_t)raster->width * (size_t)raster->height * sizeof(dio_color));
    for (int32_t row = 0; row < rows; row++) {
        const dio_cell *cell = dio_cells_row(cells, row);
        for (int32_t column = 0; column < columns; column++, cell++) {
            if (cell->width == 0)
                continue;
            dio_text_glyph glyph = {.bold = cell->bold,
                                    .underline = cell->underline,
                                    .reverse = cell->reverse,
                                    .color = dio_rgb(cell->ink.r, cell->ink.g, cell->ink.b),
                                    .background =
                                        dio_rgb(cell->paper.r, cell->paper.g, cell->paper.b)};
            const size_t size = (size_t)utf8proc_encode_char((utf8proc_int32_t)cell->code,
                                                             (utf8proc_uint8_t *)glyph.text);
            snprintf(glyph.text + size, sizeof glyph.text - size, "%s",
                     dio_cells_marks(cells, column, row));
            draw_glyph(raster, &glyph,
                       (box){column * DIO_FONT_WIDTH, row * DIO_FONT_HEIGHT,
                             cell->width * DIO_FONT_WIDTH, DIO_FONT_HEIGHT},
                       false);
        }
    }
    int32_t column = 0, row = 0;
    if (dio_cells_cursor(cells, &column, &row))
        invert(raster, (box){column * DIO_FONT_WIDTH, row * DIO_FONT_HEIGHT, DIO_FONT_WIDTH,
                             DIO_FONT_HEIGHT});
}
