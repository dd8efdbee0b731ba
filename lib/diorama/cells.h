/* For frontends: a frame as a grid of characters, and that grid as bytes for a terminal. */
#ifndef DIORAMA_CELLS_H
#define DIORAMA_CELLS_H

#include <diorama/app.h>
#include <diorama/frame.h>

#define DIO_CELLS_MAX_WIDTH 2000
#define DIO_CELLS_MAX_HEIGHT 1000

DIO_BEGIN_DECLS

typedef struct dio_cells dio_cells;

typedef enum dio_glyphs {
    DIO_GLYPHS_ASCII = 0,
    DIO_GLYPHS_ASCII_FILL = 1,
    DIO_GLYPHS_HALF = 2,
    DIO_GLYPHS_QUADRANT = 3,
    DIO_GLYPHS_SEXTANT = 4,
    DIO_GLYPHS_BRAILLE = 5,
    DIO_GLYPHS_ASCII_OUTLINE = 6,
    DIO_GLYPHS_PIXELS = 7 /* an image, by the descriptor's `images`; without one, quadrants */
} dio_glyphs;

typedef enum dio_depth {
    DIO_DEPTH_TRUE = 0,
    DIO_DEPTH_256 = 1,
    DIO_DEPTH_16 = 2,
    DIO_DEPTH_8 = 3,
    DIO_DEPTH_NONE = 4
} dio_depth;

typedef enum dio_sampling {
    DIO_SAMPLING_AUTO = 0, /* averages, and prefers a nearby size at which pixels stay sharp */
    DIO_SAMPLING_AVERAGE = 1,
    DIO_SAMPLING_POINT = 2
} dio_sampling;

typedef enum dio_protocol {
    DIO_PROTOCOL_NONE = 0,
    DIO_PROTOCOL_KITTY = 1,
    DIO_PROTOCOL_SIXEL = 2
} dio_protocol;

/* How a terminal takes images. */
typedef struct dio_image_support {
    dio_protocol protocol;
    int32_t max_width, max_height; /* in pixels; 0 if it has no limit */
    int32_t colors;                /* sixel's colour registers: 256 */
} dio_image_support;

/* Describes a grid of cells. Zero means the default. */
typedef struct dio_cells_desc {
    int32_t width, height; /* in cells: 80 by 24 */
    dio_glyphs glyphs;
    dio_depth depth;
    dio_sampling sampling;
    int32_t cell_width, cell_height; /* a cell's proportions: 1 to 2 */
    bool ascii_only;                 /* text becomes ASCII, and block modes ascii-fill */
    bool synchronized;               /* dio_cells_present() wraps its bytes in mode 2026 */
    bool scalar_only;                /* leave the vector paths unused */
    dio_log_fn *log;                 /* receives the reason why a call failed */
    void *user;                      /* for the log */
    dio_allocator allocator;         /* the C library's */
    dio_image_support images; /* for DIO_GLYPHS_PIXELS, which needs a cell's size in pixels too */
} dio_cells_desc;

typedef struct dio_cell_color {
    uint8_t r, g, b;
    uint8_t index; /* the terminal's colour number at depths 256, 16 and 8; otherwise 0 */
} dio_cell_color;

typedef struct dio_cell {
    uint32_t code; /* a printable code point; 0 in the right half of a wide character */
    dio_cell_color ink, paper;
    uint8_t width; /* 1; or 2, and then 0 in the next cell */
    bool bold;
    bool text;       /* it holds text, not picture */
    bool marked : 1; /* combining marks follow the code: see dio_cells_marks() */
    bool underline : 1;
    bool reverse : 1;      /* ink and paper are to be shown exchanged */
    unsigned reserved : 5; /* zero */
} dio_cell;

/* A rectangle of cells. */
typedef struct dio_cells_area {
    int32_t column, row, width, height;
} dio_cells_area;

/* A glyph mode's name, such as "ascii-fill"; NULL for an invalid value, so a loop can list them. */
DIO_API const char *dio_glyphs_name(dio_glyphs glyphs);
/* Finds the glyph mode with a name. False, with nothing stored, if there is none. */
DIO_API bool dio_glyphs_parse(const char *name, dio_glyphs *glyphs);
/* A colour depth's name: "true", "256", "16", "8" or "none"; NULL for an invalid value. */
DIO_API const char *dio_depth_name(dio_depth depth);
/* Finds the colour depth with a name. False, with nothing stored, if there is none. */
DIO_API bool dio_depth_parse(const char *name, dio_depth *depth);

/* Makes a blank grid, quickly: to change its size or mode, make another. */
DIO_API dio_cells *dio_cells_new(const dio_cells_desc *desc);
/* Frees a grid of cells. */
DIO_API void dio_cells_free(dio_cells *cells);

/* Sets the columns at the right and rows at the bottom that dio_cells_draw() leaves blank. */
DIO_API void dio_cells_set_margins(dio_cells *cells, int32_t right, int32_t bottom);
/* Replaces the whole grid with a frame's picture and text; a NULL frame blanks it. */
DIO_API dio_status dio_cells_draw(dio_cells *cells, const dio_frame *frame);
/* Writes a line of UTF-8 over the grid, clipped to it. Returns the line's width in cells. */
DIO_API int32_t dio_cells_write(dio_cells *cells, int32_t column, int32_t row, const char *text,
                                dio_color color, dio_color background, bool bold);

/* The cells of one row, from the left; NULL outside the grid. */
DIO_API const dio_cell *dio_cells_row(const dio_cells *cells, int32_t row);
/* The combining marks that follow a cell's code, in UTF-8; "" if it has none. */
DIO_API const char *dio_cells_marks(const dio_cells *cells, int32_t column, int32_t row);
/* Where the last frame's picture lies, inside its margins. */
DIO_API dio_cells_area dio_cells_picture(const dio_cells *cells);
/* The pixel of the last frame under a cell's centre. In the margins: the nearest, and false. */
DIO_API bool dio_cells_locate(const dio_cells *cells, int32_t column, int32_t row, int32_t *x,
                              int32_t *y);
/* The pixel of the last frame at a point of the terminal, which is in its pixels from 0. In the
 * margins: the nearest, and false. Where the picture is characters, it is that of the cell. */
DIO_API bool dio_cells_locate_pixel(const dio_cells *cells, int32_t screen_x, int32_t screen_y,
                                    int32_t *x, int32_t *y);
/* Stores the cell of the last frame's text cursor. False, with nothing stored, if it has none. */
DIO_API bool dio_cells_cursor(const dio_cells *cells, int32_t *column, int32_t *row);

/* An area, or the grid if NULL, as lines: plain at DIO_DEPTH_NONE, and otherwise coloured. The
 * bytes end with NUL, and last until the next dio_cells_print() or dio_cells_present(). */
DIO_API const char *dio_cells_print(dio_cells *cells, const dio_cells_area *area, size_t *size);
/* The bytes that turn the grid last presented into this one on a terminal; none if they are equal.
 * They end with NUL, and last until the next dio_cells_print() or dio_cells_present(). */
DIO_API const char *dio_cells_present(dio_cells *cells, size_t *size);
/* Makes the next dio_cells_present() send every cell, as the first does. */
DIO_API void dio_cells_invalidate(dio_cells *cells);

DIO_END_DECLS

#endif
