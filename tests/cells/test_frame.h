/* Frames made by hand, and ways to read the cells that they become. */
#ifndef TESTS_CELLS_TEST_FRAME_H
#define TESTS_CELLS_TEST_FRAME_H

#include "tests/harness/test.h"

#include <diorama/frontend.h>

#define RGB(color) ((color).r << 16 | (color).g << 8 | (color).b)

enum { TEST_FRAME_BLOCKS = 160, TEST_FRAME_GLYPHS = 2048 };

typedef struct test_frame {
    dio_frame frame;
    dio_color *pixels;
    dio_text_block blocks[TEST_FRAME_BLOCKS];
    dio_text_glyph glyphs[TEST_FRAME_GLYPHS];
    size_t glyph_count;
} test_frame;

/* Black, with a text grid of 80 by 24. */
test_frame *test_frame_new(int width, int height);
void test_frame_free(test_frame *self);
void test_frame_fill(test_frame *self, int x, int y, int width, int height, uint32_t rgb);
/* Noise of every contrast, from flat to extreme. */
void test_frame_scramble(test_frame *self, uint32_t seed);
/* Adds white text, laid out as the graphics manager does, and returns its first glyph. */
dio_text_glyph *test_frame_text(test_frame *self, int x, int y, dio_anchor anchor,
                                const char *text);
/* A new converter that has drawn the frame. */
dio_cells *test_frame_draw(const test_frame *self, dio_cells_desc desc);

dio_cell cell_at(const dio_cells *cells, int column, int row);
/* Where ASCII text first shows, as 1000 * row + column; -1 if it does not. */
int find_text(const dio_cells *cells, int width, const char *text);
uint32_t next_random(uint32_t *state);

#endif
