#include "tests/graphics/canvas.h"

#include <stdio.h>
#include <string.h>

static const char LETTERS[] = ".#RGB+_";
static const dio_color COLORS[] = {{0, 0, 0, 255},   {255, 255, 255, 255}, {255, 0, 0, 255},
                                   {0, 255, 0, 255}, {0, 0, 255, 255},     {128, 128, 128, 255},
                                   {9, 99, 199, 0}};
static char result[16384];

dio_app *canvas_start_with(fixture *self, dio_app_desc desc)
{
    desc.manual_managers = true;
    dio_app *app = fixture_start_with(self, &desc);
    REQUIRE(dio_graphics_initialize(app) == DIO_OK && dio_texture_initialize(app) == DIO_OK);
    return app;
}

dio_app *canvas_start(fixture *self, int32_t width, int32_t height)
{
    *self = (fixture){0};
    return canvas_start_with(self, (dio_app_desc){.width = width,
                                                  .height = height,
                                                  .text_columns = (width + 1) / 2,
                                                  .text_rows = (height + 3) / 4});
}

const dio_frame *canvas_finish(dio_app *app)
{
    dio_graphics_flip(app);
    dio_graphics_clear(app, BLACK);
    return dio_app_frame(app);
}

const char *canvas_letters(const dio_color *pixels, int32_t width, int32_t height)
{
    REQUIRE((size_t)(width + 1) * height <= sizeof result);
    char *end = result;
    for (int32_t y = 0; y < height; y++, *end++ = '|')
        for (int32_t x = 0; x < width; x++, end++) {
            *end = '?';
            for (size_t i = 0; LETTERS[i]; i++)
                if (memcmp(&pixels[y * width + x], &COLORS[i], sizeof COLORS[i]) == 0)
                    *end = LETTERS[i];
        }
    end[-1] = '\0';
    return result;
}

const char *canvas_pixels(dio_app *app)
{
    const dio_frame *frame = canvas_finish(app);
    return canvas_letters(frame->pixels, frame->width, frame->height);
}

const dio_text_glyph *canvas_glyph(const dio_frame *frame, int32_t column, int32_t row)
{
    const dio_text_glyph *found = NULL;
    for (size_t b = 0; b < frame->block_count; b++)
        for (size_t g = 0; g < frame->blocks[b].glyph_count; g++) {
            const dio_text_block *block = &frame->blocks[b];
            const int32_t left = block->column + block->glyphs[g].column;
            if (block->row + block->glyphs[g].row != row || column < left ||
                column >= left + block->glyphs[g].width)
                continue;
            CHECK_THAT(!found, "two glyphs at %d,%d", column, row);
            found = &block->glyphs[g];
        }
    return found;
}

const char *canvas_text(dio_app *app)
{
    const dio_frame *frame = canvas_finish(app);
    REQUIRE((size_t)16 * (frame->text_columns + 1) * frame->text_rows < sizeof result);
    char *end = result;
    for (int32_t row = 0; row < frame->text_rows; row++, *end++ = '|')
        for (int32_t column = 0; column < frame->text_columns; column++) {
            const dio_text_glyph *glyph = canvas_glyph(frame, column, row);
            const bool second_half =
                glyph && column > 0 && glyph == canvas_glyph(frame, column - 1, row);
            if (!second_half)
                end += sprintf(end, "%s", glyph ? glyph->text : ".");
        }
    end[-1] = '\0';
    return result;
}

dio_texture canvas_texture(dio_app *app, const char *rows)
{
    dio_color pixels[256];
    int32_t count = 0;
    for (const char *at = rows; *at; at++)
        if (*at != '|')
            pixels[count++] = COLORS[strchr(LETTERS, *at) - LETTERS];
    const int32_t width = (int32_t)strcspn(rows, "|");
    dio_texture texture = {0};
    REQUIRE(dio_texture_load_pixels(app, "rows", pixels, width, count / width, &texture) == DIO_OK);
    return texture;
}

bool canvas_check_color(dio_color found, uint32_t expected, const char *file, int line)
{
    const uint32_t word = (uint32_t)found.r << 24 | found.g << 16 | found.b << 8 | found.a;
    return test_check(word == expected, file, line, "the colour is %08x, not %08x", word, expected);
}

uint32_t canvas_random(uint32_t *state, uint32_t bound)
{
    *state = *state * 1664525 + 1013904223;
    return (*state >> 8) % bound;
}
