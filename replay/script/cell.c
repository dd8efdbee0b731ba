#include "replay/script/cell.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CELL = 999, COLOR_DIGITS = 6 };

static bool parse_color(dio_words *words, bool *given, uint32_t *color)
{
    const char *digits = dio_words_peek(words, 0)->text;
    digits += digits[0] == '#';
    if (strlen(digits) != COLOR_DIGITS || strspn(digits, "0123456789abcdefABCDEF") != COLOR_DIGITS)
        return dio_words_expected(words, "a colour such as ff8000, with no #,");
    words->next++;
    *given = true;
    *color = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

/* Marks and a skin tone may follow the character; a second letter or digit is surely a mistake. */
static bool is_one_character(const dio_word *word)
{
    uint32_t code = 0;
    const size_t size = word->length ? dio_utf8_read(word->text, word->length, &code) : 0;
    return size > 0 && code >= ' ' && word->length < sizeof((dio_cell_test *)0)->text &&
           (size == word->length || (uint8_t)word->text[size] >= 0x80);
}

/* Takes one thing that is asked of the cell. DIO_READ_END means that none comes next. */
static dio_read parse_property(dio_words *words, dio_cell_test *test)
{
    const struct {
        const char *keyword;
        bool *wanted;
    } attributes[] = {{"bold", &test->bold},
                      {"underline", &test->underline},
                      {"reverse", &test->reverse},
                      {"plain", &test->plain}};
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++)
        if (dio_words_accept(words, attributes[i].keyword)) {
            *attributes[i].wanted = true;
            return DIO_READ_ONE;
        }
    if (dio_words_accept(words, "ink"))
        return parse_color(words, &test->has_ink, &test->ink) ? DIO_READ_ONE : DIO_READ_FAILED;
    if (dio_words_accept(words, "paper"))
        return parse_color(words, &test->has_paper, &test->paper) ? DIO_READ_ONE : DIO_READ_FAILED;
    const dio_word *word = dio_words_peek(words, 0);
    if (test->text[0] || !is_one_character(word))
        return DIO_READ_END;
    memcpy(test->text, word->text, word->length);
    words->next++;
    return DIO_READ_ONE;
}

dio_read dio_cell_test_parse(dio_words *words, dio_cell_test *test)
{
    *test = (dio_cell_test){.cursor = dio_words_accept(words, "cursor")};
    if (!test->cursor && !dio_words_accept(words, "cell"))
        return DIO_READ_END;
    int64_t column = 0, row = 0;
    if (!dio_words_integer(words, "a column", 0, MOST_CELL, &column) ||
        !dio_words_integer(words, "a row", 0, MOST_CELL, &row))
        return DIO_READ_FAILED;
    test->column = (int32_t)column;
    test->row = (int32_t)row;
    if (test->cursor)
        return DIO_READ_ONE;
    dio_words_accept(words, "==");
    dio_read read = parse_property(words, test);
    if (read == DIO_READ_END) {
        dio_words_expected(words, "one character in quotes, ink, paper, bold, underline, reverse "
                                  "or plain");
        return DIO_READ_FAILED;
    }
    while (read == DIO_READ_ONE)
        read = parse_property(words, test);
    return read == DIO_READ_END ? DIO_READ_ONE : DIO_READ_FAILED;
}

static const dio_text_glyph *find_glyph(const dio_frame *frame, int32_t column, int32_t row)
{
    for (size_t b = 0; b < frame->block_count; b++) {
        const dio_text_block *block = &frame->blocks[b];
        for (size_t g = 0; g < block->glyph_count; g++) {
            const dio_text_glyph *glyph = &block->glyphs[g];
            const int32_t across = column - block->column - glyph->column;
            if (block->row + glyph->row == row && across >= 0 && across < glyph->width)
                return glyph;
        }
    }
    return NULL;
}

/* As 0xRRGGBB. */
static uint32_t lay_over(dio_color color, uint32_t below)
{
    const uint32_t channels[] = {color.b, color.g, color.r};
    uint32_t result = 0;
    for (uint32_t i = 0; i < 3; i++)
        result |= (channels[i] * color.a + (below >> 8 * i & 255) * (255U - color.a) + 127) / 255
                  << 8 * i;
    return result;
}

/* The test that says everything about a cell. One without a character is a space with no ink. */
static dio_cell_test read_cell(const dio_frame *frame, int32_t column, int32_t row)
{
    const ptrdiff_t x = (2 * column + 1) * frame->width / (2 * frame->text_columns);
    const ptrdiff_t y = (2 * row + 1) * frame->height / (2 * frame->text_rows);
    dio_cell_test cell = {.text = " ", .paper = lay_over(frame->pixels[y * frame->width + x], 0)};
    const dio_text_glyph *glyph = find_glyph(frame, column, row);
    if (glyph) {
        memcpy(cell.text, glyph->text, sizeof cell.text);
        cell.paper = lay_over(glyph->background, cell.paper);
        cell.ink = lay_over(glyph->color, cell.paper);
        cell.has_ink = true;
        cell.bold = glyph->bold;
        cell.underline = glyph->underline;
        cell.reverse = glyph->reverse;
    }
    cell.plain = !cell.bold && !cell.underline && !cell.reverse;
    return cell;
}

static void describe_cell(const dio_cell_test *cell, dio_buffer *found)
{
    dio_buffer_add_quoted(found, cell->text, strlen(cell->text));
    if (cell->has_ink)
        dio_buffer_printf(found, " ink %06" PRIx32, cell->ink);
    dio_buffer_printf(found, " paper %06" PRIx32 "%s%s%s%s", cell->paper, cell->bold ? " bold" : "",
                      cell->underline ? " underline" : "", cell->reverse ? " reverse" : "",
                      cell->plain ? " plain" : "");
}

static bool cursor_is_there(const dio_cell_test *test, dio_text_cursor cursor, dio_buffer *found)
{
    if (found && cursor.visible)
        dio_buffer_printf(found, "cursor %" PRId32 " %" PRId32, cursor.column, cursor.row);
    else if (found)
        dio_buffer_add_text(found, "no cursor");
    return cursor.visible && cursor.column == test->column && cursor.row == test->row;
}

bool dio_cell_test_holds(const dio_cell_test *test, const dio_frame *frame, dio_buffer *found)
{
    if (!frame || test->column >= frame->text_columns || test->row >= frame->text_rows) {
        if (found && frame)
            dio_buffer_printf(found, "a grid of only %" PRId32 "x%" PRId32 " cells, counted from 0",
                              frame->text_columns, frame->text_rows);
        else if (found)
            dio_buffer_add_text(found, "no graphics manager");
        return false;
    }
    if (test->cursor)
        return cursor_is_there(test, frame->cursor, found);
    const dio_cell_test cell = read_cell(frame, test->column, test->row);
    if (found)
        describe_cell(&cell, found);
    return (!test->text[0] || strcmp(test->text, cell.text) == 0) &&
           (!test->has_ink || (cell.has_ink && test->ink == cell.ink)) &&
           (!test->has_paper || test->paper == cell.paper) && (!test->bold || cell.bold) &&
           (!test->underline || cell.underline) && (!test->reverse || cell.reverse) &&
           (!test->plain || cell.plain);
}
