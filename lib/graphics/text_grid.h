/* The text on a surface, and what covers it.
 *
 * A cell of the text grid holds one glyph, the last drawn. Whatever is drawn over text is drawn a
 * second time, on the cover: a plane of pixels that is made transparent under each new glyph.
 * Resolving then reads from the cover how much of each glyph is hidden or tinted, however many
 * pieces the covering came in. */
#ifndef DIO_GRAPHICS_TEXT_GRID_H
#define DIO_GRAPHICS_TEXT_GRID_H

#include "graphics/area.h"

#include <diorama/frame.h>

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

typedef struct dio_text_grid {
    int32_t width, height; /* in pixels */
    int32_t columns, rows;
    dio_text_list list; /* a hidden glyph has width 0; the blocks' `glyphs` are not set */
    uint32_t *cells;    /* 1 more than the index of each cell's glyph, or 0 */
    dio_color *cover;   /* meaningful only under glyphs */
    dio_span *spans;    /* for each row of pixels, the part that may have text */
    dio_area bounds;    /* around all the spans */
    bool cover_dirty;   /* the cover has been drawn on since it was last resolved */
} dio_text_grid;

bool dio_text_grid_create(dio_app *app, dio_text_grid *grid, int32_t width, int32_t height);
void dio_text_grid_release(dio_app *app, dio_text_grid *grid);
/* Removes all the text, and keeps the memory. */
void dio_text_grid_clear(dio_text_grid *grid);

/* Starts a block from its x, y, anchor and size, with room for `most` glyphs. */
bool dio_text_grid_begin(dio_app *app, dio_text_grid *grid, dio_text_block block, size_t most);
/* Adds a glyph to that block, if it is inside the clip. */
void dio_text_grid_put(dio_text_grid *grid, const dio_text_glyph *glyph, dio_area clip);
/* Whether the middle of each cell of a glyph is in an area of the surface, or on its edge. */
bool dio_text_grid_within(const dio_text_grid *grid, const dio_text_block *block,
                          const dio_text_glyph *glyph, dio_area area);

/* Hides or tints each glyph by what was drawn over it, and clears the cover. */
void dio_text_grid_resolve(dio_text_grid *grid);
/* Resolves the cover, and copies out what is visible. Out of memory, the copy is empty. */
void dio_text_grid_copy_visible(dio_app *app, dio_text_grid *grid, dio_text_list *copy);
void dio_text_list_release(dio_app *app, dio_text_list *list);

#endif
