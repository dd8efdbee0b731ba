#include "replay/script/picture_diff.h"

#include "replay/support/heap.h"
#include "replay/text/number.h"

#include <stdlib.h>
#include <string.h>

enum { SIDES = 2, MOST_CELLS = 4 };

typedef struct differ {
    const dio_frame *frames[SIDES];
    dio_failure *failure;
    dio_buffer *text;
    dio_buffer what, values[SIDES]; /* of the line being made */
    bool *marks;
} differ;

/* Ends the line being made, and returns whether its values differ. It is kept only if so. */
static bool end_line(differ *self, bool wanted)
{
    const char *what = dio_buffer_text(&self->what);
    const char *expected = dio_buffer_text(&self->values[0]);
    const char *found = dio_buffer_text(&self->values[1]);
    const bool differs = strcmp(expected, found) != 0;
    if (differs && wanted) {
        dio_buffer_printf(self->text, "  %s: expected %s, found %s\n", what, expected, found);
        if (!self->failure->path[0])
            dio_failure_set_values(self->failure, what, expected, found);
    }
    dio_buffer_cut(&self->what, 0);
    dio_buffer_cut(&self->values[0], 0);
    dio_buffer_cut(&self->values[1], 0);
    return differs;
}

static void add_color(dio_buffer *text, const char *before, dio_color color)
{
    dio_buffer_printf(text, "%s%02x%02x%02x", before, color.r, color.g, color.b);
    if (color.a != 255)
        dio_buffer_printf(text, "%02x", color.a);
}

static void describe_glyph(dio_buffer *text, const dio_text_glyph *glyph)
{
    if (!glyph) {
        dio_buffer_add_text(text, "no text");
        return;
    }
    dio_buffer_add_quoted(text, glyph->text, strlen(glyph->text));
    if (glyph->color.a > 0)
        add_color(text, " ink ", glyph->color);
    if (glyph->background.a > 0)
        add_color(text, " paper ", glyph->background);
    dio_buffer_printf(text, "%s%s%s", glyph->bold ? " bold" : "",
                      glyph->underline ? " underline" : "", glyph->reverse ? " reverse" : "");
}

static const dio_text_glyph **lay_out(const dio_frame *frame, size_t cells)
{
    const dio_text_glyph **grid = dio_heap_new(cells, sizeof(dio_text_glyph *));
    for (size_t number = 0; number < frame->block_count; number++) {
        const dio_text_block *block = &frame->blocks[number];
        for (size_t index = 0; index < block->glyph_count; index++) {
            const dio_text_glyph *glyph = &block->glyphs[index];
            const size_t cell = (size_t)(block->row + glyph->row) * (size_t)frame->text_columns +
                                (size_t)(block->column + glyph->column);
            if (cell < cells)
                grid[cell] = glyph;
        }
    }
    return grid;
}

static void compare_text(differ *self, size_t columns, size_t cells)
{
    const dio_text_glyph **grids[SIDES] = {lay_out(self->frames[0], cells),
                                           lay_out(self->frames[1], cells)};
    int64_t count = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        if (!grids[0][cell] && !grids[1][cell])
            continue;
        dio_buffer_printf(&self->what, "cell %zu %zu", cell % columns, cell / columns);
        for (size_t side = 0; side < SIDES; side++)
            describe_glyph(&self->values[side], grids[side][cell]);
        self->marks[cell] = end_line(self, count < MOST_CELLS);
        count += self->marks[cell];
    }
    if (count > MOST_CELLS)
        dio_buffer_printf(self->text, "  and the text of %lld more cell%s\n",
                          (long long)count - MOST_CELLS, dio_plural(count - MOST_CELLS));
    free(grids[0]);
    free(grids[1]);
}

static void compare_pixels(differ *self, size_t columns, size_t rows)
{
    const size_t width = (size_t)self->frames[0]->width, height = (size_t)self->frames[0]->height;
    int64_t count = 0;
    for (size_t at = 0; at < width * height; at++) {
        if (!memcmp(&self->frames[0]->pixels[at], &self->frames[1]->pixels[at], sizeof(dio_color)))
            continue;
        const size_t x = at % width, y = at / width;
        /* A pixel may lie under several cells. */
        for (size_t row = y * rows / height; row * height < (y + 1) * rows; row++)
            for (size_t column = x * columns / width; column * width < (x + 1) * columns; column++)
                self->marks[row * columns + column] = true;
        if (count++ > 0)
            continue;
        dio_buffer_printf(&self->what, "pixel %zu %zu", x, y);
        for (size_t side = 0; side < SIDES; side++)
            add_color(&self->values[side], "", self->frames[side]->pixels[at]);
        end_line(self, true);
    }
    if (count > 1)
        dio_buffer_printf(self->text, "  and %lld more pixel%s\n", (long long)count - 1,
                          dio_plural(count - 1));
}

static void compare_cursors(differ *self)
{
    dio_buffer_add_text(&self->what, "cursor");
    for (size_t side = 0; side < SIDES; side++) {
        const dio_text_cursor *cursor = &self->frames[side]->cursor;
        if (cursor->visible)
            dio_buffer_printf(&self->values[side], "%d %d", (int)cursor->column, (int)cursor->row);
        else
            dio_buffer_add_text(&self->values[side], "none");
    }
    end_line(self, true);
}

bool *dio_picture_diff(const dio_frame *expected, const dio_frame *found, dio_failure *failure,
                       dio_buffer *text)
{
    differ self = {.frames = {expected, found}, .failure = failure, .text = text};
    dio_buffer_add_text(&self.what, "size");
    for (size_t side = 0; side < SIDES; side++)
        dio_buffer_printf(&self.values[side], "%dx%d pixels and %dx%d cells",
                          (int)self.frames[side]->width, (int)self.frames[side]->height,
                          (int)self.frames[side]->text_columns, (int)self.frames[side]->text_rows);
    if (!end_line(&self, true)) {
        const size_t columns = (size_t)found->text_columns, rows = (size_t)found->text_rows;
        self.marks = dio_heap_new(columns * rows, sizeof(bool));
        compare_text(&self, columns, columns * rows);
        compare_pixels(&self, columns, rows);
        compare_cursors(&self);
    }
    dio_buffer_free(&self.what);
    dio_buffer_free(&self.values[0]);
    dio_buffer_free(&self.values[1]);
    return self.marks;
}
