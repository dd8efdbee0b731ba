/* Frames made by hand, and ways to read the cells that they become. */
#ifndef TESTS_CELLS_STAGE_H
#define TESTS_CELLS_STAGE_H

#include "tests/harness/test.h"

#include <diorama/frontend.h>

#define RGB(color) ((color).r << 16 | (color).g << 8 | (color).b)

enum { STAGE_BLOCKS = 160, STAGE_GLYPHS = 2048 };

typedef struct stage {
    dio_frame frame;
    dio_color *pixels;
    dio_text_block blocks[STAGE_BLOCKS];
    dio_text_glyph glyphs[STAGE_GLYPHS];
    size_t glyph_count;
} stage;

/* Black, with a text grid of 80 by 24. */
stage *stage_new(int width, int height);
void stage_free(stage *self);
void stage_fill(stage *self, int x, int y, int width, int height, uint32_t rgb);
/* Noise of every contrast, from flat to extreme. */
void stage_scramble(stage *self, uint32_t seed);
/* Adds white text, laid out as the graphics manager does, and returns its first glyph. */
dio_text_glyph *stage_text(stage *self, int x, int y, dio_anchor anchor, const char *text);
/* A new converter that has drawn the frame. */
dio_cells *stage_draw(const stage *self, dio_cells_desc desc);

dio_cell cell_at(const dio_cells *cells, int column, int row);
/* Where ASCII text first shows, as 1000 * row + column; -1 if it does not. */
int find_text(const dio_cells *cells, int width, const char *text);
uint32_t next_random(uint32_t *state);

#endif
