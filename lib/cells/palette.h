/* The colours of terminals that have 256, 16, 8 or none. */
#ifndef DIO_CELLS_PALETTE_H
#define DIO_CELLS_PALETTE_H

#include <diorama/cells.h>

#define DIO_PALETTE_MEMO_BITS 10

typedef struct dio_palette {
    dio_depth depth;
    dio_cell_color black, white;
    /* Recent answers, since a game has few colours. */
    struct {
        uint32_t asked;
        dio_cell_color answer;
    } memo[1 << DIO_PALETTE_MEMO_BITS];
} dio_palette;

void dio_palette_start(dio_palette *palette, dio_depth depth);
/* What stands for a colour at the palette's depth. */
dio_cell_color dio_palette_match(dio_palette *palette, dio_cell_color color);
/* The palette's colour for a stroke on black: never black itself. */
dio_cell_color dio_palette_match_lit(dio_palette *palette, dio_cell_color color);

static inline int32_t dio_luma(dio_cell_color color)
{
    return (2 * color.r + 5 * color.g + color.b + 4) / 8;
}

static inline int32_t dio_largest_channel(dio_cell_color color)
{
    const int32_t larger = color.r > color.g ? color.r : color.g;
    return larger > color.b ? larger : color.b;
}

/* Unlike luma, it does not take pure blue or red for nearly black. */
static inline int32_t dio_brightness(dio_cell_color color)
{
    return (dio_luma(color) + dio_largest_channel(color)) / 2;
}

/* A colour as one number, which is equal only for equal colours. */
static inline uint32_t dio_color_bits(dio_cell_color color)
{
    return color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16 | (uint32_t)color.index << 24;
}

#endif
