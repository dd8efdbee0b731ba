/* Brightness says nothing of what matters in daylight art, so this goes by contrast alone. */
#include "cells/outline.h"

#include "base/number.h"
#include "cells/contrast.h"
#include "cells/shapes.h"

#include <stdlib.h>

enum { SAMPLES = 8, ALL_SAMPLES = 0xff };

/* A cell is a figure's if the contrast of its samples adds up to more than this. */
#define FIGURE 112
/* The same for an edge, which is drawn heavy if one sample has more than the second. */
#define EDGE 100
#define HEAVY_EDGE 72
/* A figure darker than this is a drawn outline, and takes the colour of what it borders. */
#define DARK_INK 56
/* Without paper, ground darker than this is left blank. */
#define DARK_GROUND 48

typedef struct sample {
    dio_cell_color color;
    int32_t figure, edge; /* its contrast as each */
} sample;

/* The samples of a cell that have a good part of the greatest contrast among them. */
typedef struct selection {
    uint32_t mask;
    int32_t peak, total;
} selection;

static selection select_strongest(const int32_t contrasts[static SAMPLES], int32_t divisor)
{
    selection found = {0};
    for (size_t i = 0; i < SAMPLES; i++)
        found.peak = dio_max(found.peak, contrasts[i]);
    const int32_t threshold = dio_max(found.peak / divisor, DIO_CONTRAST_FAINT);
    for (size_t i = 0; i < SAMPLES && found.peak > DIO_CONTRAST_FAINT; i++)
        if (contrasts[i] > threshold) {
            found.mask |= 1U << i;
            found.total += contrasts[i];
        }
    return found;
}

/* The sample in a mask that is nearest to their mean, in which bright ones may count for more. */
static dio_cell_color typical_color(const sample *samples, uint32_t mask, bool favor_bright)
{
    int32_t red = 0, green = 0, blue = 0, total = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const dio_cell_color color = samples[i].color;
        const int32_t peak = favor_bright ? dio_largest_channel(color) : 0;
        const int32_t weight = mask >> i & 1 ? peak * peak + 1 : 0;
        red += weight * color.r;
        green += weight * color.g;
        blue += weight * color.b;
        total += weight;
    }
    dio_cell_color best = {0};
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < SAMPLES; i++) {
        const dio_cell_color color = samples[i].color;
        const int32_t distance =
            abs(total * color.r - red) + abs(total * color.g - green) + abs(total * color.b - blue);
        if ((mask >> i & 1) && distance < least) {
            least = distance;
            best = color;
        }
    }
    return best;
}

static dio_cell_color brightest_color(const sample *samples)
{
    dio_cell_color best = samples[0].color;
    for (size_t i = 1; i < SAMPLES; i++)
        if (dio_brightness(samples[i].color) > dio_brightness(best))
            best = samples[i].color;
    return best;
}

/* Black becomes a grey. */
static dio_cell_color with_peak(dio_cell_color color, int32_t peak)
{
    const int32_t base = 8, from = dio_largest_channel(color) + base;
    return (dio_cell_color){(uint8_t)((color.r + base) * peak / from),
                            (uint8_t)((color.g + base) * peak / from),
                            (uint8_t)((color.b + base) * peak / from), 0};
}

static dio_cell_color dimmed(dio_cell_color color, int32_t part, int32_t whole)
{
    return (dio_cell_color){(uint8_t)(color.r * part / whole), (uint8_t)(color.g * part / whole),
                            (uint8_t)(color.b * part / whole), 0};
}

/* The basic colours are all too strong for ground. */
static bool has_paper(dio_depth depth)
{
    return depth == DIO_DEPTH_TRUE || depth == DIO_DEPTH_256;
}

dio_cell_color dio_outline_paper(dio_depth depth, dio_cell_color ground)
{
    /* Dark colours keep most of their light, and white about half. The 256 have few dark hues. */
    const int32_t part = depth == DIO_DEPTH_TRUE ? 340 : depth == DIO_DEPTH_256 ? 420 : 0;
    return dimmed(ground, dio_min(part, 400 + dio_largest_channel(ground)),
                  400 + dio_largest_channel(ground));
}

static void draw_figure(dio_cell *cell, const sample *samples, uint32_t figure, uint32_t edge,
                        dio_depth depth)
{
    const uint32_t mask = figure | edge;
    const dio_cell_color color = typical_color(samples, figure, true);
    cell->code = mask == ALL_SAMPLES ? '@' : dio_ascii_codes[DIO_ASCII_HEAVY + mask];
    cell->ink = with_peak(dio_largest_channel(color) < DARK_INK ? brightest_color(samples) : color,
                          UINT8_MAX);
    /* Among the 256, the darkest tints are as strong as ground. */
    cell->paper = dimmed(cell->paper, depth == DIO_DEPTH_TRUE, 3);
    cell->bold = true;
}

static dio_cell fit_cell(const sample *samples, dio_depth depth)
{
    int32_t figures[SAMPLES], edges[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        figures[i] = samples[i].figure;
        edges[i] = samples[i].edge;
    }
    const selection figure = select_strongest(figures, 4), edge = select_strongest(edges, 2);
    const dio_cell_color ground = typical_color(samples, ALL_SAMPLES, false);
    dio_cell cell = {.code = ' ', .paper = dio_outline_paper(depth, ground), .width = 1};
    if (figure.total > FIGURE) {
        draw_figure(&cell, samples, figure.mask, edge.mask, depth);
    } else if (edge.total > EDGE && edge.peak > HEAVY_EDGE) {
        cell.code = dio_ascii_codes[DIO_ASCII_HEAVY + edge.mask];
        cell.ink =
            with_peak(brightest_color(samples), dio_max(dio_largest_channel(cell.paper) + 64, 200));
    } else if (edge.total > EDGE) {
        cell.code = dio_ascii_codes[DIO_ASCII_LIGHT + edge.mask];
        cell.ink = with_peak(ground, has_paper(depth) ? dio_largest_channel(cell.paper) + 48 : 160);
    } else if (!has_paper(depth) && depth != DIO_DEPTH_NONE &&
               dio_largest_channel(ground) >= DARK_GROUND) {
        cell.code = '.';
        cell.ink = with_peak(ground, 160);
    }
    return cell;
}

/* The pixel under the centre of a sample, on one axis. */
static int32_t pixel_under(int32_t index, int32_t samples, int32_t pixels)
{
    return (2 * index + 1) * pixels / (2 * samples);
}

static inline sample sample_at(const dio_contrast *contrast, ptrdiff_t place)
{
    uint8_t *const *planes = contrast->planes;
    return (sample){{planes[DIO_PLANE_RED][place], planes[DIO_PLANE_GREEN][place],
                     planes[DIO_PLANE_BLUE][place], 0},
                    planes[DIO_PLANE_FIGURE][place],
                    planes[DIO_PLANE_EDGE][place]};
}

void dio_outline_draw_row(const dio_cells *cells, int32_t row, dio_cell *line)
{
    const dio_contrast *contrast = cells->contrast;
    ptrdiff_t starts[SAMPLES / 2];
    for (int32_t i = 0; i < SAMPLES / 2; i++)
        starts[i] = pixel_under(4 * row + i, 4 * cells->picture.height, contrast->height) *
                    contrast->stride;
    for (int32_t column = 0; column < cells->picture.width; column++) {
        const int32_t xs[2] = {
            pixel_under(2 * column, 2 * cells->picture.width, contrast->width),
            pixel_under(2 * column + 1, 2 * cells->picture.width, contrast->width)};
        sample samples[SAMPLES];
        for (size_t i = 0; i < SAMPLES; i++)
            samples[i] = sample_at(contrast, starts[i / 2] + xs[i % 2]);
        line[column] = fit_cell(samples, cells->desc.depth);
    }
}
