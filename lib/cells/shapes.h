/* The characters of the two ASCII modes. shapes.py writes shapes.c, and reads these numbers. */
#ifndef DIO_CELLS_SHAPES_H
#define DIO_CELLS_SHAPES_H

#include <stdint.h>

/* The codes of ascii: a ramp of tones, and then two sets of outlines, each by mask of samples. */
#define DIO_ASCII_TONE_STEP 4
#define DIO_ASCII_LIGHT 64
#define DIO_ASCII_HEAVY 320
#define DIO_ASCII_CODES 576
/* In colour, tones from here up and heavy outlines are bold, so that sprites stand out. */
#define DIO_ASCII_BOLD_TONE 27

extern const uint32_t dio_ascii_codes[DIO_ASCII_CODES];
/* The codes of ascii for a picture without colour. */
extern const uint32_t dio_ascii_plain_codes[DIO_ASCII_CODES];

#define DIO_FILL_GLYPHS 32
/* How far, in percent, the ink of ascii-fill may go beyond the colours in its cell. */
#define DIO_FILL_OVERSHOOT 30

/* The first glyph is the space. All the numbers are in 32768ths. */
extern const uint32_t dio_fill_codes[DIO_FILL_GLYPHS];
/* Where a glyph has more or less ink than its mean, at most of unit length. */
extern const int16_t dio_fill_patterns[8][DIO_FILL_GLYPHS];
/* How much of its pattern a glyph can give for each unit from the mean to the extreme sample. */
extern const int16_t dio_fill_reaches[DIO_FILL_GLYPHS];
/* How far the ink lies from the mean for every 16 units of the pattern. */
extern const int16_t dio_fill_strengths[DIO_FILL_GLYPHS];
/* The area of its ink over that of its paper. */
extern const int16_t dio_fill_ink_shares[DIO_FILL_GLYPHS];

#endif
