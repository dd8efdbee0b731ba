/* The manager: its order, reference counts, and what holds for files of any format. */
#include "tests/texture/sample.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KINDS = 5 };

static sample sample_of_kind(int kind)
{
    if (kind == 0)
        return sample_png();
    if (kind == 1)
        return sample_bmp((sample_bmp_desc){2, 1, 32, 3, .masks = {0xff, 0xff00, 0xff0000}},
                          BYTES("12345678"));
    if (kind == 2)
        return sample_bmp((sample_bmp_desc){3, 2, 8, 1, .colors = 5},
                          BYTES("\0\3\2\3\4\0\0\0\3\1"));
    sample_jpeg_desc desc = {.columns = 2, .rows = 1, .components = 3, .progressive = kind == 4};
    const sample exif = sample_exif(6, true);
    desc.levels = (const uint8_t *)"abcdef";
    sample_add(&desc.before, BYTES("\xff\xe1\0\x2e"
                                   "Exif\0\0"));
    sample_add(&desc.before, exif.bytes, exif.size);
    return sample_jpeg(&desc);
}

static void write_png(const char *name)
{
    const sample file = sample_png();
    fixture_write(name, file.bytes, file.size);
}

TEST(textures_need_graphics_first_and_shut_down_before_it)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.manual_managers = true});
    CHECK_INT(dio_texture_initialize(app), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "dio_texture_initialize: the graphics manager is not initialized");
    CHECK_INT(dio_graphics_initialize(app), DIO_OK);
    CHECK_INT(dio_texture_load(app, "a.png", &(dio_texture){0}), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "dio_texture_load: the texture manager is not initialized");
    CHECK_INT(dio_texture_initialize(app), DIO_OK);
    CHECK_INT(dio_texture_initialize(app), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "already initialized");
    CHECK_INT(dio_graphics_shutdown(app), DIO_ERR_STATE);
    CHECK_MISUSE(&f, "call dio_texture_shutdown first");
    const dio_texture old = canvas_texture(app, "R");
    CHECK_INT(dio_texture_shutdown(app), DIO_OK);
    CHECK_INT(dio_texture_initialize(app), DIO_OK);
    canvas_texture(app, "G");
    dio_draw_texture(app, old, dio_xy(0, 0));
    CHECK_MISUSE(&f, "stale");
    FIXTURE_END(&f);
}

TEST(loading_a_loaded_texture_counts_it_and_decodes_nothing)
{
    fixture f;
    dio_app *app = canvas_start(&f, 2, 2);
    write_png("a.png");
    dio_texture first = {0}, second = {0};
    CHECK_INT(dio_texture_load(app, "a.png", &first), DIO_OK);
    const long allocations = f.allocations, blocks = f.blocks;
    CHECK_INT(dio_texture_load(app, "./a.png", &second), DIO_OK);
    CHECK(first.id == second.id && f.allocations == allocations);
    CHECK_TEXT(f.reports, "asset:a.png ");
    dio_texture_unload(app, first);
    dio_draw_texture(app, second, dio_xy(0, 0));
    CHECK_TEXT(canvas_pixels(app), "RG|B.");
    dio_texture_unload(app, second);
    CHECK(f.blocks < blocks);
    CHECK_INT(dio_texture_load(app, "a.png", &second), DIO_OK);
    CHECK(second.id != first.id);
    FIXTURE_END(&f);
}

TEST(a_stale_texture_is_misuse_and_the_zero_one_is_nothing)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    const dio_texture stale = canvas_texture(app, "R"), none = {0};
    dio_texture_unload(app, stale);
    canvas_texture(app, "G");
    dio_draw_texture(app, stale, dio_xy(0, 0));
    CHECK_MISUSE(&f, "dio_draw_texture: texture handle");
    dio_texture_unload(app, stale);
    CHECK_MISUSE(&f, "dio_texture_unload");
    CHECK(!dio_texture_pixels(app, stale));
    CHECK_MISUSE(&f, "dio_texture_pixels");
    dio_draw_texture(app, none, dio_xy(0, 0));
    dio_draw_texture_styled(app, none, dio_xy(0, 0), NULL);
    dio_texture_unload(app, none);
    CHECK_INT(dio_texture_size(app, none).x, 0);
    CHECK_TEXT(canvas_pixels(app), ".");
    FIXTURE_END(&f);
}

TEST(a_texture_that_outlives_its_manager_is_misuse_under_the_next_one_too)
{
    fixture f;
    dio_app *app = fixture_start(&f, &(dio_app_desc){.manual_managers = true});
    REQUIRE(dio_graphics_initialize(app) == DIO_OK && dio_texture_initialize(app) == DIO_OK);
    const dio_texture old = canvas_texture(app, "R");
    CHECK_INT(dio_texture_shutdown(app), DIO_OK);
    CHECK_INT(dio_app_census(app).textures, 0);
    dio_draw_texture(app, old, dio_xy(0, 0));
    CHECK_MISUSE(&f, "dio_draw_texture: the texture manager is not initialized");
    dio_texture_unload(app, old);
    CHECK_MISUSE(&f, "dio_texture_unload: the texture manager is not initialized");
    CHECK_INT(dio_texture_initialize(app), DIO_OK);
    const dio_texture fresh = canvas_texture(app, "G");
    dio_texture_unload(app, old);
    CHECK_MISUSE(&f, "is stale");
    CHECK_COLOR(dio_texture_pixels(app, fresh)[0], 0x00ff00ff);
    FIXTURE_END(&f);
}

TEST(debug_mode_names_each_texture_left_at_shutdown)
{
    write_png("a.png");
    for (int debug = 0; debug < 2; debug++) {
        fixture f = {0};
        dio_app *app = canvas_start_with(&f, (dio_app_desc){.debug = debug});
        for (int i = 0; i < 2; i++)
            CHECK_INT(dio_texture_load(app, "a.png", &(dio_texture){0}), DIO_OK);
        FIXTURE_END(&f);
        CHECK_TEXT(f.log,
                   debug ? "texture a.png is still loaded at shutdown, with 2 references\n" : "");
    }
}

TEST(an_image_is_told_by_its_content_not_its_name)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    for (int kind = 0; kind < KINDS; kind++) {
        const sample file = sample_of_kind(kind);
        fixture_write("image.gif", file.bytes, file.size);
        dio_texture texture = {0};
        CHECK_INT(dio_texture_load(app, "image.gif", &texture), DIO_OK);
        CHECK_INT(dio_texture_size(app, texture).y, ((int[]){2, 1, 2, 16, 16})[kind]);
        dio_texture_unload(app, texture);
    }
    FIXTURE_END(&f);
}

TEST(a_missing_or_empty_image_or_a_folder_is_named)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    dio_texture texture = {0};
    fixture_write("empty.png", "", 0);
    CHECK_INT(mkdir("folder.png", 0777), 0);
    CHECK_INT(dio_texture_load(app, "missing.png", &texture), DIO_ERR_FILE);
    CHECK_CONTAINS(dio_app_error(app), "missing.png: no such file");
    CHECK_INT(dio_texture_load(app, "empty.png", &texture), DIO_ERR_FORMAT);
    CHECK_TEXT(dio_app_error(app), "empty.png: the file is empty");
    CHECK_INT(dio_texture_load(app, "folder.png", &texture), DIO_ERR_FILE);
    CHECK_CONTAINS(dio_app_error(app), "folder.png: a folder");
    FIXTURE_END(&f);
}

TEST(a_foreign_file_is_named_for_what_it_is)
{
    static const char *const files[][2] = {
        {"GIF89a", "sample: a GIF; PNG, JPEG, BMP and Aseprite are supported"},
        {"RIFF1234WEBPVP8 ", "a WebP image"},
        {"RIFF1234WAVEfmt ", "a WAV sound"},
        {"1234ftypheic", "a HEIC image"},
        {"<svg/>", "an SVG drawing"},
        {"version https://git-lfs.github.com/spec/v1", "git lfs pull"},
        {"hello", "not an image of a known kind; PNG, JPEG, BMP and Aseprite are supported"}};
    fixture f;
    canvas_start(&f, 1, 1);
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        sample file = {0};
        sample_add(&file, files[i][0], strlen(files[i][0]));
        CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, files[i][1]);
    }
    FIXTURE_END(&f);
}

TEST(an_image_cut_short_at_any_byte_is_refused_as_truncated)
{
    fixture f;
    canvas_start(&f, 1, 1);
    for (int kind = 0; kind < KINDS; kind++)
        for (sample file = sample_of_kind(kind); --file.size > 0;)
            CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, "a truncated ");
    FIXTURE_END(&f);
}

static sample claiming(int format, uint32_t width, uint32_t height)
{
    if (format == 0)
        return sample_png_begin(width, height, 8, 6);
    if (format == 1)
        return sample_bmp((sample_bmp_desc){(int32_t)width, (int32_t)height, .bits = 24}, "", 0);
    sample file = sample_of_kind(3);
    const size_t size = file.size;
    file.size = sample_jpeg_find(&file, 0xc0) + 5;
    sample_add_big(&file, height, 2);
    sample_add_big(&file, width, 2);
    file.size = size;
    return file;
}

TEST(an_image_beyond_the_limits_is_refused_before_any_large_allocation)
{
    static const uint32_t sizes[][2] = {
        {16385, 1}, {1, 16385}, {8000, 8001}, {INT32_MAX, INT32_MAX}};
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    for (int format = 0; format < 3; format++) {
        for (size_t i = 0; i < 4; i++) {
            const sample file = claiming(format, sizes[i][0], sizes[i][1]);
            CHECK_REFUSED(&f, &file, DIO_ERR_LIMIT, "16384 pixels a side and 64 million in all");
        }
        /* Nor is a large file read beyond its head. */
        const sample file = claiming(format, 20000, 20000);
        fixture_write("large", file.bytes, file.size);
        CHECK_INT(truncate("large", 200 << 20), 0);
        CHECK_INT(dio_texture_load(app, "large", &(dio_texture){0}), DIO_ERR_LIMIT);
        CHECK_CONTAINS(dio_app_error(app), "large: too large at 20000x20000");
        CHECK(f.peak_bytes - f.bytes < 1 << 20);
    }
    sample widest = sample_png_begin(16384, 1, 1, 0);
    sample_png_end(&widest, (uint8_t[2049]){0}, 2049);
    CHECK_INT(dio_texture_load_memory(app, "widest", widest.bytes, widest.size, &(dio_texture){0}),
              DIO_OK);
    FIXTURE_END(&f);
}

TEST(a_large_file_is_read_whole_once_its_head_has_passed)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    /* The JPEG has more metadata than a head holds, before its size is given. */
    static const uint8_t comment[65536] = {0xff, 0xfe, 0xff, 0xfe};
    const sample jpeg = sample_of_kind(3);
    FILE *stream = fopen("large", "wb");
    REQUIRE(stream);
    fwrite(jpeg.bytes, 1, 2, stream);
    for (int i = 0; i < 6; i++)
        fwrite(comment, 1, sizeof comment, stream);
    fwrite(jpeg.bytes + 2, 1, jpeg.size - 2, stream);
    CHECK_INT(fclose(stream), 0);
    CHECK_INT(dio_texture_load(app, "large", &(dio_texture){0}), DIO_OK);
    const sample bmp = sample_bmp((sample_bmp_desc){400, 400, .bits = 24}, "", 0);
    fixture_write("large.bmp", bmp.bytes, bmp.size);
    CHECK_INT(truncate("large.bmp", bmp.size + (size_t)400 * 400 * 3), 0);
    CHECK_INT(dio_texture_load(app, "large.bmp", &(dio_texture){0}), DIO_OK);
    FIXTURE_END(&f);
}

TEST(loading_a_texture_survives_every_failed_allocation)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    write_png("first");
    CHECK_INT(dio_texture_load(app, "first", &(dio_texture){0}), DIO_OK);
    for (int kind = 0; kind <= KINDS; kind++) {
        const sample file = sample_of_kind(kind % KINDS);
        fixture_write("image", file.bytes, file.size);
        const long blocks = f.blocks;
        dio_texture texture = {0};
        dio_status status = DIO_ERR_MEMORY;
        long failures = -1;
        while (status == DIO_ERR_MEMORY) {
            CHECK(f.blocks == blocks && texture.id == 0);
            f.fail_at = f.allocations + 1 + ++failures;
            status = kind < KINDS ? dio_texture_load(app, "image", &texture)
                                  : dio_texture_load_pixels(app, "one", &(dio_color){1, 2, 3, 4}, 1,
                                                            1, &texture);
        }
        CHECK_INT(status, DIO_OK);
        CHECK(failures >= 5 && f.allocations < f.fail_at);
        dio_texture_unload(app, texture);
        CHECK_INT(f.blocks, blocks);
    }
    FIXTURE_END(&f);
}

TEST(senseless_pixels_are_refused)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    const dio_color pixel = {0};
    dio_texture texture = {0};
    CHECK_INT(dio_texture_load_pixels(app, "a", NULL, 1, 1, &texture), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "dio_texture_load_pixels: a: the pixels are NULL");
    CHECK_INT(dio_texture_load_pixels(app, NULL, &pixel, 1, 1, &texture), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "no name");
    CHECK_INT(dio_texture_load_pixels(app, "a", &pixel, 0, 1, &texture), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "cannot be 0x1");
    CHECK_INT(dio_texture_load(app, "a.png", NULL), DIO_ERR_ARGUMENT);
    CHECK_MISUSE(&f, "the place for its handle is NULL");
    CHECK_INT(dio_texture_load_pixels(app, "a", &pixel, 16385, 1, &texture), DIO_ERR_LIMIT);
    FIXTURE_END(&f);
}
