#include "cells/picture.h"

#include "base/number.h"
#include "cells/contrast.h"
#include "cells/fit.h"
#include "cells/inline_image.h"
#include "cells/letterbox.h"
#include "cells/outline.h"
#include "cells/shapes.h"

/* Without colour, a sample this much above black is always in ink. */
#define FULL_TONE 128

/* Samples in a cell, by mode. */
static const struct {
    int32_t across, down;
} layouts[] = {{2, 4}, {2, 4}, {1, 2}, {2, 2}, {2, 3}, {2, 4}, {2, 4}};

static const uint32_t quadrants[16] = {
    ' ',    0x2598, 0x259d, 0x2580, 0x2596, 0x258c, 0x259e, 0x259b,
    0x2597, 0x259a, 0x2590, 0x259c, 0x2584, 0x2599, 0x259f, 0x2588,
};

/* Unicode's run of sextants leaves out the four that it already had as quadrants. */
static uint32_t sextant(uint32_t mask)
{
    if (mask % 21 == 0)
        return quadrants[(size_t)mask / 21 * 5];
    return 0x1fb00 + mask - 1 - mask / 21;
}

static uint32_t braille(uint32_t mask)
{
    static const uint8_t dots[8] = {0, 3, 1, 4, 2, 5, 6, 7};
    uint32_t code = 0x2800;
    for (uint32_t i = 0; i < 8; i++)
        code |= (mask >> i & 1) << dots[i];
    return mask ? code : ' ';
}

void dio_picture_list_codes(dio_cells *cells)
{
    const dio_glyphs glyphs = cells->desc.glyphs;
    for (uint32_t mask = 0; mask < 1u << (layouts[glyphs].across * layouts[glyphs].down); mask++) {
        if (glyphs == DIO_GLYPHS_HALF)
            cells->block_codes[mask] = quadrants[(mask & 1) * 3 + (mask & 2) * 6];
        else if (glyphs == DIO_GLYPHS_QUADRANT)
            cells->block_codes[mask] = quadrants[mask];
        else if (glyphs == DIO_GLYPHS_SEXTANT)
            cells->block_codes[mask] = sextant(mask);
        else if (glyphs == DIO_GLYPHS_BRAILLE)
            cells->block_codes[mask] = braille(mask);
    }
}

void dio_picture_choose_mode(dio_cells_desc *desc)
{
    if (desc->glyphs != DIO_GLYPHS_PIXELS || desc->depth == DIO_DEPTH_NONE ||
        desc->cell_width == 0 || desc->cell_height == 0)
        desc->images.protocol = DIO_PROTOCOL_NONE;
    /* Sextants are finer, but many fonts lack them. */
    if (desc->glyphs == DIO_GLYPHS_PIXELS)
        desc->glyphs = DIO_GLYPHS_QUADRANT;
    if (desc->ascii_only && desc->glyphs >= DIO_GLYPHS_HALF && desc->glyphs <= DIO_GLYPHS_BRAILLE)
        desc->glyphs = DIO_GLYPHS_ASCII_FILL;
    if (desc->depth == DIO_DEPTH_NONE && desc->glyphs == DIO_GLYPHS_ASCII_FILL)
        desc->glyphs = DIO_GLYPHS_ASCII;
}

dio_cells_area dio_picture_area(const dio_cells_desc *desc, const dio_frame *frame)
{
    if (desc->images.protocol != DIO_PROTOCOL_NONE) {
        const dio_cells_area area = dio_inline_image_fit(desc, frame->width, frame->height);
        if (area.width > 0)
            return area;
    }
    return dio_letterbox(desc, frame->width, frame->height);
}

static dio_sampler_desc sampling(const dio_cells *cells, const dio_frame *frame,
                                 dio_cells_area area)
{
    dio_sampler_desc desc = {
        .pixels_across = frame->width,
        .pixels_down = frame->height,
        .samples_across = area.width * layouts[cells->desc.glyphs].across,
        .samples_down = area.height * layouts[cells->desc.glyphs].down,
        .point = cells->desc.sampling == DIO_SAMPLING_POINT,
        .vector = cells->vector,
    };
    /* Outlines are found before enlarging, which would blur them. */
    if (cells->desc.glyphs == DIO_GLYPHS_ASCII_OUTLINE) {
        desc.samples_across = dio_min(desc.samples_across, frame->width);
        desc.samples_down = dio_min(desc.samples_down, frame->height);
    }
    return desc;
}

static void free_contrast(dio_cells *cells)
{
    if (cells->contrast)
        cells->desc.allocator.resize(cells->desc.allocator.user, cells->contrast, 0);
}

static bool resize_contrast(dio_cells *cells, const dio_sampler_desc *size)
{
    dio_contrast *contrast =
        dio_contrast_new(size->samples_across, size->samples_down, &cells->desc.allocator);
    if (!contrast)
        return false;
    free_contrast(cells);
    cells->contrast = contrast;
    return true;
}

bool dio_picture_resize(dio_cells *cells, const dio_frame *frame, dio_cells_area area)
{
    const dio_sampler_desc wanted = sampling(cells, frame, area);
    dio_sampler sampler;
    if (!dio_sampler_make(&sampler, &wanted, &cells->desc.allocator))
        return false;
    bool ready = true;
    if (cells->desc.images.protocol != DIO_PROTOCOL_NONE)
        ready = dio_inline_image_resize(cells, frame, area);
    else if (cells->desc.glyphs == DIO_GLYPHS_ASCII_OUTLINE)
        ready = resize_contrast(cells, &wanted);
    dio_sampler_free(ready ? &cells->sampler : &sampler, &cells->desc.allocator);
    if (ready)
        cells->sampler = sampler;
    return ready;
}

void dio_picture_free(dio_cells *cells)
{
    dio_sampler_free(&cells->sampler, &cells->desc.allocator);
    dio_inline_image_free(cells);
    free_contrast(cells);
}

void dio_picture_begin(dio_cells *cells, const dio_frame *frame)
{
    if (cells->contrast)
        dio_contrast_measure(cells->contrast, &cells->sampler, frame->pixels);
    if (dio_inline_image_of(cells))
        dio_inline_image_draw(cells->image, frame);
}

dio_cell_color dio_picture_paper(const dio_cells_desc *desc, dio_cell_color color)
{
    if (desc->glyphs == DIO_GLYPHS_ASCII_OUTLINE)
        return dio_outline_paper(desc->depth, color);
    return desc->glyphs == DIO_GLYPHS_ASCII ? (dio_cell_color){0} : color;
}

/* Blocks without colour. An ordered dither is tied to the screen, so no change spreads. */
static void dither_row(const dio_cells *cells, int32_t row, dio_cell *line)
{
    static const uint8_t order[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const int32_t across = layouts[cells->desc.glyphs].across;
    const int32_t down = layouts[cells->desc.glyphs].down;
    for (int32_t column = 0; column < cells->picture.width; column++) {
        uint32_t mask = 0, bit = 1;
        for (int32_t y = 0; y < down; y++)
            for (int32_t x = column * across; x < (column + 1) * across; x++, bit <<= 1) {
                const dio_color sample = cells->sampler.rows[y][x];
                const dio_cell_color color = {sample.r, sample.g, sample.b, 0};
                const int32_t tone = dio_brightness(color) - DIO_FIT_BLACK;
                if (16 * tone >= (order[(row * down + y) % 4][x % 4] + 1) * FULL_TONE)
                    mask |= bit;
            }
        line[column] = dio_cells_blank(cells, cells->palette.black);
        line[column].code = cells->block_codes[mask];
        if (mask)
            line[column].ink = cells->palette.white;
    }
}

static const uint32_t *codes_of(const dio_cells *cells)
{
    if (cells->desc.glyphs == DIO_GLYPHS_ASCII)
        return cells->desc.depth == DIO_DEPTH_NONE ? dio_ascii_plain_codes : dio_ascii_codes;
    return cells->desc.glyphs == DIO_GLYPHS_ASCII_FILL ? dio_fill_codes : cells->block_codes;
}

static void compose(const dio_cells *cells, const dio_fit *fit, int32_t count, dio_cell *line)
{
    const uint32_t *codes = codes_of(cells);
    static const dio_cell_color no_ink = {0};
    for (int32_t i = 0; i < count; i++) {
        const uint32_t code = codes[fit->shapes[i]];
        const dio_cell_color *ink = code == ' ' ? &no_ink : &fit->inks[i];
        line[i] = (dio_cell){.code = code, .ink = *ink, .paper = fit->papers[i], .width = 1};
    }
}

static void embolden(const dio_fit *fit, int32_t count, dio_cell *line)
{
    for (int32_t i = 0; i < count; i++) {
        const int32_t shape = fit->shapes[i];
        line[i].bold = (shape >= DIO_ASCII_HEAVY) |
                       ((shape >= DIO_ASCII_BOLD_TONE) & (shape < DIO_ASCII_LIGHT));
    }
}

static void reduce_colors(dio_cells *cells, dio_cell *line)
{
    dio_palette *palette = &cells->palette;
    for (int32_t i = 0; i < cells->picture.width; i++) {
        dio_cell *cell = &line[i];
        cell->paper = dio_palette_match(palette, cell->paper);
        if (cell->code == ' ')
            cell->ink = cell->paper;
        else if (palette->depth == DIO_DEPTH_NONE)
            cell->ink = palette->white;
        else if (cells->desc.glyphs == DIO_GLYPHS_ASCII ||
                 cells->desc.glyphs == DIO_GLYPHS_ASCII_OUTLINE)
            cell->ink = dio_palette_match_lit(palette, cell->ink);
        else
            cell->ink = dio_palette_match(palette, cell->ink);
        if (dio_color_bits(cell->ink) == dio_color_bits(cell->paper))
            *cell = dio_cells_blank(cells, cell->paper);
    }
}

static void fit_row(dio_cells *cells, dio_cell *line)
{
    for (int32_t first = 0; first < cells->picture.width; first += DIO_FIT_RUN) {
        const int32_t count = dio_min(DIO_FIT_RUN, cells->picture.width - first);
        dio_fit fit;
#if DIO_HAVE_AVX2
        if (cells->vector)
            dio_fit_avx2(&fit, cells->desc.glyphs, cells->sampler.rows, first, count);
        else
#endif
            dio_fit_scalar(&fit, cells->desc.glyphs, cells->sampler.rows, first, count);
        compose(cells, &fit, count, line + first);
        if (cells->desc.glyphs == DIO_GLYPHS_ASCII && cells->desc.depth != DIO_DEPTH_NONE)
            embolden(&fit, count, line + first);
    }
}

void dio_picture_draw_row(dio_cells *cells, const dio_frame *frame, int32_t row)
{
    const dio_cells_area area = cells->picture;
    const int32_t down = layouts[cells->desc.glyphs].down;
    dio_cell *line = cells->grid + dio_cells_index(cells, area.column, area.row + row);
    const dio_inline_image *image = dio_inline_image_of(cells);
    /* Characters draw only the last row of an exact grid, where an image would scroll. */
    if (image && (frame->grid == DIO_GRID_SCALED || row < image->area.height)) {
        for (int32_t column = 0; column < area.width; column++)
            line[column] = dio_cells_blank(cells, cells->palette.black);
        return;
    }
    if (cells->desc.glyphs == DIO_GLYPHS_ASCII_OUTLINE) {
        dio_outline_draw_row(cells, row, line);
    } else {
        dio_sampler_read(&cells->sampler, frame->pixels, row * down, down);
        if (cells->desc.depth == DIO_DEPTH_NONE && cells->desc.glyphs != DIO_GLYPHS_ASCII) {
            dither_row(cells, row, line);
            return;
        }
        fit_row(cells, line);
    }
    if (cells->desc.depth != DIO_DEPTH_TRUE)
        reduce_colors(cells, line);
}

void dio_picture_draw(dio_cells *cells, const dio_frame *frame)
{
    for (int32_t row = 0; row < cells->picture.height; row++)
        dio_picture_draw_row(cells, frame, row);
}
