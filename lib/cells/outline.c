/*
 * Brightness says nothing of what matters in daylight art, so this goes by contrast alone. A sprite
 * fits inside a ring around any of its pixels, while ground, shores and textures cross it. So a
 * pixel belongs to a figure unless its colour reaches the ring, or is found on it in two
 * directions. Being found in one is not enough, as that may be another sprite. It is on an edge if
 * it lies beside a brighter area. Neither depends on where the cells fall, so neither changes as
 * the picture scrolls.
 */
#include "cells/outline.h"

#include "base/number.h"
#include "cells/legibility.h"
#include "cells/shapes.h"

#include <stdlib.h>

enum { SAMPLES = 8, ALL_SAMPLES = 0xff, RING_SECTORS = 8, SECTOR_POINTS = 4 };

/* Contrast is the largest difference in one channel. Less than this counts as none. */
#define FAINT 18
/* A cell is a figure's if the contrast of its samples adds up to more than this. */
#define FIGURE 112
/* The same for an edge, which is drawn heavy if one sample has more than the second. */
#define EDGE 100
#define HEAVY_EDGE 72
/* A figure darker than this is a drawn outline, and takes the colour of what it borders. */
#define DARK_INK 56
/* Without paper, ground darker than this is left blank. */
#define DARK_GROUND 48

/* The ring is a square, in pixels. It grows with a picture that has more rows than the second. */
#define RING_RADIUS 16
#define RING_HEIGHT 96

typedef struct plane {
    const dio_color *pixels;
    int32_t width, height;
    int32_t radius;
    int32_t ring[RING_SECTORS][SECTOR_POINTS][2];
} plane;

typedef struct sample {
    dio_cell_color color;
    int32_t figure, edge; /* its contrast as each */
} sample;

/* The samples of a cell that have a good part of the greatest contrast among them. */
typedef struct selection {
    uint32_t mask;
    int32_t peak, total;
} selection;

static inline int32_t contrast(dio_cell_color a, dio_cell_color b)
{
    return dio_max(dio_max(abs(a.r - b.r), abs(a.g - b.g)), abs(a.b - b.b));
}

static inline bool contains(const plane *self, int32_t x, int32_t y)
{
    return (uint32_t)x < (uint32_t)self->width && (uint32_t)y < (uint32_t)self->height;
}

static inline dio_cell_color color_at(const plane *self, int32_t x, int32_t y)
{
    return dio_cell_color_of(self->pixels[(ptrdiff_t)y * self->width + x]);
}

static void place_ring(plane *self)
{
    const int32_t radius = self->radius =
        RING_RADIUS * dio_max(self->height, RING_HEIGHT) / RING_HEIGHT;
    for (int32_t i = 0; i < RING_SECTORS * SECTOR_POINTS; i++) {
        const int32_t side = i / (2 * SECTOR_POINTS), sign = side < 2 ? 1 : -1;
        const int32_t along = (i % (2 * SECTOR_POINTS) - SECTOR_POINTS) * radius / SECTOR_POINTS;
        int32_t *point = self->ring[i / SECTOR_POINTS][i % SECTOR_POINTS];
        point[0] = sign * (side % 2 ? radius : along);
        point[1] = sign * (side % 2 ? along : -radius);
    }
}

/* The least contrast with a sector of the ring; INT32_MAX if that is outside the picture. Lowers
 * `reach` to the least contrast with both a point and what lies halfway to it. */
static inline int32_t sector_contrast(const plane *self, dio_cell_color color, int32_t x, int32_t y,
                                      size_t sector, int32_t *reach)
{
    int32_t least = INT32_MAX;
    for (size_t i = 0; i<SECTOR_POINTS && * reach> FAINT; i++) {
        const int32_t right = self->ring[sector][i][0], down = self->ring[sector][i][1];
        if (!contains(self, x + right, y + down))
            continue;
        const int32_t found = contrast(color, color_at(self, x + right, y + down));
        least = dio_min(least, found);
        if (found < *reach)
            *reach = dio_min(*reach, dio_max(found, contrast(color, color_at(self, x + right / 2,
                                                                             y + down / 2))));
    }
    return least;
}

static inline int32_t figure_contrast(const plane *self, dio_cell_color color, int32_t x, int32_t y)
{
    /* Near the picture's border, the second direction may be out of sight. */
    const bool cut = !contains(self, x - self->radius, y - self->radius) ||
                     !contains(self, x + self->radius, y + self->radius);
    int32_t sectors[RING_SECTORS], least = INT32_MAX;
    for (size_t i = 0; i < RING_SECTORS && least > FAINT; i++) {
        sectors[i] = sector_contrast(self, color, x, y, i, &least);
        least = cut ? dio_min(least, sectors[i]) : least;
        for (size_t other = i == RING_SECTORS - 1; other + 1 < i; other++)
            least = dio_min(least, dio_max(sectors[i], sectors[other]));
    }
    return least == INT32_MAX ? 0 : least;
}

/* The brighter side must be two pixels deep, so that grains and glints make no edge. */
static inline int32_t edge_toward(const plane *self, dio_cell_color color, int32_t x, int32_t y,
                                  int32_t right, int32_t down)
{
    if (!contains(self, x + 2 * right, y + 2 * down))
        return 0;
    const dio_cell_color near = color_at(self, x + right, y + down);
    if (dio_color_bits(near) == dio_color_bits(color) || dio_luma(near) < dio_luma(color))
        return 0;
    return dio_min(contrast(color, near),
                   contrast(color, color_at(self, x + 2 * right, y + 2 * down)));
}

static inline sample read_sample(const plane *self, int32_t x, int32_t y)
{
    const dio_cell_color color = color_at(self, x, y);
    const int32_t across =
        dio_max(edge_toward(self, color, x, y, 1, 0), edge_toward(self, color, x, y, -1, 0));
    const int32_t down =
        dio_max(edge_toward(self, color, x, y, 0, 1), edge_toward(self, color, x, y, 0, -1));
    return (sample){color, figure_contrast(self, color, x, y), dio_max(across, down)};
}

static selection select_strongest(const int32_t contrasts[static SAMPLES], int32_t divisor)
{
    selection found = {0};
    for (size_t i = 0; i < SAMPLES; i++)
        found.peak = dio_max(found.peak, contrasts[i]);
    const int32_t threshold = dio_max(found.peak / divisor, FAINT);
    for (size_t i = 0; i < SAMPLES && found.peak > FAINT; i++)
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

static void draw_figure(dio_cell *cell, const sample *samples, uint32_t figure, uint32_t edge)
{
    const uint32_t mask = figure | edge;
    const dio_cell_color color = typical_color(samples, figure, true);
    cell->code = mask == ALL_SAMPLES ? '@' : dio_ascii_codes[DIO_ASCII_HEAVY + mask];
    cell->ink = with_peak(dio_largest_channel(color) < DARK_INK ? brightest_color(samples) : color,
                          UINT8_MAX);
    cell->paper = dimmed(cell->paper, 1, 3);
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
        draw_figure(&cell, samples, figure.mask, edge.mask);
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

void dio_outline_draw_row(dio_cells *cells, const dio_frame *frame, int32_t row, dio_cell *line)
{
    const dio_sampler *sampler = &cells->sampler;
    plane self = {.pixels = sampler->plane ? sampler->plane : frame->pixels,
                  .width = sampler->desc.samples_across,
                  .height = sampler->desc.samples_down};
    place_ring(&self);
    int32_t ys[SAMPLES / 2];
    for (int32_t i = 0; i < SAMPLES / 2; i++)
        ys[i] = pixel_under(4 * row + i, 4 * cells->picture.height, self.height);
    for (int32_t column = 0; column < cells->picture.width; column++) {
        const int32_t left = pixel_under(2 * column, 2 * cells->picture.width, self.width);
        const int32_t right = pixel_under(2 * column + 1, 2 * cells->picture.width, self.width);
        sample samples[SAMPLES];
        for (size_t i = 0; i < SAMPLES; i += 2) {
            const int32_t y = ys[i / 2];
            const bool repeats = i > 0 && y == ys[i / 2 - 1];
            samples[i] = repeats ? samples[i - 2] : read_sample(&self, left, y);
            samples[i + 1] = repeats         ? samples[i - 1]
                             : left == right ? samples[i]
                                             : read_sample(&self, right, y);
        }
        line[column] = fit_cell(samples, cells->desc.depth);
    }
}
