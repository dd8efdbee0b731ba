#include "cells/contrast.h"

#include "base/number.h"
#include "cells/legibility.h"

#include <string.h>

/* The ring is a square, in pixels. It grows with a picture that has more rows than the second. */
#define RING_RADIUS 16
#define RING_HEIGHT 96

enum { SECTORS = 8, SECTOR_POINTS = 4, POINTS = SECTORS * SECTOR_POINTS };

/* Pixels go this many at a time, in loops of fixed length that compilers make vectors of. */
enum { LANES = 16 };

typedef struct lanes {
    uint8_t at[LANES];
} lanes;

/* Offsets in a plane: to each point of the ring, clockwise, and halfway to it. */
typedef struct ring {
    ptrdiff_t far[POINTS], near[POINTS];
} ring;

dio_contrast *dio_contrast_new(int32_t width, int32_t height, const dio_allocator *allocator)
{
    const int32_t radius = RING_RADIUS * dio_max(height, RING_HEIGHT) / RING_HEIGHT;
    const size_t stride = (size_t)width + 2 * (size_t)radius + LANES;
    const size_t plane_size = stride * ((size_t)height + 2 * (size_t)radius);
    dio_contrast *self =
        allocator->resize(allocator->user, NULL, sizeof *self + DIO_PLANES * plane_size);
    if (!self)
        return NULL;
    *self = (dio_contrast){
        .width = width, .height = height, .radius = radius, .stride = (ptrdiff_t)stride};
    uint8_t *memory = memset(self + 1, UINT8_MAX, DIO_PLANES * plane_size);
    for (size_t i = 0; i < DIO_PLANES; i++)
        self->planes[i] = memory + i * plane_size + (size_t)radius * (stride + 1);
    for (ptrdiff_t y = 0; y < height; y++)
        memset(self->planes[DIO_PLANE_OUTSIDE] + y * self->stride, 0, (size_t)width);
    return self;
}

static inline uint8_t smaller(uint8_t a, uint8_t b)
{
    return a < b ? a : b;
}

static inline uint8_t larger(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

static inline uint8_t difference(const uint8_t *value, ptrdiff_t offset)
{
    return (uint8_t)(larger(value[0], value[offset]) - smaller(value[0], value[offset]));
}

/* Of the pixels from `place` on with those at an offset; 255 where those are outside. */
static inline lanes contrast_with(const dio_contrast *self, ptrdiff_t place, ptrdiff_t offset)
{
    const uint8_t *red = self->planes[DIO_PLANE_RED] + place;
    const uint8_t *green = self->planes[DIO_PLANE_GREEN] + place;
    const uint8_t *blue = self->planes[DIO_PLANE_BLUE] + place;
    const uint8_t *outside = self->planes[DIO_PLANE_OUTSIDE] + place + offset;
    lanes found;
    for (size_t i = 0; i < LANES; i++)
        found.at[i] = larger(larger(difference(red + i, offset), difference(green + i, offset)),
                             larger(difference(blue + i, offset), outside[i]));
    return found;
}

/* Lowers each of `least` to the larger of the other two. */
static inline void lower(lanes *least, lanes a, lanes b)
{
    for (size_t i = 0; i < LANES; i++)
        least->at[i] = smaller(least->at[i], larger(a.at[i], b.at[i]));
}

static inline bool is_faint(lanes contrast)
{
    uint8_t peak = 0;
    for (size_t i = 0; i < LANES; i++)
        peak = larger(peak, contrast.at[i]);
    return peak <= DIO_CONTRAST_FAINT;
}

static lanes figure_contrast(const dio_contrast *self, const ring *around, ptrdiff_t place)
{
    const uint8_t *outside = self->planes[DIO_PLANE_OUTSIDE] + place;
    const ptrdiff_t corner = self->radius * (self->stride + 1);
    lanes least, second, sectors[SECTORS];
    for (size_t i = 0; i < LANES; i++) {
        least.at[i] = (uint8_t)~outside[i];
        /* The best of the other directions. Near the border it may be out of sight, and is granted.
         */
        second.at[i] = (uint8_t) ~((outside - corner)[i] | (outside + corner)[i]);
    }
    const lanes granted = second;
    for (size_t sector = 0; sector < SECTORS && !is_faint(least); sector++) {
        memset(&sectors[sector], UINT8_MAX, sizeof *sectors);
        for (size_t i = sector * SECTOR_POINTS; i < (sector + 1) * SECTOR_POINTS; i++) {
            const lanes far = contrast_with(self, place, around->far[i]);
            lower(&sectors[sector], far, far);
            lower(&least, far, contrast_with(self, place, around->near[i]));
        }
        /* Neighbouring sectors are one direction, and the last is beside the first. */
        second = granted;
        for (size_t other = sector == SECTORS - 1; other + 1 < sector; other++)
            lower(&second, sectors[other], sectors[other]);
        lower(&least, sectors[sector], second);
    }
    return least;
}

/* The brighter side must be two pixels deep, so that grains and glints make no edge. */
static lanes edge_contrast(const dio_contrast *self, ptrdiff_t place)
{
    const ptrdiff_t steps[4] = {1, -1, self->stride, -self->stride};
    const uint8_t *luma = self->planes[DIO_PLANE_LUMA] + place;
    lanes most = {0};
    for (size_t side = 0; side < 4; side++) {
        const ptrdiff_t step = steps[side];
        const lanes near = contrast_with(self, place, step),
                    far = contrast_with(self, place, 2 * step);
        const uint8_t *outside = self->planes[DIO_PLANE_OUTSIDE] + place + 2 * step;
        for (size_t i = 0; i < LANES; i++) {
            const uint8_t counts = (luma + step)[i] >= luma[i] ? UINT8_MAX : 0;
            most.at[i] =
                larger(most.at[i], smaller(near.at[i], far.at[i]) & counts & (uint8_t)~outside[i]);
        }
    }
    return most;
}

static ring place_ring(const dio_contrast *self)
{
    ring around;
    for (int32_t i = 0; i < POINTS; i++) {
        const int32_t side = i / (2 * SECTOR_POINTS), sign = side < 2 ? 1 : -1;
        const int32_t along =
            (i % (2 * SECTOR_POINTS) - SECTOR_POINTS) * self->radius / SECTOR_POINTS;
        const int32_t right = sign * (side % 2 ? self->radius : along);
        const int32_t down = sign * (side % 2 ? along : -self->radius);
        around.far[i] = down * self->stride + right;
        around.near[i] = down / 2 * self->stride + right / 2;
    }
    return around;
}

static void split_row(const dio_contrast *self, const dio_color *row, ptrdiff_t start)
{
    const dio_contrast planes = *self; /* which the stores below cannot change */
    for (ptrdiff_t x = 0; x < planes.width; x++) {
        const dio_cell_color color = dio_cell_color_of(row[x]);
        planes.planes[DIO_PLANE_RED][start + x] = color.r;
        planes.planes[DIO_PLANE_GREEN][start + x] = color.g;
        planes.planes[DIO_PLANE_BLUE][start + x] = color.b;
        planes.planes[DIO_PLANE_LUMA][start + x] = (uint8_t)dio_luma(color);
    }
}

void dio_contrast_measure(dio_contrast *contrast, dio_sampler *sampler, const dio_color *pixels)
{
    for (int32_t y = 0; y < contrast->height; y++) {
        dio_sampler_read(sampler, pixels, y, 1);
        split_row(contrast, sampler->rows[0], y * contrast->stride);
    }
    const ring around = place_ring(contrast);
    for (ptrdiff_t y = 0; y < contrast->height; y++)
        for (ptrdiff_t x = 0; x < contrast->width; x += LANES) {
            const ptrdiff_t place = y * contrast->stride + x;
            const lanes figure = figure_contrast(contrast, &around, place);
            const lanes edge = edge_contrast(contrast, place);
            memcpy(contrast->planes[DIO_PLANE_FIGURE] + place, figure.at, LANES);
            memcpy(contrast->planes[DIO_PLANE_EDGE] + place, edge.at, LANES);
        }
}
