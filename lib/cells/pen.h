/* The colours and attributes that a terminal draws with, and the SGR sequences that change them. */
#ifndef DIO_CELLS_PEN_H
#define DIO_CELLS_PEN_H

#include "cells/escape.h"
#include "cells/grid.h"

/* No colour has the bits of either: full channels have the index 0, 15 or 231, and black 0 or 16.
 */
#define DIO_PEN_UNKNOWN UINT32_MAX
#define DIO_DEFAULT_PAPER ((dio_cell_color){0, 0, 0, UINT8_MAX})

/* The first digit of a colour's SGR code. */
typedef enum dio_pen_layer { DIO_PEN_INK = '3', DIO_PEN_PAPER = '4' } dio_pen_layer;

enum { DIO_PEN_BOLD = 1, DIO_PEN_UNDERLINE = 2, DIO_PEN_REVERSE = 4 };

typedef struct dio_pen {
    uint32_t ink, paper; /* as from dio_color_bits() */
    uint32_t attributes;
} dio_pen;

/* The pen after SGR 0. */
#define DIO_PEN_RESET ((dio_pen){DIO_PEN_UNKNOWN, DIO_PEN_UNKNOWN, 0})

/* Whether nothing of a cell shows but its paper. */
static inline bool dio_cell_is_blank(const dio_cell *cell)
{
    return cell->code == ' ' && !cell->marked && !cell->underline && !cell->reverse;
}

/* Every parameter is written with a semicolon after it; the final letter replaces the last. */
static inline char *dio_put_parameter(const dio_cells *cells, char *out, uint8_t value)
{
    memcpy(out, cells->decimals[value], sizeof cells->decimals[value]);
    return out + 2 + (value > 9) + (value > 99);
}

static inline char *dio_put_color(const dio_cells *cells, char *out, dio_pen_layer layer,
                                  dio_cell_color color)
{
    if (dio_color_bits(color) == dio_color_bits(DIO_DEFAULT_PAPER))
        return DIO_PUT(out, "49;");
    if (cells->desc.depth > DIO_DEPTH_256) {
        const int base = (layer == DIO_PEN_INK ? 30 : 40) + (color.index < 8 ? 0 : 60);
        return dio_put_parameter(cells, out, (uint8_t)(base + color.index % 8));
    }
    *out++ = (char)layer;
    if (cells->desc.depth == DIO_DEPTH_256)
        return dio_put_parameter(cells, DIO_PUT(out, "8;5;"), color.index);
    out = dio_put_parameter(cells, DIO_PUT(out, "8;2;"), color.r);
    return dio_put_parameter(cells, dio_put_parameter(cells, out, color.g), color.b);
}

static inline char *dio_put_attributes(const dio_cells *cells, char *out, uint32_t from,
                                       uint32_t to)
{
    static const uint8_t starts[] = {1, 4, 7}, ends[] = {22, 24, 27};
    /* The VT100 has no code that ends one attribute alone. */
    if (cells->desc.depth == DIO_DEPTH_NONE && (from & ~to)) {
        out = DIO_PUT(out, "0;");
        from = 0;
    }
    for (uint32_t i = 0; i < sizeof starts; i++)
        if ((from ^ to) >> i & 1)
            out = dio_put_parameter(cells, out, to >> i & 1 ? starts[i] : ends[i]);
    return out;
}

/* Changes as little of the pen as it takes to draw a cell. */
static inline char *dio_put_pen(const dio_cells *cells, char *out, dio_pen *pen,
                                const dio_cell *cell)
{
    const bool colored = cells->desc.depth != DIO_DEPTH_NONE;
    const bool blank = dio_cell_is_blank(cell);
    const bool ink = colored && !blank && dio_color_bits(cell->ink) != pen->ink;
    const bool paper = colored && dio_color_bits(cell->paper) != pen->paper;
    const uint32_t attributes = blank ? pen->attributes & DIO_PEN_BOLD
                                      : (cell->bold ? DIO_PEN_BOLD : 0u) |
                                            (cell->underline ? DIO_PEN_UNDERLINE : 0u) |
                                            (cell->reverse ? DIO_PEN_REVERSE : 0u);
    if (!ink && !paper && attributes == pen->attributes)
        return out;
    out = DIO_PUT(out, "\033[");
    if (attributes != pen->attributes) {
        out = dio_put_attributes(cells, out, pen->attributes, attributes);
        pen->attributes = attributes;
    }
    if (ink) {
        out = dio_put_color(cells, out, DIO_PEN_INK, cell->ink);
        pen->ink = dio_color_bits(cell->ink);
    }
    if (paper) {
        out = dio_put_color(cells, out, DIO_PEN_PAPER, cell->paper);
        pen->paper = dio_color_bits(cell->paper);
    }
    out[-1] = 'm';
    return out;
}

/* Writes the character of the cell at an index of the grid. */
static inline char *dio_put_text(const dio_cells *cells, char *out, const dio_cell *cell,
                                 size_t index)
{
    const uint32_t code = cell->code;
    if (code < 0x80) {
        *out++ = (char)code;
    } else {
        if (code < 0x800) {
            *out++ = (char)(0xc0 | code >> 6);
        } else {
            if (code < 0x10000) {
                *out++ = (char)(0xe0 | code >> 12);
            } else {
                *out++ = (char)(0xf0 | code >> 18);
                *out++ = (char)(0x80 | (code >> 12 & 0x3f));
            }
            *out++ = (char)(0x80 | (code >> 6 & 0x3f));
        }
        *out++ = (char)(0x80 | (code & 0x3f));
    }
    if (cell->marked)
        for (const char *mark = cells->marks[index].text; *mark; mark++)
            *out++ = *mark;
    return out;
}

#endif
