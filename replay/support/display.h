/* What the user's terminal can show, as far as the environment tells. */
#ifndef DIO_REPLAY_SUPPORT_DISPLAY_H
#define DIO_REPLAY_SUPPORT_DISPLAY_H

#include "replay/support/problem.h"

#include <diorama/cells.h>

/* The glyph modes, as help and errors list them. */
#define DIO_GLYPHS_LIST \
    "ascii, ascii-outline, ascii-fill, half, quadrant, sextant, braille or pixels"

typedef struct dio_display_size {
    int32_t width, height;           /* in cells; 0 if unknown */
    int32_t cell_width, cell_height; /* in pixels; 0 if unknown */
} dio_display_size;

/* The size of the terminal that a descriptor is. */
dio_display_size dio_display_measure(int descriptor);
/* Whether a cell could have that many pixels. Some terminals make their size up. */
bool dio_display_is_cell_size(int32_t width, int32_t height);
/* Whether it is a multiplexer or a console, which garbles images and even the questions. */
bool dio_display_refuses_images(void);
/* Unless `chosen` by an option, stores the mode that DIORAMA_GLYPHS names, or else the game's,
 * which may be NULL. False if a name is unknown. */
bool dio_display_choose_glyphs(dio_glyphs *glyphs, bool chosen, const char *of_game,
                               dio_problem *problem);

/* The best depth for a terminal with that many colours, after NO_COLOR and COLORTERM. */
dio_depth dio_display_depth(int32_t colors, bool takes_rgb);
/* Sets LC_CTYPE from the environment, and returns whether it is UTF-8. */
bool dio_display_adopt_locale(void);

/* Without terminfo, by the name in TERM. DIO_DEPTH_NONE unless standard output is a terminal. */
dio_depth dio_stdout_depth(void);
/* Whether standard output is a terminal, in a locale that is not UTF-8. */
bool dio_stdout_is_ascii_only(void);

#endif
