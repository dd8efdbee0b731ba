#include "tests/texture/sample.h"

#include <string.h>

/* Three blocks by two; each has the level that is the code of its letter. */
static sample lettered(bool progressive, sample before)
{
    return sample_jpeg(&(sample_jpeg_desc){.columns = 3,
                                           .rows = 2,
                                           .levels = (const uint8_t *)"abcdef",
                                           .progressive = progressive,
                                           .before = before});
}

static const char *blocks(dio_app *app, const sample *file)
{
    static char letters[16];
    dio_texture texture = {0};
    if (dio_texture_load_memory(app, "sample", file->bytes, file->size, &texture) != DIO_OK)
        return dio_app_error(app);
    const int width = (int)dio_texture_size(app, texture).x;
    char *end = letters;
    for (int y = 0; y < (int)dio_texture_size(app, texture).y; y += 8, *end++ = '|')
        for (int x = 0; x < width; x += 8)
            *end++ = (char)dio_texture_pixels(app, texture)[y * width + x].g;
    end[-1] = '\0';
    return letters;
}

static sample exif_segment(sample exif)
{
    sample segment = {0};
    sample_add(&segment, BYTES("\xff\xe1"));
    sample_add_big(&segment, exif.size + 8, 2);
    sample_add(&segment, BYTES("Exif\0\0"));
    sample_add(&segment, exif.bytes, exif.size);
    return segment;
}

TEST(a_jpeg_is_turned_upright_by_its_exif_in_either_byte_order)
{
    static const char *const upright[] = {"abc|def",  "abc|def",  "cba|fed",  "fed|cba",
                                          "def|abc",  "ad|be|cf", "da|eb|fc", "fc|eb|da",
                                          "cf|be|ad", "abc|def"};
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    for (int orientation = 0; orientation <= 9; orientation++)
        for (int form = 0; form < 4; form++) {
            const sample file =
                lettered(form & 1, exif_segment(sample_exif(orientation, form & 2)));
            CHECK_TEXT(blocks(app, &file), upright[orientation]);
        }
    FIXTURE_END(&f);
}

TEST(damaged_exif_is_ignored)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    sample exif = sample_exif(3, true);
    for (exif.size = 0; exif.size < 34; exif.size++) {
        const sample file = lettered(false, exif_segment(exif));
        CHECK_TEXT(blocks(app, &file), "abc|def");
    }
    memset(exif.bytes + 4, 0xff, 4);
    const sample file = lettered(false, exif_segment(exif));
    CHECK_TEXT(blocks(app, &file), "abc|def");
    FIXTURE_END(&f);
}

static void insert(sample *file, size_t at, const void *bytes, size_t size)
{
    const sample old = *file;
    file->size = at;
    sample_add(file, bytes, size);
    sample_add(file, old.bytes + at, old.size - at);
}

TEST(harmless_oddities_in_a_jpeg_are_let_through)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    /* Stray bytes and padding between segments, a comment that holds an end marker, a trailer. */
    sample file = lettered(false, (sample){0});
    insert(&file, sample_jpeg_find(&file, 0xc4), BYTES("\0\1\xff\xff\xfe\0\4\xff\xd9"));
    sample_add(&file, BYTES("\xff\xd8 a second image"));
    CHECK_TEXT(blocks(app, &file), "abc|def");
    /* The height comes after the pixels. */
    file = lettered(false, (sample){0});
    file.bytes[sample_jpeg_find(&file, 0xc0) + 6] = 0;
    insert(&file, file.size - 2, BYTES("\xff\xdc\0\4\0\x10"));
    CHECK_TEXT(blocks(app, &file), "abc|def");
    FIXTURE_END(&f);
}

TEST(colour_and_cmyk_jpegs_decode)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    const sample_jpeg_desc descs[] = {
        {.columns = 1, .rows = 1, .components = 3, .levels = (const uint8_t[]){76, 85, 255}},
        {.columns = 1, .rows = 1, .components = 4, .levels = (const uint8_t[]){255, 0, 0, 254}}};
    for (size_t i = 0; i < 2; i++) {
        const sample file = sample_jpeg(&descs[i]);
        dio_texture texture = {0};
        REQUIRE(dio_texture_load_memory(app, "red", file.bytes, file.size, &texture) == DIO_OK);
        CHECK_COLOR(dio_texture_pixels(app, texture)[63], 0xfe0000ff);
    }
    FIXTURE_END(&f);
}

TEST(a_jpeg_of_a_rare_kind_or_damaged_is_refused_with_the_cause)
{
    static const struct {
        uint8_t marker, offset, value;
        const char *cause;
    } changes[] = {
        {0xc0, 1, 0xc9, "an arithmetic-coded JPEG, which is not supported"},
        {0xc0, 1, 0xca, "an arithmetic-coded JPEG"},
        {0xc0, 1, 0xc3, "a lossless JPEG"},
        {0xc0, 1, 0xc5, "a hierarchical JPEG"},
        {0xc0, 4, 12, "a JPEG of 12 bits"},
        {0xc0, 6, 0, "no width or height"},
        {0xc0, 5, 60, "too little data"},
        {0xc0, 9, 2, "its frame header is invalid"},
        {0xc0, 11, 0x10, "subsampling"},
        {0xc4, 5, 3, "a Huffman table is invalid"},
        {0xc4, 1, 0xfe, "a Huffman table is missing"},
        {0xdb, 4, 0x10, "a quantization table is invalid"},
        {0xda, 4, 3, "a scan's header is invalid"},
        {0xda, 1, 0xd9, "too little data"},
    };
    fixture f;
    canvas_start(&f, 1, 1);
    for (size_t i = 0; i < sizeof changes / sizeof changes[0]; i++) {
        sample file = lettered(false, (sample){0});
        file.bytes[sample_jpeg_find(&file, changes[i].marker) + changes[i].offset] =
            changes[i].value;
        CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, changes[i].cause);
    }
    FIXTURE_END(&f);
}
