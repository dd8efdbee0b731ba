/* JPEGs with spare bytes after a run of blocks, as some cameras write them. */
#include "tests/texture/sample.h"

#include <stdlib.h>
#include <string.h>

/* A noisy ramp beside a flat colour, of 40x16 pixels with subsampled colour, in hexadecimal. It was
 * encoded by cjpeg -quality 30, with -optimize -restart 2B and with -progressive -restart 3B. */
static const char BASELINE[] =
    "ffd8ffe000104a46494600010100000100010000ffdb0043001b12141714111b1716171e1c1b2028422b28252528"
    "513a3d3042605565645f555d5b6a7899816a7190735b5d85b586909ea3abadab6780bcc9baa6c799a8aba4ffdb00"
    "43011c1e1e2823284e2b2b4ea46e5d6ea4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4"
    "a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4ffc00011080010002803012200021101031101ffc40018000101"
    "01010100000000000000000000000300040102ffc400201000010401040300000000000000000000010002031121"
    "0412133151b1d1ffc400160100030000000000000000000000000000020304ffc4001c1100020300030100000000"
    "000000000000010300021104122191ffdd00040002ffda000c03010002110311003f002834fd632b5c716dc01949"
    "1c64f4085e27d647a7b64637ca0d1f010b7946c7aabec42d56b9c02210c89bc933b68babf8b1a179748ee49dd67a"
    "cfac2644859a69b1d2650e5050037d9fffd0e294a54444ffd9";
static const char PROGRESSIVE[] =
    "ffd8ffe000104a46494600010100000100010000ffdb0043001b12141714111b1716171e1c1b2028422b28252528"
    "513a3d3042605565645f555d5b6a7899816a7190735b5d85b586909ea3abadab6780bcc9baa6c799a8aba4ffdb00"
    "43011c1e1e2823284e2b2b4ea46e5d6ea4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4"
    "a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4a4ffc20011080010002803012200021101031101ffc40016000101"
    "0100000000000000000000000000020003ffc4001501010100000000000000000000000000000301ffdd00040003"
    "ffda000c030100021003100000011b230d621d4aa43fffc400181000030101000000000000000000000000000102"
    "1031ffda0008010100010502522470ffd0c48fffd176a4ee7fffd23fffc400181101010003000000000000000000"
    "0000000201001012ffda0008010301013f0126dc679d7fffc4001a11010001050000000000000000000000000211"
    "0003102131ffda0008010201013f01576746818ee3ffc40019100002030100000000000000000000000000100111"
    "2131ffda0008010100063f025727ffd07fffd1ce972bffd23fffc400181000030101000000000000000000000000"
    "0001112110ffda0008010100013f2128189587ffd0e9ffd1c8d075abcfffd23fffda000c03010002000300000010"
    "97df7fffc4001811010003010000000000000000000000000100101121ffda0008010301013f105702090ded7fff"
    "c40018110100030100000000000000000000000001001011a1ffda0008010201013f1065d636d5ab5fffc4001c10"
    "0002030100030000000000000000000001210011311051b1d1ffda0008010100013f10c939880708582eafe4ffd0"
    "e10e0227ffd1b815668f810d8471fa5cffd29fffd9";

/* The spare bytes go before each marker that ends coded data. Returns how many those are. */
static int spoil(sample *file, const char *hex, const char *spare, size_t size)
{
    sample clean = {0};
    for (; *hex; hex += 2)
        sample_add_big(&clean, strtoul((char[]){hex[0], hex[1], 0}, NULL, 16), 1);
    int places = 0;
    bool coded = false;
    for (size_t at = 0; at < clean.size;) {
        const uint8_t *next = clean.bytes + at;
        const bool marker = next[0] == 0xff && next[1] != 0;
        if (marker && coded) {
            sample_add(file, spare, size);
            places++;
        }
        const bool bare = marker && next[1] >= 0xd0 && next[1] <= 0xd9;
        const size_t length = !marker ? 1 : bare ? 2 : 2 + (next[2] << 8 | next[3]);
        coded = marker ? next[1] == 0xda || (bare && next[1] < 0xd8) : coded;
        sample_add(file, next, length);
        at += length;
    }
    return places;
}

TEST(spare_bytes_before_any_restart_or_after_any_scan_change_no_pixel)
{
    static const struct {
        const char *bytes;
        size_t size;
    } spares[] = {{BYTES("")},
                  {BYTES("\0")},
                  {BYTES("\0\0\0\0\0\0\0\0\0\0\0\0")},
                  {BYTES("\x12\x34\x56\x78\x9a\xbc\xff\0\x12")},
                  {BYTES("\xff\0\xff\0\xff\0\xff\0\xff\0\xff\xff")},
                  {BYTES("spare\xff\x01")}};
    fixture f;
    dio_app *app = canvas_start(&f, 1, 1);
    const dio_color *clean = NULL;
    for (int progressive = 0; progressive < 2; progressive++) {
        for (size_t i = 0; i < sizeof spares / sizeof spares[0]; i++) {
            sample file = {0};
            const int places =
                spoil(&file, progressive ? PROGRESSIVE : BASELINE, spares[i].bytes, spares[i].size);
            CHECK_INT(places, progressive ? 22 : 2);
            dio_texture texture = {0};
            REQUIRE(dio_texture_load_memory(app, "a", file.bytes, file.size, &texture) == DIO_OK);
            clean = clean ? clean : dio_texture_pixels(app, texture);
            CHECK_THAT(memcmp(clean, dio_texture_pixels(app, texture), sizeof *clean * 40 * 16) ==
                           0,
                       "spare bytes %zu, progressive %d", i, progressive);
        }
    }
    CHECK_NEAR(clean[40 * 16 - 1].r, 90, 8);
    CHECK_NEAR(clean[40 * 16 - 1].b, 170, 8);
    FIXTURE_END(&f);
}
