/* The converter itself: names, limits, memory, the letterbox and the way back to pixels. */
#include "tests/cells/test_frame.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct witness {
    char message[200];
    int calls, fail_at, blocks;
} witness;

static void hear(void *user, dio_log_level level, const char *message)
{
    (void)level;
    witness *self = user;
    snprintf(self->message, sizeof self->message, "%s", message);
}

static void *resize(void *user, void *block, size_t size)
{
    witness *self = user;
    if (size == 0) {
        self->blocks--;
        free(block);
        return NULL;
    }
    if (++self->calls == self->fail_at)
        return NULL;
    self->blocks += !block;
    return realloc(block, size);
}

static const char *area_for(int width, int height, dio_cells_desc desc)
{
    static char text[64];
    test_frame *scene = test_frame_new(width, height);
    dio_cells *cells = test_frame_draw(scene, desc);
    const dio_cells_area area = dio_cells_picture(cells);
    snprintf(text, sizeof text, "%dx%d+%d+%d", area.width, area.height, area.column, area.row);
    dio_cells_free(cells);
    test_frame_free(scene);
    return text;
}

TEST(modes_and_depths_have_names_both_ways)
{
    char names[128] = "";
    size_t used = 0;
    for (dio_glyphs mode = 0; dio_glyphs_name(mode); mode++) {
        dio_glyphs found = 99;
        CHECK(dio_glyphs_parse(dio_glyphs_name(mode), &found) && found == mode);
        used += snprintf(names + used, sizeof names - used, "%s ", dio_glyphs_name(mode));
    }
    for (dio_depth depth = 0; dio_depth_name(depth); depth++) {
        dio_depth found = 99;
        CHECK(dio_depth_parse(dio_depth_name(depth), &found) && found == depth);
        used += snprintf(names + used, sizeof names - used, "%s ", dio_depth_name(depth));
    }
    CHECK_TEXT(
        names,
        "ascii ascii-fill half quadrant sextant braille ascii-outline pixels true 256 16 8 none ");
    dio_glyphs kept = DIO_GLYPHS_HALF;
    CHECK(!dio_glyphs_parse("asci", &kept) && !dio_glyphs_parse(NULL, &kept));
    CHECK_INT(kept, DIO_GLYPHS_HALF);
    CHECK(!dio_depth_parse("", NULL) && !dio_glyphs_name(-1) && !dio_depth_name(-1));
}

TEST(a_senseless_descriptor_is_refused_with_its_cause)
{
    static const struct {
        dio_cells_desc desc;
        const char *cause;
    } cases[] = {
        {{.width = -1}, "size -1x0"},        {{.width = 2001}, "2000x1000"},
        {{.height = 1001}, "size 0x1001"},   {{.glyphs = 8}, "glyph mode"},
        {{.depth = 5}, "colour depth"},      {{.sampling = 3}, "sampling"},
        {{.cell_width = -2}, "proportions"}, {{.cell_height = 65536}, "proportions"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        witness heard = {0};
        dio_cells_desc desc = cases[i].desc;
        desc.log = hear;
        desc.user = &heard;
        CHECK(!dio_cells_new(&desc));
        CHECK_CONTAINS(heard.message, "dio_cells_new: ");
        CHECK_CONTAINS(heard.message, cases[i].cause);
    }
}

TEST(a_senseless_frame_is_refused_and_changes_nothing)
{
    witness heard = {0};
    test_frame *scene = test_frame_new(160, 96);
    test_frame_text(scene, 0, 0, DIO_ANCHOR_TOP_LEFT, "kept");
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){.log = hear, .user = &heard});
    dio_frame bad[] = {scene->frame, scene->frame, scene->frame, scene->frame, scene->frame};
    bad[0].width = 0;
    bad[1].height = 65537;
    bad[2].pixels = NULL;
    bad[3].text_rows = 0;
    bad[4].blocks = NULL;
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        heard.message[0] = '\0';
        CHECK_INT(dio_cells_draw(cells, &bad[i]), DIO_ERR_ARGUMENT);
        CHECK_CONTAINS(heard.message, "dio_cells_draw: the frame has ");
        CHECK_INT(find_text(cells, 80, "kept"), 0);
    }
    CHECK_INT(dio_cells_draw(cells, NULL), DIO_OK);
    CHECK_INT(find_text(cells, 80, "kept"), -1);
    CHECK_INT(dio_cells_picture(cells).width, 0);
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(a_null_converter_does_nothing)
{
    size_t size = 1;
    int32_t x = 1;
    CHECK_INT(dio_cells_draw(NULL, NULL), DIO_ERR_ARGUMENT);
    CHECK_INT(dio_cells_write(NULL, 0, 0, "a", dio_rgb(1, 1, 1), dio_rgb(0, 0, 0), false), 0);
    CHECK(!dio_cells_row(NULL, 0) && !dio_cells_locate(NULL, 0, 0, &x, NULL) && x == 0);
    CHECK_TEXT(dio_cells_marks(NULL, 0, 0), "");
    CHECK_TEXT(dio_cells_print(NULL, NULL, NULL), "");
    CHECK(!*dio_cells_present(NULL, &size) && size == 0);
    dio_cells_invalidate(NULL);
    dio_cells_free(NULL);
}

TEST(only_a_new_frame_size_allocates_and_its_failure_changes_nothing)
{
    witness heard = {.fail_at = 1};
    const dio_cells_desc desc = {.log = hear, .user = &heard, .allocator = {resize, &heard}};
    CHECK(!dio_cells_new(&desc));
    CHECK_CONTAINS(heard.message, "out of memory");
    test_frame *scene = test_frame_new(160, 96), *other = test_frame_new(50, 50);
    dio_cells *cells = test_frame_draw(scene, desc);
    heard.fail_at = heard.calls + 1;
    test_frame_scramble(scene, 1);
    test_frame_text(scene, 0, 0, DIO_ANCHOR_TOP_LEFT, "kept e\xcc\x81");
    CHECK_INT(dio_cells_draw(cells, &scene->frame), DIO_OK);
    CHECK(*dio_cells_present(cells, NULL) && *dio_cells_print(cells, NULL, NULL));
    CHECK_INT(heard.calls, heard.fail_at - 1);
    CHECK_INT(dio_cells_draw(cells, &other->frame), DIO_ERR_MEMORY);
    CHECK_TEXT(dio_cells_present(cells, NULL), "");
    CHECK_INT(dio_cells_draw(cells, &other->frame), DIO_OK);
    CHECK_INT(dio_cells_picture(cells).width, 48);
    CHECK_INT(cell_at(cells, 0, 0).code, ' ');
    dio_cells_free(cells);
    CHECK_INT(heard.blocks, 0);
    test_frame_free(scene);
    test_frame_free(other);
}

TEST(the_picture_keeps_its_proportions_and_is_centred)
{
    CHECK_TEXT(area_for(160, 96, (dio_cells_desc){0}), "80x24+0+0");
    CHECK_TEXT(area_for(160, 96, (dio_cells_desc){.width = 120, .height = 24}), "80x24+20+0");
    CHECK_TEXT(area_for(160, 96, (dio_cells_desc){.width = 40, .height = 40}), "40x12+0+14");
    CHECK_TEXT(area_for(100, 100, (dio_cells_desc){0}), "48x24+16+0");
    CHECK_TEXT(area_for(100, 100, (dio_cells_desc){.cell_width = 8, .cell_height = 8}),
               "24x24+28+0");
    CHECK_TEXT(area_for(4000, 1, (dio_cells_desc){0}), "80x1+0+11");
    CHECK_TEXT(area_for(1, 4000, (dio_cells_desc){0}), "1x24+39+0");
}

TEST(a_nearby_size_with_sharp_pixels_is_preferred)
{
    dio_cells_desc desc = {.width = 200, .height = 50};
    CHECK_TEXT(area_for(160, 96, desc), "160x48+20+1");
    desc.sampling = DIO_SAMPLING_AVERAGE;
    CHECK_TEXT(area_for(160, 96, desc), "167x50+16+0");
    for (int height = 16; height <= 20; height++)
        CHECK_TEXT(area_for(160, 96, (dio_cells_desc){.cell_width = 9, .cell_height = height}),
                   "80x24+0+0");
    CHECK_TEXT(area_for(160, 96, (dio_cells_desc){.cell_width = 8, .cell_height = 18}),
               "80x24+0+0");
    CHECK_TEXT(area_for(160, 96, (dio_cells_desc){.cell_width = 8, .cell_height = 20}),
               "80x19+0+2");
    /* Not when it costs too much, nor when the picture fills the grid as it is. */
    CHECK_TEXT(area_for(160, 96, (dio_cells_desc){.width = 200, .height = 57}), "190x57+5+0");
    CHECK_TEXT(area_for(160, 96, (dio_cells_desc){.width = 170, .height = 51}), "170x51+0+0");
}

TEST(a_cell_leads_back_to_the_pixel_under_it)
{
    test_frame *scene = test_frame_new(160, 96);
    dio_cells *cells = test_frame_draw(scene, (dio_cells_desc){.width = 100, .height = 24});
    int32_t x = 0, y = 0;
    CHECK(dio_cells_locate(cells, 10, 0, &x, &y) && x == 1 && y == 2);
    CHECK(dio_cells_locate(cells, 89, 23, &x, &y) && x == 159 && y == 94);
    CHECK(!dio_cells_locate(cells, 9, 12, &x, &y) && x == 0 && y == 50);
    CHECK(!dio_cells_locate(cells, INT32_MAX, INT32_MIN, &x, &y) && x == 159 && y == 0);
    CHECK(!dio_cells_row(cells, -1) && !dio_cells_row(cells, 24));
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(the_smallest_and_largest_grids_are_filled)
{
    static const int sizes[][2] = {{1, 1}, {1, 500}, {1000, 1}, {1000, 500}};
    test_frame *scene = test_frame_new(160, 96);
    test_frame_fill(scene, 0, 0, 160, 96, 0x336699);
    for (size_t i = 0; i < 4; i++) {
        dio_cells *cells = test_frame_draw(
            scene, (dio_cells_desc){sizes[i][0], sizes[i][1], .glyphs = DIO_GLYPHS_HALF});
        const dio_cells_area area = dio_cells_picture(cells);
        const int right = area.column + area.width - 1, bottom = area.row + area.height - 1;
        CHECK_INT(RGB(cell_at(cells, area.column, area.row).paper), 0x336699);
        CHECK_INT(RGB(cell_at(cells, right, bottom).paper), 0x336699);
        size_t size = 0;
        CHECK(strlen(dio_cells_present(cells, &size)) > (size_t)sizes[i][0] * sizes[i][1]);
        dio_cells_free(cells);
    }
    test_frame_free(scene);
}
