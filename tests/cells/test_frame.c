#include "tests/cells/test_frame.h"

#include "graphics/layout.h"

#include <math.h>
#include <stdlib.h>

test_frame *test_frame_new(int width, int height)
{
    test_frame *self = calloc(1, sizeof *self);
    REQUIRE(self);
    self->pixels = malloc(sizeof *self->pixels * width * height);
    self->frame = (dio_frame){.width = width,
                              .height = height,
                              .pixels = self->pixels,
                              .text_columns = 80,
                              .text_rows = 24,
                              .blocks = self->blocks};
    test_frame_fill(self, 0, 0, width, height, 0);
    return self;
}

void test_frame_free(test_frame *self)
{
    free(self->pixels);
    free(self);
}

void test_frame_fill(test_frame *self, int x, int y, int width, int height, uint32_t rgb)
{
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            self->pixels[row * self->frame.width + column] = dio_rgb(rgb >> 16, rgb >> 8, rgb);
}

uint32_t next_random(uint32_t *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}

void test_frame_scramble(test_frame *self, uint32_t seed)
{
    uint32_t state = seed * 2654435761u | 1;
    for (int y = 0; y < self->frame.height; y++)
        for (int x = 0; x < self->frame.width; x++) {
            uint32_t patch = (x / 8 + y / 12 * 977 + seed) * 2654435761u | 1;
            const uint32_t kind = next_random(&patch) % 12, noise = next_random(&state);
            uint32_t rgb = next_random(&patch) ^ (noise & 0x010101 * ((1 << kind) - 1));
            if (kind == 9)
                rgb = (noise & 0x010101) * 255;
            else if (kind > 9)
                rgb = noise >> 30 ? 0 : kind == 10 ? 0xffffff : noise;
            test_frame_fill(self, x, y, 1, 1, rgb);
        }
}

dio_text_glyph *test_frame_text(test_frame *self, int x, int y, dio_anchor anchor, const char *text)
{
    REQUIRE(self->frame.block_count < TEST_FRAME_BLOCKS);
    dio_text_glyph *first = self->glyphs + self->glyph_count;
    dio_text_block block = {.x = x, .y = y, .anchor = anchor, .height = 1, .glyphs = first};
    for (int column = 0; *text;) {
        if (*text == '\n') {
            text++, block.height++, column = 0;
            continue;
        }
        REQUIRE(self->glyph_count++ < TEST_FRAME_GLYPHS);
        dio_text_glyph *glyph = &first[block.glyph_count++];
        *glyph = (dio_text_glyph){
            .column = column, .row = block.height - 1, .color = dio_rgb(255, 255, 255)};
        text = dio_layout_glyph(text, glyph);
        column += glyph->width;
        block.width = column > block.width ? column : block.width;
    }
    const int across = (int)anchor % 3, down = (int)anchor / 3;
    block.column = ceil(x * 80.0 / self->frame.width - block.width * across / 2.0 - 0.5);
    block.row = ceil(y * 24.0 / self->frame.height - block.height * down / 2.0 - 0.5);
    self->blocks[self->frame.block_count++] = block;
    return first;
}

dio_cells *test_frame_draw(const test_frame *self, dio_cells_desc desc)
{
    dio_cells *cells = dio_cells_new(&desc);
    REQUIRE(cells && dio_cells_draw(cells, &self->frame) == DIO_OK);
    return cells;
}

dio_cell cell_at(const dio_cells *cells, int column, int row)
{
    return dio_cells_row(cells, row)[column];
}

int find_text(const dio_cells *cells, int width, const char *text)
{
    for (int row = 0; dio_cells_row(cells, row); row++)
        for (int column = 0; column < width; column++) {
            const dio_cell *cell = dio_cells_row(cells, row) + column;
            int i = 0;
            while (text[i] && column + i < width && cell[i].text &&
                   cell[i].code == (uint8_t)text[i])
                i++;
            if (!text[i])
                return 1000 * row + column;
        }
    return -1;
}
