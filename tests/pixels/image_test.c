/* Frames as kitty and sixel images. */
#include "tests/cells/test_frame.h"
#include "tests/pixels/decode.h"

#include <stdlib.h>
#include <string.h>

#define FOR_EACH_PROTOCOL \
    for (dio_protocol protocol = DIO_PROTOCOL_KITTY; \
         protocol <= DIO_PROTOCOL_SIXEL && can_decode(protocol); protocol++)

/* Sixel's colours are in hundredths. */
static int tolerance(dio_protocol protocol)
{
    return protocol == DIO_PROTOCOL_SIXEL ? 1 : 0;
}

static dio_cells_desc terminal(dio_protocol protocol, int width, int height)
{
    return (dio_cells_desc){.width = width,
                            .height = height,
                            .glyphs = DIO_GLYPHS_PIXELS,
                            .cell_width = 9,
                            .cell_height = 17,
                            .images.protocol = protocol};
}

/* Just that many colours, in runs of every length, and in rows that sometimes repeat. */
static test_frame *frame_of_colors(int width, int height, int colors)
{
    test_frame *scene = test_frame_new(width, height);
    uint32_t state = colors;
    for (int i = 0, color = 0; i < width * height; i++) {
        if (i < colors || next_random(&state) >> 8 & 3 & i / width)
            color = i < colors ? i : (int)(next_random(&state) >> 8) % colors;
        test_frame_fill(scene, i % width, i / width, 1, 1, color * 0x9e3779u & 0xffffff);
        if (i >= colors + width && i / width % 7 == 0)
            scene->pixels[i] = scene->pixels[i - width];
    }
    return scene;
}

typedef struct errors {
    int worst;
    double mean;
} errors;

/* Against the frame, enlarged and centred on black. */
static errors compare(const decoded *image, const dio_frame *frame, int scale)
{
    const int left = (image->width - scale * frame->width) / 2;
    const int top = (image->height - scale * frame->height) / 2;
    REQUIRE(left >= 0 && left < 9 && top >= 0 && top < 17);
    errors found = {0};
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            const int across = (x - left) / scale, down = (y - top) / scale;
            const bool inside =
                x >= left && y >= top && across < frame->width && down < frame->height;
            const int error =
                color_error(image->pixels[y * image->width + x],
                            inside ? RGB(frame->pixels[down * frame->width + across]) : 0);
            found.worst = error > found.worst ? error : found.worst;
            found.mean += (double)error / image->width / image->height;
        }
    return found;
}

/* The part of the presented image that is in the picture's cells. The rest must be black. */
static const decoded *present(dio_cells *cells, dio_protocol protocol)
{
    static decoded part;
    part = *decode_image(dio_cells_present(cells, NULL), protocol);
    const dio_cells_area area = dio_cells_picture(cells);
    if (protocol == DIO_PROTOCOL_SIXEL)
        return &part;
    int kept = 0, strays = 0;
    for (int i = 0; i < part.width * part.height; i++) {
        const int column = part.column + i % part.width / 9 - area.column;
        const int row = part.row + i / part.width / 17 - area.row;
        if (column >= 0 && column < area.width && row >= 0 && row < area.height)
            part.pixels[kept++] = part.pixels[i];
        else
            strays += part.pixels[i] != 0;
    }
    REQUIRE(strays == 0 && kept == 9 * area.width * 17 * area.height);
    part.column = area.column;
    part.row = area.row;
    part.width = 9 * area.width;
    part.height = 17 * area.height;
    return &part;
}

static uint32_t pixel_of_cell(const decoded *image, int column, int row, int x, int y)
{
    return image
        ->pixels[((row - image->row) * 17 + y) * image->width + (column - image->column) * 9 + x];
}

TEST(sixel_images_can_be_decoded)
{
    if (!can_decode(DIO_PROTOCOL_SIXEL))
        SKIP("libsixel is not installed");
    CHECK_INT(decode_image("\033Pq#0;2;100;0;0#0!3~\033\\", DIO_PROTOCOL_SIXEL)->pixels[17],
              0xff0000);
}

TEST(an_image_is_the_frame_enlarged_by_the_largest_whole_number)
{
    static const struct {
        int width, height, colors, columns, rows, scale;
    } cases[] = {{160, 96, 256, 80, 24, 4}, {160, 96, 3, 21, 9, 1}, {33, 21, 200, 26, 30, 7},
                 {1, 1, 1, 70, 12, 187},    {131, 3, 2, 30, 2, 2},  {7, 5, 2, 300, 3, 6}};
    FOR_EACH_PROTOCOL
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_frame *scene = frame_of_colors(cases[i].width, cases[i].height, cases[i].colors);
        /* Sixel leaves the last row free. */
        const int rows = cases[i].rows - (protocol == DIO_PROTOCOL_KITTY);
        dio_cells *cells = test_frame_draw(scene, terminal(protocol, cases[i].columns, rows));
        const decoded *image = present(cells, protocol);
        const dio_cells_area area = dio_cells_picture(cells);
        CHECK(image->column == area.column && image->width == 9 * area.width);
        CHECK(image->row == area.row && image->height == 17 * area.height);
        CHECK(area.column == (cases[i].columns - area.width) / 2);
        CHECK(area.row + area.height < cases[i].rows);
        CHECK_THAT(compare(image, &scene->frame, cases[i].scale).worst <= tolerance(protocol),
                   "protocol %d, case %zu", protocol, i);
        CHECK(image->colors > 0);
        dio_cells_free(cells);
        test_frame_free(scene);
    }
}

TEST(runs_of_every_length_survive_with_and_without_a_palette)
{
    for (int colors = 2; colors <= 600; colors += 598) {
        test_frame *scene = test_frame_new(540, 544);
        for (int y = 0; y < 544; y++)
            test_frame_fill(scene, 0, y, y < 540 ? y : 540, 1, 0xfff000 + y % colors);
        dio_cells *cells = test_frame_draw(scene, terminal(DIO_PROTOCOL_KITTY, 60, 32));
        CHECK_INT(compare(present(cells, DIO_PROTOCOL_KITTY), &scene->frame, 1).worst, 0);
        dio_cells_free(cells);
        test_frame_free(scene);
    }
}

TEST(kitty_keeps_more_than_256_colours_exact)
{
    for (int colors = 257; colors < 9000; colors *= 30) {
        test_frame *scene = frame_of_colors(160, 96, colors);
        dio_cells *cells = test_frame_draw(scene, terminal(DIO_PROTOCOL_KITTY, 60, 18));
        const decoded *image = present(cells, DIO_PROTOCOL_KITTY);
        CHECK_INT(image->colors, 0);
        CHECK_INT(compare(image, &scene->frame, 3).worst, 0);
        dio_cells_free(cells);
        test_frame_free(scene);
    }
}

TEST(sixel_shares_its_registers_among_more_colours_and_keeps_flat_areas)
{
    static const struct {
        int side, registers, worst;
        double mean;
    } cases[] = {{24, 0, 16, 3}, {80, 256, 16, 5}, {80, 16, 64, 16}, {255, 256, 20, 6}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases && can_decode(DIO_PROTOCOL_SIXEL); i++) {
        const int side = cases[i].side;
        test_frame *scene = test_frame_new(side, side + 50);
        for (int j = 0; j < side * side; j++)
            scene->pixels[j] = dio_rgb(j % side * 255 / side, j / side * 255 / side, 40);
        test_frame_fill(scene, 0, side, side, 50, 0x3080c0);
        dio_cells_desc desc = terminal(DIO_PROTOCOL_SIXEL, side / 9 + 1, 40);
        desc.images.colors = cases[i].registers;
        dio_cells *cells = test_frame_draw(scene, desc);
        const decoded *image = present(cells, DIO_PROTOCOL_SIXEL);
        const errors found = compare(image, &scene->frame, 1);
        CHECK_INT(image->colors, cases[i].registers ? cases[i].registers : 256);
        CHECK_THAT(found.worst <= cases[i].worst && found.mean <= cases[i].mean,
                   "case %zu: worst %d, mean %.1f", i, found.worst, found.mean);
        CHECK(color_error(image->pixels[(image->height - 20) * image->width + 12], 0x3080c0) <= 2);
        dio_cells_free(cells);
        test_frame_free(scene);
    }
}

TEST(an_image_keeps_to_the_terminals_limits_and_a_large_frame_shrinks)
{
    FOR_EACH_PROTOCOL
    {
        test_frame *scene = frame_of_colors(160, 96, 9);
        dio_cells_desc desc = terminal(protocol, 200, 50);
        desc.images.max_width = 484;
        dio_cells *cells = test_frame_draw(scene, desc);
        CHECK(compare(present(cells, protocol), &scene->frame, 2).worst <= tolerance(protocol));
        dio_cells_free(cells);
        desc = terminal(protocol, 80, 24);
        desc.images.max_height = 210;
        cells = test_frame_draw(scene, desc);
        CHECK(compare(present(cells, protocol), &scene->frame, 2).worst <= tolerance(protocol));
        CHECK_INT(dio_cells_picture(cells).column, 22);
        dio_cells_free(cells);

        test_frame_free(scene);
        scene = test_frame_new(180, 96);
        for (int x = 0; x < 180; x++)
            test_frame_fill(scene, x, 0, 1, 96, x >= 80 ? 0x00ff00 : x % 2 ? 0xc80000 : 0x640000);
        desc = terminal(protocol, 10, 24);
        cells = test_frame_draw(scene, desc);
        const decoded *image = present(cells, protocol);
        CHECK(image->width == 90 && image->height == 51);
        CHECK(color_error(image->pixels[25 * 90 + 39], 0x960000) <= tolerance(protocol));
        CHECK_INT(image->pixels[25 * 90 + 40], 0x00ff00);
        dio_cells_free(cells);
        test_frame_free(scene);
    }
}

TEST(a_still_picture_sends_nothing_and_one_pixel_sends_it_again)
{
    FOR_EACH_PROTOCOL
    {
        test_frame *scene = frame_of_colors(40, 24, 9);
        test_frame_text(scene, 20, 12, DIO_ANCHOR_CENTER, "still");
        dio_cells *cells = test_frame_draw(scene, terminal(protocol, 20, 8));
        present(cells, protocol);
        dio_cells_draw(cells, &scene->frame);
        CHECK_TEXT(dio_cells_present(cells, NULL), "");
        scene->pixels[40 * 24 - 1].r ^= 0x80;
        dio_cells_draw(cells, &scene->frame);
        const char *bytes = dio_cells_present(cells, NULL);
        CHECK(find_image(bytes, protocol) && !strstr(bytes, "  ") && !strstr(bytes, "J\033["));
        dio_cells_invalidate(cells);
        present(cells, protocol);
        dio_cells_free(cells);
        test_frame_free(scene);
    }
}

/* The number after "i=". */
static long id_in(const char *keys)
{
    REQUIRE(keys && strstr(keys, "i="));
    return strtol(strstr(keys, "i=") + 2, NULL, 10);
}

TEST(kitty_deletes_an_image_only_once_the_next_is_whole_and_leaves_none)
{
    test_frame *scene = frame_of_colors(40, 24, 9);
    dio_cells *cells = test_frame_draw(scene, terminal(DIO_PROTOCOL_KITTY, 20, 8));
    long shown = id_in(present(cells, DIO_PROTOCOL_KITTY)->keys);
    for (int i = 0; i < 3; i++) {
        scene->frame.height--;
        dio_cells_draw(cells, &scene->frame);
        const decoded *image = present(cells, DIO_PROTOCOL_KITTY);
        CHECK(id_in(image->keys) != shown && strstr(image->keys, "z=-1") &&
              strstr(image->keys, "C=1"));
        CHECK_INT(id_in(strstr(image->end, "a=d,d=I")), shown);
        shown = id_in(image->keys);
    }
    dio_cells_draw(cells, NULL);
    CHECK_INT(id_in(strstr(dio_cells_present(cells, NULL), "a=d,d=I")), shown);
    CHECK_TEXT(dio_cells_present(cells, NULL), "");
    dio_cells_free(cells);
    test_frame_free(scene);
}

static int count_spaces(const char *bytes)
{
    int count = 0;
    for (; *bytes; bytes++)
        count += *bytes == ' ';
    return count;
}

TEST(a_sixel_that_shrinks_or_goes_is_written_over)
{
    test_frame *scene = frame_of_colors(40, 24, 9);
    dio_cells *cells = test_frame_draw(scene, terminal(DIO_PROTOCOL_SIXEL, 20, 8));
    dio_cells_present(cells, NULL);
    scene->frame.height = 8;
    dio_cells_draw(cells, &scene->frame);
    CHECK_INT(count_spaces(dio_cells_present(cells, NULL)), 160);
    dio_cells_draw(cells, NULL);
    CHECK_INT(count_spaces(dio_cells_present(cells, NULL)), 160);
    dio_cells_free(cells);
    test_frame_free(scene);
}

static test_frame *stripes(void)
{
    test_frame *scene = test_frame_new(160, 96);
    for (int x = 0; x < 160; x++)
        test_frame_fill(scene, x, 0, 1, 96, x % 2 ? 0x102030 : 0x302010);
    return scene;
}

TEST(over_kitty_text_is_text_and_its_paper_is_in_the_image)
{
    test_frame *scene = stripes();
    dio_text_glyph *glyphs = test_frame_text(scene, 80, 48, DIO_ANCHOR_CENTER, "abc");
    glyphs[1].background = dio_rgb(0, 0, 200);
    glyphs[2].reverse = true;
    dio_cells *cells = test_frame_draw(scene, terminal(DIO_PROTOCOL_KITTY, 90, 24));
    dio_cells_write(cells, 88, 23, "ok", dio_rgb(0, 0, 0), dio_rgb(255, 215, 0), false);
    const int row = find_text(cells, 90, "abc") / 1000, column = find_text(cells, 90, "abc") % 1000;
    const char *bytes = dio_cells_present(cells, NULL);
    CHECK_CONTAINS(bytes, "\033[38;2;255;255;255mab\033[38;2;");
    CHECK(strstr(bytes, "\033[49m") && !strstr(bytes, "[7;38") && !strstr(bytes, "48;2;255;215;0"));
    const decoded *image = decode_image(bytes, DIO_PROTOCOL_KITTY);
    CHECK(pixel_of_cell(image, column, row, 0, 0) != pixel_of_cell(image, column, row, 4, 0));
    for (int corner = 0; corner < 4; corner++) {
        const int x = corner % 2 * 8, y = corner / 2 * 16;
        CHECK_INT(pixel_of_cell(image, column + 1, row, x, y), 0x0000c8);
        CHECK_INT(pixel_of_cell(image, column + 2, row, x, y), 0xffffff);
        CHECK_INT(pixel_of_cell(image, 89, 23, x, y), 0xffd700);
        CHECK_INT(pixel_of_cell(image, 87, 23, x, y), 0);
    }
    /* Other text on the same papers needs no other image. */
    glyphs[0].text[0] = 'x';
    dio_cells_draw(cells, &scene->frame);
    dio_cells_write(cells, 88, 23, "ok", dio_rgb(0, 0, 0), dio_rgb(255, 215, 0), false);
    CHECK(!find_image(dio_cells_present(cells, NULL), DIO_PROTOCOL_KITTY));
    glyphs[1].background.b = 100;
    dio_cells_draw(cells, &scene->frame);
    dio_cells_write(cells, 88, 23, "ok", dio_rgb(0, 0, 0), dio_rgb(255, 215, 0), false);
    image = decode_image(dio_cells_present(cells, NULL), DIO_PROTOCOL_KITTY);
    CHECK_INT(pixel_of_cell(image, column + 1, row, 0, 0), 100);
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(a_sixel_has_holes_for_text_which_is_written_after_it)
{
    if (!can_decode(DIO_PROTOCOL_SIXEL))
        SKIP("libsixel is not installed");
    test_frame *scene = stripes();
    test_frame_text(scene, 80, 48, DIO_ANCHOR_CENTER, "abc");
    dio_cells *cells = test_frame_draw(scene, terminal(DIO_PROTOCOL_SIXEL, 80, 24));
    const int row = find_text(cells, 80, "abc") / 1000, column = find_text(cells, 80, "abc") % 1000;
    const decoded *image = present(cells, DIO_PROTOCOL_SIXEL);
    int holes = 0;
    for (int i = 0; i < image->width * image->height; i++)
        holes += image->pixels[i] == DECODED_HOLE;
    CHECK_INT(holes, 3 * 9 * 17);
    CHECK_INT(pixel_of_cell(image, column, row, 0, 0), DECODED_HOLE);
    CHECK_INT(pixel_of_cell(image, column + 2, row, 8, 16), DECODED_HOLE);
    CHECK_CONTAINS(image->end, "abc");
    scene->frame.block_count = 0;
    dio_cells_draw(cells, &scene->frame);
    const char *bytes = dio_cells_present(cells, NULL);
    CHECK(count_spaces(bytes) == 3 && !strstr(bytes, "48;2;0;0;0"));
    CHECK(compare(decode_image(bytes, DIO_PROTOCOL_SIXEL), &scene->frame, 4).worst <= 1);
    scene->frame.cursor = (dio_text_cursor){.column = 40, .row = 12, .visible = true};
    dio_cells_draw(cells, &scene->frame);
    int32_t cursor_column = 0, cursor_row = 0;
    REQUIRE(dio_cells_cursor(cells, &cursor_column, &cursor_row));
    CHECK_INT(pixel_of_cell(present(cells, DIO_PROTOCOL_SIXEL), cursor_column, cursor_row, 4, 8),
              DECODED_HOLE);
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(the_pixels_of_an_exact_grid_lie_in_their_cells)
{
    FOR_EACH_PROTOCOL
    {
        test_frame *scene = test_frame_new(20, 16);
        scene->frame.grid = DIO_GRID_FIXED;
        scene->frame.text_columns = 10;
        scene->frame.text_rows = 4;
        test_frame_fill(scene, 6, 4, 2, 12, 0xff0000);
        dio_cells *cells = test_frame_draw(scene, terminal(protocol, 10, 4));
        const decoded *image = present(cells, protocol);
        CHECK(image->width == 90 && image->height == (protocol == DIO_PROTOCOL_SIXEL ? 51 : 68));
        CHECK(pixel_of_cell(image, 3, 1, 0, 0) == 0xff0000 &&
              pixel_of_cell(image, 3, 2, 8, 16) == 0xff0000);
        CHECK(!pixel_of_cell(image, 2, 1, 8, 0) && !pixel_of_cell(image, 4, 1, 0, 0) &&
              !pixel_of_cell(image, 3, 0, 0, 16));
        CHECK_INT(RGB(cell_at(cells, 3, 3).paper), protocol == DIO_PROTOCOL_SIXEL ? 0xff0000 : 0);
        dio_cells_free(cells);
        test_frame_free(scene);
    }
}

TEST(a_point_of_the_terminal_gives_the_pixel_that_is_shown_there)
{
    test_frame *scene = test_frame_new(20, 12);
    for (int i = 0; i < 240; i++)
        scene->pixels[i] = dio_rgb(i % 20, i / 20, 1);
    dio_cells *cells = test_frame_draw(scene, terminal(DIO_PROTOCOL_KITTY, 16, 4));
    const decoded *image = present(cells, DIO_PROTOCOL_KITTY);
    int32_t x = 0, y = 0, wrong = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        const bool inside = dio_cells_locate_pixel(cells, 9 * image->column + i % image->width,
                                                   17 * image->row + i / image->width, &x, &y);
        wrong += image->pixels[i] != (uint32_t)(inside ? x << 16 | y << 8 | 1 : 0);
    }
    CHECK_INT(wrong, 0);
    CHECK(!dio_cells_locate_pixel(cells, INT32_MAX, INT32_MIN, &x, &y) && x == 19 && y == 0);
    CHECK(!dio_cells_locate_pixel(NULL, 0, 0, NULL, NULL));
    dio_cells_free(cells);
    test_frame_free(scene);
}

TEST(printing_makes_room_for_the_image_and_comes_back_below_it)
{
    FOR_EACH_PROTOCOL
    {
        test_frame *scene = frame_of_colors(18, 17, 5);
        dio_cells *cells = test_frame_draw(scene, terminal(protocol, 2, 5));
        const char *bytes = dio_cells_print(cells, &(dio_cells_area){0, 2, 2, 3}, NULL);
        const decoded *image = decode_image(bytes, protocol);
        CHECK(strncmp(image->start - 7, "\n\0337\033[3A", 7) == 0);
        CHECK_TEXT(image->end, "\0338");
        CHECK(color_error(image->pixels[18 * 17 - 1], RGB(scene->pixels[18 * 17 - 1])) <=
              tolerance(protocol));
        /* An ID would replace the image that was printed before. */
        CHECK(!strstr(image->keys, "i=") && !strstr(image->keys, "z="));
        CHECK(!find_image(dio_cells_print(cells, &(dio_cells_area){0, 0, 1, 5}, NULL), protocol));
        dio_cells_free(cells);
        test_frame_free(scene);
    }
}

TEST(without_the_means_for_an_image_pixels_are_quadrants)
{
    test_frame *scene = frame_of_colors(40, 24, 9);
    for (int lack = 0; lack < 5; lack++) {
        dio_cells_desc desc = terminal(lack == 0 ? DIO_PROTOCOL_NONE : DIO_PROTOCOL_SIXEL, 20, 8);
        desc.cell_width = lack == 1 ? 0 : 9;
        desc.depth = lack == 2 ? DIO_DEPTH_NONE : DIO_DEPTH_TRUE;
        desc.images.max_width = lack == 3 ? 8 : 0;
        desc.height = lack == 4 ? 1 : 8;
        dio_cells *pixels = test_frame_draw(scene, desc);
        desc.glyphs = DIO_GLYPHS_QUADRANT;
        dio_cells *quadrants = test_frame_draw(scene, desc);
        CHECK_TEXT(dio_cells_print(pixels, NULL, NULL), dio_cells_print(quadrants, NULL, NULL));
        dio_cells_free(pixels);
        dio_cells_free(quadrants);
    }
    test_frame_free(scene);
}

typedef struct allowance {
    int left, blocks;
} allowance;

static void *resize_within(void *user, void *block, size_t size)
{
    allowance *self = user;
    if (size == 0) {
        self->blocks--;
        free(block);
        return NULL;
    }
    if (self->left-- <= 0)
        return NULL;
    self->blocks += !block;
    return realloc(block, size);
}

TEST(an_image_allocates_only_for_a_new_size_and_survives_a_failure)
{
    test_frame *small = frame_of_colors(40, 24, 9), *large = frame_of_colors(400, 240, 9);
    for (int granted = 0; granted <= 3; granted++) {
        allowance memory = {.left = 99};
        dio_cells_desc desc = terminal(DIO_PROTOCOL_KITTY, 20, 8);
        desc.allocator = (dio_allocator){resize_within, &memory};
        dio_cells *cells = test_frame_draw(small, desc);
        memory.left = 0;
        CHECK_INT(dio_cells_draw(cells, &small->frame), DIO_OK);
        memory.left = granted;
        CHECK_INT(dio_cells_draw(cells, &large->frame), granted < 3 ? DIO_ERR_MEMORY : DIO_OK);
        const decoded *image = present(cells, DIO_PROTOCOL_KITTY);
        CHECK(granted == 3 || compare(image, &small->frame, 4).worst == 0);
        dio_cells_free(cells);
        CHECK_INT(memory.blocks, 0);
    }
    test_frame_free(small);
    test_frame_free(large);
}
