/* The finished frame, and its hash. */
#include "base/hash.h"
#include "graphics/graphics.h"
#include "graphics/hash_avx2.h"

const dio_frame *dio_app_frame(const dio_app *app)
{
    return app && app->graphics ? &app->graphics->frame : NULL;
}

static uint64_t hash_pixels(const dio_frame *frame)
{
    const size_t size = (size_t)frame->width * (size_t)frame->height * sizeof *frame->pixels;
#if DIO_HAVE_AVX2
    if (dio_vector_available())
        return dio_hash_bytes_avx2(frame->pixels, size);
#endif
    return dio_hash_bytes(frame->pixels, size, 0);
}

/* A colour that does not show does not count. */
static dio_color as_shown(dio_color color)
{
    return color.a == 0 ? dio_rgba(0, 0, 0, 0) : color;
}

static uint64_t hash_glyph(const dio_text_block *block, const dio_text_glyph *glyph)
{
    struct {
        char text[sizeof glyph->text];
        dio_color color, background;
    } bytes = {.color = as_shown(glyph->color), .background = as_shown(glyph->background)};
    _Static_assert(sizeof bytes == 24, "no padding is hashed");
    for (size_t i = 0; i < sizeof bytes.text && glyph->text[i]; i++)
        bytes.text[i] = glyph->text[i];
    const uint64_t column = (uint16_t)(block->column + glyph->column);
    const uint64_t row = (uint16_t)(block->row + glyph->row);
    const uint64_t seed = column | row << 16 | (uint64_t)glyph->width << 32 |
                          (uint64_t)glyph->bold << 40 | (uint64_t)glyph->underline << 41 |
                          (uint64_t)glyph->reverse << 42;
    return dio_hash_bytes(&bytes, sizeof bytes, seed);
}

uint64_t dio_frame_hash(const dio_frame *frame)
{
    if (!frame)
        return 0;
    /* A sum, so that it does not matter in what order or pieces the text was drawn. */
    uint64_t text = 0;
    for (size_t b = 0; b < frame->block_count; b++)
        for (size_t g = 0; g < frame->blocks[b].glyph_count; g++)
            text += hash_glyph(&frame->blocks[b], &frame->blocks[b].glyphs[g]);
    dio_hasher hasher;
    dio_hasher_start(&hasher, 0);
    dio_hasher_integer(&hasher, (uint32_t)frame->width, 4);
    dio_hasher_integer(&hasher, (uint32_t)frame->height, 4);
    dio_hasher_integer(&hasher, (uint32_t)frame->text_columns, 4);
    dio_hasher_integer(&hasher, (uint32_t)frame->text_rows, 4);
    dio_hasher_integer(&hasher, hash_pixels(frame), 8);
    dio_hasher_integer(&hasher, text, 8);
    if (frame->cursor.visible) {
        dio_hasher_integer(&hasher, (uint32_t)frame->cursor.column, 4);
        dio_hasher_integer(&hasher, (uint32_t)frame->cursor.row, 4);
    }
    return dio_hasher_finish(&hasher);
}
