#include "cells/exact.h"

#include "base/number.h"
#include "cells/fit.h"
#include "cells/legibility.h"
#include "cells/overlay.h"
#include "cells/picture.h"
#include "graphics/pixel.h"
#include "graphics/unicode.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct drawing {
    dio_cells *cells;
    const dio_frame *frame;
    int32_t lefts[DIO_CELLS_MAX_WIDTH + 1], tops[DIO_CELLS_MAX_HEIGHT + 1]; /* first pixels */
    const dio_text_glyph *last; /* the last with opaque paper, whose colours the next often has */
    dio_cell_color last_ink, last_paper;
} drawing;

static bool is_dark(dio_color color)
{
    return dio_brightness(dio_cell_color_of(color)) <= DIO_FIT_BLACK;
}

/* Whether a cell has no picture: its pixels are all one colour, the background's or a dark one. */
static bool is_bare(const drawing *self, int32_t column, int32_t row, dio_color *paper)
{
    const dio_frame *frame = self->frame;
    const int32_t left = self->lefts[column], top = self->tops[row];
    const dio_color first = frame->pixels[(ptrdiff_t)top * frame->width + left];
    *paper = first;
    if (dio_pixel_word(first) != dio_pixel_word(frame->background) && !is_dark(first))
        return false;
    uint32_t differs = 0;
    for (ptrdiff_t y = top; y < self->tops[row + 1]; y++)
        for (int32_t x = left; x < self->lefts[column + 1]; x++)
            differs |= dio_pixel_word(frame->pixels[y * frame->width + x]) ^ dio_pixel_word(first);
    return differs == 0;
}

dio_cell_color dio_exact_paper(dio_cells *cells, dio_color color)
{
    return cells->desc.depth == DIO_DEPTH_NONE
               ? cells->palette.black
               : dio_legibility_nearest(&cells->palette, dio_cell_color_of(color));
}

static void draw_pixels(const drawing *self, int32_t row)
{
    dio_cells *cells = self->cells;
    const dio_cells_area picture = cells->picture;
    dio_cell *line = cells->grid + dio_cells_index(cells, picture.column, picture.row + row);
    /* An ascii picture has no papers of its own, and would otherwise lie in a black patch. */
    const bool on_background =
        cells->desc.glyphs == DIO_GLYPHS_ASCII && is_dark(self->frame->background);
    const dio_cell_color background = dio_exact_paper(cells, self->frame->background);
    dio_picture_draw_row(cells, self->frame, row);
    for (int32_t column = 0; column < picture.width; column++) {
        dio_color paper;
        if (is_bare(self, column, row, &paper))
            line[column] = dio_cells_blank(cells, dio_exact_paper(cells, paper));
        else if (on_background)
            line[column].paper = background;
    }
}

/* Only the rows that text does not fill need their pixels. */
static void draw_picture(const drawing *self)
{
    const dio_frame *frame = self->frame;
    uint32_t filled[DIO_CELLS_MAX_HEIGHT] = {0};
    for (size_t b = 0; b < frame->block_count; b++) {
        const dio_text_block *block = &frame->blocks[b];
        for (size_t g = 0; g < block->glyph_count; g++) {
            const int64_t row = (int64_t)block->row + block->glyphs[g].row;
            if (row >= 0 && row < frame->text_rows)
                filled[row] += block->glyphs[g].width;
        }
    }
    for (int32_t row = 0; row < frame->text_rows; row++)
        if (filled[row] != (uint32_t)frame->text_columns)
            draw_pixels(self, row);
}

/* The code of a glyph that is one of the commonest narrow characters and no more, or 0. */
static inline uint32_t common_code(const dio_text_glyph *glyph)
{
    const uint8_t *text = (const uint8_t *)glyph->text;
    uint32_t code = 0;
    if (text[0] < 0x80 && text[1] == 0)
        code = text[0];
    else if (text[0] == 0xc2 && text[1] >> 6 == 2 && text[2] == 0)
        code = text[1];
    else if (text[0] == 0xe2 && text[1] >> 6 == 2 && text[2] >> 6 == 2 && text[3] == 0)
        code = 0x2000U | (text[1] & 0x3fU) << 6 | (text[2] & 0x3fU);
    return dio_unicode_is_common(code) ? code : 0;
}

static void choose_colors(drawing *self, dio_cell *cell, const dio_text_glyph *glyph,
                          int32_t column, int32_t row)
{
    dio_cells *cells = self->cells;
    const dio_text_glyph *last = self->last;
    dio_color behind = {0};
    if (last && dio_pixel_word(glyph->color) == dio_pixel_word(last->color) &&
        dio_pixel_word(glyph->background) == dio_pixel_word(last->background)) {
        cell->ink = self->last_ink;
        cell->paper = self->last_paper;
    } else if (glyph->background.a == 255) {
        dio_legibility_exact(cells, cell, glyph, dio_cell_color_of(behind));
        self->last = glyph;
        self->last_ink = cell->ink;
        self->last_paper = cell->paper;
    } else if (is_bare(self, column, row, &behind)) {
        dio_legibility_exact(cells, cell, glyph, dio_cell_color_of(behind));
    } else {
        dio_legibility_color(cells, cell, glyph,
                             dio_overlay_behind(cells, self->frame, cells->picture.column + column,
                                                cells->picture.row + row));
    }
}

static void draw_glyph(drawing *self, const dio_text_glyph *given, int32_t column, int32_t row)
{
    dio_cells *cells = self->cells;
    const dio_cells_area picture = cells->picture;
    dio_cell cell = dio_overlay_cell(given);
    choose_colors(self, &cell, given, column, row);
    const size_t index = dio_cells_index(cells, picture.column + column, picture.row + row);
    const bool inkless = given->color.a < 255 && dio_legibility_inkless(given);
    cell.code = inkless ? 0 : common_code(given);
    if (cell.code != 0 && cells->grid[index].width == 1 &&
        (cell.code <= '~' || !cells->desc.ascii_only)) {
        cells->grid[index] = cell;
        return;
    }
    const dio_text_glyph glyph = dio_overlay_read(given);
    static const dio_text_glyph space = {.text = " ", .width = 1};
    if (glyph.width == 0 || column + glyph.width > picture.width)
        return;
    for (size_t part = 0; part < (inkless ? glyph.width : 1U); part++)
        dio_overlay_put(cells, index + part, inkless ? &space : &glyph, cell);
}

void dio_exact_draw(dio_cells *cells, const dio_frame *frame)
{
    drawing self = {.cells = cells, .frame = frame};
    for (int32_t column = 0; column <= frame->text_columns; column++)
        self.lefts[column] = column * frame->width / frame->text_columns;
    for (int32_t row = 0; row <= frame->text_rows; row++)
        self.tops[row] = row * frame->height / frame->text_rows;
    draw_picture(&self);
    for (size_t b = 0; b < frame->block_count; b++) {
        const dio_text_block *block = &frame->blocks[b];
        for (size_t g = 0; g < block->glyph_count; g++) {
            const dio_text_glyph *glyph = &block->glyphs[g];
            const int64_t column = (int64_t)block->column + glyph->column;
            const int64_t row = (int64_t)block->row + glyph->row;
            if (column >= 0 && column < frame->text_columns && row >= 0 && row < frame->text_rows)
                draw_glyph(&self, glyph, (int32_t)column, (int32_t)row);
        }
    }
    dio_overlay_cursor(cells, frame, (dio_placement){cells->picture.column, cells->picture.row});
}

static void write_centered(dio_cells *cells, int32_t row, const char *text)
{
    dio_cells_write(cells, dio_max((cells->desc.width - (int32_t)strlen(text)) / 2, 0), row, text,
                    dio_rgb(229, 229, 229), dio_rgb(0, 0, 0), false);
}

void dio_exact_notice(dio_cells *cells, const dio_frame *frame)
{
    static const char message[] = "Terminal too small";
    char needs[32];
    snprintf(needs, sizeof needs, "needs %" PRId32 "x%" PRId32, frame->text_columns,
             frame->text_rows);
    const int32_t row = (cells->desc.height - 1) / 2;
    write_centered(cells, row,
                   cells->desc.width >= (int32_t)strlen(message) ? message : "too small");
    write_centered(cells, row + 1, needs);
}
