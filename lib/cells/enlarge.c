#include "cells/enlarge.h"

#include "base/number.h"

#include <string.h>

enum { BLACK = 0 };

static int32_t extent(const dio_enlarge_axis *axis)
{
    return axis->cells * axis->cell_size;
}

/* The first place after a pixel of the source. */
static int32_t end_of(const dio_enlarge_axis *axis, int32_t pixel)
{
    return axis->offset +
           (int32_t)(((int64_t)(pixel + 1) * axis->length + axis->pixels - 1) / axis->pixels);
}

dio_runs_limits dio_enlarge_limits(const dio_enlargement *enlargement)
{
    const dio_enlarge_axis *across = &enlargement->across, *down = &enlargement->down;
    return (dio_runs_limits){.width = (uint64_t)extent(across),
                             .height = (uint64_t)extent(down),
                             .across = (uint64_t)across->pixels + (uint64_t)across->cells + 2,
                             .strips = (uint64_t)down->pixels + (uint64_t)down->cells + 2};
}

static inline uint32_t color_of(dio_color pixel)
{
    return pixel.r | (uint32_t)pixel.g << 8 | (uint32_t)pixel.b << 16;
}

static inline void add_run(dio_strip *strip, uint32_t color, int32_t end)
{
    if (strip->count == 0 || strip->runs[strip->count - 1].color != color)
        strip->count++;
    strip->runs[strip->count - 1] = (dio_run){.color = color, .end = (uint16_t)end};
}

/* Adds the image's columns from `start` to `end`. `row` is NULL above and below the picture. */
static void add_picture(dio_strip *strip, const dio_enlargement *self, const dio_color *row,
                        int32_t start, int32_t end)
{
    const dio_enlarge_axis *axis = &self->across;
    const int32_t left = dio_max(start, axis->offset);
    const int32_t right = dio_min(end, axis->offset + axis->length);
    if (!row || left >= right) {
        add_run(strip, BLACK, end);
        return;
    }
    if (start < left)
        add_run(strip, BLACK, left);
    const int32_t first = dio_enlarge_pixel_at(axis, left, axis->pixels);
    const int32_t last = dio_enlarge_pixel_at(axis, right - 1, axis->pixels);
    add_run(strip, color_of(row[first]), right);
    /* Each pixel writes a run and keeps it only if the colour changes: a branch would miss often.
     */
    dio_run *run = &strip->runs[strip->count - 1];
    uint32_t color = run->color;
    for (int32_t x = first; x < last; x++) {
        const uint32_t next = color_of(row[x + 1]);
        *run = (dio_run){.color = color, .end = self->edges[x]};
        run += next != color;
        color = next;
    }
    *run = (dio_run){.color = color, .end = (uint16_t)right};
    strip->count = (int32_t)(run - strip->runs) + 1;
    if (right < end)
        add_run(strip, BLACK, end);
}

static void fill_strip(dio_strip *strip, const dio_enlargement *self, const dio_color *row,
                       const uint32_t *covers)
{
    const int32_t count = self->across.cells, size = self->across.cell_size;
    for (int32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && covers[end] == covers[first])
            end++;
        if (covers[first] == DIO_UNCOVERED)
            add_picture(strip, self, row, first * size, end * size);
        else
            add_run(strip, covers[first], end * size);
    }
}

static bool same_runs(const dio_strip *a, const dio_strip *b)
{
    return a->count == b->count &&
           memcmp(a->runs, b->runs, (size_t)a->count * sizeof *a->runs) == 0;
}

dio_runs dio_enlarge(const dio_enlargement *enlargement)
{
    const dio_enlarge_axis *across = &enlargement->across, *down = &enlargement->down;
    for (int32_t x = 0; x < across->pixels; x++)
        enlargement->edges[x] = (uint16_t)end_of(across, x);
    dio_runs image = {extent(across), extent(down), enlargement->strips, 0};
    dio_run *unused = enlargement->runs;
    for (int32_t top = 0, bottom = 0; top < image.height; top = bottom) {
        const int32_t cell_row = top / down->cell_size;
        const dio_color *row = NULL;
        bottom = (cell_row + 1) * down->cell_size;
        if (top < down->offset) {
            bottom = dio_min(bottom, down->offset);
        } else if (top < down->offset + down->length) {
            const int32_t y = dio_enlarge_pixel_at(down, top, down->pixels);
            row = enlargement->pixels + (ptrdiff_t)y * across->pixels;
            bottom = dio_min(bottom, end_of(down, y));
        }
        dio_strip *strip = &image.strips[image.strip_count];
        *strip = (dio_strip){.runs = unused, .height = bottom - top};
        fill_strip(strip, enlargement, row,
                   enlargement->covers + (ptrdiff_t)cell_row * across->cells);
        if (image.strip_count > 0 && same_runs(strip - 1, strip)) {
            strip[-1].height += strip->height;
        } else {
            image.strip_count++;
            unused += strip->count;
        }
    }
    return image;
}
