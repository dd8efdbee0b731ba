/* DEC sixel graphics. An image goes in bands of six rows, and each band a colour at a time. */
#include "cells/encoder.h"
#include "cells/escape.h"

enum { BAND_ROWS = 6, EMPTY = '?' };

/* Columns in which a colour has the same rows of a band. */
typedef struct span {
    struct span *next; /* of that colour */
    uint16_t start, end;
    uint8_t rows; /* the top one in the lowest bit */
} span;

typedef struct band {
    span *first[DIO_COLOR_TABLE_MAX],
        *last[DIO_COLOR_TABLE_MAX]; /* by colour; `last` may be NULL */
    uint16_t colors[DIO_COLOR_TABLE_MAX];
    size_t color_count;
    span *unused;
} band;

/* The part of a strip that is in a band. */
typedef struct slice {
    const dio_run *run;
    uint8_t rows;
} slice;

static inline void add_span(band *self, uint16_t color, uint16_t start, uint16_t end, uint8_t rows)
{
    span *last = self->last[color];
    if (last && last->start == start) {
        last->rows |= rows;
        return;
    }
    span *added = self->unused++;
    *added = (span){.start = start, .end = end, .rows = rows};
    if (last) {
        last->next = added;
    } else {
        self->first[color] = added;
        self->colors[self->color_count++] = color;
    }
    self->last[color] = added;
}

static void list_spans(band *self, slice *slices, size_t count, uint16_t width)
{
    for (uint16_t start = 0, end = 0; start < width; start = end) {
        end = slices[0].run->end;
        for (size_t i = 1; i < count; i++)
            end = slices[i].run->end < end ? slices[i].run->end : end;
        for (size_t i = 0; i < count; i++) {
            const dio_run run = *slices[i].run;
            if (run.color != DIO_RUN_HOLE)
                add_span(self, run.index, start, end, slices[i].rows);
            slices[i].run += run.end == end;
        }
    }
}

/* It may write three bytes beyond what it returns. */
static inline char *put_repeated(char *out, uint8_t rows, uint32_t count)
{
    if (count <= 3) {
        memset(out, EMPTY + rows, 3);
        return out + count;
    }
    *out = '!';
    out = dio_put_decimal(out + 1, count);
    *out = (char)(EMPTY + rows);
    return out + 1;
}

/* Leaves the band empty. */
static char *put_band(char *out, band *self)
{
    for (size_t i = 0; i < self->color_count; i++) {
        const uint16_t color = self->colors[i];
        out = dio_put_decimal(i > 0 ? DIO_PUT(out, "$#") : DIO_PUT(out, "#"), color);
        uint32_t column = 0;
        for (const span *next = self->first[color]; next; next = next->next) {
            const uint32_t start = next->start;
            out = put_repeated(out, 0, start - column);
            while (next->next && next->next->start == next->end && next->next->rows == next->rows)
                next = next->next;
            column = next->end;
            out = put_repeated(out, next->rows, column - start);
        }
        self->last[color] = NULL;
    }
    self->color_count = 0;
    return out;
}

static char *put_bands(char *out, const dio_runs *image, span *spans)
{
    band self = {0};
    const dio_strip *strip = image->strips;
    int32_t rows_used = 0; /* of that strip */
    for (int32_t top = 0; top < image->height; top += BAND_ROWS) {
        slice slices[BAND_ROWS] = {0};
        size_t count = 0;
        for (int32_t row = 0; row < BAND_ROWS && top + row < image->height; row++) {
            if (row == 0 || rows_used == 0)
                slices[count++].run = strip->runs;
            slices[count - 1].rows |= (uint8_t)(1 << row);
            if (++rows_used == strip->height) {
                strip++;
                rows_used = 0;
            }
        }
        self.unused = spans;
        list_spans(&self, slices, count, (uint16_t)image->width);
        out = put_band(top > 0 ? DIO_PUT(out, "-") : out, &self);
    }
    return out;
}

static char *put_palette(char *out, const dio_color_table *table)
{
    for (int32_t i = 0; i < table->palette_count; i++) {
        out = DIO_PUT(dio_put_decimal(DIO_PUT(out, "#"), (uint32_t)i), ";2");
        for (uint32_t shift = 0; shift < 24; shift += 8) {
            const uint32_t percent = ((table->palette[i] >> shift & 0xff) * 100 + 127) / 255;
            out = dio_put_decimal(DIO_PUT(out, ";"), percent);
        }
    }
    return out;
}

static char *encode(char *out, const dio_encoding *encoding)
{
    const dio_runs *image = encoding->image;
    dio_color_table_reduce(encoding->table, image, encoding->colors);
    /* Pixels are square, and those that are not painted keep what they show. */
    out = dio_put_decimal(DIO_PUT(out, "\033P0;1q\"1;1;"), (uint32_t)image->width);
    out = dio_put_decimal(DIO_PUT(out, ";"), (uint32_t)image->height);
    out = put_bands(put_palette(out, encoding->table), image, encoding->scratch);
    return DIO_PUT(out, "\033\\");
}

static uint64_t scratch_size(const dio_runs_limits *limits)
{
    return BAND_ROWS * limits->across * sizeof(span);
}

static uint64_t output_size(const dio_runs_limits *limits)
{
    const uint64_t bands = limits->height / BAND_ROWS + 1;
    const uint64_t spans = (limits->strips + bands) * limits->across;
    return spans * sizeof "$#1023!16384?!16384~" + bands +
           (DIO_COLOR_TABLE_MAX + 2) * sizeof "#1023;2;100;100;100";
}

const dio_encoder dio_sixel_encoder = {
    .scrolls = true,
    .scratch_size = scratch_size,
    .output_size = output_size,
    .encode = encode,
};
