/* For frontends: a finished frame, which is pixels with blocks of text over them. */
#ifndef DIORAMA_FRAME_H
#define DIORAMA_FRAME_H

#include <diorama/app.h>
#include <diorama/text.h>

DIO_BEGIN_DECLS

/* One visible character with its combining marks. Covered and clipped ones are left out. */
typedef struct dio_text_glyph {
    char text[16];       /* printable UTF-8, ended by NUL */
    int32_t column, row; /* from the top left of its block */
    uint8_t width;       /* in cells: 1 or 2 */
    bool bold;
    dio_color color;      /* alpha below 255 fades it into what is behind */
    dio_color background; /* laid over the picture behind it, by its alpha */
    bool underline;
    bool reverse; /* whoever shows it exchanges the two colours */
} dio_text_glyph;

typedef struct dio_text_block {
    int32_t x, y; /* the anchor point, in canvas pixels */
    dio_anchor anchor;
    int32_t column, row;   /* the top left cell on the text grid, which may lie outside it */
    int32_t width, height; /* in cells, hidden characters included */
    const dio_text_glyph *glyphs;
    size_t glyph_count;
} dio_text_block;

/* The cell where the terminal's own cursor is to be shown, if anywhere. */
typedef struct dio_text_cursor {
    int32_t column, row;
    bool visible;
} dio_text_cursor;

typedef struct dio_frame {
    int32_t width, height;
    const dio_color *pixels; /* opaque; top row first, with no gaps */
    int32_t text_columns, text_rows;
    const dio_text_block *blocks; /* in the order drawn */
    size_t block_count;
    dio_grid_kind grid;
    dio_color background; /* the app's: what shows where nothing is drawn */
    dio_text_cursor cursor;
} dio_frame;

/* The last finished frame, until the next flip; NULL without a graphics manager. */
DIO_API const dio_frame *dio_app_frame(const dio_app *app);
/* The picture hash: the canvas, and the text as it lies on the text grid. */
DIO_API uint64_t dio_frame_hash(const dio_frame *frame);

DIO_END_DECLS

#endif
