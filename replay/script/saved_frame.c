#include "replay/script/saved_frame.h"

#include "replay/support/heap.h"

#include <diorama/cells.h>

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { BOLD = 1, UNDERLINE = 2, REVERSE = 4 };
enum {
    MOST_SIDE = 16384,
    MOST_UNPACKED = 1 << 27,
    BLOCK_SIZE = 32,
    GLYPH_SIZE = 40,
    MOST_PLACE = 1 << 29
};

static void put(dio_buffer *bytes, const int32_t *numbers, size_t count)
{
    for (size_t index = 0; index < 4 * count; index++)
        dio_buffer_add_char(bytes, (char)((uint32_t)numbers[index / 4] >> 8 * (index % 4) & 0xff));
}

#define PUT(bytes, ...) \
    put(bytes, (const int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}) / sizeof(int32_t))

static void put_block(dio_buffer *bytes, const dio_text_block *block)
{
    PUT(bytes, block->x, block->y, (int32_t)block->anchor, block->column, block->row, block->width,
        block->height, (int32_t)block->glyph_count);
    for (size_t index = 0; index < block->glyph_count; index++) {
        const dio_text_glyph *glyph = &block->glyphs[index];
        char text[sizeof glyph->text] = "";
        memcpy(text, glyph->text, strnlen(glyph->text, sizeof text));
        PUT(bytes, glyph->column, glyph->row, glyph->width,
            glyph->bold * BOLD | glyph->underline * UNDERLINE | glyph->reverse * REVERSE);
        dio_buffer_add(bytes, (const char *)&glyph->color, sizeof(dio_color));
        dio_buffer_add(bytes, (const char *)&glyph->background, sizeof(dio_color));
        dio_buffer_add(bytes, text, sizeof text);
    }
}

bool dio_saved_frame_pack(dio_buffer *packed, const dio_frame *frame)
{
    dio_buffer bytes = {0};
    PUT(&bytes, frame->width, frame->height, frame->text_columns, frame->text_rows,
        (int32_t)frame->grid, frame->cursor.visible, frame->cursor.column, frame->cursor.row,
        (int32_t)frame->block_count);
    dio_buffer_add(&bytes, (const char *)&frame->background, sizeof(dio_color));
    dio_buffer_add(&bytes, (const char *)frame->pixels,
                   (size_t)frame->width * (size_t)frame->height * sizeof(dio_color));
    for (size_t index = 0; index < frame->block_count; index++)
        put_block(&bytes, &frame->blocks[index]);
    uLongf size = compressBound(bytes.length);
    Bytef *compressed = dio_heap_new(size, 1);
    const bool done = compress(compressed, &size, (const Bytef *)bytes.bytes, bytes.length) == Z_OK;
    PUT(packed, (int32_t)bytes.length);
    dio_buffer_add(packed, (const char *)compressed, done ? size : 0);
    free(compressed);
    dio_buffer_free(&bytes);
    return done;
}

typedef struct reader {
    const uint8_t *at;
    size_t left;
    bool failed;
} reader;

static void take_bytes(reader *self, void *bytes, size_t size)
{
    self->failed |= size > self->left;
    if (self->failed)
        return;
    memcpy(bytes, self->at, size);
    self->at += size;
    self->left -= size;
}

/* A number that is out of range fails the reader, and reads as the least. */
static int32_t take(reader *self, int64_t least, int64_t most)
{
    uint8_t bytes[4] = {0};
    take_bytes(self, bytes, sizeof bytes);
    const int64_t number = bytes[0] + bytes[1] * 0x100 + bytes[2] * 0x10000 +
                           ((bytes[3] ^ 0x80) - 0x80) * INT64_C(0x1000000);
    self->failed |= number < least || number > most;
    return (int32_t)(self->failed ? least : number);
}

static void take_glyph(reader *self, const dio_frame *frame, const dio_text_block *block,
                       dio_text_glyph *glyph)
{
    glyph->column = take(self, -block->column, frame->text_columns - 1 - block->column);
    glyph->row = take(self, -block->row, frame->text_rows - 1 - block->row);
    glyph->width = (uint8_t)take(self, 1, 2);
    const int32_t style = take(self, 0, BOLD | UNDERLINE | REVERSE);
    glyph->bold = style & BOLD;
    glyph->underline = style & UNDERLINE;
    glyph->reverse = style & REVERSE;
    take_bytes(self, &glyph->color, sizeof(dio_color));
    take_bytes(self, &glyph->background, sizeof(dio_color));
    take_bytes(self, glyph->text, sizeof glyph->text);
    self->failed |= glyph->text[sizeof glyph->text - 1] != '\0';
}

static void take_blocks(reader *self, dio_saved_frame *picture)
{
    dio_frame *frame = &picture->frame;
    dio_text_glyph *glyph = picture->glyphs = dio_heap_new(self->left / GLYPH_SIZE, sizeof *glyph);
    frame->blocks = picture->blocks = dio_heap_new(frame->block_count, sizeof(dio_text_block));
    for (size_t index = 0; index < frame->block_count && !self->failed; index++) {
        dio_text_block *block = &picture->blocks[index];
        block->x = take(self, -MOST_PLACE, MOST_PLACE);
        block->y = take(self, -MOST_PLACE, MOST_PLACE);
        block->anchor = (dio_anchor)take(self, 0, DIO_ANCHOR_BOTTOM_RIGHT);
        block->column = take(self, -MOST_PLACE, MOST_PLACE);
        block->row = take(self, -MOST_PLACE, MOST_PLACE);
        block->width = take(self, 0, MOST_PLACE);
        block->height = take(self, 0, MOST_PLACE);
        block->glyph_count = (size_t)take(self, 0, (int64_t)(self->left / GLYPH_SIZE));
        block->glyphs = glyph;
        for (size_t count = 0; count < block->glyph_count && !self->failed; count++) {
            dio_text_glyph taken = {.width = 0};
            take_glyph(self, frame, block, &taken);
            if (!self->failed)
                *glyph++ = taken;
        }
    }
}

static bool take_frame(reader *self, dio_saved_frame *picture)
{
    dio_frame *frame = &picture->frame;
    frame->width = take(self, 1, MOST_SIDE);
    frame->height = take(self, 1, MOST_SIDE);
    frame->text_columns = take(self, 1, DIO_CELLS_MAX_WIDTH);
    frame->text_rows = take(self, 1, DIO_CELLS_MAX_HEIGHT);
    frame->grid = (dio_grid_kind)take(self, DIO_GRID_SCALED, DIO_GRID_TERMINAL);
    frame->cursor.visible = take(self, 0, 1);
    frame->cursor.column = take(self, -MOST_PLACE, MOST_PLACE);
    frame->cursor.row = take(self, -MOST_PLACE, MOST_PLACE);
    frame->block_count = (size_t)take(self, 0, (int64_t)(self->left / BLOCK_SIZE));
    take_bytes(self, &frame->background, sizeof(dio_color));
    const size_t size = (size_t)frame->width * (size_t)frame->height * sizeof(dio_color);
    if (self->failed || size > self->left)
        return false;
    frame->pixels = picture->pixels = dio_heap_new(size, 1);
    take_bytes(self, picture->pixels, size);
    take_blocks(self, picture);
    return !self->failed;
}

dio_saved_frame *dio_saved_frame_unpack(const dio_buffer *packed, uint64_t hash)
{
    reader outer = {.at = (const uint8_t *)packed->bytes, .left = packed->length};
    uLongf size = (uLongf)take(&outer, 1, MOST_UNPACKED);
    Bytef *bytes = dio_heap_new(size, 1);
    dio_saved_frame *picture = dio_heap_new(1, sizeof *picture);
    const bool whole = !outer.failed && uncompress(bytes, &size, outer.at, outer.left) == Z_OK &&
                       take_frame(&(reader){.at = bytes, .left = size}, picture) &&
                       dio_frame_hash(&picture->frame) == hash;
    free(bytes);
    if (whole)
        return picture;
    dio_saved_frame_free(picture);
    return NULL;
}

void dio_saved_frame_free(dio_saved_frame *picture)
{
    if (!picture)
        return;
    free(picture->pixels);
    free(picture->blocks);
    free(picture->glyphs);
    free(picture);
}
