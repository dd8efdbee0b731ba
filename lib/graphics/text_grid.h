/* The text on a surface: blocks of glyphs, on a grid whose cells each hold the last one drawn. */
#ifndef DIO_GRAPHICS_TEXT_GRID_H
#define DIO_GRAPHICS_TEXT_GRID_H

#include "graphics/area.h"

#include <diorama/frame.h>
#include <diorama/spot.h>

/* Blocks, and their glyphs one block after another. */
typedef struct dio_text_list {
    dio_text_block *blocks;
    size_t block_count, block_capacity;
    dio_text_glyph *glyphs;
    size_t glyph_count, glyph_capacity;
} dio_text_list;

typedef struct dio_span {
    int32_t left, right;
} dio_span;

typedef struct dio_surface_size {
    int32_t width, height; /* in pixels */
    int32_t columns, rows;
} dio_surface_size;

typedef struct dio_text_grid {
    int32_t width, height; /* in pixels */
    int32_t columns, rows;
    int32_t *lefts, *tops; /* the first pixel of each column and row, and of one more */
    bool exact;            /* a cell is a cell of the terminal */

    dio_text_list list; /* a hidden glyph has width 0; the blocks' `glyphs` are not set */
    uint32_t *cells;    /* 1 more than the index of each cell's glyph, or 0 */
    bool keeps_paper;   /* a glyph takes over the paper of the one that it replaces */
    bool whole_block;   /* the newest block is the whole grid, so any cell can be added to it */

    dio_text_cursor cursor;
    bool cursor_final;     /* the scene that drew it has ended */
    uint32_t cursor_owner; /* its cell's value then */

    /* See text_cover.h. */
    dio_color *cover; /* meaningful only under the first `covered` glyphs */
    size_t covered;
    dio_span *spans;   /* for each row of pixels, the part that may have those glyphs */
    dio_area bounds;   /* around all the spans */
    bool cover_dirty;  /* the cover has been drawn on since it was last resolved */
    uint32_t *touched; /* only where cells share pixels: those that were drawn over */
    size_t touched_count;
    bool *is_touched;
} dio_text_grid;

bool dio_text_grid_create(dio_app *app, dio_text_grid *grid, dio_surface_size size);
void dio_text_grid_release(dio_app *app, dio_text_grid *grid);
/* Removes all the text and the cursor, and keeps the memory. */
void dio_text_grid_clear(dio_text_grid *grid);

/* The cells whose middle is in an area of the surface, or on its edge. */
dio_area dio_text_grid_cells(const dio_text_grid *grid, dio_area area);
/* The cell whose top left corner is nearest to a position. A tie goes up or left. */
dio_spot dio_text_grid_nearest(const dio_text_grid *grid, int32_t x, int32_t y);
/* The top left corner of any cell, in pixels. */
dio_vec2 dio_text_grid_xy(const dio_text_grid *grid, int32_t column, int32_t row);
/* Sets a block's column and row from its x, y, anchor and size. */
void dio_text_grid_anchor(const dio_text_grid *grid, dio_text_block *block);

/* Starts a block, with room for `most` glyphs. */
bool dio_text_grid_begin(dio_app *app, dio_text_grid *grid, dio_text_block block, size_t most);
/* Adds a glyph to that block, if it is inside a clip of cells. Returns the cells that it took. */
dio_area dio_text_grid_put(dio_text_grid *grid, const dio_text_glyph *glyph, dio_area clip);
/* Hides the glyph in a cell, which has one, and frees its other cell if it is wide. */
void dio_text_grid_hide(dio_text_grid *grid, int32_t column, int32_t row);

/* From here on, whatever replaces the character under the cursor hides the cursor too. */
void dio_text_grid_end_scene(dio_text_grid *grid);
/* The cursor as it is to be shown. The cover has been resolved. */
dio_text_cursor dio_text_grid_cursor(const dio_text_grid *grid);
/* Copies out what is visible. The cover has been resolved. Out of memory, the copy is empty. */
void dio_text_grid_copy_visible(dio_app *app, const dio_text_grid *grid, dio_text_list *copy);
void dio_text_list_release(dio_app *app, dio_text_list *list);

static inline uint32_t *dio_text_grid_cell(const dio_text_grid *grid, int32_t column, int32_t row)
{
    return grid->cells + (ptrdiff_t)row * grid->columns + column;
}

/* The glyph that takes a cell of the grid, or NULL. */
static inline dio_text_glyph *dio_text_grid_at(const dio_text_grid *grid, int32_t column,
                                               int32_t row)
{
    const uint32_t owner = *dio_text_grid_cell(grid, column, row);
    return owner ? &grid->list.glyphs[owner - 1] : NULL;
}

/* The cells of the glyph that takes a cell, which has one. */
static inline dio_area dio_text_grid_extent(const dio_text_grid *grid, int32_t column, int32_t row)
{
    const uint32_t *cell = dio_text_grid_cell(grid, column, row);
    const int32_t left = column - (column > 0 && cell[-1] == *cell);
    return (dio_area){left, row, left + grid->list.glyphs[*cell - 1].width, row + 1};
}

/* The pixels of cells of the grid: at least one, even where there are fewer than cells. */
static inline dio_area dio_text_grid_pixels(const dio_text_grid *grid, dio_area cells)
{
    const int32_t left = grid->lefts[cells.left], top = grid->tops[cells.top];
    return (dio_area){left, top, dio_max(grid->lefts[cells.right], left + 1),
                      dio_max(grid->tops[cells.bottom], top + 1)};
}

/* The colour that shows behind a glyph's strokes. */
static inline dio_color dio_glyph_paper(const dio_text_glyph *glyph)
{
    return glyph->reverse ? glyph->color : glyph->background;
}

/* Whether an exact grid paints that colour on the pixels: if they cannot show through the glyph. */
static inline bool dio_glyph_is_painted(const dio_text_glyph *glyph)
{
    return glyph->background.a == 255 && dio_glyph_paper(glyph).a == 255;
}

#endif
