/* Real maps and sprites, against the pictures that their editors give. The corpus is optional. */
#include "tests/graphics/canvas.h"

#include "tool/map_picture.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CORPUS TEST_SOURCE "/../shared/corpus"

static int difference(dio_color a, dio_color b)
{
    const int channels[] = {a.r * a.a - b.r * b.a, a.g * a.a - b.g * b.a, a.b * a.a - b.b * b.a,
                            (a.a - b.a) * 255};
    int most = 0;
    for (int i = 0; i < 4; i++)
        most = abs(channels[i]) > most ? abs(channels[i]) : most;
    return (most + 254) / 255;
}

/* The share of pixels that are further than `allowed` from a reference; 0 if there is none. */
static double compare(dio_app *app, const char *name, const dio_color *pixels, int32_t stride,
                      int32_t height, int32_t frame, int allowed)
{
    char reference[512], part[32] = "";
    if (frame >= 0)
        snprintf(part, sizeof part, ".frame%d", frame);
    snprintf(reference, sizeof reference, "%.*s%s.expected.png", (int)(strrchr(name, '.') - name),
             name, part);
    dio_texture texture = {0};
    if (dio_texture_load(app, reference, &texture) != DIO_OK)
        return 0;
    const int32_t width = (int32_t)dio_texture_size(app, texture).x,
                  left = frame > 0 ? frame * width : 0;
    REQUIRE(dio_texture_size(app, texture).y == height &&
            (frame < 0 ? width == stride : left + width <= stride));
    const dio_color *expected = dio_texture_pixels(app, texture);
    long wrong = 0;
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            wrong += difference(pixels[y * stride + left + x], expected[y * width + x]) > allowed;
    dio_texture_unload(app, texture);
    return (double)wrong / width / height;
}

static void check_sprite(dio_app *app, const char *name)
{
    dio_texture texture = {0};
    if (dio_texture_load(app, name, &texture) != DIO_OK) {
        CHECK_CONTAINS(dio_app_error(app), "blend_saturation_bug.aseprite: layer");
        return;
    }
    const dio_vec2 size = dio_texture_size(app, texture);
    for (int32_t frame = 0; frame < 4; frame++)
        CHECK_THAT(compare(app, name, dio_texture_pixels(app, texture), size.x, size.y, frame, 0) ==
                       0,
                   "%s: frame %d differs", name, frame);
}

/* Maps of ten million pixels, which differ only in their encoding, are loaded and not drawn. */
static void check_map(dio_app *app, const char *name)
{
    dio_scene *scene = dio_scene_new(app, &(dio_scene_desc){0});
    const dio_tiled_map *map = NULL;
    if (dio_tiled_load(scene, &(dio_tiled_desc){.file = name}, &map) != DIO_OK) {
        const bool foreign = strstr(name, "hexagonal") || strstr(name, "oblique");
        CHECK_CONTAINS(dio_app_error(app), foreign ? "only orthogonal" : "built without zstd");
        return;
    }
    dio_map_picture picture;
    if (map->extent.width > 3000 || !CHECK(dio_map_picture_draw(app, name, &picture) == DIO_OK))
        return;
    const double wrong = compare(app, name, picture.pixels, picture.width, picture.height, -1, 2);
    /* The edges of scaled and turned objects fall differently. */
    CHECK_THAT(wrong <= (strstr(name, "sandbox.") ? 0.0003 : 0), "%s: %g differs", name, wrong);
    free(picture.pixels);
}

static void check_all(const char *pattern, void (*check)(dio_app *app, const char *name))
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        SKIP("there is no corpus in ../shared/corpus");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        fixture f;
        check(canvas_start(&f, 1, 1), found.gl_pathv[i]);
        FIXTURE_END(&f);
    }
    globfree(&found);
}

TEST(every_sprite_of_the_corpus_gives_its_picture)
{
    check_all(CORPUS "/aseprite/*/*.aseprite", check_sprite);
}

TEST(every_map_of_the_corpus_gives_its_picture)
{
    check_all(CORPUS "/tiled/*/*.tm[xj]", check_map);
    check_all(CORPUS "/tiled/*/*/*.tm[xj]", check_map);
}
