/* The picture that a snapshot keeps. */
#include "replay/script/saved_frame.h"
#include "replay/text/base64.h"
#include "tests/harness/test.h"

#include <string.h>

TEST(base64_is_that_of_rfc_4648)
{
    static const char *const written[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9v/w==", "Zm9v//4="};
    for (size_t size = 0; size < sizeof written / sizeof *written; size++) {
        dio_buffer text = {0}, bytes = {0};
        dio_buffer_add_base64(&text, "foo\xff\xfe", size);
        CHECK_TEXT(dio_buffer_text(&text), written[size]);
        dio_base64_decode(&bytes, written[size]);
        CHECK(bytes.length == size && memcmp(dio_buffer_text(&bytes), "foo\xff\xfe", size) == 0);
        dio_buffer_free(&text);
        dio_buffer_free(&bytes);
    }
}

TEST(a_saved_frame_comes_back_whole_or_not_at_all)
{
    const dio_color pixels[] = {{1, 2, 3, 255}, {4, 5, 6, 255}};
    const dio_text_glyph glyph = {.text = "世",
                                  .column = 3,
                                  .width = 2,
                                  .underline = true,
                                  .color = {7, 8, 9, 200},
                                  .background = {1, 1, 1, 9}};
    const dio_text_block block = {.x = -5,
                                  .column = -2,
                                  .row = 1,
                                  .width = 5,
                                  .height = 1,
                                  .glyphs = &glyph,
                                  .glyph_count = 1};
    const dio_frame frame = {.width = 2,
                             .height = 1,
                             .pixels = pixels,
                             .text_columns = 4,
                             .text_rows = 2,
                             .blocks = &block,
                             .block_count = 1,
                             .grid = DIO_GRID_FIXED,
                             .cursor = {3, 1, true}};
    const uint64_t hash = dio_frame_hash(&frame);
    dio_buffer packed = {0};
    REQUIRE(dio_saved_frame_pack(&packed, &frame));
    dio_saved_frame *saved = dio_saved_frame_unpack(&packed, hash);
    REQUIRE(saved);
    CHECK_INT(saved->frame.grid, DIO_GRID_FIXED);
    CHECK_INT(saved->frame.blocks[0].x, -5);
    dio_saved_frame_free(saved);
    CHECK(!dio_saved_frame_unpack(&packed, hash + 1));
    while (packed.length > 0) {
        dio_buffer_cut(&packed, packed.length - 1);
        CHECK(!dio_saved_frame_unpack(&packed, hash));
    }
    dio_buffer_free(&packed);
}
