/* The palette is black, white, red, green, blue. Rows go upward, unless the height is negative. */
#include "tests/texture/sample.h"

/* The rest is the description: the width, height and depth, and what else differs. */
#define CHECK_BMP(expected, data, ...) \
    do { \
        const sample made = sample_bmp((sample_bmp_desc){.width = __VA_ARGS__}, BYTES(data)); \
        CHECK_TEXT(sample_letters(f.app, &made), expected); \
    } while (0)

TEST(bmp_with_every_version_of_header_decodes)
{
    static const uint32_t sizes[] = {12, 16, 40, 52, 56, 64, 108, 124};
    fixture f;
    canvas_start(&f, 1, 1);
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        CHECK_BMP("B#.|RG#", "\2\3\1\0\4\1\0\0", 3, 2, 8, .header_size = sizes[i], .colors = 5);
        CHECK_BMP("R|B", "\xff\0\0\0\0\0\xff\0", 1, 2, 24, .header_size = sizes[i]);
    }
    FIXTURE_END(&f);
}

TEST(bmp_of_every_depth_decodes)
{
    fixture f;
    canvas_start(&f, 1, 1);
    CHECK_BMP("#.#......#", "\xa0\x40\0\0", 10, 1, 1, .colors = 2);
    CHECK_BMP(".#RG", "\x1b\0\0\0", 4, 1, 2, .colors = 4);
    CHECK_BMP("RGB", "\x23\x40\0\0", 3, 1, 4, .colors = 5);
    CHECK_BMP("R#", "\0\x7c\xff\x7f", 2, 1, 16);
    CHECK_BMP("GB", "\xe0\x07\x1f\0", 2, 1, 16, 3, .masks = {0xf800, 0x7e0, 0x1f});
    CHECK_BMP("R", "\0\0\xf0\x3f", 1, 1, 32, 3, .masks = {0x3ff00000, 0xffc00, 0x3ff});
    FIXTURE_END(&f);
}

TEST(harmless_oddities_in_a_bmp_are_let_through)
{
    fixture f;
    canvas_start(&f, 1, 1);
    /* Top down; an unused palette; no padding at the very end; an index beyond the palette. */
    CHECK_BMP("B|R", "\xff\0\0\0\0\0\xff\0", 1, -2, 24);
    CHECK_BMP("G", "\0\xff\0\0", 1, 1, 24, .colors = 5);
    CHECK_BMP("G", "\0\xff\0", 1, 1, 24);
    CHECK_BMP("#.", "\1\xee\0\0", 2, 1, 8, .colors = 2);
    FIXTURE_END(&f);
}

TEST(the_fourth_byte_of_a_bmp_is_alpha_if_the_header_or_the_pixels_say_so)
{
    fixture f;
    canvas_start(&f, 1, 1);
    CHECK_BMP("RB", "\0\0\xff\0\xff\0\0\0", 2, 1, 32);
    CHECK_BMP("R_", "\0\0\xff\xff\xc7\x63\x09\0", 2, 1, 32);
    CHECK_BMP("_", "\xc7\x63\x09\0", 1, 1, 32, 3, 56, {0xff0000, 0xff00, 0xff, 0xff000000});
    CHECK_BMP("_", "\0\x09\x63\xc7", 1, 1, 32, 6, 40, {0xff00, 0xff0000, 0xff000000, 0xff});
    CHECK_BMP("R", "\0\0\xff\7", 1, 1, 32, 3, 40, {0xff0000, 0xff00, 0xff});
    FIXTURE_END(&f);
}

TEST(run_length_bmp_decodes)
{
    fixture f;
    canvas_start(&f, 1, 1);
    CHECK_BMP("RGB##|BBBBB", "\5\4\0\0\0\3\2\3\4\0\2\1\0\1", 5, 2, 8, 1, .colors = 5);
    CHECK_BMP("RGB#R|#B#B#", "\5\x14\0\0\0\5\x23\x41\x20\0\0\1", 5, 2, 4, 2, .colors = 5);
    CHECK_BMP("RRGB.", "\2\0\0\xff\0\3\0\xff\0\xff\0\0\0\0\0\0", 5, 1, 24, 4, 64);
    /* A skip and an early end; a run into the padding, with no end marker. */
    CHECK_BMP("...|..G|R..", "\1\2\0\2\1\1\1\3\0\1", 3, 3, 8, 1, .colors = 5);
    CHECK_BMP("GGG|RRR", "\4\2\0\0\3\3", 3, 2, 8, 1, .colors = 5);
    CHECK_BMP("..|R.", "\1\2\0\2\xff\xff\1\3", 2, 2, 8, 1, .colors = 5);
    FIXTURE_END(&f);
}

TEST(a_bmp_of_a_rare_kind_or_damaged_is_refused_with_the_cause)
{
    static const struct {
        sample_bmp_desc desc;
        const char *cause;
    } cases[] = {
        {{.width = -1, .height = 1, .bits = 24}, "its width or height is invalid"},
        {{.width = 1, .height = 1, .bits = 7}, "its depth is invalid"},
        {{.width = 1, .height = 1, .bits = 64}, "a BMP of 64 bits"},
        {{.width = 1, .height = 1, .bits = 8}, "it has no palette"},
        {{.width = 1, .height = 1, .compression = 5}, "a BMP that wraps a JPEG or PNG"},
        {{.width = 1, .height = 1, .bits = 24, .compression = 1}, "wrong for its depth"},
        {{.width = 1, .height = 1, .bits = 24, .header_size = 70}, "no known version"},
        {{.width = 1, .height = 1, .bits = 16, .compression = 3, .header_size = 56}, "masks"},
        {{.width = 8000, .height = 8000, .bits = 24}, "a truncated BMP"},
        {{.width = 8000, .height = 8000, .bits = 8, .compression = 1, .colors = 2}, "truncated"},
    };
    fixture f;
    canvas_start(&f, 1, 1);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const sample file = sample_bmp(cases[i].desc, BYTES("\1\1\1\1\1\1\1\1"));
        CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, cases[i].cause);
    }
    const sample file = sample_bmp((sample_bmp_desc){3, 1, 8, 1, .colors = 2}, BYTES("\5\1\0\1"));
    CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, "a damaged BMP: a run goes beyond its row");
    FIXTURE_END(&f);
}
