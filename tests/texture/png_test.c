#include "tests/texture/sample.h"

#include <string.h>

TEST(png_of_every_colour_type_decodes)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    sample file = sample_png();
    CHECK_TEXT(sample_letters(app, &file), "RG|B_");
    file = sample_png_begin(3, 1, 1, 0);
    sample_png_end(&file, BYTES("\0\xa0"));
    CHECK_TEXT(sample_letters(app, &file), "#.#");
    file = sample_png_begin(1, 1, 8, 4);
    sample_png_end(&file, BYTES("\0\x80\xff"));
    CHECK_TEXT(sample_letters(app, &file), "+");
    file = sample_png_begin(1, 1, 16, 2);
    sample_png_end(&file, BYTES("\0\0\0\xff\xff\0\0"));
    CHECK_TEXT(sample_letters(app, &file), "G");
    file = sample_png_begin(2, 1, 8, 2);
    sample_png_chunk(&file, "tRNS", BYTES("\0\x09\0\x63\0\xc7"));
    sample_png_end(&file, BYTES("\0\x09\x63\xc7\xff\0\0"));
    CHECK_TEXT(sample_letters(app, &file), "_R");
    FIXTURE_END(&f);
}

TEST(harmless_oddities_in_a_png_are_let_through)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    /* More transparency than colours, an index beyond both, an empty chunk, bytes after the end. */
    sample file = sample_png_begin(3, 1, 8, 3);
    sample_png_chunk(&file, "PLTE", BYTES("\x09\x63\xc7\0\0\xff"));
    sample_png_chunk(&file, "tRNS", BYTES("\0\xff\xff"));
    sample_png_chunk(&file, "IDAT", "", 0);
    sample_png_end(&file, BYTES("\0\0\1\xc8"));
    sample_add(&file, BYTES("more"));
    CHECK_TEXT(sample_letters(app, &file), "_B.");
    /* A transparent colour beside an alpha channel, and a comment with a wrong checksum. */
    file = sample_png_begin(1, 1, 8, 6);
    sample_png_chunk(&file, "tRNS", BYTES("\0\0\0\0\0\0"));
    sample_png_chunk(&file, "tEXt", BYTES("a\0b"));
    file.bytes[file.size - 1] ^= 1;
    sample_png_end(&file, BYTES("\0\xff\0\0\xff"));
    CHECK_TEXT(sample_letters(app, &file), "R");
    FIXTURE_END(&f);
}

TEST(a_png_is_turned_upright_by_its_exif)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    const sample exif = sample_exif(6, false);
    sample file = sample_png_begin(2, 1, 1, 0);
    sample_png_chunk(&file, "eXIf", exif.bytes, exif.size);
    sample_png_end(&file, BYTES("\0\x80"));
    CHECK_TEXT(sample_letters(app, &file), "#|.");
    FIXTURE_END(&f);
}

TEST(a_damaged_png_is_refused_with_the_cause)
{
    fixture f;
    canvas_start(&f, 1, 1);
    sample file = sample_png();
    file.bytes[file.size - 24] ^= 1;
    CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, "a damaged PNG: a checksum is wrong");
    file.bytes[4] = '\n';
    CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, "copying it as text");
    file = sample_png_begin(0, 1, 8, 0);
    CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, "its width or height is 0");
    file = sample_png_begin(1, 1, 4, 6);
    CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, "no valid pixel format");
    file = sample_png_begin(1, 1, 8, 3);
    sample_png_end(&file, BYTES("\0\0"));
    CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, "no valid palette");
    file = sample_png_begin(1, 2, 8, 0);
    sample_png_end(&file, BYTES("\0\0"));
    CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, "cannot be decoded");
    file = sample_png_begin(8000, 8000, 8, 6);
    sample_png_end(&file, BYTES("\0\0"));
    CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, "too little data");
    FIXTURE_END(&f);
}

TEST(a_png_that_inflates_without_end_is_stopped)
{
    /* Codes of one bit each, for a match of 258 bytes and its distance: then zeros are matches. */
    static const uint8_t start[] = {0x78, 0x01, 0xed, 0xc1, 0x01, 0x01, 0x00, 0x00,
                                    0x00, 0x80, 0x90, 0xfe, 0xaf, 0xee, 0x08, 0x0a};
    uint8_t stream[3900] = {0};
    memcpy(stream, start, sizeof start);
    fixture f;
    canvas_start(&f, 1, 1);
    sample file = sample_png_begin(1, 1, 8, 0);
    sample_png_chunk(&file, "IDAT", stream, sizeof stream);
    sample_png_chunk(&file, "IEND", "", 0);
    CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, "cannot be decoded");
    CHECK(f.peak_bytes - f.bytes > 1 << 19 && f.peak_bytes - f.bytes < 2 << 20);
    FIXTURE_END(&f);
}
