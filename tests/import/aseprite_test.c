/* Aseprite files as textures. */
#include "tests/import/ase.h"

#include <stdio.h>
#include <string.h>

static const char *letters(const ase *document)
{
    static char found[1024];
    fixture f;
    snprintf(found, sizeof found, "%s", sample_letters(canvas_start(&f, 1, 1), &document->file));
    FIXTURE_END(&f);
    return found;
}

static dio_color first_pixel(const ase *document)
{
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    dio_texture texture = {0};
    REQUIRE(dio_texture_load_memory(app, "a", document->file.bytes, document->file.size,
                                    &texture) == DIO_OK);
    const dio_color pixel = dio_texture_pixels(app, texture)[0];
    FIXTURE_END(&f);
    return pixel;
}

/* One pixel, with a layer and a cel that make it white. */
static ase white(void)
{
    ase a = ase_begin(1, 1, 32);
    ase_add_layer(&a, (ase_layer){0});
    ase_add_cel(&a, (ase_cel){0}, BYTES(ASE_W));
    return a;
}

TEST(frames_lie_side_by_side_with_their_raw_compressed_and_linked_cels)
{
    ase a = ase_begin(2, 2, 32);
    ase_add_layer(&a, (ase_layer){0});
    ase_add_cel(&a, (ase_cel){.width = 2, .height = 2}, BYTES(ASE_R ASE_G ASE_B ASE_W));
    ase_frame(&a, 0);
    ase_add_cel(&a, (ase_cel){.x = -1, .y = 1, .width = 2, .height = 2, .raw = true},
                BYTES(ASE_R ASE_G ASE_B ASE_W));
    ase_frame(&a, 0);
    ase_chunk(&a, 0x2020, "4s", 1, "user data");
    ase_add_link(&a, 0, 1, 0);
    ase_frame(&a, 0);
    CHECK_TEXT(letters(&a), "RG???R??|B#G??B??");
    /* The file starts with its size, which here spells a BMP's signature. */
    memcpy(a.file.bytes, "BM", 2);
    CHECK_TEXT(letters(&a), "RG???R??|B#G??B??");
}

TEST(frames_that_would_be_too_wide_go_on_in_another_row)
{
    ase a = ase_begin(6000, 1, 32);
    ase_add_layer(&a, (ase_layer){0});
    ase_frame(&a, 0);
    ase_frame(&a, 0);
    ase_add_cel(&a, (ase_cel){0}, BYTES(ASE_R));
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    dio_texture texture = {0};
    REQUIRE(dio_texture_load_memory(app, "a", a.file.bytes, a.file.size, &texture) == DIO_OK);
    CHECK(dio_texture_size(app, texture).x == 12000 && dio_texture_size(app, texture).y == 2);
    CHECK_COLOR(dio_texture_pixels(app, texture)[12000], 0xff0000ff);
    FIXTURE_END(&f);
}

TEST(grey_and_indexed_pixels_get_their_colours)
{
    ase grey = ase_begin(1, 1, 16);
    ase_add_layer(&grey, (ase_layer){0});
    ase_add_cel(&grey, (ase_cel){0}, BYTES("\x40\x80"));
    CHECK_COLOR(first_pixel(&grey), 0x40404080);

    /* Index 1 is transparent, but not in the background. A palette lasts until it is changed. */
    ase a = ase_begin(2, 1, 8);
    a.file.bytes[28] = 1;
    ase_chunk(&a, 0x2019, "44402bs2b", 2, 0, 1, 8, 1, BYTES(ASE_R), "red", 0, BYTES(ASE_G));
    ase_chunk(&a, 0x0004, "211b", 1, 0, 1, BYTES("\1\1\1"));
    ase_add_layer(&a, (ase_layer){.flags = ASE_BACKGROUND});
    ase_add_layer(&a, (ase_layer){0});
    ase_add_cel(&a, (ase_cel){.width = 2}, BYTES("\0\1"));
    ase_add_cel(&a, (ase_cel){.layer = 1}, BYTES("\1"));
    ase_frame(&a, 0);
    ase_chunk(&a, 0x0004, "211b", 1, 1, 1, BYTES("\0\0\xff"));
    ase_add_link(&a, 0, 0, 0);
    ase_frame(&a, 0);
    ase_chunk(&a, 0x0011, "211b", 1, 0, 1, BYTES("\x3f\x3f\x3f"));
    ase_add_link(&a, 0, 0, 0);
    CHECK_TEXT(letters(&a), "RGRB#B");
}

TEST(hidden_and_reference_layers_and_those_in_hidden_groups_are_left_out)
{
    const ase_layer layers[] = {{0},
                                {.hidden = true, .blend_mode = 12},
                                {.flags = ASE_REFERENCE},
                                {.kind = ASE_GROUP, .hidden = true},
                                {.kind = ASE_GROUP, .level = 1},
                                {.level = 2},
                                {.kind = ASE_GROUP},
                                {.level = 1}};
    for (int flags = 1; flags <= 3; flags += 2) {
        ase a = ase_begin(8, 1, 32);
        a.file.bytes[14] = flags;
        for (int i = 0; i < 8; i++)
            ase_add_layer(&a, layers[i]);
        for (int i = 0; i < 8; i++)
            if (layers[i].kind != ASE_GROUP)
                ase_add_cel(&a, (ase_cel){.layer = i, .x = i}, BYTES(ASE_R));
        CHECK_TEXT(letters(&a), "R??????R");
    }
}

TEST(opacities_multiply_as_far_as_the_header_says_that_they_count)
{
    static const uint32_t expected[] = {0xffffff80, 0xffffff40, 0, 0xffffff20};
    for (int flags = 0; flags < 4; flags += 1 + (flags == 1)) {
        ase a = ase_begin(1, 1, 32);
        a.file.bytes[14] = flags;
        ase_add_layer(&a, (ase_layer){.kind = ASE_GROUP, .transparency = 127});
        ase_add_layer(&a, (ase_layer){.level = 1, .transparency = 127});
        ase_add_cel(&a, (ase_cel){.layer = 1, .transparency = 127}, BYTES(ASE_W));
        CHECK_COLOR(first_pixel(&a), expected[flags]);
    }
}

TEST(a_z_index_moves_a_cel_but_not_under_the_background)
{
    static const struct {
        int green, blue;
        const char *top;
    } cases[] = {{0, 0, "B"}, {1, 0, "G"}, {0, -1, "G"}, {1, 1, "B"}, {-5, -7, "G"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        ase a = ase_begin(1, 1, 32);
        for (int layer = 0; layer < 3; layer++)
            ase_add_layer(&a, (ase_layer){.flags = layer == 0 ? ASE_BACKGROUND : 0});
        ase_add_cel(&a, (ase_cel){.layer = 2, .z_index = cases[i].blue}, BYTES(ASE_B));
        ase_add_cel(&a, (ase_cel){.layer = 1, .z_index = cases[i].green}, BYTES(ASE_G));
        ase_add_cel(&a, (ase_cel){0}, BYTES(ASE_R));
        CHECK_TEXT(letters(&a), cases[i].top);
    }
}

static dio_color blended(int mode, const char *below, const char *above)
{
    ase a = ase_begin(1, 1, 32);
    ase_add_layer(&a, (ase_layer){0});
    ase_add_layer(&a, (ase_layer){.blend_mode = mode});
    ase_add_cel(&a, (ase_cel){0}, below, 4);
    ase_add_cel(&a, (ase_cel){.layer = 1}, above, 4);
    return first_pixel(&a);
}

TEST(each_blend_mode_follows_its_formula)
{
    /* 0.2, 0.8 and 0.4 under 0.6, 0.4 and 0.8. */
    static const char below[] = "\x33\xcc\x66\xff", above[] = "\x99\x66\xcc\xff";
    CHECK_COLOR(blended(0, below, above), 0x9966ccff);
    CHECK_COLOR(blended(1, below, above), 0x1f5252ff);
    CHECK_COLOR(blended(2, below, above), 0xade0e0ff);
    CHECK_COLOR(blended(3, below, above), 0x3dc2a3ff);
    CHECK_COLOR(blended(4, below, above), 0x336666ff);
    CHECK_COLOR(blended(5, below, above), 0x99ccccff);
    CHECK_COLOR(blended(16, below, above), 0xccffffff);
    CHECK_COLOR(blended(1, ASE_NONE, above), 0x9966ccff);
    CHECK_COLOR(blended(0, "\0\0\0\x80", "\xff\xff\xff\x80"), 0xaaaaaac0);
    /* Over half-transparent black, white is multiplied by a half, and the rest by a half again. */
    CHECK_COLOR(blended(1, "\0\0\0\x80", ASE_W), 0x3f3f3fff);
}

TEST(a_tile_layer_draws_its_tiles_with_their_flips)
{
    ase a = ase_begin(11, 2, 32);
    ase_add_tileset(&a, 2, 2, BYTES(ASE_W ASE_W ASE_W ASE_W ASE_R ASE_G ASE_B ASE_W));
    ase_add_layer(&a, (ase_layer){.kind = ASE_TILES});
    ase_add_cel(&a, (ase_cel){.x = -1, .width = 6, .tiles = true},
                BYTES("\1\0\0\0\0\0\0\0\1\0\0\x80\1\0\0\x40\1\0\0\xa0\2\0\0\0"));
    CHECK_TEXT(letters(&a), "G??GRB#BR??|#??#BRG#G??");
}

TEST(tiles_go_on_in_rows_and_a_group_blends_as_one_layer)
{
    ase a = ase_begin(1, 2, 32);
    a.file.bytes[14] = 3;
    ase_add_tileset(&a, 1, 3, BYTES(ASE_NONE ASE_G ASE_B));
    ase_add_layer(&a, (ase_layer){0});
    ase_add_layer(&a, (ase_layer){.kind = ASE_GROUP, .blend_mode = 1});
    ase_add_layer(&a, (ase_layer){.kind = ASE_TILES, .level = 1});
    ase_add_cel(&a, (ase_cel){.height = 2}, BYTES(ASE_R ASE_W));
    ase_add_cel(&a, (ase_cel){.layer = 2, .height = 2, .tiles = true}, BYTES("\1\0\0\0\2\0\0\0"));
    CHECK_TEXT(letters(&a), ".|B");
}

TEST(a_damaged_or_unsupported_file_is_refused_with_the_cause)
{
    fixture f;
    canvas_start(&f, 1, 1);
    ase a = white();
    ase_frame(&a, 0);
    ase_add_link(&a, 0, 0, 0);
    enum { LAYER = 128 + 16 + 6, CEL = LAYER + 21 + 6 };
    const struct {
        size_t at;
        uint8_t value;
        const char *cause;
    } changes[] = {
        {12, 24, "an unknown colour depth"},
        {8, 0, "no frames, width or height"},
        {6, 3, "a truncated Aseprite document: it ends in frame 3 of 3"},
        {a.frame + 4, 0, "a damaged Aseprite document: frame 2: its header is invalid"},
        {LAYER - 5, 1, "frame 1: a chunk does not fit"},
        {LAYER + 2, 3, "a layer is of an unknown kind"},
        {LAYER + 4, 1, "a group that is missing"},
        {LAYER + 10, 9, "layer \"ink\" has the blend mode soft light; normal, multiply"},
        {LAYER + 16, 99, "a chunk is too short"},
        {CEL, 1, "a cel is in a layer that is missing"},
        {CEL + 7, 3, "a cel is of the wrong kind"},
        {CEL + 16, 2, "frame 1: the compressed data"},
        {CEL + 17, 255, "too little data for its size"},
        {CEL + 23, 7, "frame 1: the compressed data"},
        {a.file.size - 2, 1, "frame 2: a cel is linked to one that no earlier frame has"},
    };
    for (size_t i = 0; i < sizeof changes / sizeof changes[0]; i++) {
        sample file = a.file;
        file.bytes[changes[i].at] = changes[i].value;
        CHECK_REFUSED(&f, &file, DIO_ERR_FORMAT, changes[i].cause);
    }
    for (a.file.size--; a.file.size >= 6; a.file.size--)
        if (a.file.size >= 134 || a.file.size < 20)
            CHECK_REFUSED(&f, &a.file, DIO_ERR_FORMAT, "a truncated Aseprite document");

    a = ase_begin(1, 1, 32);
    ase_chunk(&a, 0x2023, "444220s44", 0, 1, 1, 1, 1, 16, "tiles", 0, 0);
    ase_add_layer(&a, (ase_layer){.kind = ASE_TILES});
    ase_add_cel(&a, (ase_cel){.tiles = true}, BYTES("\1\0\0\0"));
    CHECK_REFUSED(&f, &a.file, DIO_ERR_FORMAT, "has a tile set that is not within the file");
    FIXTURE_END(&f);
}

TEST(a_file_beyond_a_limit_is_refused_before_it_takes_the_memory)
{
    fixture f;
    canvas_start(&f, 1, 1);
    ase a = ase_begin(8001, 8000, 32);
    CHECK_REFUSED(&f, &a.file, DIO_ERR_LIMIT, "too large at 8001x8000");
    a = ase_begin(1, 1, 32);
    ase_add_layer(&a, (ase_layer){0});
    ase_add_cel(&a, (ase_cel){.width = 9000, .height = 9000}, BYTES(ASE_W));
    CHECK_REFUSED(&f, &a.file, DIO_ERR_LIMIT, "64 million pixels in a cel");
    a = ase_begin(1, 1, 32);
    for (int i = 0; i < 62; i++)
        ase_add_tag(&a, "long", 0, 0, 0, 65535);
    CHECK_REFUSED(&f, &a.file, DIO_ERR_LIMIT, "show 4 million frames");
    for (int nested = 0; nested < 2; nested++) {
        a = ase_begin(7000, 7000, 32);
        a.file.bytes[14] = 3;
        for (int i = 0; i < (nested ? 3 : 21); i++)
            ase_add_layer(&a, (ase_layer){.kind = ASE_GROUP, .level = nested * i});
        CHECK_REFUSED(&f, &a.file, DIO_ERR_LIMIT, nested ? "nested groups" : "1000 million pixels");
    }
    CHECK(f.peak_bytes < 2000000);
    FIXTURE_END(&f);
}
