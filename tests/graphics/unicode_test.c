/* The widths and classes of characters, which picture hashes depend on. */
#include "tests/harness/test.h"

#include <diorama/frontend.h>

#include <inttypes.h>
#include <utf8proc.h>

/* Writes an "a" and the character, and returns the cells that the character added. */
static int32_t write_after_a(dio_cells *cells, int32_t code)
{
    const dio_color white = dio_rgb(255, 255, 255), black = dio_rgb(0, 0, 0);
    char text[8] = "a";
    utf8proc_encode_char(code, (uint8_t *)text + 1);
    dio_cells_write(cells, 0, 0, "    ", white, black, false);
    return dio_cells_write(cells, 0, 0, text, white, black, false) - 1;
}

TEST(every_code_point_is_laid_out_as_in_the_first_release)
{
    /* From this loop, linked with Diorama 0.1.0 and utf8proc 2.8.0. */
    static const uint64_t released[] = {0x0b7f36c2d53150e7, 0x9cf018f134a6b14d};
    uint64_t hash = 0xcbf29ce484222325;
    for (int ascii_only = 0; ascii_only < 2; ascii_only++) {
        dio_cells *cells =
            dio_cells_new(&(dio_cells_desc){.width = 4, .height = 1, .ascii_only = ascii_only});
        REQUIRE(cells);
        for (int32_t code = 1; code < 0x110000; code++) {
            const uint32_t width = 1 + write_after_a(cells, code);
            const uint32_t values[] = {width, dio_cells_row(cells, 0)[1].code,
                                       dio_cells_marks(cells, 0, 0)[0] != 0};
            for (int i = 0; i < 3; i++)
                hash = (hash ^ values[i]) * 0x100000001b3;
        }
        CHECK_THAT(hash == released[ascii_only], "with ascii_only %d the hash is %016" PRIx64,
                   ascii_only, hash);
        dio_cells_free(cells);
    }
}

TEST(a_character_is_as_wide_as_it_is_drawn)
{
    dio_cells *cells = dio_cells_new(&(dio_cells_desc){.width = 4, .height = 1});
    REQUIRE(cells);
    for (int32_t code = 1; code < 0x110000; code++) {
        const bool surrogate = code >= 0xd800 && code <= 0xdfff; /* UTF-8 has no such character */
        if (!surrogate && dio_character_width(code) != write_after_a(cells, code)) {
            CHECK_THAT(false, "U+%04X is not %d wide", code, dio_character_width(code));
            break;
        }
    }
    dio_cells_free(cells);
}

TEST(widths_are_those_of_unicode_15)
{
    CHECK_INT(dio_character_width('a'), 1);
    CHECK_INT(dio_character_width(0x4e16), 2);
    CHECK_INT(dio_character_width(0x0301), 0);  /* a combining accent */
    CHECK_INT(dio_character_width(0x200d), 0);  /* a joiner */
    CHECK_INT(dio_character_width(0x2630), 1);  /* wide since Unicode 16 */
    CHECK_INT(dio_character_width(0x1fae8), 2); /* an emoji of Unicode 15 */
    CHECK_INT(dio_character_width(0x1fae9), 1); /* one of Unicode 16, and so replaced */
}

TEST(a_number_that_is_no_character_is_as_wide_as_its_replacement)
{
    static const uint32_t numbers[] = {0, '\n', 0xd800, 0x110000, 0x1004e16, UINT32_MAX};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        CHECK_INT(dio_character_width(numbers[i]), 1);
}
