#include "cells/legibility.h"

#include "base/number.h"
#include "cells/picture.h"

/* In luma: the least gap between ink and paper, where dark ends, and the dimmest ink on black. */
#define CONTRAST 104
#define DARK 72
#define DIMMEST 40
/* In alpha: below the first a colour counts as absent; from the second, as meant to be read. */
#define FAINT 12
#define SOLID 64

static const dio_cell_color BLACK = {0, 0, 0, 0}, WHITE = {255, 255, 255, 0};

/* The colour that lies `part` of `whole` of the way. */
static dio_cell_color mix(dio_cell_color from, dio_cell_color to, int32_t part, int32_t whole)
{
    const int32_t rest = whole - part;
    return (dio_cell_color){(uint8_t)((from.r * rest + to.r * part + whole / 2) / whole),
                            (uint8_t)((from.g * rest + to.g * part + whole / 2) / whole),
                            (uint8_t)((from.b * rest + to.b * part + whole / 2) / whole), 0};
}

static dio_cell_color at_most(dio_cell_color color, int32_t luma)
{
    return dio_luma(color) > luma ? mix(BLACK, color, luma, dio_luma(color)) : color;
}

static dio_cell_color at_least(dio_cell_color color, int32_t luma)
{
    const int32_t found = dio_luma(color);
    return found < luma ? mix(color, WHITE, luma - found, 255 - found) : color;
}

static bool has_contrast(dio_cell_color ink, dio_cell_color paper, int32_t contrast)
{
    const int32_t difference = dio_luma(ink) - dio_luma(paper);
    return difference >= contrast || -difference >= contrast;
}

/* The paper changes, not the ink. Dark text on dark stays dark, so a dimmed scene stays dim. */
static void separate_colors(dio_cell_color *ink, dio_cell_color *paper)
{
    if (has_contrast(*ink, *paper, CONTRAST))
        return;
    const int32_t ink_luma = dio_luma(*ink), paper_luma = dio_luma(*paper);
    if (ink_luma < paper_luma && ink_luma < 128 && paper_luma >= DARK) {
        *paper = at_least(*paper, ink_luma + CONTRAST);
    } else {
        *paper = at_most(*paper, dio_max(ink_luma - CONTRAST, 0));
        *ink = at_least(*ink, DIMMEST);
    }
}

bool dio_legibility_gone(const dio_text_glyph *glyph)
{
    return glyph->color.a < FAINT && glyph->background.a < FAINT;
}

void dio_legibility_color(dio_cells *cells, dio_cell *cell, const dio_text_glyph *glyph,
                          dio_cell_color behind)
{
    dio_palette *palette = &cells->palette;
    if (palette->depth == DIO_DEPTH_NONE) {
        cell->ink = palette->white;
        cell->paper = palette->black;
        return;
    }
    dio_cell_color ink = dio_cell_color_of(glyph->color);
    /* Text has the picture's paper, which may be darker, unless it is dark on something light. */
    const bool dark_on_light = dio_luma(ink) < DARK && dio_luma(behind) >= DARK;
    if (!dark_on_light)
        behind = dio_picture_paper(&cells->desc, behind);
    const dio_cell_color plain =
        mix(behind, dio_cell_color_of(glyph->background), glyph->background.a, 255);
    dio_cell_color paper = plain;
    /* With both colours given in full, the choice was the author's. */
    const bool authored = glyph->background.a == 255;
    if (!authored)
        separate_colors(&ink, &paper);
    paper = mix(plain, paper, glyph->color.a, 255);
    ink = mix(paper, ink, glyph->color.a, 255);
    cell->ink = dio_palette_match(palette, ink);
    cell->paper = dio_palette_match(palette, paper);
    if (palette->depth == DIO_DEPTH_TRUE || glyph->color.a < SOLID)
        return;
    /* A small palette can bring two colours together again. */
    const bool merged = dio_color_bits(cell->ink) == dio_color_bits(cell->paper) &&
                        dio_color_bits(ink) != dio_color_bits(paper);
    if (authored ? merged : !has_contrast(cell->ink, cell->paper, DIMMEST)) {
        cell->paper = palette->black;
        cell->ink = dio_palette_match_lit(palette, at_least(ink, DIMMEST));
    }
}

bool dio_legibility_inkless(const dio_text_glyph *glyph)
{
    return glyph->color.a < FAINT && !glyph->reverse;
}

/* The cube's levels are 0, and then 95 to 255 in steps of 40. */
static uint32_t cube_step(uint32_t value)
{
    return value < 115 ? value >= 48 : (value - 35) / 40;
}

static uint8_t cube_level(uint32_t step)
{
    return (uint8_t)(step ? 55 + 40 * step : 0);
}

static int32_t squared_distance(dio_cell_color a, dio_cell_color b)
{
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

dio_cell_color dio_legibility_nearest(dio_palette *palette, dio_cell_color color)
{
    if (palette->depth == DIO_DEPTH_TRUE)
        return color;
    if (palette->depth != DIO_DEPTH_256)
        return dio_brightness(color) < DARK ? palette->black : dio_palette_match(palette, color);
    const uint32_t r = cube_step(color.r), g = cube_step(color.g), b = cube_step(color.b);
    const dio_cell_color cube = {cube_level(r), cube_level(g), cube_level(b),
                                 (uint8_t)(16 + 36 * r + 6 * g + b)};
    const int32_t step = dio_min(dio_max(color.r + color.g + color.b - 9, 0) / 30, 23);
    const uint8_t level = (uint8_t)(8 + 10 * step);
    const dio_cell_color grey = {level, level, level, (uint8_t)(232 + step)};
    return squared_distance(color, grey) < squared_distance(color, cube) ? grey : cube;
}

/* The ink moves away from the paper, since a changed paper would show as a patch. */
static dio_cell_color distinct_ink(dio_palette *palette, dio_cell_color ink, dio_cell_color paper)
{
    const dio_cell_color away = dio_luma(paper) < 128 ? WHITE : BLACK;
    dio_cell_color found = dio_largest_channel(paper) ? paper : dio_palette_match_lit(palette, ink);
    for (int32_t eighths = 1; eighths <= 8 && dio_color_bits(found) == dio_color_bits(paper);
         eighths++)
        found = dio_legibility_nearest(palette, mix(ink, away, eighths, 8));
    return found;
}

void dio_legibility_exact(dio_cells *cells, dio_cell *cell, const dio_text_glyph *glyph,
                          dio_cell_color behind)
{
    dio_palette *palette = &cells->palette;
    dio_cell_color ink = dio_cell_color_of(glyph->color);
    dio_cell_color paper = dio_cell_color_of(glyph->background);
    if (glyph->background.a < 255)
        paper = mix(behind, paper, glyph->background.a, 255);
    if (glyph->color.a < 255)
        ink = mix(paper, ink, glyph->color.a, 255);
    if (palette->depth == DIO_DEPTH_TRUE) {
        cell->ink = ink;
        cell->paper = paper;
    } else if (palette->depth == DIO_DEPTH_NONE) {
        cell->ink = palette->white;
        cell->paper = palette->black;
    } else {
        cell->ink = dio_legibility_nearest(palette, ink);
        cell->paper = dio_legibility_nearest(palette, paper);
        if (cell->ink.index == cell->paper.index && glyph->color.a >= SOLID &&
            dio_color_bits(ink) != dio_color_bits(paper))
            cell->ink = distinct_ink(palette, ink, cell->paper);
    }
}
