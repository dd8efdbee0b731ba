/* GIFs, read back by giflib's decoder. */
#include "replay/export/gif.h"
#include "tests/harness/test.h"

#include <gif_lib.h>

#include <stdlib.h>
#include <string.h>

enum { SIDE = 200 };
static dio_color source[SIDE * SIDE], screen[SIDE * SIDE];
static dio_output *output;
static dio_problem problem;

static dio_gif *begin(int rate)
{
    memset(source, 0, sizeof source);
    for (int i = 0; i < SIDE * SIDE; i++)
        source[i].a = 255;
    output = dio_output_open("a.gif", &problem);
    return dio_gif_begin(output, rate);
}

static void add(dio_gif *gif, int64_t frame, int width, int height)
{
    dio_gif_add(gif, frame, &(dio_raster){width, height, source, 0});
}

static GifFileType *finish(dio_gif *gif, int64_t frames)
{
    CHECK(dio_gif_end(gif, frames) && dio_output_close(output, &problem));
    GifFileType *file = DGifOpenFileName("a.gif", NULL);
    REQUIRE(file && DGifSlurp(file) == GIF_OK);
    return file;
}

/* Draws an image on the screen, and returns its delay. */
static int show(GifFileType *file, int number)
{
    GraphicsControlBlock control;
    REQUIRE(DGifSavedExtensionToGCB(file, number, &control) == GIF_OK);
    const SavedImage *image = &file->SavedImages[number];
    const GifImageDesc *at = &image->ImageDesc;
    for (int i = 0; i < at->Width * at->Height; i++) {
        const GifColorType c = at->ColorMap->Colors[image->RasterBits[i]];
        if (image->RasterBits[i] != control.TransparentColor)
            screen[(at->Top + i / at->Width) * file->SWidth + at->Left + i % at->Width] =
                dio_rgb(c.Red, c.Green, c.Blue);
    }
    return control.DelayTime;
}

TEST(a_gif_keeps_true_time_at_any_frame_rate)
{
    const int rates[] = {1, 24, 50, 60, 144};
    for (size_t i = 0; i < 5; i++) {
        dio_gif *gif = begin(rates[i]);
        for (int frame = 0; frame < 3 * rates[i]; frame++) {
            source[0].r = frame / 2 + 1;
            if (dio_gif_wants(gif, frame))
                add(gif, frame, 2, 2);
        }
        GifFileType *file = finish(gif, (int64_t)3 * rates[i]);
        int total = 0;
        for (int image = 0; image < file->ImageCount; image++) {
            const int delay = show(file, image);
            CHECK(delay >= 2);
            CHECK_NEAR(total, (screen[0].r - 1) * 200.0 / rates[i], 1.3);
            total += delay;
        }
        CHECK_INT(total, 300);
        DGifCloseFile(file, NULL);
    }
}

TEST(a_gif_holds_only_what_changed_and_255_colours_exactly)
{
    dio_gif *gif = begin(50);
    for (int i = 0; i < 20 * 20; i++)
        source[i] = dio_rgb(i % 255, 1, 2);
    add(gif, 0, 20, 20);
    add(gif, 1, 20, 20);
    source[3 * 20 + 4] = source[5 * 20 + 9] = dio_rgb(7, 7, 7);
    add(gif, 2, 20, 20);
    GifFileType *file = finish(gif, 40002);
    REQUIRE(file->ImageCount == 3);
    const GifImageDesc *second = &file->SavedImages[1].ImageDesc;
    CHECK(second->Left == 4 && second->Top == 3 && second->Width == 6 && second->Height == 3);
    CHECK_INT(show(file, 0), 4);
    const int first_part = show(file, 1);
    CHECK_INT(first_part + show(file, 2), 80000);
    CHECK(memcmp(screen, source, sizeof *screen * 20 * 20) == 0);
    DGifCloseFile(file, NULL);
}

TEST(a_gif_of_many_colours_comes_close)
{
    dio_gif *gif = begin(50);
    for (int i = 0; i < SIDE * SIDE; i++)
        source[i] = dio_rgb(i % SIDE, i / SIDE, 90);
    add(gif, 0, SIDE, SIDE);
    GifFileType *file = finish(gif, 1);
    show(file, 0);
    int worst = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int error = abs(screen[i].r - source[i].r) + abs(screen[i].g - source[i].g);
        worst = error > worst ? error : worst;
    }
    CHECK_NEAR(worst, 0, 36);
    DGifCloseFile(file, NULL);
}

TEST(a_gif_is_as_large_as_its_largest_picture)
{
    dio_gif *gif = begin(50);
    add(gif, 0, 2, 2);
    source[5 * 4 - 1].g = source[0].g = 99;
    add(gif, 1, 5, 4);
    add(gif, 2, 3, 3);
    GifFileType *file = finish(gif, 3);
    REQUIRE(file->SWidth == 5 && file->SHeight == 4 && file->ImageCount == 3);
    show(file, 0);
    show(file, 1);
    CHECK_INT(screen[19].g, 99);
    show(file, 2);
    CHECK(screen[19].g == 0 && screen[0].g == 99);
    DGifCloseFile(file, NULL);
}

TEST(a_gif_shows_its_last_frame_long_enough_and_a_pixel_that_joins_its_neighbour)
{
    dio_gif *gif = begin(150);
    source[2].r = 9;
    add(gif, 0, 3, 1);
    source[0].r = 5;
    source[2].r = 0;
    add(gif, 4, 3, 1);
    source[1].g = 1;
    add(gif, 5, 3, 1);
    GifFileType *file = finish(gif, 6);
    REQUIRE(file->ImageCount == 3);
    CHECK_INT(show(file, 0), 3);
    CHECK_INT(show(file, 1), 2);
    CHECK(screen[0].r == 5 && screen[2].r == 0);
    CHECK_INT(show(file, 2), 2);
    DGifCloseFile(file, NULL);
}
