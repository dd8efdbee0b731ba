/* Real files from many programs, against figures from another decoder. The corpus is optional. */
#include "tests/graphics/canvas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CORPUS TEST_SOURCE "/../shared/corpus"

/* The columns after the file and its kind. */
enum { WIDTH, HEIGHT, FRAMES, MEAN_RED, TOP_LEFT_GREY = MEAN_RED + 4, FIGURES };

static void measure(dio_app *app, dio_texture texture, double figures[static FIGURES])
{
    const dio_vec2 size = dio_texture_size(app, texture);
    const long width = (long)size.x, height = (long)size.y;
    const long half_width = width > 1 ? width / 2 : 1, half_height = height > 1 ? height / 2 : 1;
    const dio_color *pixels = dio_texture_pixels(app, texture);
    long red = 0, green = 0, blue = 0, alpha = 0, corner = 0;
    for (long y = 0; y < height; y++)
        for (long x = 0; x < width; x++) {
            const dio_color pixel = pixels[y * width + x];
            red += pixel.r;
            green += pixel.g;
            blue += pixel.b;
            alpha += pixel.a;
            corner += x < half_width && y < half_height ? pixel.r + pixel.g + pixel.b : 0;
        }
    const long sums[] = {red, green, blue, alpha};
    figures[WIDTH] = size.x;
    figures[HEIGHT] = size.y;
    for (int i = 0; i < 4; i++)
        figures[MEAN_RED + i] = (double)sums[i] / (double)(width * height);
    figures[TOP_LEFT_GREY] = (double)corner / (double)(3 * half_width * half_height);
}

static void check_file(dio_app *app, const char *name, char *columns)
{
    dio_texture texture = {0};
    const dio_status status = dio_texture_load(app, name, &texture);
    if (strstr(name, "arithmetic")) {
        CHECK_INT(status, DIO_ERR_FORMAT);
        CHECK_CONTAINS(dio_app_error(app), "an arithmetic-coded JPEG");
        return;
    }
    if (!CHECK_THAT(status == DIO_OK, "%s", dio_app_error(app)))
        return;
    double found[FIGURES] = {0};
    measure(app, texture, found);
    for (int i = 0; i < FIGURES; i++, columns = strchr(columns, '\t') + 1) {
        const double expected = strtod(columns, NULL), tolerance = i < MEAN_RED ? 0 : 1;
        CHECK_THAT(found[i] >= expected - tolerance && found[i] <= expected + tolerance,
                   "%s: figure %d is %.2f, not %.2f", name, i, found[i], expected);
    }
    dio_texture_unload(app, texture);
}

TEST(every_image_of_the_corpus_agrees_with_its_figures)
{
    FILE *table = fopen(CORPUS "/expected.tsv", "r");
    if (!table)
        SKIP("there is no corpus in ../shared/corpus");
    fixture f = {0};
    dio_app *app = canvas_start_with(&f, (dio_app_desc){.asset_folder = CORPUS});
    int images = 0;
    for (char line[512]; fgets(line, sizeof line, table);) {
        char *kind = strstr(line, "\timage\t");
        if (!kind)
            continue;
        *kind = '\0';
        check_file(app, line, kind + strlen("\timage\t"));
        images++;
    }
    fclose(table);
    CHECK(images > 0);
    FIXTURE_END(&f);
}
