/* The two sources of the font's pictures. Each adds to the bitmap, or returns false. */
#ifndef DIO_FONT_FONT_H
#define DIO_FONT_FONT_H

#include <diorama/letters.h>

/* The rows above a capital are for its accent. */
enum { DIO_FONT_CAPITAL_TOP = 3, DIO_FONT_SMALL_TOP = 5, DIO_FONT_BELOW_LINE = 10 };

bool dio_font_letter(uint32_t code, dio_font_bitmap *bitmap);
bool dio_font_cell_shape(uint32_t code, dio_font_bitmap *bitmap);

#endif
