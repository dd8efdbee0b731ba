/* Any frame at any size and in any mode: nothing is overrun, and the two paths agree. */
#include <diorama/frontend.h>

#include <stdlib.h>
#include <string.h>

enum { BLOCKS = 4, GLYPHS = 6 };

typedef struct source {
    const uint8_t *bytes;
    size_t size, used;
} source;

/* The input repeats, so that a short one fills a large frame. */
static uint8_t next(source *input)
{
    return input->bytes[input->used++ % input->size];
}

static dio_color next_color(source *input)
{
    uint8_t parts[4];
    for (size_t i = 0; i < 4; i++)
        parts[i] = next(input);
    return dio_rgba(parts[0], parts[1], parts[2], parts[3]);
}

static int32_t next_place(source *input)
{
    const int32_t value = next(input);
    return value == 255 ? INT32_MAX : value == 254 ? INT32_MIN : value / 2 - 8;
}

static void read_block(source *input, dio_text_block *block, dio_text_glyph *glyphs)
{
    *block = (dio_text_block){.anchor = next(input) % 9, .glyphs = glyphs, .glyph_count = GLYPHS};
    int32_t *places[] = {&block->x,   &block->y,     &block->column,
                         &block->row, &block->width, &block->height};
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++)
        *places[i] = next_place(input);
    for (size_t i = 0; i < GLYPHS; i++) {
        glyphs[i] = (dio_text_glyph){.column = next(input) % 8};
        glyphs[i].color = next_color(input);
        glyphs[i].background = next_color(input);
        for (size_t length = next(input) % 17; length-- > 0;)
            glyphs[i].text[length] = (char)next(input);
    }
}

static dio_cells_desc read_desc(source *input)
{
    dio_cells_desc desc = {.width = next(input) % 80 + 1};
    desc.height = next(input) % 6 + 1;
    desc.glyphs = next(input) % 8;
    desc.depth = next(input) % 5;
    desc.sampling = next(input) % 3;
    desc.cell_width = next(input);
    desc.cell_height = next(input);
    desc.ascii_only = next(input) > 200;
    if (desc.glyphs == DIO_GLYPHS_PIXELS) {
        desc.cell_width %= 24;
        desc.cell_height %= 48;
        desc.images.protocol = next(input) % 3;
        desc.images.max_width = next_place(input);
        desc.images.max_height = next_place(input);
        desc.images.colors = next_place(input);
    }
    return desc;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return 0;
    source input = {bytes, size, 0};
    dio_cells_desc desc = read_desc(&input);
    dio_cells *vector = dio_cells_new(&desc);
    desc.scalar_only = true;
    dio_cells *scalar = dio_cells_new(&desc);
    for (int round = 0; round < 2; round++) {
        dio_text_block blocks[BLOCKS];
        dio_text_glyph glyphs[BLOCKS][GLYPHS];
        dio_frame frame = {.width = next(&input) + 1, .blocks = blocks, .block_count = BLOCKS};
        frame.height = next(&input) % 24 + 1;
        frame.text_columns = next(&input) + 1;
        frame.text_rows = next(&input) + 1;
        if (next(&input) > 160) {
            frame.grid = DIO_GRID_FIXED;
            frame.text_columns = 1 + frame.text_columns % frame.width;
            frame.text_rows = 1 + frame.text_rows % frame.height;
        }
        frame.cursor.visible = next(&input) > 160;
        frame.cursor.column = next_place(&input);
        for (size_t i = 0; i < BLOCKS; i++)
            read_block(&input, &blocks[i], glyphs[i]);
        dio_color *pixels = malloc(sizeof *pixels * frame.width * frame.height);
        for (int32_t i = 0; i < frame.width * frame.height; i++)
            pixels[i] = next_color(&input);
        frame.pixels = pixels;
        if (dio_cells_draw(vector, &frame) != DIO_OK || dio_cells_draw(scalar, &frame) != DIO_OK ||
            strcmp(dio_cells_present(vector, NULL), dio_cells_present(scalar, NULL)) != 0 ||
            strcmp(dio_cells_print(vector, NULL, NULL), dio_cells_print(scalar, NULL, NULL)) != 0)
            abort();
        free(pixels);
    }
    dio_cells_free(vector);
    dio_cells_free(scalar);
    return 0;
}
